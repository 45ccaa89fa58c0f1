"""The calculator: numbers, units, equations and calculus."""

import re
from fractions import Fraction

from core.maths.computing import calculus
from core.maths.computing.arithmetic import is_exact, rounded
from core.maths.computing.values import Amount, Value
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols
from core.maths.parse import MAX_LENGTH, readings
from core.maths.reading.names import CALCULUS
from core.maths.shapes import has_decimals
from core.maths.show import as_node, show
from core.maths.solving.solutions import Stretch, solution_set
from core.maths.solving.systems import solve_system
from core.maths.solving.zeros import isolate
from core.maths.tree import (
    Call,
    Group,
    Negation,
    Node,
    Number,
    Quantity,
    Relation,
    Symbol,
    rewrite,
    walk,
)

FIGURES = 10
MAX_SHOWN_DENOMINATOR = 10**4
_CONVERSION = re.compile(r"(.+) (?:to|in|into|換成) (\D.{0,30})", re.DOTALL)


def calculate(text: str) -> str:
    """The result as text. Where readings differ, each is given with its own result."""
    text = text.strip().rstrip("=?？ ") or text
    if conversion := _conversion(text):
        return conversion
    first, *others = readings(text)
    results = {first: _result(first)}
    for other in others:
        if _shape(other) == _shape(first):
            results[other] = _result(other)
    if len(set(results.values())) == 1:
        return results[first]
    return "; ".join(f"{show(reading)} → {result}" for reading, result in results.items())


def _shape(node: Node) -> tuple[object, ...]:
    """Readings of another shape, such as 3 × m for 3m, are not worth offering."""
    units = [part for part in walk(node) if isinstance(part, Quantity) and part.unit[0][0] != "°"]
    return isinstance(node, Group), free_symbols(node), units


def _conversion(text: str) -> str | None:
    """72 km/h to m/s."""
    if len(text) > MAX_LENGTH or not (found := _CONVERSION.fullmatch(text)):
        return None
    try:
        target = readings(f"1 {found[2]}")[0]
    except MathsError:
        return None
    if not isinstance(target, Quantity):
        return None
    return show(as_node(evaluate(readings(found[1])[0]), target.unit, FIGURES))


def _result(node: Node) -> str:
    worked = rewrite(node, _calculus)
    match worked:
        case Group("list", items) if len(free_symbols(worked)) > 1:
            equations = [item for item in items if isinstance(item, Relation)]
            if len(equations) == len(items):
                return _system(equations)
        case Relation() | Group("list" | "or", (Relation(), *_)):
            return _solved(worked)
    if worked != node and (free_symbols(worked) or calculus.is_indefinite(node)):
        return show(worked) + " + C" * calculus.is_indefinite(node)
    return show(_literal(evaluate(worked), exact=not has_decimals(node)))


def _calculus(node: Node) -> Node | None:
    is_calculus = isinstance(node, Call) and node.function in CALCULUS
    return calculus.work_out(node) if is_calculus else None


def _literal(value: Value, *, exact: bool) -> Node:
    """Whole numbers give a fraction where the decimal would not end."""
    if isinstance(value, Amount) and exact and is_exact(value.size):
        size: Fraction = value.size
        if size.denominator <= MAX_SHOWN_DENOMINATOR and rounded(size, FIGURES) != size:
            fraction = Number(abs(size))
            return fraction if size > 0 else Negation(fraction)
    return as_node(value, figures=FIGURES)


def _solved(statement: Node) -> str:
    letters = free_symbols(statement)
    if len(letters) != 1:
        raise MathsError("one-unknown")
    (unknown,) = letters
    x, exact = Symbol(unknown), not has_decimals(statement)
    match statement:
        case Relation((left, *_, right), signs) if set(signs) == {"="} and not exact:
            solved = isolate(left, right, unknown)
            if solved and any(isinstance(part, Quantity) for part in walk(solved)):
                return f"{unknown} = {show(_literal(evaluate(solved), exact=False))}"
    found = [_stretch(stretch, x, exact) for stretch in solution_set(statement, unknown)]
    return " or ".join(found) or "∅"


def _stretch(stretch: Stretch, x: Symbol, exact: bool) -> str:
    low, high = (show(_literal(Amount(end), exact=exact)) for end in (stretch.low, stretch.high))
    if stretch.is_point:
        return f"{x.name} = {low}"
    below = "≤" if stretch.includes_high else "<"
    if low == "-∞":
        return f"{x.name} ∈ ℝ" if high == "∞" else f"{x.name} {below} {high}"
    if high == "∞":
        return f"{x.name} {'≥' if stretch.includes_low else '>'} {low}"
    return f"{low} {'≤' if stretch.includes_low else '<'} {x.name} {below} {high}"


def _system(equations: list[Relation]) -> str:
    exact = not any(map(has_decimals, equations))
    solutions = (
        ", ".join(f"{x} = {show(_literal(Amount(size), exact=exact))}" for x, size in each.items())
        for each in solve_system(equations)
    )
    return " or ".join(solutions) or "∅"
