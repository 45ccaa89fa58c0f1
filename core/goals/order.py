"""The problem's own values, put in order."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.goals.goal import Bearing, Goal, Needs, values_in
from core.maths.literals import same, size
from core.maths.shapes import most_figures
from core.maths.tree import Group, Node, Relation, children, is_equality
from core.maths.verdict import CORRECT, INCORRECT, Judgement

SHORTEST = 3


@dataclass(frozen=True)
class Order(Goal):
    ladder = "order"
    takes_any_value = False

    @property
    def fits(self) -> bool:
        is_listed = all(any(same(size(v), size(g)) for g in self._given) for v in self._values)
        return len(self._values) >= SHORTEST and is_listed and self.task is None

    @property
    def needs(self) -> Needs:
        return Needs.A_REASON

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return ()

    def together(self, nodes: Sequence[Node]) -> Node | None:
        whole = Group("list", tuple(nodes))
        return whole if self._places(whole) else None

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        if not (places := self._places(line)):
            return None
        if isinstance(line, Relation) and not _is_true(line):
            return Bearing.BREAKS
        if places != self._places(Group("list", self._given)) or places == sorted(places):
            return Bearing.STATES
        return Bearing.RESTATES if all(map(self.is_copied, _listed(line))) else Bearing.HOLDS

    def compare(self, claim: Node) -> Judgement:
        places = self._places(claim)
        return CORRECT if places and places == sorted(places) else INCORRECT

    @cached_property
    def _values(self) -> tuple[Node, ...]:
        return _listed(self.answer)

    @cached_property
    def _given(self) -> tuple[Node, ...]:
        return values_in(Group("list", self.maths))

    def _places(self, line: Node) -> list[int]:
        """Where each of its values stands in the key. Empty unless it has each of them once."""
        sizes = [size(value) or 0 for value in self._values]
        places: list[int] = []
        for value in _listed(line):
            near = (
                n for n, each in enumerate(sizes) if _stands_for(value, each) and n not in places
            )
            places.append(min(near, key=lambda n: abs(sizes[n] - (size(value) or 0)), default=-1))
        return places if sorted(places) == list(range(len(sizes))) else []


def _stands_for(value: Node, exact: float) -> bool:
    """0.33 does for 1/3, rounded or cut short. 0.331 does not do for 0.33."""
    written, figures = size(value), most_figures(value)
    if not written or figures < 2 or same(written, exact):
        return same(written, exact)
    place = 10.0 ** (math.floor(math.log10(abs(written))) - figures + 1)
    return abs(written - exact) < place and not same(exact / place, round(exact / place))


def _is_true(chain: Relation) -> bool:
    sizes = [size(term) or 0 for term in chain.terms]
    links = zip(pairwise(sizes), chain.signs, strict=True)
    return all(a == b or (a < b) == (sign in "<≤") for (a, b), sign in links)


def _listed(node: Node) -> tuple[Node, ...]:
    """The items of a, b, c or of a < b < c."""
    is_list = isinstance(node, Group) and node.kind == "list"
    return (
        children(node) if is_list or (isinstance(node, Relation) and not is_equality(node)) else ()
    )
