"""Applying one rule of the table, whose heading says what its letters stand for."""

from collections.abc import Iterator, Mapping, Sequence

from core.maths.tree import (
    FLIPPED,
    ONE,
    ZERO,
    Call,
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    map_children,
)
from core.teaching.misconceptions.shape import Halves, Shape, with_parts

LETTERS = frozenset("abcdjkmnpquvwxyz")
UNWRITTEN_ONE, UNWRITTEN_ZERO = (Symbol("p"), Symbol("q")), Symbol("z")
SIGN = "="  # the key under which a relation's own sign is bound

Bound = Mapping[str, Node]


def outcomes(pattern: Node, outcome: Node, shape: Shape) -> Iterator[Node]:
    """What the rule makes of this very part, in each way that it fits."""
    return (_filled(outcome, bound) for bound in _matches(pattern, shape, {}))


def throughout(pattern: Node, outcome: Node, shape: Shape) -> Node:
    """What comes of applying the rule wherever it fits."""
    if found := next(outcomes(pattern, outcome, shape), None):
        return found
    if shape.is_sealed or not shape.parts:
        return shape.node
    return with_parts(shape.node, [throughout(pattern, outcome, part) for part in shape.parts])


def _matches(pattern: Node, shape: Shape, bound: Bound) -> Iterator[Bound]:
    node = shape.node
    match pattern:
        case Symbol(name):
            if bound[name] == node if name in bound else _may_stand_for(name, shape):
                yield {**bound, name: node}
        case Operation("-", left, right):
            yield from _matches(Operation("+", left, Negation(right)), shape, bound)
        case Operation(_, left, right):
            for halves in _halves(pattern, shape):
                yield from _all_match((left, right), halves, bound)
        case Negation(inner):
            if shape.unsigned:
                yield from _matches(inner, shape.unsigned, bound)
        case Call(name, arguments):
            if isinstance(node, Call) and (node.function, len(shape.parts)) == (
                name,
                len(arguments),
            ):
                yield from _all_match(arguments, shape.parts, bound)
        case Relation(sides, (wanted,)):
            if isinstance(node, Relation) and len(node.signs) == 1:
                (sign,) = node.signs
                for order, facing in ((1, sign), (-1, FLIPPED.get(sign, sign))):
                    if wanted == "=" or sign in FLIPPED:
                        signed = {**bound, SIGN: Relation((), (facing,))}
                        yield from _all_match(sides, shape.parts[::order], signed)
        case _ if pattern == node:
            yield bound


def _all_match(patterns: Sequence[Node], shapes: Sequence[Shape], bound: Bound) -> Iterator[Bound]:
    for found in _matches(patterns[0], shapes[0], bound):
        yield from _all_match(patterns[1:], shapes[1:], found) if patterns[1:] else [found]


def _may_stand_for(letter: str, shape: Shape) -> bool:
    if letter in "wxy":
        return isinstance(shape.node, Number if letter == "w" else Symbol)
    return letter in "abcdz" or shape.has_letters == (letter in "uv")


def _halves(pattern: Operation, shape: Shape) -> Halves:
    match pattern.operator, shape.node:
        case "+", _:
            return shape.sums + ([(shape, Shape(ZERO))] if pattern.right == UNWRITTEN_ZERO else [])
        case "*", _ if pattern.left in UNWRITTEN_ONE and not shape.products:
            return [
                (Shape(Negation(ONE)), shape.unsigned) if shape.unsigned else (Shape(ONE), shape)
            ]
        case "*", _:
            return shape.products
        case "/", _:
            return shape.quotients
        case "^", Operation("^"):
            return [(shape.parts[0], shape.parts[1])]
    return [(shape, Shape(ONE))] if pattern.right in UNWRITTEN_ONE else []


def _filled(outcome: Node, bound: Bound) -> Node:
    if isinstance(outcome, Symbol):
        return bound[outcome.name]
    filled, written = map_children(outcome, lambda part: _filled(part, bound)), bound.get(SIGN)
    if isinstance(filled, Relation) and isinstance(written, Relation):
        (sign,) = written.signs
        return Relation(filled.terms, (FLIPPED[sign] if filled.signs == (">",) else sign,))
    return filled
