"""The real numbers for which a statement holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise

from mpmath import mp

from core.maths.computing.arithmetic import Size, add, divide, is_infinite, less, same
from core.maths.computing.units import measure
from core.maths.computing.values import NO_VALUES, Amount, Value, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator, branches
from core.maths.solving.zeros import Zeros
from core.maths.tree import (
    ALL_REALS,
    FLIPPED,
    Group,
    Interval,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    equated,
    is_equality,
    rewrite,
)


@dataclass(frozen=True, slots=True)
class Stretch:
    """An interval of sizes. A single root is one whose ends are the same."""

    low: Size
    high: Size
    includes_low: bool = True
    includes_high: bool = True

    @property
    def is_point(self) -> bool:
        return same(self.low, self.high)

    def stated(self, unknown: str, write: Callable[[Size], Node]) -> Node:
        """As x = 2, x < 2 or 1 ≤ x < 2, with each end as `write` gives it."""
        x = Symbol(unknown)
        if self.is_point:
            return equated(x, write(self.low))
        low, high = write(self.low), write(self.high)
        between = Interval(low, high, self.includes_low, self.includes_high).around(x)
        if is_infinite(self.low):
            return ALL_REALS if is_infinite(self.high) else Relation((x, high), between.signs[1:])
        return (
            Relation((x, low), (FLIPPED[between.signs[0]],)) if is_infinite(self.high) else between
        )


def solution_set(
    relation: Node,
    unknown: str,
    bindings: Mapping[str, Value] = NO_VALUES,
    *,
    use_sympy: bool = True,
) -> tuple[Stretch, ...]:
    """Separate stretches from left to right, in SI units.

    The statement is an equation, an inequality, an interval, a set, or several joined by "or"
    or "and". Raises MathsError where the set cannot be found, as for sin x = 0.
    """
    statement = _as_conditions(relation, unknown)
    zeros = Zeros(unknown, bindings, use_sympy)
    points = _in_order([p for gap in differences(statement) for p in zeros.critical(gap)])
    ends = [-mp.inf, *points, mp.inf]
    found: list[Stretch] = []
    reaches = False  # whether the last stretch found comes right up to here

    def visit(piece: Stretch, at: Size) -> None:
        nonlocal reaches
        inside = holds(statement, Evaluator({**bindings, unknown: Amount(at)}, real=True))
        if inside and reaches:
            last = found.pop()
            piece = Stretch(last.low, piece.high, last.includes_low, piece.includes_high)
        found.extend([piece] * inside)
        reaches = inside

    for number, (low, high) in enumerate(pairwise(ends)):
        if number:
            visit(Stretch(low, low), low)
        visit(Stretch(low, high, False, False), _between(low, high))
    return tuple(found)


def same_set(a: Sequence[Stretch], b: Sequence[Stretch]) -> bool:
    return len(a) == len(b) and all(
        same(x.low, y.low)
        and same(x.high, y.high)
        and (x.includes_low, x.includes_high) == (y.includes_low, y.includes_high)
        for x, y in zip(a, b, strict=True)
    )


def _between(low: Size, high: Size) -> Size:
    # An odd step, so that the point is no root by accident.
    step = Fraction(1009, 997)
    if is_infinite(low):
        return step if is_infinite(high) else add(high, -step - int(abs(high) / 8))
    if is_infinite(high):
        return add(low, step + int(abs(low) / 8))
    return divide(add(low, high), Fraction(2))


def _in_order(points: list[Size]) -> list[Size]:
    finite = (point for point in points if not is_infinite(point))
    ordered = sorted(finite, key=cmp_to_key(lambda a, b: less(b, a) - less(a, b)))
    return [p for n, p in enumerate(ordered) if not n or not same(p, ordered[n - 1])]


def _as_conditions(node: Node, unknown: str) -> Node:
    """The statement as relations joined by "or" and "list", which is "and"."""
    x = Symbol(unknown)
    match node:
        case Interval():
            return node.around(x)
        case Group("vector", (low, high)):
            return Relation((low, x, high), ("<", "<"))
        case Group(kind, items):
            parts = tuple(_as_conditions(item, unknown) for item in items)
            # "x = 2, x = 3" lists roots; "x > 2, x < 3" narrows down.
            narrows = kind == "list" and not all(map(_is_root, parts))
            return Group("list" if narrows else "or", parts)
        case Relation(_, ("≠",)):
            return Group("list", branches(node))
        case Relation():
            options = branches(node)
            return node if len(options) == 1 else Group("or", options)
    return Group("or", tuple(equated(x, value) for value in branches(node)))


def _is_root(node: Node) -> bool:
    if isinstance(node, Group):
        return all(map(_is_root, node.items))
    return is_equality(node)


def differences(statement: Node) -> Iterator[Node]:
    if isinstance(statement, Group):
        for item in statement.items:
            yield from differences(item)
    elif isinstance(statement, Relation):
        for left, right in pairwise(statement.terms):
            yield Operation("-", in_si(left), in_si(right))


def in_si(node: Node) -> Node:
    """With each quantity as its bare size, since the unknown's own unit is not known."""
    return rewrite(node, _bare_size)


def _bare_size(node: Node) -> Node | None:
    match node:
        case Quantity(magnitude, unit) if measure(unit).dimension:
            scaled = Operation("*", in_si(magnitude), Number(measure(unit).scale))
            return Operation("+", scaled, Number(measure(unit).zero))
        case Negation(Quantity(magnitude, unit)):
            return _bare_size(Quantity(Negation(magnitude), unit))
    return None


def holds(statement: Node, evaluator: Evaluator) -> bool:
    if isinstance(statement, Group):
        results = (holds(item, evaluator) for item in statement.items)
        return any(results) if statement.kind == "or" else all(results)
    assert isinstance(statement, Relation)
    try:
        sizes = [scalar(evaluator.value(in_si(term))).size for term in statement.terms]
    except MathsError as error:
        if error.code in ("undefined", "division-by-zero"):
            return False
        raise
    for sign, (a, b) in zip(statement.signs, pairwise(sizes), strict=True):
        allowed = "=≈≤≥" if same(a, b) else "≠<≤" if less(a, b) else "≠>≥"
        if sign not in allowed:
            return False
    return True
