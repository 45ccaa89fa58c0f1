"""Arithmetic and geometric sequences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.maths.solving.slots import require
from core.maths.solving.task import Task
from core.maths.solving.topics.setting_up import fill, named, size, value_of, worked
from core.maths.tree import Node, Number, Operation, Operator, Symbol

ENOUGH_TERMS = 3


@dataclass(frozen=True, slots=True)
class Progression:
    start: Node
    step: Node
    is_geometric: bool

    def task(self, arithmetic: str, geometric: str, count: Node) -> Task:
        formula, step = (geometric, "r") if self.is_geometric else (arithmetic, "d")
        subject = fill(formula, a=self.start, n=count, **{step: worked(self.step)})
        return value_of(subject, named(a=self.start, **{step: self.step}))


def progression(
    terms: Sequence[Node] | None,
    start: Node | None,
    difference: Node | None,
    multiplier: Node | None,
    stated: str | None,
) -> Progression:
    if terms:
        require(
            len(terms) >= ENOUGH_TERMS - bool(stated) and not (start or difference or multiplier)
        )
        start = terms[0]
        difference = _common("-", terms) if stated != "geometric" else None
        multiplier = _common("/", terms) if stated != "arithmetic" and not difference else None
    require(start and bool(difference) != bool(multiplier))
    require(stated in (None, "geometric" if multiplier else "arithmetic"))
    step = difference or multiplier
    assert start and step
    return Progression(start, step, bool(multiplier))


def _common(operator: Operator, terms: Sequence[Node]) -> Node | None:
    steps = [Operation(operator, later, earlier) for earlier, later in pairwise(terms)]
    return steps[0] if len({size(step) for step in steps}) == 1 else None


def term(sequence: Progression, count: Node) -> Task:
    return sequence.task("a + (n - 1)*d", "a*r^(n - 1)", count)


def general_term(sequence: Progression) -> Task:
    task = term(sequence, Symbol("n"))
    return replace(task, answer=task.subject) if sequence.is_geometric else task


def total(sequence: Progression, count: Number) -> Task:
    return sequence.task("n/2*(2*a + (n - 1)*d)", "a*(r^n - 1)/(r - 1)", count)


def total_to_infinity(sequence: Progression) -> Task:
    require(sequence.is_geometric and abs(size(sequence.step)) < 1)
    return sequence.task("", "a/(1 - r)", Symbol("n"))
