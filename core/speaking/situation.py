"""All that was decided in a turn, before anything is said."""

from dataclasses import dataclass

from core.calculator.tools import Refusal
from core.catalogue import say
from core.course import Tries
from core.gate import Aim, Rule
from core.marking.assessment import Assessment
from core.marking.marks import Remark
from core.maths.verdict import Verdict
from core.messages import LineMark
from core.passage import Passage
from core.problem import Problem
from core.reading.reading import Intent, Reading
from core.teaching.misconceptions import Misconception
from core.thread import Attempt, Doubt, Query, Receipt

OTHER_REQUESTS = {
    Intent.TA,
    Intent.DISPUTE,
    Intent.EXAMPLE,
    Intent.ABOUT_SETUP,
    Intent.ABOUT_CHECKING,
}


@dataclass(frozen=True, slots=True)
class Situation:
    assessment: Assessment
    rule: Rule
    attempt: Attempt
    text: str
    reading: Reading
    language: str
    turn: int
    is_opening: bool  # the problem starts with this message
    earlier_tries: int
    limits: Tries
    can_call_staff: bool
    unplaced: Query | None = None  # a doubt about which problem this is
    near_match: Problem | None = None
    receipt: Receipt | None = None
    refusal: Refusal | None = None
    last_question: str = ""  # that the tutor asked
    next_part: Problem | None = None  # of the same question, if it is still to do
    passages: tuple[Passage, ...] = ()  # of the course's notes, on what the student asks
    misconception: Misconception | None = None  # behind the wrong line, once the script has looked

    @property
    def is_paused(self) -> bool:
        return self.rule.aim is Aim.WAIT

    @property
    def earns(self) -> bool:
        return self.receipt is not None and self.receipt.earns

    @property
    def earned(self) -> Receipt | None:
        return self.receipt if self.earns else self.attempt.earned

    @property
    def marks(self) -> tuple[LineMark, ...]:
        return () if self.is_paused else self.assessment.marks

    @property
    def remark(self) -> Remark | None:
        return None if self.is_paused or self.earned else self.assessment.remark

    @property
    def verdict(self) -> Verdict | None:
        """None for a right step."""
        if self.is_paused:
            return None
        if self.receipt and self.receipt.judgement:
            return self.receipt.judgement.verdict
        if self.assessment.has_wrong_line and not self.earns:
            return Verdict.INCORRECT
        is_unconfirmed = self.remark in (Remark.DISAGREES, Remark.UNCONFIRMED)
        return Verdict.UNCLEAR if is_unconfirmed or self.refusal is Refusal.TIMEOUT else None

    @property
    def wrong_line(self) -> int | None:
        return self.assessment.wrong_row if self.verdict is Verdict.INCORRECT else None

    @property
    def query(self) -> Query | None:
        """What the tutor asks, with buttons, because it is in doubt."""
        if self.earns and self.next_part:
            return Query(Doubt.NEXT_PART, self.next_part.entry_id or "")
        claim = "" if self.is_paused or self.earned else self.assessment.unsure_claim
        is_clear = not claim or self.assessment.has_wrong_line or self.receipt
        return self.unplaced or (None if is_clear else Query(Doubt.FINAL, claim))

    @property
    def failed(self) -> bool:
        is_loose = self.assessment.is_one_too_many and not self.is_paused
        return (self.verdict is Verdict.INCORRECT or is_loose) and not self.earned

    @property
    def tries(self) -> int:
        return self.earlier_tries + self.failed

    @property
    def starts_pause(self) -> bool:
        return self.failed and self.tries % self.limits.before_pause == 0

    @property
    def may_ask_about_an_idea(self) -> bool:
        """It is not just a problem being posed, nor work, nor a request of another kind."""
        is_a_problem = self.is_opening and self.attempt.is_open and self.attempt.problem.has_numbers
        if is_a_problem or self.unplaced or self.receipt or any(map(self.wants, OTHER_REQUESTS)):
            return False
        return self.wants(Intent.IDEA) or not (self.marks or self.wants(Intent.REASON))

    @property
    def ask_someone(self) -> str:
        """How to get a person's help, to end a sentence with."""
        return self.say("someone.ta" if self.can_call_staff else "someone.teacher")

    def wants(self, intent: Intent) -> bool:
        return intent in self.reading.intents

    def say(self, key: str, **slots: object) -> str:
        """In this student's language, and in other words than last turn."""
        return say(self.language, key, variant=self.turn, **slots)

    def sentences(self, *parts: str) -> str:
        return self.say("language.space").join(filter(None, parts))
