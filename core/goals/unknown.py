"""No answer to hold anything against: an idea, a proof, or a problem that nothing could solve."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.goals.goal import Bearing, Goal
from core.maths.tree import Node
from core.maths.verdict import Judgement, Verdict


@dataclass(frozen=True)
class Unknown(Goal):
    @property
    def fits(self) -> bool:
        return not self.problem.answer

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return ()

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        return None

    def compare(self, claim: Node) -> Judgement:
        return Judgement(Verdict.UNCLEAR)
