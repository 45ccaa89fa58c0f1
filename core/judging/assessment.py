"""What judging hands to the gate, the executor and the speaker."""

from dataclasses import dataclass
from enum import StrEnum

from core.gate import Move, Setup
from core.guard import Secret
from core.judging.reference import Reference
from core.maths.show import show
from core.maths.tree import Node
from core.problem import Problem


class Doubt(StrEnum):
    """Why real work cannot be confirmed."""

    NO_REFERENCE = "no reference"
    NO_VALUES = "the law's letters have no clear values"
    DRAFT_DISAGREES = "the draft disagrees"


@dataclass(frozen=True, slots=True)
class Assessment:
    """The set-up as it now stands, and what the latest message did."""

    reference: Reference
    setup: Setup
    move: Move = Move.ASKS
    is_new: bool = False  # the latest message made the set-up what it is
    shown: str = ""  # the work that counts, without its result
    route: str = ""  # the same traced to the givens, for a badge: it may hold the answer
    claim: Node | None = None
    claim_text: str = ""
    stuck_on: Node | None = None
    expressions: tuple[Node, ...] = ()  # all that the student wrote, for the executor
    wrong_line: int | None = None
    adds_up: bool = False  # the claim is what the student's own route really comes to
    may_be_step: bool = False  # nothing but its place says that the claim is final
    builds_on_work: bool = False  # the deciding line uses an earlier result
    uses_every_given: bool = False
    wrong_dimension: bool = False
    doubt: Doubt | None = None
    other_secrets: tuple[Secret, ...] = ()  # the answers to other problems, still unearned

    @property
    def problem(self) -> Problem:
        return self.reference.problem

    @property
    def shown_claim(self) -> str:
        return show(self.claim) if self.claim else ""

    def summary(self) -> dict[str, object]:
        return {
            "problem": self.problem.title,
            "problem_id": self.problem.id,
            "source": self.problem.source,
            "work": self.shown,
            "claim": self.shown_claim,
            "doubt": self.doubt,
        }
