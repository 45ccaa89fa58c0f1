"""Make one letter the subject of an equation, as it is done by hand."""

from core.maths.marking.answers import is_equality
from core.maths.solving.zeros import isolate
from core.maths.tree import (
    Call,
    Node,
    Number,
    PlusMinus,
    Relation,
    Symbol,
    map_children,
    rewrite,
    walk,
)

_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}


def rearranged(equation: Relation, name: str) -> Node | None:
    """What `name` equals, if it occurs once. Numbers stay unfolded: `24 = I*3` gives `24/3`.

    An even power gives its positive root, and a trigonometric function its principal value.
    """
    parts, letter = list(walk(equation)), Symbol(name)
    if not is_equality(equation) or len(equation.terms) != 2 or parts.count(letter) != 1:
        return None
    for part in parts:
        if isinstance(part, Call) and part.function in _INVERSES and letter in walk(part):
            return _undo_trigonometry(equation, part, name)
    found = isolate(equation.terms[0], equation.terms[1], name)
    return found and _principal(found)


def _undo_trigonometry(equation: Relation, call: Call, name: str) -> Node | None:
    terms = (
        rewrite(t, lambda part: Symbol(name) if part == call else None) for t in equation.terms
    )
    ratio = rearranged(Relation(tuple(terms), equation.signs), name)
    if ratio is None:
        return None
    angle = Call(_INVERSES[call.function], (ratio,))
    return rearranged(Relation((call.arguments[0], angle), ("=",)), name)


def _principal(node: Node) -> Node:
    match node := map_children(node, _principal):
        case PlusMinus(positive):
            return positive
        case Call("root", (radicand, Number(2))):
            return Call("sqrt", (radicand,))
    return node
