"""What marking hands to the gate, the calculator and the speaker."""

from dataclasses import dataclass

from core.gate import Move, Setup
from core.marking.ledger import Ledger
from core.marking.marks import Remark
from core.messages import LineMark, Mark
from core.problem import Problem, Secret


@dataclass(frozen=True, slots=True)
class Assessment:
    """The set-up as it now stands, and what the latest message did. All its maths is text."""

    problem: Problem
    ledger: Ledger
    move: Move = Move.ASKS
    marks: tuple[LineMark, ...] = ()
    remark: Remark | None = None  # on the first wrong line, or else on the last line
    wrong_row: int | None = None
    claim: str = ""
    claim_as_typed: str = ""
    unsure_claim: str = ""  # to ask about
    work: str = ""  # this message's last sum or equation
    own_sum: str = ""  # the quote of its last sum, if that is true and has not reached the answer
    has_every_given: bool = False  # in that sum
    is_one_too_many: bool = False  # a loose end, past the few that are free
    wants_second_draft: bool = False
    other_secrets: tuple[Secret, ...] = ()  # the answers to other problems, still unearned

    @property
    def setup(self) -> Setup:
        return self.ledger.setup

    @property
    def has_wrong_line(self) -> bool:
        return any(each.mark is Mark.WRONG for each in self.marks)

    @property
    def progress(self) -> tuple[bool, bool, int]:
        """How far it got: a sound set-up, a right answer, and how many right lines."""
        right = sum(each.mark is Mark.RIGHT for each in self.marks)
        is_sound = self.setup is Setup.SOUND
        return is_sound, is_sound and bool(self.claim and right), right

    def summary(self) -> dict[str, object]:
        return {
            "problem": self.problem.title,
            "problem_id": self.problem.id,
            "source": self.problem.source,
            "work": self.work or self.ledger.shown,
            "claim": self.claim,
            "doubt": self.remark,
            "marks": [[each.quote, each.mark] for each in self.marks],
        }
