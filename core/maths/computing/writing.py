"""A value becomes a tree again: a literal that can be shown or compared."""

from fractions import Fraction

from core.maths.computing.arithmetic import (
    Size,
    as_fraction,
    decade,
    is_complex,
    is_infinite,
    rounded,
    tidy,
)
from core.maths.computing.units import measure
from core.maths.computing.values import Amount, Value, Vector
from core.maths.errors import MathsError
from core.maths.tree import (
    INFINITY,
    ONE,
    Constant,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Unit,
)

MAX_WHOLE_DIGITS = 21


def as_node(value: Value, unit: Unit | None = None, figures: int = 6) -> Node:
    """A value as a literal. Whole numbers stay whole; the rest is rounded to `figures`."""
    if not isinstance(value, Amount):
        items = tuple(as_node(item, unit, figures) for item in value.items)
        return Group("vector" if isinstance(value, Vector) else "set", items)
    unit = (value.unit or value.dimension) if unit is None else unit
    if unit and measure(unit).dimension != value.dimension:
        raise MathsError("unlike-units")
    number = _literal(value.number_in(unit), figures)
    if unit and isinstance(number, Negation):
        return Negation(Quantity(number.operand, unit))
    return Quantity(number, unit) if unit else number


def _literal(size: Size, figures: int) -> Node:
    if is_complex(size):
        height = _literal(abs(size.imag), figures)
        i = Constant("i")
        imaginary = i if height == ONE else Operation("*", height, i)
        if not size.real:
            return imaginary if size.imag > 0 else Negation(imaginary)
        return Operation("+" if size.imag > 0 else "-", _literal(size.real, figures), imaginary)
    if size < 0:
        return Negation(_literal(-size, figures))
    if is_infinite(size):
        return INFINITY
    value = as_fraction(tidy(size))
    if value.denominator == 1 and (not value or decade(value) < MAX_WHOLE_DIGITS):
        is_round = value >= 10**9 and rounded(value, figures) == value
        return Number(value, len(str(value).rstrip("0")) if is_round else None)
    near = rounded(value, figures)
    needed = next(count for count in range(1, figures + 1) if rounded(near, count) == near)
    return Number(near, needed if near == value else figures)


def exact_literal(size: Fraction, figures: int | None = None) -> Node:
    number = Number(abs(size), figures)
    return number if size >= 0 else Negation(number)
