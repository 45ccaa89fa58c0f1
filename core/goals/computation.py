"""The value of some maths that the problem spells out: a sum, a mean, a definite integral."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.goals.goal import Bearing, Goal
from core.maths.comparing.sampling import equivalent
from core.maths.forms import is_finished_power, is_retyped
from core.maths.literals import amount, literal, numbers, same, size
from core.maths.shapes import is_stated_value, outline, terms
from core.maths.solving.task import Kind
from core.maths.tree import Call, Node, Number, Operation, is_literal, last_term, terms_of
from core.maths.working.agreement import agree


@dataclass(frozen=True)
class Computation(Goal):
    @property
    def fits(self) -> bool:
        is_derivative = self.task and self.task.kind is Kind.DIFFERENTIATE
        return self.task is not None and not is_derivative and amount(self.answer) is not None

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        """The problem with a result beside it shows no more than the result alone."""
        assert self.task is not None
        first, *rest = terms_of(line)
        if is_retyped(self.task, first) and self.is_copied(first):
            if all(map(self.is_copied, rest)):
                return Bearing.RESTATES
            if len(rest) == 1 and is_stated_value(rest[0]):
                return Bearing.BREAKS if _is_falsely_termwise(first, rest[0]) else Bearing.STATES
        if _changes_only_denominators(self.task.subject, first):
            return Bearing.BREAKS
        if is_finished_power(self.task, last_term(line)) and len(rest) < 2:
            return Bearing.STATES
        step = super().follow(line, earlier, known)
        return (
            Bearing.FOLLOWS
            if step is Bearing.HOLDS and self._leaves_arithmetic(last_term(line))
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


def _is_falsely_termwise(whole: Node, result: Node) -> bool:
    """`√12 + √3 = √15` shows its method, so it is no guess."""
    if not isinstance(whole, Operation) or is_literal(result):
        return False
    places = [numbers(part) for part in (whole.left, whole.right, result)]
    if len(set(map(len, places))) > 1 or agree(whole, result):
        return False
    return all(
        same(size(Operation(whole.operator, literal(a), literal(b))), c)
        for a, b, c in zip(*places, strict=True)
    )


def _changes_only_denominators(subject: Node, line: Node) -> bool:
    """`1/12 + 2/12`, for 1/4 + 2/3."""
    tops = _numerators(subject)
    return len(tops) > 1 and tops == _numerators(line) and not agree(subject, line)


def _numerators(node: Node) -> list[tuple[int, Number]]:
    """With their signs. Empty unless it is a sum of plain fractions."""
    found = []
    for sign, term in terms(node):
        match term:
            case Operation("/", Number() as top, Number()):
                found.append((sign, top))
            case _:
                return []
    return found
