"""The named functions, on values."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial, reduce
from inspect import signature

from mpmath import mp

from core.maths.computing import arithmetic, values
from core.maths.computing.arithmetic import (
    Size,
    as_fraction,
    checked,
    inexact,
    is_complex,
    is_infinite,
    tidy,
)
from core.maths.computing.values import Amount, Value, Vector, scalar
from core.maths.errors import MathsError

MAX_FACTORIAL = 450
MAX_CHOICE = 3000
MAX_ANGLE_BITS = 64


def apply(name: str, arguments: list[Value]) -> Value:
    function = _table()[name]
    if not arguments or not _accepts(name, len(arguments)):
        raise MathsError("arguments", name=name)
    return function(*arguments)


@cache
def _accepts(name: str, count: int) -> bool:
    try:
        signature(_table()[name]).bind(*range(count))
    except TypeError:
        return False
    return True


def _pure(value: Value) -> Size:
    if scalar(value).dimension:
        raise MathsError("needs-pure-number")
    return scalar(value).size


def _real(value: Value) -> Fraction:
    size = tidy(scalar(value).number_in(scalar(value).unit))
    if is_complex(size) or is_infinite(size):
        raise MathsError("undefined")
    return as_fraction(size)


def _whole(value: Value, limit: int | None = None) -> int:
    number = _real(Amount(_pure(value)))
    if number.denominator != 1 or (limit and number < 0):
        raise MathsError("needs-whole-number")
    if limit and number > limit:
        raise MathsError("too-large")
    return int(number)


def _number(n: int | Fraction) -> Amount:
    return Amount(checked(Fraction(n)))


def _wave(name: str, angle: Value) -> Amount:
    x = inexact(_pure(angle))
    if mp.isinf(x):
        raise MathsError("undefined")
    if mp.mag(x) > MAX_ANGLE_BITS or abs(x.imag) > arithmetic.MAX_BITS:
        raise MathsError("too-large")
    y = getattr(mp, name)(x)
    return Amount(Fraction(0) if arithmetic.negligible(y, x) else checked(y))


def _ratio(above: str | None, below: str, angle: Value) -> Value:
    return values.divide(_wave(above, angle) if above else _number(1), _wave(below, angle))


def _growth(name: str, value: Value) -> Amount:
    x = inexact(_pure(value))
    if not mp.isinf(x) and abs(x) > arithmetic.MAX_BITS:
        raise MathsError("too-large")
    return Amount(checked(getattr(mp, name)(x)))


def _inverse(name: str, value: Value) -> Amount:
    x = inexact(_pure(value))
    y = checked(getattr(mp, name)(x))
    if (is_complex(y) and not is_complex(x)) or is_infinite(y):
        raise MathsError("undefined")
    return Amount(y)


def _ln(value: Value) -> Amount:
    return _inverse("ln", value)


def _log(value: Value, base: Value | None = None) -> Value:
    return values.divide(_ln(value), _ln(base or _number(10)))


def _root(value: Value, index: Value) -> Value:
    return values.power(scalar(value), values.divide(_number(1), index))


def _abs(value: Value) -> Value:
    if isinstance(value, Vector):
        return _root(values.dot(value, value), _number(2))
    amount = scalar(value)
    return Amount.of(abs(amount.number_in(amount.unit)), amount.unit)


def _step(rule: Callable[[Fraction], int], value: Value) -> Amount:
    return Amount.of(Fraction(rule(_real(value))), scalar(value).unit)


def _round(value: Value, places: Value | None = None) -> Amount:
    step = arithmetic.power(Fraction(10), Fraction(-_whole(places) if places else 0))
    steps = int(abs(_real(value)) / step + Fraction(1, 2))
    return Amount.of(steps * step * (1 if _real(value) > 0 else -1), scalar(value).unit)


def _choices(count: Callable[[int, int], int], n: Value, r: Value) -> Amount:
    return _number(count(_whole(n, limit=10**12), _whole(r, limit=MAX_CHOICE)))


def _mod(a: Value, b: Value) -> Value:
    return values.add(a, values.multiply(b, _step(math.floor, values.divide(a, b))), subtract=True)


def _data(arguments: tuple[Value, ...]) -> list[Amount]:
    match arguments:
        case (Vector(items) | values.Alternatives(items),) if items:
            return [scalar(item) for item in items]
    return [scalar(argument) for argument in arguments]


def _sum(*data: Value) -> Value:
    items: list[Value] = [*_data(data)]
    return reduce(values.add, items)


def _mean(*data: Value) -> Value:
    return values.divide(_sum(*data), _number(len(_data(data))))


def _ordered(*data: Value) -> list[Amount]:
    _sum(*data)  # refuses unlike units
    return sorted(_data(data), key=lambda amount: _real(Amount(amount.size)))


def _median(*data: Value) -> Value:
    ordered = _ordered(*data)
    return _mean(ordered[len(ordered) // 2], ordered[(len(ordered) - 1) // 2])


def _variance(lost: int, *data: Value) -> Value:
    mean = _mean(*data)
    gaps = Vector(tuple(values.add(item, mean, subtract=True) for item in _data(data)))
    return values.divide(values.dot(gaps, gaps), _number(len(gaps.items) - lost))


def _cross(a: Value, b: Value) -> Value:
    if not (isinstance(a, Vector) and isinstance(b, Vector) and len(a.items) == len(b.items) == 3):
        raise MathsError("shapes")
    products = (
        (values.multiply(a.items[i], b.items[j]), values.multiply(a.items[j], b.items[i]))
        for i, j in ((1, 2), (2, 0), (0, 1))
    )
    return Vector(tuple(values.add(*pair, subtract=True) for pair in products))


def _part(name: str, value: Value) -> Amount:
    return Amount(checked(getattr(mp, name)(inexact(_pure(value)))))


@cache
def _table() -> Mapping[str, Callable[..., Value]]:
    inverses = ("asin", "acos", "atan", "asinh", "acosh", "atanh")
    return {
        **{name: partial(_wave, name) for name in ("sin", "cos")},
        **{name: partial(_growth, name) for name in ("exp", "sinh", "cosh", "tanh")},
        **{name: partial(_inverse, name) for name in inverses},
        **{name: partial(_part, name) for name in ("re", "im", "arg", "conj")},
        "tan": partial(_ratio, "sin", "cos"),
        "cot": partial(_ratio, "cos", "sin"),
        "sec": partial(_ratio, None, "cos"),
        "csc": partial(_ratio, None, "sin"),
        "ln": _ln,
        "log": _log,
        "sqrt": lambda x: _root(x, _number(2)),
        "cbrt": lambda x: _root(x, _number(3)),
        "root": _root,
        "abs": _abs,
        "norm": _abs,
        "floor": partial(_step, math.floor),
        "ceil": partial(_step, math.ceil),
        "round": _round,
        "factorial": lambda n: _number(math.factorial(_whole(n, limit=MAX_FACTORIAL))),
        "binomial": partial(_choices, math.comb),
        "permutations": partial(_choices, math.perm),
        "gcd": lambda *data: _number(math.gcd(*map(_whole, data))),
        "lcm": lambda *data: _number(math.lcm(*map(_whole, data))),
        "mod": _mod,
        "normcdf": lambda z: Amount(checked(mp.ncdf(inexact(_real(Amount(_pure(z))))))),
        "sum": _sum,
        "mean": _mean,
        "median": _median,
        "min": lambda *data: _ordered(*data)[0],
        "max": lambda *data: _ordered(*data)[-1],
        "variance": partial(_variance, 1),
        "pvariance": partial(_variance, 0),
        "stdev": lambda *data: _root(_variance(1, *data), _number(2)),
        "pstdev": lambda *data: _root(_variance(0, *data), _number(2)),
        "dot": values.dot,
        "cross": _cross,
        "transpose": values.transpose,
        "inverse": values.inverse,
        "det": lambda matrix: Amount(values.eliminate(values.square(matrix))),
        "trace": lambda m: _sum(*(Amount(row[i]) for i, row in enumerate(values.square(m)))),
    }
