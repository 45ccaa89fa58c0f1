"""The bridge to SymPy, which only ever receives a tree. It is slow to import, so do that late."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from core.maths.computing.arithmetic import WORKING_DIGITS
from core.maths.computing.calculus import work_out
from core.maths.computing.units import measure
from core.maths.errors import MathsError
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.tree import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    product,
)

_CONSTANTS = {"π": sympy.pi, "e": sympy.E, "i": sympy.I, "∞": sympy.oo}
_SAME_NAME = TRIGONOMETRIC | {
    *("asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    *("exp", "sqrt", "cbrt", "floor", "factorial"),
}
_RENAMED = {"abs": "Abs", "ln": "log", "ceil": "ceiling"}
# What SymPy raises when a problem is beyond it.
_GIVES_UP = (
    ArithmeticError, AttributeError, NotImplementedError, RecursionError, TypeError, ValueError,
    sympy.PoleError, sympy.polys.polyerrors.BasePolynomialError,
)  # fmt: skip


def symbol(name: str) -> Any:
    return sympy.Symbol(name, real=True)


def to_sympy(node: Node) -> Any:
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Symbol(name):
            return symbol(name)
        case Constant(name):
            return _CONSTANTS[name]
        case Negation(operand):
            return -to_sympy(operand)
        case Quantity(magnitude, unit) if not measure(unit).dimension:
            scale = to_sympy(Number(measure(unit).scale)) * sympy.pi ** measure(unit).turns
            return to_sympy(magnitude) * scale
        case Operation(operator, left, right):
            a, b = to_sympy(left), to_sympy(right)
            if operator in "+-":
                return a + b if operator == "+" else a - b
            return a**b if operator == "^" else a * b if operator == "*" else a / b
        case Call("log", (argument, *base)) if len(base) < 2:
            return sympy.log(to_sympy(argument), to_sympy(base[0]) if base else 10)
        case Call("root" | "binomial" as name, (first, second)):
            return getattr(sympy, name)(to_sympy(first), to_sympy(second))
        case Call(name, (argument,)) if name in _SAME_NAME or name in _RENAMED:
            return getattr(sympy, _RENAMED.get(name, name))(to_sympy(argument))
        case Call("diff" | "integrate" | "limit"):
            return to_sympy(work_out(node))
    raise MathsError("cannot-solve")


def from_sympy(expression: Any) -> Node:
    for name, constant in _CONSTANTS.items():
        if expression == constant:
            return Constant(name)  # type: ignore[arg-type]
    if expression.is_Add:
        first, *rest = expression.as_ordered_terms()
        total = from_sympy(first)
        for term in rest:
            minus = term.could_extract_minus_sign()
            total = Operation("-" if minus else "+", total, from_sympy(-term if minus else term))
        return total
    if expression.could_extract_minus_sign() and expression != sympy.zoo:
        return Negation(from_sympy(-expression))
    if expression.is_Integer:
        return Number(Fraction(int(expression)))
    if expression.is_Symbol:
        return Symbol(expression.name)
    if isinstance(expression, sympy.exp):
        return Operation("^", Constant("e"), from_sympy(expression.args[0]))
    above, below = sympy.fraction(expression)
    if below != 1:
        return Operation("/", from_sympy(above), from_sympy(below))
    if expression.is_Mul:
        return product(map(from_sympy, expression.as_ordered_factors()))
    if expression.is_Pow:
        if expression.exp == sympy.S.Half:
            return Call("sqrt", (from_sympy(expression.base),))
        return Operation("^", from_sympy(expression.base), from_sympy(expression.exp))
    function = type(expression).__name__
    function = {theirs: ours for ours, theirs in _RENAMED.items()}.get(function, function)
    if function == "sign":
        inner = from_sympy(expression.args[0])
        return Operation("/", inner, Call("abs", (inner,)))
    if function in _SAME_NAME or function in _RENAMED:
        return Call(function, (from_sympy(expression.args[0]),))
    if expression.is_number and expression.is_real and function != "Integral":
        return Number(Fraction(str(expression.evalf(WORKING_DIGITS))), WORKING_DIGITS)
    is_undefined = expression in (sympy.nan, sympy.zoo) or function == "AccumulationBounds"
    raise MathsError("undefined" if is_undefined else "cannot-solve")


def _attempt(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except _GIVES_UP:
        raise MathsError("cannot-solve") from None


def differentiate(body: Node, variable: str, times: int) -> Node:
    return from_sympy(_attempt(lambda: sympy.diff(to_sympy(body), symbol(variable), times)))


def integrate(body: Node, variable: str, bounds: tuple[Node, ...]) -> Node:
    over = (symbol(variable), *map(to_sympy, bounds))
    found = _attempt(lambda: sympy.integrate(to_sympy(body), over))
    if not bounds:
        found = found.replace(sympy.log, lambda inner: sympy.log(sympy.Abs(inner)))
    return from_sympy(found)


def limit(body: Node, variable: str, target: Node, side: Node | None = None) -> Node:
    def approach(direction: str) -> Any:
        point = to_sympy(target)
        return _attempt(lambda: sympy.limit(to_sympy(body), symbol(variable), point, direction))

    found = approach("-" if isinstance(side, Negation) else "+")
    if side is None and to_sympy(target).is_finite:
        from_below = approach("-")
        if from_below != found and from_below.is_extended_real:
            raise MathsError("undefined")
    return from_sympy(found)


@lru_cache(maxsize=256)  # each root asks, each time that a question is solved
def real_roots(expression: Node, unknown: str) -> tuple[Node, ...]:
    """Candidates for every real root, if they are finitely many."""
    found = _attempt(lambda: sympy.solveset(to_sympy(expression), symbol(unknown), sympy.S.Reals))
    if isinstance(found, sympy.Intersection | sympy.ConditionSet):
        found = next((a for a in found.args if isinstance(a, sympy.FiniteSet)), found)
    if found != sympy.S.EmptySet and not isinstance(found, sympy.FiniteSet):
        raise MathsError("cannot-solve")
    return tuple(from_sympy(root) for root in found)
