"""What every kind of answer must be able to do."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from core.goals.notation import Finder, Found, Spot, letters_in
from core.goals.pieces import is_piece
from core.goals.tolerance import is_within, margin_of
from core.maths.asked import Asked, in_asked_form, to_asked_accuracy
from core.maths.compare import compare
from core.maths.comparing.answers import Region, answer_in
from core.maths.errors import MathsError
from core.maths.evaluate import branches, free_symbols, without_units
from core.maths.forms import judge_answer
from core.maths.literals import amount, dimension, face_value, same, size, unit_of
from core.maths.parse import parse
from core.maths.shapes import outline
from core.maths.show import show
from core.maths.solving.task import Form, Task
from core.maths.tree import Group, Node, Number, Relation, children, every, last_term, terms_of
from core.maths.verdict import CORRECT, INCORRECT, WRONG_FORM, Judgement, Verdict, best
from core.options import Option
from core.problem import Problem, Source


class Bearing(Enum):
    """What a line is to the problem, where the goal can tell without tracing its numbers."""

    RESTATES = auto()  # it is the problem again, padded or not
    STATES = auto()  # it offers an answer
    FOLLOWS = auto()  # it is a move towards the answer, and so a sound set-up
    HOLDS = auto()  # it is true of the problem, or of a piece of it
    ASIDE = auto()  # it names something
    CARRIES = auto()  # it follows from their own line that did not
    BREAKS = auto()  # it does not follow
    DRESSED = auto()  # it is a guess written as an equation


class Needs(Enum):
    """What a student must show before their answer is checked."""

    NOTHING = auto()
    A_REASON = auto()  # in words, or a step
    A_STEP = auto()  # any true line that is made from the problem
    A_SETUP = auto()  # work that reaches the answer


@dataclass(frozen=True)
class Goal:
    """Its defaults suit an answer that is a number, reached by a sum."""

    problem: Problem
    find: Finder  # the maths in a text
    task: Task | None = None  # if the problem is only maths
    worked: Node | None = None  # the plan's formula, with the givens put in
    asked: Asked | None = None  # a form, beyond any that the task has
    options: tuple[Option, ...] = ()  # whose letters are other names for values

    ladder: ClassVar[str] = ""  # of general hints, if it has its own
    takes_any_value: ClassVar[bool] = True  # if not, an answer is only what it says STATES one

    # Which kind it is.

    @property
    def fits(self) -> bool:
        """Whether this is the problem's kind of answer."""
        return True

    def or_simpler(self, goal_of: Callable[[Problem], "Goal"]) -> "Goal":
        return self

    @property
    def needs(self) -> Needs:
        is_one_step = self.task and not (self.task.needs_work or self.task.is_set_up)
        return Needs.NOTHING if is_one_step else Needs.A_SETUP

    # The problem and its answer.

    @cached_property
    def unknowns(self) -> frozenset[str]:
        return self.task.unknowns if self.task else frozenset()

    @cached_property
    def maths(self) -> tuple[Node, ...]:
        """All that the problem's text holds."""
        is_own_work = self.problem.source is Source.LAW
        return () if is_own_work else tuple(each.node for each in self.find(self.problem.text))

    @cached_property
    def answer(self) -> Node:
        """Without any words around it: "6 buses", "$24 and $36"."""
        key = self.problem.answer
        found = self.find(key)
        values = Group("list", tuple(each.node for each in found))
        words = " ".join(f"{each.before} {each.after}" for each in found)
        if not found or re.search(r"[\\{}^_*/+|]", words):
            return parse(key, self.unknowns)
        with suppress(MathsError):
            if free_symbols(whole := parse(key, self.unknowns)) <= free_symbols(values):
                return whole
        return values if len(found) > 1 else found[0].node

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        """The numbers that a set-up must reach."""
        return values_in(self.answer)

    @cached_property
    def margin(self) -> float | None:
        """How far from a number an answer may be, where the teacher has said."""
        return margin_of(self.problem.tolerance, self.answer) if self.problem.tolerance else None

    def is_reached(self, targets: Collection[int]) -> bool:
        return len(targets) >= len(self.targets) > 0

    # An answer with several parts.

    @property
    def parts(self) -> int:
        return 1

    @property
    def is_range(self) -> bool:
        """Then a number on its own is only one of its ends."""
        return bool(self.targets) and isinstance(answer_in(self.answer), Region)

    def parts_in(self, node: Node) -> tuple[Node, ...]:
        return values_in(node)

    def has_part(self, piece: Node) -> bool:
        """Whether a piece with the right numbers has them in the right places."""
        return True

    def gathered(self, values: Sequence[Node]) -> Node:
        """Values that the student stated one by one, as one claim."""
        return values[0] if len(values) == 1 else Group("list", tuple(values))

    # Reading it in a message.

    def spot(self, text: str) -> Iterator[Spot]:
        """Where the text has this kind's own notation, which the grammar would misread."""
        for spot, option in letters_in(text, self.options):
            with suppress(MathsError):
                yield spot.as_maths(Goal(Problem("", answer=option.text), self.find).answer)

    def together(self, nodes: Sequence[Node]) -> Node | None:
        """Neighbours in a message as one line, if they are one thing."""
        return None

    def labels(self, found: Sequence[Found]) -> Sequence[str]:
        """For each value in a message, a letter for the part that its words name, or ""."""
        return [""] * len(found)

    # Marking.

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        """None leaves the line to the trace. `known` are the numbers that the student has."""
        if free_symbols(line) and self.is_copied(line):
            return Bearing.RESTATES
        return Bearing.HOLDS if is_piece(line, self.maths, earlier) else None

    def follow_spot(self, value: str, known: Collection[float], is_open: bool) -> Bearing:
        """Until the gate `is_open`, the step must not show whether the value hits the answer."""
        return Bearing.STATES

    def check(self, claim: str) -> Judgement:
        """The claim is maths, or a spot's value."""
        return self.judge(parse(claim, self.unknowns))

    def judge(self, claim: Node) -> Judgement:
        """By its value, and then by its form."""
        if self.is_key(claim):
            return CORRECT
        judgement = self._within_margin(claim)
        if self.asked is None or (self.margin and self.asked.form is Form.ROUNDED):
            return judgement
        # Either the key or the claim may not have been rounded yet.
        rounded = compare(*(to_asked_accuracy(self.asked, each) for each in (claim, self.answer)))
        if rounded == CORRECT or judgement.verdict is Verdict.INCORRECT:
            judgement = best([judgement, rounded])
        is_misshapen = judgement == CORRECT and not in_asked_form(self.asked, claim, self.answer)
        return WRONG_FORM if is_misshapen else judgement

    def _within_margin(self, claim: Node) -> Judgement:
        judgement, value = self.compare(claim), last_term(claim)
        if self.margin is None or not amount(value):
            return judgement
        if is_within(value, self.answer, self.margin):
            return self.compare(self.answer if unit_of(value) else without_units(self.answer))
        return judgement if judgement.verdict is Verdict.INCORRECT else INCORRECT

    def compare(self, claim: Node) -> Judgement:
        if self.task:
            return judge_answer(self.task, claim, self.answer)
        return compare(claim, self.answer)

    def written(self, earned: str) -> str:
        """An earned answer, as its badge shows it."""
        return earned

    def is_key(self, line: Node) -> bool:
        """A teacher's own way of writing the answer always counts, if it is not the question's."""
        if not (self.takes_any_value and self.problem.source is Source.KEY and self.problem.answer):
            return False
        return show(line) == show(self.answer) and not self.is_copied(line)

    def is_copied(self, line: Node) -> bool:
        """It stands in the problem, up to brackets and the order of things."""
        copies = (each for node in self.maths for each in (node, *terms_of(node)))
        return _spelling(line) in map(_spelling, copies)


@dataclass(frozen=True)
class Spotted(Goal):
    """An answer in a notation of its own, such as 9:55 pm. Sums are only ever steps towards it."""

    takes_any_value = False

    @property
    def needs(self) -> Needs:
        return Needs.A_STEP

    @cached_property
    def answer(self) -> Node:
        return Group("list", ())

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        """A given put another way is a step: 2 h 10 min for 130 min, or 130 = 120 + 10."""
        terms = terms_of(line)
        givens = (g for g in self.maths if dimension(g) or len(terms) > 1)
        for given in givens if not all(map(self.is_copied, terms)) else ():
            sizes = (size(t) if dimension(t) == dimension(given) else None for t in terms)
            is_split = all(same(face_value(term), face_value(given)) for term in terms)
            if all(same(each, size(given)) for each in sizes) or (is_split and len(terms) > 1):
                return Bearing.HOLDS
        return super().follow(line, earlier, known)

    def compare(self, claim: Node) -> Judgement:
        return Judgement(Verdict.UNCLEAR)

    def check(self, claim: str) -> Judgement:
        raise NotImplementedError

    def whole(self, text: str) -> str:
        """The value of a text that is one spot and no other number, as a key is."""
        spot = next(self.spot(text), None)
        return (
            spot.value
            if spot and not re.search(r"\d", text[: spot.start] + text[spot.end :])
            else ""
        )


def _spelling(node: Node) -> Hashable:
    """4.2 × 10⁴ is no copy of 42000."""
    return outline(node), any(number.is_scientific for number in every(Number, node))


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
