"""A variant to try: the same problem with a given changed, as in "what if V = 6 V"."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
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
from core.maths.tree import Node, Quantity, substituted
from core.problem import Problem
from core.problems.laws import stated_values
from core.problems.plan import Plan, plan_of
from core.problems.sheet import bundled_laws
from core.reading.reading import Reading

FIGURES = 12


def variant(problem: Problem, changes: Mapping[str, Node]) -> Problem | None:
    plan = plan_of(problem)
    if plan.formula is None or not plan.goal.targets or not changes:
        return None
    answer = _worked_out(plan, plan.givens | dict(changes))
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


def _worked_out(plan: Plan, givens: Mapping[str, Node]) -> Node | None:
    assert plan.formula is not None
    value = amount(substituted(plan.formula, givens))
    if value is None:
        return None
    unit = unit_of(plan.goal.targets[0])
    if (value.dimension or None) == dimension(plan.goal.targets[0]):
        return as_node(value, unit, FIGURES)
    plain = as_node(value, figures=FIGURES)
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


def _like(given: Node, number: Node) -> Node:
    return Quantity(number, unit_of(given)) if unit_of(given) else number
