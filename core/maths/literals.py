"""The numbers that a student writes, and what they come to."""

import math
from collections.abc import Hashable
from fractions import Fraction

from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, without_units
from core.maths.tree import (
    Negation,
    Node,
    Number,
    Quantity,
    Unit,
    children,
    is_literal,
    walk,
)


def literal(value: float) -> Node:
    number = Number(Fraction(f"{abs(value):.12g}"))
    return Negation(number) if value < 0 else number


def literals_in(node: Node) -> list[Node]:
    """The values in it, each with its sign and unit."""
    return [node] if is_literal(node) else [v for part in children(node) for v in literals_in(part)]


def numbers(node: Node) -> tuple[float, ...]:
    sizes = (size(part) for part in walk(node) if isinstance(part, Number))
    return tuple(value for value in sizes if value is not None)


def unit_of(node: Node) -> Unit:
    match node:
        case Quantity(_, unit):
            return unit
        case Negation(inner):
            return unit_of(inner)
    return ()


def amount(node: Node) -> Amount | None:
    """None when it is not one number: letters are left, or its units do not add up."""
    try:
        value = evaluate(node)
    except MathsError:
        return None
    return value if isinstance(value, Amount) else None


def size(node: Node) -> float | None:
    """Its real value, in SI units."""
    value = amount(node)
    try:
        real = math.inf if value is None else float(value.size)
    except (TypeError, OverflowError):  # complex, or beyond a float
        return None
    return real if math.isfinite(real) else None


def dimension(node: Node) -> Hashable:
    value = amount(node)
    return value.dimension if value and value.dimension else None


def face_value(node: Node) -> float | None:
    """The number that a student sees: 72 for 72 km/h, 18 for 18 %."""
    match node:
        case Quantity(magnitude):
            return size(without_units(magnitude))
        case Negation(inner):
            value = face_value(inner)
            return None if value is None else -value
    return size(without_units(node))


def same(a: float | None, b: float | None, tolerance: float = 1e-9) -> bool:
    return a is not None and b is not None and math.isclose(a, b, rel_tol=tolerance)
