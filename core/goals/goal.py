"""What every kind of answer must be able to do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from core.goals.pieces import is_piece
from core.maths.compare import compare
from core.maths.evaluate import branches, free_symbols
from core.maths.forms import judge_answer
from core.maths.literals import amount
from core.maths.parse import parse
from core.maths.shapes import outline
from core.maths.solving.task import Task
from core.maths.tree import Group, Node, Relation, children, last_term, terms_of
from core.maths.verdict import Judgement
from core.problem import Problem


class Step(Enum):
    """What a line is to the problem, where the goal can tell without tracing its numbers."""

    RESTATES = auto()  # it is the problem again, padded or not
    STATES = auto()  # it offers an answer
    FOLLOWS = auto()  # it is a move towards the answer, and so a sound set-up
    HOLDS = auto()  # it is true of the problem, or of a piece of it
    ASIDE = auto()  # it names something, or carries an earlier slip on
    BREAKS = auto()  # it does not follow
    DRESSED = auto()  # it is a guess written as an equation


@dataclass(frozen=True)
class Goal:
    """Its defaults suit an answer that is a number, reached by a sum."""

    problem: Problem
    maths: tuple[Node, ...]  # all that the problem's text holds
    task: Task | None = None  # if the problem is only maths
    worked: Node | None = None  # the plan's formula, with the givens put in

    @property
    def fits(self) -> bool:
        """Whether this is the problem's kind of answer."""
        return True

    @property
    def needs_work(self) -> bool:
        """All but a task of one step does."""
        return self.task is None or self.task.needs_work or self.task.is_set_up

    @cached_property
    def unknowns(self) -> frozenset[str]:
        return self.task.unknowns if self.task else frozenset()

    @cached_property
    def answer(self) -> Node:
        return parse(self.problem.answer, self.unknowns)

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        """The numbers that a set-up must reach."""
        return values_in(self.answer)

    @property
    def parts(self) -> int:
        """How many values a whole answer has."""
        return 1

    def is_reached(self, targets: Collection[int]) -> bool:
        return len(targets) >= len(self.targets) > 0

    def gathered(self, values: Sequence[Node]) -> Node:
        """Values that the student stated one by one, as one claim."""
        return values[0] if len(values) == 1 else Group("list", tuple(values))

    def judge(self, claim: Node) -> Judgement:
        return (
            judge_answer(self.task, claim, self.answer)
            if self.task
            else compare(claim, self.answer)
        )

    def follow(self, line: Node, earlier: Sequence[Node], known: Collection[float]) -> Step | None:
        """None leaves the line to the trace. `known` are the numbers that the student has."""
        if free_symbols(line) and self.is_copied(line):
            return Step.RESTATES
        return Step.HOLDS if is_piece(line, self.maths, earlier) else None

    def is_copied(self, line: Node) -> bool:
        """It stands in the problem, up to brackets and the order of things."""
        copies = (each for node in self.maths for each in (node, *terms_of(node)))
        return outline(line) in map(outline, copies)


def values_in(node: Node) -> tuple[Node, ...]:
    """Each number that it states: roots, coordinates, the ends of a range."""
    if len(both := branches(node)) > 1:
        return tuple(value for each in both for value in values_in(each))
    if amount(node):
        return (node,)
    if len(terms_of(node)) > 1:
        return values_in(last_term(node))
    is_plain = not free_symbols(node) or isinstance(node, Group | Relation)
    return tuple(v for part in children(node) for v in values_in(part)) if is_plain else ()
