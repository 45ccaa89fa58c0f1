"""A tree becomes a value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from mpmath import mp

from core.maths.computing import arithmetic, calculus, functions, values
from core.maths.computing.units import DEGREE, PERCENT
from core.maths.computing.values import NO_VALUES, Alternatives, Amount, Value, Vector, scalar
from core.maths.errors import MathsError
from core.maths.parsing.names import CALCULUS, TRIGONOMETRIC
from core.maths.tree import (
    Call,
    Constant,
    Group,
    Interval,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Quantity,
    Relation,
    Symbol,
    calls,
    children,
    every,
    map_children,
    rewrite,
)

__all__ = ["Amount", "Evaluator", "branches", "evaluate", "free_symbols", "without_units"]

MAX_SUMMANDS = 100

_REPEATING = CALCULUS | {"summation"}


def evaluate(node: Node, bindings: Mapping[str, Value] = NO_VALUES) -> Value:
    found = tuple(_tidy(Evaluator(bindings).value(branch)) for branch in branches(node))
    return found[0] if len(found) == 1 else Alternatives(found)


def branches(node: Node) -> tuple[Node, ...]:
    """The node itself or, if it has ±, its upper and its lower reading."""
    if not every(PlusMinus, node):
        return (node,)

    def choose(part: Node, upper: bool) -> Node:
        part = map_children(part, lambda child: choose(child, upper))
        if isinstance(part, PlusMinus):
            return part.operand if upper else Negation(part.operand)
        return part

    return choose(node, True), choose(node, False)


def free_symbols(node: Node) -> frozenset[str]:
    match node:
        case Number():
            return frozenset()
        case Symbol(name):
            return frozenset({name})
        case Call("limit" | "integrate" | "summation", (body, Symbol(name), first, *rest)):
            return (free_symbols(body) - {name}).union(*map(free_symbols, (first, *rest)))
    return frozenset().union(*map(free_symbols, children(node)))


def without_units(node: Node) -> Node:
    """Keeps %, and ° inside trigonometry, which change the number itself."""

    def strip(part: Node, kept: tuple[object, ...]) -> Node | None:
        match part:
            case Quantity(magnitude, unit) if unit not in kept:
                return rewrite(magnitude, lambda inner: strip(inner, kept))
            case Call(name) if name in TRIGONOMETRIC and DEGREE not in kept:
                return rewrite(part, lambda inner: strip(inner, (PERCENT, DEGREE)))
        return None

    return rewrite(node, lambda part: strip(part, (PERCENT,)))


def _tidy(value: Value) -> Value:
    if isinstance(value, Amount):
        exact = arithmetic.is_exact(value.size)
        return value if exact else replace(value, size=arithmetic.tidy(value.size))
    return replace(value, items=tuple(map(_tidy, value.items)))


@dataclass(frozen=True, slots=True)
class Evaluator:
    bindings: Mapping[str, Value]
    real: bool = False  # the root of a negative number is undefined

    def value(self, node: Node) -> Value:
        match node:
            case Number(exact):
                return Amount(exact)
            case Symbol(name):
                if name not in self.bindings:
                    raise MathsError("unknown-value", name=name)
                return self.bindings[name]
            case Operation(operator, left, right):
                return self._in_domain(_operate(operator, self.value(left), self.value(right)))
            case Negation(operand):
                return values.negate(self.value(operand))
            case Quantity(magnitude, unit):
                number = self.value(magnitude)
                if isinstance(number, Amount) and not number.dimension:
                    return Amount.of(number.size, unit)
                return values.multiply(number, Amount.of(Fraction(1), unit))
            case Constant(name):
                return Amount(+{"π": mp.pi, "e": mp.e, "i": mp.j, "∞": mp.inf}[name])
            case Call("summation", (body, Symbol(index), first, last)):
                return self._summation(body, index, first, last)
            case Call("summation"):
                raise MathsError("incomplete")
            case Call(name) if name in CALCULUS:
                return self._calculus(node)
            case Call(name, arguments):
                return self._in_domain(functions.apply(name, [*map(self.value, arguments)]))
            case Group("vector", items):
                return Vector(tuple(map(self.value, items)))
            case Interval(low, high, True, True):
                return Vector((self.value(low), self.value(high)))
            case Group(_, items):
                return Alternatives(tuple(map(self.value, items)))
            case Relation() | Interval() | PlusMinus():
                raise MathsError("not-a-value")

    def _in_domain(self, value: Value) -> Value:
        if self.real and isinstance(value, Amount) and arithmetic.is_complex(value.size):
            raise MathsError("undefined")
        return value

    def _summation(self, body: Node, index: str, *ends: Node) -> Value:
        first, last = (scalar(self.value(end)).size for end in ends)
        if calls(_REPEATING, body) or not (
            arithmetic.is_exact(first) and arithmetic.is_exact(last)
        ):
            raise MathsError("too-hard")
        if first % 1 or last % 1 or last < first:
            raise MathsError("undefined")
        if last - first >= MAX_SUMMANDS:
            raise MathsError("too-hard")
        points = ({index: Amount(Fraction(n))} for n in range(int(first), int(last) + 1))
        terms = (Evaluator({**self.bindings, **p}, self.real).value(body) for p in points)
        return reduce(values.add, terms)

    def _calculus(self, call: Call) -> Value:
        body, variable, rest = calculus.parts(call)
        if call.function != "diff":
            return self.value(calculus.work_out(call))

        def at(x: arithmetic.Size) -> arithmetic.Size:
            nearby = Evaluator({**self.bindings, variable: Amount(x)}, self.real)
            return arithmetic.inexact(scalar(nearby.value(body)).size)

        x = arithmetic.inexact(scalar(self.value(Symbol(variable))).size)
        slope = mp.diff(at, x, calculus.order(rest))
        flat = arithmetic.negligible(slope, 1) and arithmetic.negligible(slope, at(x) or 1)
        return Amount(Fraction(0) if flat else arithmetic.checked(slope))


def _operate(operator: str, left: Value, right: Value) -> Value:
    match operator:
        case "*":
            return values.multiply(left, right)
        case "/":
            return values.divide(left, right)
        case "^":
            return values.power(left, right)
    return values.add(left, right, subtract=operator == "-")
