"""Polynomials and their ratios in one unknown: enough to solve most school equations quickly."""

from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest

from mpmath import mp
from mpmath.libmp import NoConvergence

from core.maths.computing.arithmetic import (
    Size,
    add,
    checked,
    divide,
    inexact,
    is_complex,
    is_exact,
    multiply,
    power,
    tidy,
)
from core.maths.errors import MathsError
from core.maths.tree import Negation, Node, Operation, Symbol, walk

# Coefficients from the constant up. The last is not zero.
Polynomial = list[Size]
Ratio = tuple[Polynomial, Polynomial]

MAX_DEGREE = 12
_ONE = [Fraction(1)]


def _trimmed(p: Polynomial) -> Polynomial:
    while p and not p[-1]:
        p.pop()
    return p


def _sum(p: Polynomial, q: Polynomial, sign: int = 1) -> Polynomial:
    return _trimmed([add(a, sign * b) for a, b in zip_longest(p, q, fillvalue=Fraction(0))])


def _product(p: Polynomial, q: Polynomial) -> Polynomial:
    if q == _ONE:
        return p
    if len(p) + len(q) - 2 > MAX_DEGREE:
        raise MathsError("too-hard")
    result = [Fraction(0)] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            result[i + j] = add(result[i + j], multiply(a, b))
    return _trimmed(result)


def _divided(p: Polynomial, q: Polynomial) -> tuple[Polynomial, Polynomial]:
    quotient: Polynomial = []
    while len(p) >= len(q):
        term = [Fraction(0)] * (len(p) - len(q)) + [divide(p[-1], q[-1])]
        quotient, p = _sum(quotient, term), _trimmed(_sum(p, _product(q, term), -1)[: len(p) - 1])
    return quotient, p


def as_ratio(node: Node, unknown: str, constant: Callable[[Node], Size]) -> Ratio | None:
    """The expression as one polynomial over another, if it is that."""
    if Symbol(unknown) not in walk(node):
        return _trimmed([constant(node)]), _ONE
    match node:
        case Symbol():
            return [Fraction(0), Fraction(1)], _ONE
        case Negation(operand) if inner := as_ratio(operand, unknown, constant):
            return _sum([], inner[0], -1), inner[1]
        case Operation("^", base, exponent) if Symbol(unknown) not in walk(exponent):
            n, inner = tidy(constant(exponent)), as_ratio(base, unknown, constant)
            if not inner or not is_exact(n) or n.denominator != 1:
                return None
            if abs(n) > MAX_DEGREE:
                raise MathsError("too-hard")
            above, below = _ONE, _ONE
            for _ in range(abs(int(n))):
                above, below = _product(above, inner[0]), _product(below, inner[1])
            return (above, below) if n > 0 else (below, above)
        case Operation(operator, left, right) if operator != "^":
            first, second = as_ratio(left, unknown, constant), as_ratio(right, unknown, constant)
            if not first or not second:
                return None
            (a, b), (c, d) = first, second[::-1] if operator == "/" else second
            if operator in "*/":
                return _product(a, c), _product(b, d)
            return _sum(_product(a, d), _product(c, b), 1 if operator == "+" else -1), _product(
                b, d
            )
    return None


def roots(p: Polynomial) -> list[Size]:
    """Every root, complex ones too."""
    if len(p) > 1 and not p[0]:
        return [Fraction(0), *roots(p[1:])]
    if len(p) > 3:
        p = _without_repeats(p)
    match p:
        case [] | [_]:
            return []
        case [c, b]:
            return [divide(-c, b)]
        case [c, b, a]:
            middle = divide(-b, 2 * a)
            reach = tidy(power(add(multiply(middle, middle), divide(-c, a)), Fraction(1, 2)))
            return [add(middle, -reach), add(middle, reach)]
    try:
        found = mp.polyroots([inexact(a) for a in reversed(p)], maxsteps=100, extraprec=mp.prec)
    except NoConvergence:
        raise MathsError("cannot-solve") from None
    return [tidy(checked(root)) for root in found]


def real_roots(p: Polynomial) -> list[Size]:
    return [root for root in roots(p) if not is_complex(root)]


def _without_repeats(p: Polynomial) -> Polynomial:
    common, rest = p, [n * a for n, a in enumerate(p)][1:]
    while rest:
        common, rest = rest, _divided(common, rest)[1]
    return _divided(p, common)[0]
