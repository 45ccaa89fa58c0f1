"""The value of some maths that the problem spells out: a sum, a mean, a definite integral."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.goals.goal import Goal, Step
from core.maths.comparing.sampling import equivalent
from core.maths.forms import is_finished_power, is_retyped
from core.maths.literals import amount
from core.maths.shapes import is_stated_value, outline
from core.maths.solving.task import Kind
from core.maths.tree import Call, Node, last_term, terms_of


@dataclass(frozen=True)
class Computation(Goal):
    @property
    def fits(self) -> bool:
        is_derivative = self.task and self.task.kind is Kind.DIFFERENTIATE
        return self.task is not None and not is_derivative and amount(self.answer) is not None

    def follow(self, line: Node, earlier: Sequence[Node], known: Collection[float]) -> Step | None:
        """The problem with a result beside it shows no more than the result alone."""
        assert self.task is not None
        first, *rest = terms_of(line)
        if is_retyped(self.task, first) and self.is_copied(first):
            if all(map(self.is_copied, rest)):
                return Step.RESTATES
            if len(rest) == 1 and is_stated_value(rest[0]):
                return Step.STATES
        if is_finished_power(self.task, last_term(line)) and len(rest) < 2:
            return Step.STATES
        step = super().follow(line, earlier, known)
        return (
            Step.FOLLOWS
            if step is Step.HOLDS and self._leaves_arithmetic(last_term(line))
            else step
        )

    def _leaves_arithmetic(self, said: Node) -> bool:
        """It is the whole antiderivative of an integral, or a limit's function made simpler."""
        match self.task and self.task.subject:
            case Call("integrate", (body, letter, *_)):
                return equivalent(Call("diff", (said, letter)), body)
            case Call("limit", (body, *_)):
                return outline(said) != outline(body) and equivalent(said, body)
        return False
