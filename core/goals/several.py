"""Several numbers, a point or a range, at the end of a problem in words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.goals.goal import Bearing, Goal
from core.goals.solutions import is_solution
from core.maths.comparing.answers import Region, answer_in
from core.maths.evaluate import free_symbols
from core.maths.literals import same, size
from core.maths.tree import Group, Node, last_term


@dataclass(frozen=True)
class Several(Goal):
    @property
    def fits(self) -> bool:
        are_values = is_solution(self.answer) or not free_symbols(self.answer)
        return are_values and bool(self.targets)

    @property
    def parts(self) -> int:
        return 1 if self.is_range else len(self.targets)

    @property
    def _is_point(self) -> bool:
        return isinstance(self.answer, Group) and self.answer.kind == "vector"

    def _axis(self, value: Node) -> int:
        """By its letter, or else by which coordinate it equals."""
        named = ("xyz".find(letter) for letter in free_symbols(value) if letter in "xyz")
        equal = (
            n for n, x in enumerate(self.targets) if same(size(x), size(last_term(value)), 5e-3)
        )
        return next(named, next(equal, 0))

    def is_reached(self, targets: Collection[int]) -> bool:
        """The coordinates of a point are found alike, so the work for one will do."""
        return bool(targets) if self._is_point else super().is_reached(targets)

    def gathered(self, values: Sequence[Node]) -> Node:
        """The student's letters count only where they are the key's."""
        if self._is_point and len(values) == self.parts:
            return Group("vector", tuple(map(last_term, sorted(values, key=self._axis))))
        if not all(free_symbols(value) <= free_symbols(self.answer) for value in values):
            values = [last_term(value) for value in values]
        return super().gathered(values)

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        if self.is_range and is_solution(line) and isinstance(answer_in(line), Region):
            return Bearing.STATES
        if isinstance(line, Group) and self.is_copied(line):
            return Bearing.RESTATES
        return super().follow(line, earlier, known)
