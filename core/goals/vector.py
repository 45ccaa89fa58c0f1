"""A vector in i, j and k. A column with the same components is the same answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from core.goals.goal import Bearing, Goal, Needs
from core.maths.compare import compare
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import literal, same, size
from core.maths.shapes import is_linear, is_sum
from core.maths.tree import (
    ONE,
    Constant,
    Group,
    Node,
    Operation,
    Symbol,
    last_term,
    replaced,
    rewrite,
    substituted,
    terms_of,
    walk,
)
from core.maths.verdict import INCORRECT, Judgement

AXES = "ijk"


@dataclass(frozen=True)
class VectorGoal(Goal):
    ladder = "vector"
    takes_any_value = False

    @property
    def fits(self) -> bool:
        """With j alone it may be a complex number, or algebra."""
        if not _components(last_term(self.answer)):
            return False
        texts = f"{self.problem.text} {self.problem.answer}"
        has_axes = len(set(re.findall(r"(?<![A-Za-z])[ijk](?![A-Za-z'’])", texts))) > 1
        names_vectors = any(map(_components, self._given.values())) and isinstance(
            self.answer, Group
        )
        return names_vectors or (has_axes and self.task is None)

    @property
    def needs(self) -> Needs:
        return Needs.NOTHING

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return ()

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        *named, last = (_components(substituted(term, self._given)) for term in terms_of(line))
        if not last:
            return None
        if self.is_copied(line) or not free_symbols(last_term(line)) <= {*AXES, "N"}:
            return Bearing.RESTATES
        is_finished = isinstance(last_term(line), Group) or _is_gathered(last_term(line))
        if _agree(last, _components(last_term(self.answer))):
            return Bearing.STATES if is_finished else Bearing.HOLDS
        if any(named):
            return Bearing.HOLDS if all(_agree(x, last) for x in named if x) else Bearing.BREAKS
        given = list(filter(None, (_components(last_term(node)) for node in self.maths)))
        sums = [tuple(map(sum, zip(*pair, strict=True))) for pair in combinations(given, 2)]
        is_a_component = (
            sum(map(bool, last)) == 1 < sum(map(bool, _components(last_term(self.answer))))
        )
        is_on_the_way = is_a_component or any(_is_multiple(last, each) for each in (*given, *sums))
        return Bearing.STATES if is_finished and not is_on_the_way else Bearing.ASIDE

    def gathered(self, values: Sequence[Node]) -> Node:
        return last_term(values[-1])

    def compare(self, claim: Node) -> Judgement:
        columns = [_components(last_term(each)) for each in (claim, self.answer)]
        given, wanted = (Group("vector", tuple(map(literal, each))) for each in columns)
        return compare(given, wanted) if all(columns) else INCORRECT

    @cached_property
    def _given(self) -> dict[str, Node]:
        equations = (terms_of(node) for node in self.maths)
        return {t[0].name: t[-1] for t in equations if len(t) > 1 and isinstance(t[0], Symbol)}


def _components(node: Node) -> tuple[float, ...]:
    """Always three, or none if it is no vector."""
    node = rewrite(replaced(without_units(node), Constant("i"), Symbol("i")), _in_axes)
    node = substituted(node, {"N": ONE})  # newtons
    if not frozenset() < free_symbols(node) <= set(AXES):
        return ()
    at = [{axis: literal(axis == unit) for axis in AXES} for unit in (*AXES, "")]
    *sizes, origin = (size(substituted(node, each)) for each in at)
    is_vector = origin == 0 and is_linear(node, [Symbol(axis) for axis in AXES])
    return tuple(each or 0 for each in sizes) if is_vector else ()


def _is_gathered(node: Node) -> bool:
    """Each axis stands once, and no sum of numbers is left to do."""
    axes = [part for part in walk(node) if part == Constant("i") or isinstance(part, Symbol)]
    has_sums = any(is_sum(part) and not _components(part) for part in walk(node))
    return len(axes) == len(set(axes)) and not has_sums


def _in_axes(node: Node) -> Node | None:
    if not (isinstance(node, Group) and node.kind == "vector" and 1 < len(node.items) <= len(AXES)):
        return None
    whole: Node = literal(0)
    for item, axis in zip(node.items, AXES, strict=False):
        whole = Operation("+", whole, Operation("*", item, Symbol(axis)))
    return whole


def _agree(first: Sequence[float], second: Sequence[float]) -> bool:
    return all(same(a, b, 1e-3) for a, b in zip(first, second, strict=True))


def _is_multiple(vector: Sequence[float], of: Sequence[float]) -> bool:
    scale = next((a / b for a, b in zip(vector, of, strict=False) if b), None)
    return scale is not None and _agree(vector, [scale * each for each in of])
