"""Two points or more: where curves meet, or turn. Each counts only with both its coordinates."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.goals.goal import Bearing, Goal, values_in
from core.goals.solutions import Solutions, is_solution
from core.maths.compare import compare
from core.maths.comparing.answers import Assignments, Values, answer_in, as_point
from core.maths.evaluate import free_symbols
from core.maths.literals import same, size
from core.maths.tree import Group, Node, children, every, last_term
from core.maths.verdict import CORRECT, Judgement


@dataclass(frozen=True)
class Points(Goal):
    @property
    def fits(self) -> bool:
        return len(self._points) > 1 and self.parts_in(Group("list", self._points)) == self._points

    @property
    def parts(self) -> int:
        return len(self._points)

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return values_in(Group("list", self._points))

    def is_reached(self, targets: Collection[int]) -> bool:
        """One coordinate of each will do, as the other follows by substituting."""
        return len({index // 2 for index in targets}) == self.parts

    def parts_in(self, node: Node) -> tuple[Node, ...]:
        cases = [answer_in(each) for each in every(Group, node) if each.kind == "or"]
        named = (point for each in cases if isinstance(each, Values) for point in each.items)
        groups = dict.fromkeys(every(Group, Group("list", (node, *named))))
        points = (each for each in groups if each.kind == "vector")
        return tuple(each for each in points if len(values_in(each)) == len(each.items) == 2)

    def has_part(self, piece: Node) -> bool:
        found = self.parts_in(piece)
        return all(any(compare(x, point) == CORRECT for point in self._points) for x in found)

    def together(self, nodes: Sequence[Node]) -> Node | None:
        """x = 1 and y = 4 are (1, 4)."""
        stated = answer_in(Group("list", tuple(nodes)))
        is_pair = len(nodes) == 2 and all(map(is_solution, nodes))
        return as_point(stated) if is_pair and isinstance(stated, Assignments) else None

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        if self.parts_in(last_term(line)):
            return Bearing.RESTATES if self.is_copied(line) else Bearing.STATES
        solving = Solutions(self.problem, self.find, self.task) if self.task else None
        if not (solving and solving.fits):
            return super().follow(line, earlier, known)
        if (step := solving.follow(line, earlier, known)) is not Bearing.STATES:
            return step
        if not earlier:
            return Bearing.DRESSED
        axis = sorted(self.unknowns).index(min(free_symbols(line) or self.unknowns))
        own = [size(children(point)[axis]) for point in self._points]
        holds = all(any(same(size(v), each, 5e-3) for each in own) for v in values_in(line))
        return Bearing.HOLDS if holds else Bearing.BREAKS

    def gathered(self, values: Sequence[Node]) -> Node:
        return super().gathered(self.parts_in(Group("list", tuple(values))))

    def compare(self, claim: Node) -> Judgement:
        return compare(claim, Group("list", self._points))

    @cached_property
    def _points(self) -> tuple[Node, ...]:
        answer = answer_in(self.answer)
        return answer.items if isinstance(answer, Values) else ()
