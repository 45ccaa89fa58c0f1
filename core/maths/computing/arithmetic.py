"""Arithmetic on bare numbers: fractions while they stay exact, then mpmath."""

from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import mp

from core.maths.errors import MathsError
from core.maths.parsing.literals import MAX_DIGITS

# A Fraction, or a real or complex mpmath number.
Size: TypeAlias = Any

WORKING_DIGITS = 50
MAX_BITS = MAX_DIGITS * 10 // 3 + 8

mp.dps = WORKING_DIGITS


def is_exact(size: Size) -> bool:
    return type(size) is Fraction


def is_complex(size: Size) -> bool:
    return type(size) is mp.mpc


def is_infinite(size: Size) -> bool:
    return not is_exact(size) and bool(mp.isinf(size))


def inexact(size: Size) -> Size:
    return mp.mpf(size.numerator) / size.denominator if is_exact(size) else size


def as_fraction(size: Size) -> Fraction:
    """The same finite real number."""
    if is_exact(size):
        return Fraction(size)
    negative, mantissa, exponent, _ = size._mpf_
    return Fraction(-mantissa if negative else mantissa) * Fraction(2) ** int(exponent)


def negligible(size: Size, beside: Size, digits: int = 0) -> bool:
    """Whether `size` is no more than rounding error in a number as large as `beside`."""
    bits = digits * 10 // 3 or mp.prec - 30
    return bool(not size or mp.mag(size) < mp.mag(beside) - bits)


def checked(size: Size) -> Size:
    """Refuses what is too large or too small to go on with, and drops rounding error in a part."""
    if is_exact(size):
        if max(size.numerator.bit_length(), size.denominator.bit_length()) <= MAX_BITS:
            return size
        size = inexact(size)
    if mp.isnan(size):
        raise MathsError("undefined")
    if size and not mp.isinf(size) and abs(mp.mag(size)) > MAX_BITS:
        raise MathsError("too-large")
    if is_complex(size):
        if negligible(size.imag, size.real):
            return size.real
        if negligible(size.real, size.imag):
            return mp.mpc(0, size.imag)
    return size if size else Fraction(0)


def add(a: Size, b: Size) -> Size:
    if is_exact(a) and is_exact(b):
        return checked(a + b)
    a, b = inexact(a), inexact(b)
    total = a + b
    return Fraction(0) if negligible(total, a) and not mp.isinf(a) else checked(total)


def multiply(a: Size, b: Size) -> Size:
    return checked(a * b if is_exact(a) and is_exact(b) else inexact(a) * inexact(b))


def divide(a: Size, b: Size) -> Size:
    if not b:
        raise MathsError("division-by-zero")
    return checked(a / b if is_exact(a) and is_exact(b) else inexact(a) / inexact(b))


def power(base: Size, exponent: Size) -> Size:
    """An odd root of a negative number is the real one."""
    if not base:
        if is_complex(exponent) or exponent <= 0:
            raise MathsError("division-by-zero" if exponent else "undefined")
        return Fraction(0)
    if is_exact(base) and is_exact(exponent) and exponent.denominator == 1:
        bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if bits * abs(exponent.numerator) <= MAX_BITS:
            return checked(base**exponent.numerator)
    if is_exact(exponent) and exponent.denominator % 2 and not is_complex(base) and base < 0:
        return power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    x, y = inexact(base), inexact(exponent)
    if not (mp.isinf(x) or mp.isinf(y)) and mp.mag(y) > 3 and abs(y * mp.log(x)) > MAX_BITS:
        raise MathsError("too-large")
    return checked(mp.power(x, y))


def tidy(size: Size) -> Size:
    """The simple fraction that an inexact number equals, if there is one: sin 30° is 1/2."""
    if is_exact(size) or is_complex(size) or mp.isinf(size) or mp.mag(size) > 64:
        return size
    near = as_fraction(size).limit_denominator(10**9)
    return near if near and negligible(size - inexact(near), size) else size


def same(a: Size, b: Size) -> bool:
    """Equal, but for rounding error."""
    if is_exact(a) and is_exact(b):
        return bool(a == b)
    a, b = inexact(a), inexact(b)
    if mp.isinf(a) or mp.isinf(b):
        return bool(a == b)
    return negligible(a - b, a, digits=WORKING_DIGITS // 2)


def less(a: Size, b: Size) -> bool:
    if is_complex(a) or is_complex(b):
        raise MathsError("undefined")
    return not same(a, b) and bool(
        a < b if is_exact(a) and is_exact(b) else inexact(a) < inexact(b)
    )


def decade(value: Fraction) -> int:
    """The power of ten of the first significant figure."""
    guess = len(str(abs(value.numerator))) - len(str(value.denominator))
    return guess if abs(value) >= Fraction(10) ** guess else guess - 1


def rounded(value: Fraction, figures: int) -> Fraction:
    """To significant figures, halves away from zero."""
    if not value:
        return value
    step = Fraction(10) ** (decade(value) - figures + 1)
    steps = int(abs(value) / step + Fraction(1, 2))
    return steps * step * (1 if value > 0 else -1)
