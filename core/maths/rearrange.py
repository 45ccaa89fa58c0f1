"""Make one letter the subject of an equation, as it is done by hand."""

from collections.abc import Mapping
from fractions import Fraction

from core.maths.tree import (
    ONE,
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Operator,
    PlusMinus,
    Quantity,
    Relation,
    Symbol,
    calls,
    equated,
    is_equality,
    map_children,
    replaced,
    walk,
)

_UNDO: Mapping[str, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}


def rearranged(equation: Relation, name: str) -> Node | None:
    """What `name` equals, if it occurs once. Numbers stay unfolded: `24 = I*3` gives `24/3`.

    An even power gives its positive root, and a trigonometric function its principal value.
    """
    parts, letter = list(walk(equation)), Symbol(name)
    if not is_equality(equation) or len(equation.terms) != 2 or parts.count(letter) != 1:
        return None
    for call in calls(_INVERSES, equation):
        if letter in walk(call):
            return _undo_trigonometry(equation, call, name)
    found = isolate(equation.terms[0], equation.terms[1], name)
    return found and _principal(found)


def isolate(side: Node, other: Node, unknown: str) -> Node | None:
    """What the unknown equals in `side = other`, by undoing each operation. It may hold a ±."""

    def has(node: Node) -> bool:
        return Symbol(unknown) in walk(node)

    if has(other):
        return None if has(side) else isolate(other, side, unknown)
    match side:
        case Symbol():
            return other
        case Negation(inner):
            other = Negation(other)
        case Quantity(inner, unit):
            other = Operation("/", other, Quantity(ONE, unit))
        case Operation(operator, inner, known) if not has(known):
            if operator == "^":
                other = Call("root", (other, known))
                above = (
                    known.left if isinstance(known, Operation) and known.operator == "/" else known
                )
                is_even = isinstance(above, Number) and above.value % 2 == 0
                other = PlusMinus(other) if is_even else other
            else:
                other = Operation(_UNDO[operator], other, known)
        case Operation("^", known, inner) if not has(known):
            other = Call("log", (other, known))
        case Operation(operator, known, inner) if not has(known):
            undone = Operation(_UNDO[operator], other, known)
            other = undone if operator in "+*" else Operation(operator, known, other)
        case Call("sqrt" | "cbrt" | "root" as name, (inner, *index)) if not any(map(has, index)):
            degree = index[0] if index else Number(Fraction(2 + (name == "cbrt")))
            other = Operation("^", other, degree)
        case Call("ln" | "log" as name, (inner, *base)) if not any(map(has, base)):
            usual = Constant("e") if name == "ln" else Number(Fraction(10))
            other = Operation("^", base[0] if base else usual, other)
        case Call("log", (known, inner)) if not has(known):
            other = Call("root", (known, other))
        case Call("exp", (inner,)):
            other = Call("ln", (other,))
        case Call("abs", (inner,)):
            other = PlusMinus(other)
        case _:
            return None
    return isolate(inner, other, unknown)


def _undo_trigonometry(equation: Relation, call: Call, name: str) -> Node | None:
    ratio = rearranged(equated(*(replaced(t, call, Symbol(name)) for t in equation.terms)), name)
    if ratio is None:
        return None
    angle = Call(_INVERSES[call.function], (ratio,))
    return rearranged(equated(call.arguments[0], angle), name)


def _principal(node: Node) -> Node:
    match node := map_children(node, _principal):
        case PlusMinus(positive):
            return positive
        case Call("root", (radicand, Number(2))):
            return Call("sqrt", (radicand,))
    return node
