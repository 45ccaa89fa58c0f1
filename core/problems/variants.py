"""The same formula with other numbers: a variant to try, or a twin worked in full."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import (
    amount,
    dimension,
    face_value,
    literal,
    same,
    size,
    unit_of,
)
from core.maths.parse import parse
from core.maths.show import as_node, show
from core.maths.tree import Node, Quantity, Symbol, chain, substituted
from core.problem import Problem
from core.problems.laws import stated_values
from core.problems.plan import Plan, plan_of
from core.problems.sheet import bundled_laws
from core.reading.reading import Reading

FIGURES = 12
TWINS_TO_CHOOSE_FROM = 24


@dataclass(frozen=True, slots=True)
class Twin:
    givens: tuple[str, ...]
    steps: tuple[str, ...]


def variant(problem: Problem, changes: Mapping[str, Node]) -> Problem | None:
    plan = plan_of(problem)
    if plan.formula is None or not plan.goal.targets or not changes:
        return None
    answer = _worked_out(plan, plan.givens | dict(changes), FIGURES)
    if answer is None or not changes.keys() & free_symbols(plan.formula):
        return None
    return replace(
        problem,
        answer=show(answer),
        givens={**problem.givens, **{name: show(value) for name, value in changes.items()}},
        changed=(*(name for name in problem.changed if name not in changes), *changes),
    )


def variant_asked(problem: Problem, reading: Reading) -> Problem | None:
    """From "what if V = 51 V", or "what if it was 51 V" when only one given is a voltage."""
    givens = plan_of(problem).givens
    stated = [s for s in stated_values(reading.lines) if s.name or s.is_bare]
    mentioned = [name for name in givens if any(s.value == givens[name] for s in stated)]
    named: dict[str, Node] = {}
    unnamed: list[tuple[str, Node]] = []
    for said in stated:
        alike = [name for name in givens if dimension(givens[name]) == dimension(said.value)]
        by_name = [name for name in givens if name.casefold() == said.name.casefold()]
        if by_name:
            name = said.name if said.name in givens else by_name[0]
            both_have_units = unit_of(said.value) and unit_of(givens[name])
            value = (
                said.value if both_have_units else _like(givens[name], without_units(said.value))
            )
            if dimension(value) != dimension(givens[name]):
                return None
            named[name] = value
        elif not said.name and said.value not in givens.values():
            # "6 Ω instead of 4 Ω" says which resistor.
            which = alike if len(alike) == 1 else [name for name in alike if name in mentioned]
            if len(which) != 1:
                return None
            unnamed.append((which[0], said.value))
    changes = {name: v for name, v in [*named.items(), *unnamed] if v != givens[name]}
    return variant(problem, changes) if len(unnamed) < 2 else None


def a_change(problem: Problem) -> Problem | None:
    """A variant to suggest next, with one given doubled. A draft's letters are private."""
    plan = plan_of(problem)
    for name in () if problem.is_drafted else _variables(plan):
        doubled = _like(plan.givens[name], literal(2 * (face_value(plan.givens[name]) or 1)))
        if found := variant(problem, {name: doubled}):
            return found
    return None


def twins(problem: Problem) -> Iterator[Twin]:
    """The tidiest first. The caller's guard picks one that gives nothing away."""
    plan = plan_of(problem)
    names = _variables(plan)
    if not (names and plan.goal.targets):
        return
    own = size(plan.goal.targets[0]) or 1
    seeded = random.Random(problem.id)
    found = []
    for _ in range(TWINS_TO_CHOOSE_FROM):
        givens = plan.givens | {n: _another(plan.givens[n], seeded) for n in names}
        answer = _worked_out(plan, givens, FIGURES)
        ratio = (size(answer) or 0) / own if answer else 0
        is_muddled = len({face_value(givens[name]) for name in names}) < len(names)  # 600 m, 600 s
        if answer and ratio > 0 and not (same(ratio, 1, 0.1) or is_muddled):
            found.append((len(show(answer)), givens))
    for _, givens in sorted(found, key=lambda pair: pair[0]):
        used = free_symbols(plan.formula) if plan.formula else frozenset()
        stated = (f"{name} = {show(givens[name])}" for name in givens if name in used)
        yield Twin(tuple(stated), tuple(_working(plan, givens)))


def _working(plan: Plan, givens: Mapping[str, Node]) -> Iterator[str]:
    known = dict(givens)
    for name, formula in plan.formulas.items():
        filled = substituted(formula, known)
        value = amount(filled)
        last = _worked_out(plan, givens, 4) if name == plan.asked else None
        known[name] = last or (as_node(value) if value else filled)
        yield show(chain(Symbol(name), formula, filled, known[name]))


def _worked_out(plan: Plan, givens: Mapping[str, Node], figures: int) -> Node | None:
    assert plan.formula is not None
    value = amount(substituted(plan.formula, givens))
    if value is None:
        return None
    unit = unit_of(plan.goal.targets[0])
    if (value.dimension or None) == dimension(plan.goal.targets[0]):
        return as_node(value, unit, figures)
    plain = as_node(value, figures=figures)
    return Quantity(plain, unit) if unit and not value.dimension else plain


def _variables(plan: Plan) -> list[str]:
    """The givens in its formula, but for constants such as g."""
    return [
        name
        for name, given in plan.givens.items()
        if plan.formula and name in free_symbols(plan.formula)
        if not any(
            same(size(given), known, 1e-3) for known in _constants().get(dimension(given), ())
        )
    ]


@cache
def _constants() -> Mapping[Hashable, list[float | None]]:
    """The sizes of the formula sheet's constants, by dimension."""
    texts = {text for law in bundled_laws() for each in law.constants.values() for text in each}
    sizes = defaultdict(list)
    for constant in filter(unit_of, map(parse, texts)):
        sizes[dimension(constant)].append(size(constant))
    return sizes


def _another(given: Node, seeded: random.Random) -> Node:
    old = face_value(given) or 1
    new = float(f"{old * seeded.choice([0.4, 0.5, 0.7, 1.4, 1.7, 2, 2.5]):.2g}")
    return _like(given, literal(max(round(new), 2) if old == round(old) > 0 else new))


def _like(given: Node, number: Node) -> Node:
    return Quantity(number, unit_of(given)) if unit_of(given) else number
