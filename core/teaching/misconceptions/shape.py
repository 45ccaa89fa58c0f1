"""A tree as a student sees it: terms and factors that may be taken in any order and grouping."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from typing import TypeVar

from core.maths.evaluate import free_symbols
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import terms, without_minus
from core.maths.tree import ONE, Call, Negation, Node, Operation, children, map_children

MAX_GROUPED = 5  # of more terms or factors than this, only single ones are picked out

Part = TypeVar("Part")
Factor = tuple[bool, Node]  # whether it multiplies or divides, and what
Halves = list[tuple["Shape", "Shape"]]
Place = tuple["Shape", Callable[[Node], Node]]  # a part, and the whole with something else there


@dataclass(frozen=True, eq=False)
class Shape:
    """It remembers how it comes apart, since every rule asks."""

    node: Node

    @cached_property
    def has_letters(self) -> bool:
        return bool(free_symbols(self.node))

    @cached_property
    def parts(self) -> tuple["Shape", ...]:
        return tuple(map(Shape, children(self.node)))

    @cached_property
    def unsigned(self) -> "Shape | None":
        """What follows its minus sign, if it starts with one."""
        found = without_minus(self.node)
        return Shape(found) if found else None

    @cached_property
    def negated(self) -> "Shape":
        return Shape(Negation(self.node))

    @cached_property
    def sums(self) -> Halves:
        signed = [term if sign > 0 else Negation(term) for sign, term in terms(self.node)]
        return [(Shape(_sum(a)), Shape(_sum(b))) for a, b in _splits(signed)]

    @cached_property
    def products(self) -> Halves:
        if self.unsigned:
            halves = self.unsigned.products
            return [pair for a, b in halves for pair in ((a.negated, b), (a, b.negated))]
        return [
            (Shape(_product(a)), Shape(_product(b)))
            for a, b in _splits(_factors(self.node))
            if all(any(up for up, _ in half) and half != [(True, ONE)] for half in (a, b))
        ]

    @cached_property
    def quotients(self) -> Halves:
        if self.unsigned:
            return [(above.negated, below) for above, below in self.unsigned.quotients]
        factors = _factors(self.node)
        return [
            (Shape(_product(factors[:n] + factors[n + 1 :])), Shape(factor))
            for n, (is_above, factor) in enumerate(factors)
            if not is_above
        ]

    @property
    def is_sealed(self) -> bool:
        """To change the inside of an integral would mean working it out again."""
        return isinstance(self.node, Call) and self.node.function in CALCULUS

    def places(self, put: Callable[[Node], Node] = lambda node: node) -> Iterator[Place]:
        yield self, put
        for part, rest in self.sums:
            yield part, _beside(put, Operation("+", part.node, rest.node), 0)
        for part, rest in self.products:
            yield part, _beside(put, Operation("*", part.node, rest.node), 0)
        for index, part in enumerate(() if self.is_sealed else self.parts):
            yield from part.places(_beside(put, self.node, index))


def with_parts(node: Node, parts: Sequence[Node]) -> Node:
    remaining = iter(parts)
    return map_children(node, lambda _: next(remaining))


def _beside(put: Callable[[Node], Node], whole: Node, index: int) -> Callable[[Node], Node]:
    parts = children(whole)
    return lambda new: put(with_parts(whole, (*parts[:index], new, *parts[index + 1 :])))


def _splits(parts: Sequence[Part]) -> Iterator[tuple[list[Part], list[Part]]]:
    """The order in which they were written comes first."""
    count = len(parts)
    for size in range(1, count) if count <= MAX_GROUPED else (1, count - 1):
        for chosen in combinations(range(count), size):
            yield [parts[n] for n in chosen], [p for n, p in enumerate(parts) if n not in chosen]


def _factors(node: Node) -> list[Factor]:
    """A divisor stays whole: to divide by a fraction is not yet to multiply by anything."""
    match node:
        case Operation("*", left, right):
            return _factors(left) + _factors(right)
        case Operation("/", left, right):
            return [*_factors(left), (False, right)]
    return [(True, node)]


def _sum(parts: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Operation("+", left, right), parts)


def _product(factors: Sequence[Factor]) -> Node:
    (_, whole), *rest = sorted(factors, key=lambda factor: not factor[0])
    for is_above, factor in rest:
        whole = Operation("*" if is_above else "/", whole, factor)
    return whole
