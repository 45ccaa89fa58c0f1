"""Make one letter the subject of an equation, as it is done by hand."""

from fractions import Fraction

from core.maths.tree import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    children,
    walk,
)

ONE, TWO, THREE, TEN = (Number(Fraction(n)) for n in (1, 2, 3, 10))

INVERSES = {"exp": "ln", "sin": "asin", "cos": "acos", "tan": "atan"}
INVERSES |= {inverse: function for function, inverse in INVERSES.items()}


def rearranged(equation: Relation, name: str) -> Node | None:
    """What `name` equals, if it occurs once. Numbers stay unfolded: `24 = I*3` gives `24/3`.

    An even power gives its positive root, and a trigonometric function its principal value.
    """
    letter = Symbol(name)
    if equation.signs not in (("=",), ("≈",)) or list(walk(equation)).count(letter) != 1:
        return None
    side, other = equation.terms if letter in walk(equation.terms[0]) else equation.terms[::-1]
    while side != letter:
        inner = next(child for child in children(side) if letter in walk(child))
        undone = _undo(side, inner, other)
        if undone is None:
            return None
        side, other = inner, undone
    return other


def _undo(side: Node, inner: Node, other: Node) -> Node | None:
    """What `inner`, a direct part of `side`, equals when `side` equals `other`."""
    match side:
        case Negation():
            return other.operand if isinstance(other, Negation) else Negation(other)
        case Quantity(_, unit):
            return Operation("/", other, Quantity(ONE, unit))
        case Operation("+", left, right):
            return Operation("-", other, right if inner is left else left)
        case Operation("*", left, right):
            return Operation("/", other, right if inner is left else left)
        case Operation("-", left, right):
            return Operation("+", other, right) if inner is left else Operation("-", left, other)
        case Operation("/", left, right):
            return Operation("*", other, right) if inner is left else Operation("/", left, other)
        case Operation("^", base, exponent):
            return _root(other, exponent) if inner is base else _logarithm(other, base)
        case Call("sqrt"):
            return Operation("^", other, TWO)
        case Call("cbrt"):
            return Operation("^", other, THREE)
        case Call("log", (_,)):
            return Operation("^", TEN, other)
        case Call("log", (argument, base)) if inner is argument:
            return Operation("^", base, other)
        case Call(function, (_,)) if function in INVERSES:
            return Call(INVERSES[function], (other,))
    return None


def _root(value: Node, degree: Node) -> Node:
    if degree == TWO:
        return Call("sqrt", (value,))
    return Operation("^", value, Operation("/", ONE, degree))


def _logarithm(value: Node, base: Node) -> Node:
    natural = Call("ln", (value,))
    return natural if base == Constant("e") else Operation("/", natural, Call("ln", (base,)))
