"""One way to write each thing, so that the table needs one rule for it."""

import math
from fractions import Fraction

from core.maths.computing.units import PERCENT
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import literal
from core.maths.tree import (
    ONE,
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    map_children,
)

TEN, HUNDRED = Number(Fraction(10)), Number(Fraction(100))
ROUGH_PI = {Fraction("3.14"), Fraction("3.142"), Fraction("3.1416"), Fraction("3.14159")}


def plain(node: Node) -> Node:
    """With no units, every logarithm's base written, and calculus done a term at a time."""
    return _plain(without_units(node))


def _plain(node: Node) -> Node:
    match node := map_children(node, _plain):
        case Quantity(rate, unit) if unit == PERCENT:
            return Operation("/", rate, HUNDRED)
        case Number(value) if value in ROUGH_PI:
            return Constant("π")
        case Number(value, is_mixed=True):
            whole, part = divmod(value, 1)
            fraction = Operation("/", *map(literal, part.as_integer_ratio()))
            return Operation("+", literal(whole), fraction)
        case Number(value, is_scientific=True) if value:
            power = math.floor(math.log10(value.numerator) - math.log10(value.denominator))
            scale = Operation("^", TEN, literal(power))
            return Operation("*", Number(value / Fraction(10) ** power, node.figures), scale)
        case Call("exp", (power,)):
            return Operation("^", Constant("e"), power)
        case Call("ln" | "log" as name, (inside,)):
            return Call("log", (inside, Constant("e") if name == "ln" else TEN))
        case Call("diff" | "integrate" as name, (body, Symbol() as letter)):
            return _spread(name, body, letter)
    return node


def _spread(name: str, body: Node, letter: Symbol) -> Node:
    def is_fixed(part: Node) -> bool:
        return not free_symbols(part)

    match body:
        case Negation() | Operation("+" | "-") if not is_fixed(body):
            return map_children(body, lambda part: _spread(name, part, letter))
        case Operation("*" | "/" as operator, part, k) if is_fixed(k) and not is_fixed(part):
            return Operation(operator, _spread(name, part, letter), k)
        case Operation("*", k, part) if is_fixed(k) and not is_fixed(part):
            return Operation("*", k, _spread(name, part, letter))
        case Operation("/", k, part) if is_fixed(k) and k != ONE and not is_fixed(part):
            return Operation("*", k, _spread(name, Operation("/", ONE, part), letter))
    return Call(name, (body, letter))
