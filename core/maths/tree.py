"""The one tree that all maths is read into."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Literal, TypeVar

Operator = Literal["+", "-", "*", "/", "^"]
Sign = Literal["=", "≈", "≠", "<", "≤", ">", "≥"]

# The sign that says the same with its sides swapped, where that is another.
FLIPPED: Mapping[Sign, Sign] = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}

# Unit symbols with their powers: km/h is (("km", 1), ("h", -1)). "%" and "°" are units too.
Unit = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Number:
    """Never negative: a minus sign is a `Negation`."""

    value: Fraction
    # Significant figures of a decimal as it was written. None for a whole number or a fraction.
    figures: int | None = field(default=None, compare=False)
    is_mixed: bool = field(default=False, compare=False)  # written as 2 1/3
    is_scientific: bool = field(default=False, compare=False)  # written as 4.2 × 10⁴
    is_cut: bool = field(default=False, compare=False)  # written as 1.41…, so not rounded


@dataclass(frozen=True, slots=True)
class Symbol:
    name: str


@dataclass(frozen=True, slots=True)
class Constant:
    name: Literal["π", "e", "i", "∞"]


@dataclass(frozen=True, slots=True)
class Quantity:
    magnitude: Node
    unit: Unit


@dataclass(frozen=True, slots=True)
class Negation:
    operand: Node


@dataclass(frozen=True, slots=True)
class PlusMinus:
    """±operand. `1 ± √2` is the sum of 1 and this."""

    operand: Node


@dataclass(frozen=True, slots=True)
class Operation:
    operator: Operator
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Call:
    """A function by its plain name: sqrt, abs, factorial, sin, diff, integrate, limit…"""

    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Relation:
    """A chain such as `I = V/R = 3 A` or `1 < x ≤ 4`: one sign between each two terms."""

    terms: tuple[Node, ...]
    signs: tuple[Sign, ...]


@dataclass(frozen=True, slots=True)
class Group:
    """Several things together. A matrix is a vector of vectors; a list is joined by , or "and"."""

    kind: Literal["vector", "set", "list", "or"]
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Interval:
    low: Node
    high: Node
    includes_low: bool
    includes_high: bool

    def around(self, inside: Node) -> Relation:
        """(1, 4] around x is 1 < x ≤ 4."""
        signs: tuple[Sign, Sign] = (
            "≤" if self.includes_low else "<",
            "≤" if self.includes_high else "<",
        )
        return Relation((self.low, inside, self.high), signs)


Node = (
    Number
    | Symbol
    | Constant
    | Quantity
    | Negation
    | PlusMinus
    | Operation
    | Call
    | Relation
    | Group
    | Interval
)

Part = TypeVar("Part", bound=Node)

ZERO, ONE, TWO = (Number(Fraction(n)) for n in range(3))
INFINITY = Constant("∞")
ALL_REALS = Interval(Negation(INFINITY), INFINITY, False, False)
EMPTY_SET = Group("set", ())


def equated(left: Node, right: Node) -> Relation:
    return Relation((left, right), ("=",))


def chain(*terms: Node) -> Relation:
    return Relation(terms, tuple("=" for _ in terms[1:]))


def terms_of(node: Node) -> tuple[Node, ...]:
    """The links of a chain of equals signs. Anything else is one link."""
    return node.terms if isinstance(node, Relation) and is_equality(node) else (node,)


def last_term(node: Node) -> Node:
    return terms_of(node)[-1]


def product(factors: Iterable[Node]) -> Node:
    return reduce(lambda left, right: Operation("*", left, right), factors)


def is_equality(node: Node) -> bool:
    return isinstance(node, Relation) and set(node.signs) <= {"=", "≈"}


def is_literal(node: Node) -> bool:
    """One written number, its sign and unit aside."""
    match node:
        case Negation(inner) | Quantity(inner):
            return is_literal(inner)
    return isinstance(node, Number)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Number() | Symbol() | Constant():
            return ()
        case Quantity(inner) | Negation(inner) | PlusMinus(inner):
            return (inner,)
        case Operation(_, first, second) | Interval(first, second):
            return (first, second)
        case Call(_, parts) | Relation(parts) | Group(_, parts):
            return parts


def map_children(node: Node, change: Callable[[Node], Node]) -> Node:
    match node:
        case Number() | Symbol() | Constant():
            return node
        case Quantity(magnitude, unit):
            return Quantity(change(magnitude), unit)
        case Negation(operand) | PlusMinus(operand):
            return replace(node, operand=change(operand))
        case Operation(operator, left, right):
            return Operation(operator, change(left), change(right))
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Relation(terms, signs):
            return Relation(tuple(map(change, terms)), signs)
        case Group(kind, items):
            return Group(kind, tuple(map(change, items)))
        case Interval(low, high):
            return replace(node, low=change(low), high=change(high))


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order they were written."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        pending += reversed(children(part))


def every(kind: type[Part], node: Node) -> list[Part]:
    """Its parts of one kind, itself included."""
    return [part for part in walk(node) if isinstance(part, kind)]


def calls(functions: Container[str], node: Node) -> list[Call]:
    return [call for call in every(Call, node) if call.function in functions]


def rewrite(node: Node, rule: Callable[[Node], Node | None]) -> Node:
    """Replace each outermost part for which `rule` gives a replacement."""
    return rule(node) or map_children(node, lambda child: rewrite(child, rule))


def replaced(node: Node, old: Node, new: Node) -> Node:
    return rewrite(node, lambda part: new if part == old else None)


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    return rewrite(node, lambda part: values.get(part.name) if isinstance(part, Symbol) else None)
