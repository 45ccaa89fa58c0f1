"""What maths evaluates to, and the four operations on it, units and matrices included."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from types import MappingProxyType

from mpmath import mp

from core.maths.computing import arithmetic
from core.maths.computing.arithmetic import Size, is_exact, tidy
from core.maths.computing.units import Dimension, combine, measure, natural_units, raised
from core.maths.errors import MathsError
from core.maths.tree import Unit

MAX_MATRIX_POWER = 64
MAX_UNIT_POWER = 9


@dataclass(frozen=True, slots=True)
class Amount:
    size: Size  # in SI base units
    dimension: Dimension = ()
    unit: Unit = ()  # to show it in
    is_change: bool = False  # a change of 10 °C is 10 K

    @staticmethod
    def of(number: Size, unit: Unit) -> Amount:
        size = arithmetic.multiply(number, _scale(unit))
        zero = measure(unit).zero
        return Amount(arithmetic.add(size, zero) if zero else size, measure(unit).dimension, unit)

    def number_in(self, unit: Unit) -> Size:
        if not unit:
            return self.size
        zero = 0 if self.is_change else measure(unit).zero
        size = arithmetic.add(self.size, -zero) if zero else self.size
        return tidy(arithmetic.divide(size, _scale(unit)))

    @property
    def extent(self) -> Size:
        """The size counted from the unit's own zero, which is what arithmetic works on."""
        zero = measure(self.unit).zero if self.unit and not self.is_change else 0
        return arithmetic.add(self.size, -zero) if zero else self.size


@dataclass(frozen=True, slots=True)
class Vector:
    """A matrix is a vector of rows."""

    items: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Alternatives:
    """The values of a set, a list or a ±."""

    items: tuple[Value, ...]


Value = Amount | Vector | Alternatives
NO_VALUES: Mapping[str, Value] = MappingProxyType({})


def _scale(unit: Unit) -> Size:
    found = measure(unit)
    return arithmetic.multiply(found.scale, mp.pi**found.turns) if found.turns else found.scale


def _from_extent(extent: Size, dimension: Dimension, unit: Unit, is_change: bool = False) -> Amount:
    zero = 0 if is_change or not unit else measure(unit).zero
    return Amount(arithmetic.add(extent, zero) if zero else extent, dimension, unit, is_change)


def scalar(value: Value) -> Amount:
    if not isinstance(value, Amount):
        raise MathsError("shapes")
    return value


def negate(value: Value) -> Value:
    if isinstance(value, Amount):
        return _from_extent(-value.extent, value.dimension, value.unit, value.is_change)
    return replace(value, items=tuple(map(negate, value.items)))


def add(a: Value, b: Value, *, subtract: bool = False) -> Value:
    if isinstance(a, Vector) and isinstance(b, Vector) and len(a.items) == len(b.items):
        pairs = zip(a.items, b.items, strict=True)
        return Vector(tuple(add(x, y, subtract=subtract) for x, y in pairs))
    a, b = scalar(a), scalar(b)
    if a.dimension != b.dimension:
        raise MathsError("unlike-units")
    if subtract and a.dimension == (("K", 1),) and not (a.is_change or b.is_change):
        return Amount(arithmetic.add(a.size, -b.size), a.dimension, a.unit, is_change=True)
    size = arithmetic.add(a.size, -b.extent if subtract else b.extent)
    return Amount(size, a.dimension, a.unit if a.dimension or a.unit == b.unit else (), a.is_change)


def multiply(a: Value, b: Value) -> Value:
    if isinstance(a, Amount) and isinstance(b, Amount):
        return _combined(arithmetic.multiply(a.extent, b.extent), a, b, 1)
    if isinstance(a, Amount) and isinstance(b, Vector):
        return Vector(tuple(multiply(a, item) for item in b.items))
    if isinstance(b, Amount) and isinstance(a, Vector):
        return multiply(b, a)
    rows = rows_of(a)
    if isinstance(b, Vector) and all(isinstance(item, Amount) for item in b.items):
        return Vector(tuple(dot(row, b) for row in rows))
    columns = rows_of(transpose(b))
    return Vector(tuple(Vector(tuple(dot(row, column) for column in columns)) for row in rows))


def divide(a: Value, b: Value) -> Value:
    if isinstance(a, Vector):
        return Vector(tuple(divide(item, b) for item in a.items))
    a, b = scalar(a), scalar(b)
    return _combined(arithmetic.divide(a.extent, b.extent), a, b, -1)


def _combined(size: Size, a: Amount, b: Amount, sign: int) -> Amount:
    if not a.unit and not b.unit and not a.dimension and not b.dimension:
        return Amount(size)
    dimension = tuple(sorted(combine(a.dimension + raised(b.dimension, sign))))
    if not dimension:
        return Amount(size, (), _ratio_unit(a, b, sign))
    if not b.dimension or (not a.dimension and sign > 0):
        measured = a if a.dimension else b
        return _from_extent(size, dimension, measured.unit, measured.is_change)
    written = combine((a.unit if a.dimension else ()) + raised(b.unit, sign))
    return Amount(size, dimension, _simplest(written, dimension), is_change=True)


def _ratio_unit(a: Amount, b: Amount, sign: int) -> Unit:
    """Twice an angle is an angle, and a ratio × 100% is a percentage; 35% of 120 is a number."""
    if a.dimension or (a.unit and b.unit):
        return ()
    if "%" in dict(a.unit + b.unit):
        return b.unit if sign > 0 and b.size == 1 else ()
    return a.unit or (b.unit if sign > 0 else ())


def _simplest(written: Unit, dimension: Dimension) -> Unit:
    """The unit as written, with one unit for each dimension, unless SI has a name for it."""
    first_of: dict[Dimension, str] = {}
    unit = combine(
        (first_of.setdefault(measure(((symbol, 1),)).dimension, symbol), power)
        for symbol, power in written
    )
    if any(abs(power) > MAX_UNIT_POWER for _, power in unit):
        raise MathsError("too-large")
    if len(unit) == 1 and unit[0][1] == 1:
        return unit
    if dimension in natural_units():
        return natural_units()[dimension]
    return dimension if len(dimension) < len(unit) else unit


def power(base: Value, exponent: Value) -> Value:
    exponent = scalar(exponent)
    if exponent.dimension:
        raise MathsError("needs-pure-number")
    n = exponent.size
    if isinstance(base, Vector):
        if not is_exact(n) or n.denominator != 1 or not n:
            raise MathsError("shapes")
        if abs(n) > MAX_MATRIX_POWER:
            raise MathsError("too-large")
        factors: list[Value] = [base if n > 0 else inverse(base)] * abs(int(n))
        return reduce(multiply, factors)
    base = scalar(base)
    size = arithmetic.power(base.extent, n)
    if not base.dimension:
        return Amount(size)
    dimension = _unit_power(base.dimension, n)
    if dimension is None:
        raise MathsError("needs-pure-number")
    unit = _simplest(_unit_power(base.unit, n) or dimension, dimension)
    return Amount(size, dimension, unit, is_change=True)


def _unit_power(unit: Unit, n: Size) -> Unit | None:
    if not is_exact(n) or any((power * n).denominator != 1 for _, power in unit):
        return None
    return tuple((symbol, int(power * n)) for symbol, power in unit if n)


def rows_of(matrix: Value) -> list[Vector]:
    rows = [row for row in getattr(matrix, "items", ()) if isinstance(row, Vector)]
    if not isinstance(matrix, Vector) or len(rows) < len(matrix.items):
        raise MathsError("shapes")
    if len({len(row.items) for row in rows}) != 1:
        raise MathsError("shapes")
    return rows


def transpose(matrix: Value) -> Vector:
    return Vector(tuple(map(Vector, zip(*(row.items for row in rows_of(matrix)), strict=True))))


def dot(a: Value, b: Value) -> Value:
    if not (isinstance(a, Vector) and isinstance(b, Vector) and len(a.items) == len(b.items)):
        raise MathsError("shapes")
    return reduce(
        add, (multiply(scalar(x), scalar(y)) for x, y in zip(a.items, b.items, strict=True))
    )


def eliminate(rows: list[list[Size]]) -> Size:
    """Reduces the left square of `rows` to the identity, in place. Returns its determinant."""
    determinant: Size = Fraction(1)
    for column in range(len(rows)):
        pivot = next((r for r in range(column, len(rows)) if rows[r][column]), None)
        if pivot is None:
            return Fraction(0)
        rows[column], rows[pivot] = rows[pivot], rows[column]
        lead = rows[column][column]
        determinant = arithmetic.multiply(determinant, lead if pivot == column else -lead)
        rows[column] = [arithmetic.divide(entry, lead) for entry in rows[column]]
        for r, row in enumerate(rows):
            if r != column:
                shifts = (arithmetic.multiply(-row[column], entry) for entry in rows[column])
                rows[r] = list(map(arithmetic.add, row, shifts))
    return determinant


def square(matrix: Value) -> list[list[Size]]:
    rows = [[scalar(entry).size for entry in row.items] for row in rows_of(matrix)]
    if len(rows) != len(rows[0]):
        raise MathsError("shapes")
    return rows


def inverse(matrix: Value) -> Vector:
    rows = square(matrix)
    order = len(rows)
    rows = [row + [Fraction(r == c) for c in range(order)] for r, row in enumerate(rows)]
    if not eliminate(rows):
        raise MathsError("undefined")
    return Vector(tuple(Vector(tuple(map(Amount, row[order:]))) for row in rows))
