"""Equations, inequalities and systems."""

from collections.abc import Sequence
from dataclasses import replace

from core.maths.computing.arithmetic import Size, add, divide, multiply
from core.maths.computing.units import DEGREE
from core.maths.evaluate import branches, free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import is_linear
from core.maths.solve import solve
from core.maths.solving.slots import Function, require
from core.maths.solving.systems import MAX_UNKNOWNS
from core.maths.solving.task import Form, Kind, Task
from core.maths.solving.topics.setting_up import (
    coefficients,
    fill,
    joined,
    named,
    quadratic,
    set_up,
    size,
    value_of,
)
from core.maths.solving.topics.trigonometry import angles_within
from core.maths.tree import (
    EMPTY_SET,
    ONE,
    ZERO,
    Group,
    Interval,
    Node,
    Operation,
    Relation,
    Symbol,
    Unit,
    calls,
    equated,
    every,
    is_equality,
    substituted,
)


def one_unknown(
    statement: Node,
    letter: str | None,
    condition: Node | None,
    low: Node | None,
    high: Node | None,
    positive: str | None,
    unit: Unit | None,
) -> Task:
    letters = free_symbols(statement)
    require(len(letters) == 1 and {letter, positive} <= {None, *letters})
    require(_is_unsolved(statement))
    (unknown,) = letters
    task = Task(Kind.SOLVE, statement, letters, milestones=_of_quadratic(statement, unknown))
    within = _within(Symbol(unknown), condition, low, high, positive)
    if within and calls(TRIGONOMETRIC, statement):
        require(unit in (None, DEGREE, (("rad", 1),)))
        return angles_within(task, within, unit)
    require(unit is None)
    if within is None:
        return task
    # Under an inequality, another is more likely a line of work.
    require(is_equality(statement) or condition is None)
    answer = solve(replace(task, subject=Group("list", (statement, within))))
    return replace(task, within=within, answer=answer)


def _within(
    unknown: Symbol, condition: Node | None, low: Node | None, high: Node | None, positive: object
) -> Relation | None:
    require(bool(low) == bool(high) and sum(map(bool, (condition, low, positive))) < 2)
    if low and high:
        condition = Interval(low, high, True, True)
    if isinstance(condition, Interval):
        return condition.around(unknown)
    if isinstance(condition, Relation):
        require(unknown in condition.terms)
        return condition
    return Relation((unknown, ZERO), (">",)) if positive else None


def _is_unsolved(statement: Node) -> bool:
    """Not `x = 4` or `x > 3`, nor a named calculation such as `I = 24/3`."""
    varying = (
        [term for term in relation.terms if free_symbols(term)]
        for relation in every(Relation, statement)
    )
    return any(len(each) > 1 or not all(isinstance(t, Symbol) for t in each) for each in varying)


def _gap(equation: Node) -> Node:
    return Operation("-", *every(Relation, equation)[0].terms)


def _of_quadratic(statement: Node, unknown: str) -> tuple[str, ...]:
    if not is_equality(statement) or len(coefficients(_gap(statement), unknown)) != len("abc"):
        return ()
    abc = quadratic(_gap(statement), unknown)
    return named(**abc, discriminant=fill("b^2 - 4*a*c", **abc))


def roots_of(function: Function) -> Task:
    return one_unknown(equated(function.body, ZERO), None, None, None, None, None, None)


def rearrange(equation: Node, letter: str) -> Task:
    require(free_symbols(equation) > {letter})
    return Task(Kind.SOLVE, equation, frozenset({letter}))


def with_values(
    values: Sequence[tuple[str, Node]], equation: Node, asked: Sequence[str] | None
) -> Task:
    given, letters = dict(values), free_symbols(equation)
    left = letters - given.keys()
    require(len(given) == len(values) and given.keys() < letters and len(left) == 1)
    require(not asked or left <= {*asked} <= letters)
    match known := substituted(equation, given):
        case Relation((Symbol(), formula)) if not free_symbols(formula):
            return set_up(Kind.COMPUTE, formula)
    return set_up(Kind.SOLVE, known)


def system(equations: Sequence[Node], letters: Sequence[str] | None) -> Task:
    subject = Group("list", tuple(equations))
    unknowns = free_symbols(subject)
    require(len(unknowns) == len(equations) > 1 and all(map(_is_unsolved, equations)))
    require(not letters or set(letters) == unknowns)
    task = Task(Kind.SOLVE, subject, unknowns)
    return replace(task, answer=EMPTY_SET) if _is_contradiction(equations) else task


def one_of_system(equations: Sequence[Node], letter: str) -> Task:
    task = system(equations, None)
    whole = solve(task)
    own = [each for each in every(Relation, whole) if each.terms[0] == Symbol(letter)]
    require(len(own) == 1)
    return replace(task, answer=own[0], also=(whole,), is_set_up=True)


def _is_contradiction(equations: Sequence[Node]) -> bool:
    """Whether they are linear, and taking one from another leaves something like 0 = 5."""
    gaps = [_gap(equation) for equation in equations]
    letters = sorted(frozenset().union(*map(free_symbols, gaps)))
    if len(letters) > MAX_UNKNOWNS or not all(is_linear(g, [*map(Symbol, letters)]) for g in gaps):
        return False

    def at(gap: Node, one: str) -> Size:
        return size(substituted(gap, {x: ONE if x == one else ZERO for x in letters}))

    rows = [[*(add(at(gap, x), -at(gap, "")) for x in letters), at(gap, "")] for gap in gaps]
    for column in range(len(letters)):
        if pivot := next((row for row in rows if row[column]), None):
            rows.remove(pivot)
            rows = [_without(row, pivot, column) for row in rows]
    return any(row[-1] for row in rows)


def _without(row: list[Size], pivot: list[Size], column: int) -> list[Size]:
    times = divide(row[column], pivot[column])
    return [add(a, -multiply(times, b)) for a, b in zip(row, pivot, strict=True)]


def after_solving(equations: Sequence[Node], expression: Node) -> Task:
    """As in "if x + y = 9 and x - y = 1, find xy"."""
    subject = Group("list", tuple(equations)) if len(equations) > 1 else equations[0]
    unknowns = free_symbols(subject)
    require(len(unknowns) == len(equations) and _is_unsolved(subject))
    require(free_symbols(expression) and free_symbols(expression) <= unknowns)
    found = every(Relation, solve(Task(Kind.SOLVE, subject, unknowns)))
    require(len(found) == len(unknowns) and all(map(is_equality, found)))
    values = {every(Symbol, each)[0].name: each.terms[1] for each in found}
    require(not isinstance(expression, Symbol))
    return value_of(substituted(expression, values), named(**values))


def about_roots(formula: str, equation: Node) -> Task:
    """The discriminant, or the sum or product of the roots, of a quadratic."""
    abc = quadratic(_gap(equation), min(free_symbols(equation)))
    return value_of(fill(formula, **abc), named(**abc))


def discriminant(function: Function) -> Task:
    return about_roots("b^2 - 4*a*c", equated(function.body, ZERO))


def from_roots(roots: Sequence[Node]) -> Task:
    both = [each for root in roots for each in branches(root)]
    require(len(both) == 2)
    product = joined("*", (fill("x - r", r=root) for root in both))
    total, times = joined("+", both), joined("*", both)
    expanded = solve(Task(Kind.EXPAND, product))
    task = set_up(Kind.EXPAND, equated(product, ZERO), named(sum=total, product=times))
    return replace(task, form=Form.EQUATION, answer=equated(expanded, ZERO))
