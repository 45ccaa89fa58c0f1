"""All that was decided in a turn, before anything is said."""

from dataclasses import dataclass

from core.catalogue import say
from core.course import Tries
from core.cues import Cue
from core.gate import Aim, Move, Rule, Setup
from core.judging.assessment import Assessment
from core.maths.verdict import Verdict
from core.messages import Button
from core.thread import Attempt, Receipt
from core.turn.tools import Refusal

BUTTON_FOR = {Cue.HINT: Button.HINT, Cue.TA: Button.ASK_TA}


@dataclass(frozen=True, slots=True)
class Situation:
    assessment: Assessment
    rule: Rule
    attempt: Attempt
    text: str
    button: Button | None
    language: str
    turn: int
    is_opening: bool  # the problem starts with this message
    earlier_tries: int
    limits: Tries
    can_call_staff: bool
    receipt: Receipt | None = None
    refusal: Refusal | None = None

    @property
    def earns(self) -> bool:
        return self.receipt is not None and self.receipt.earns

    @property
    def earned(self) -> Receipt | None:
        return self.receipt if self.earns else self.attempt.earned

    @property
    def verdict(self) -> Verdict | None:
        assessment = self.assessment
        if self.rule.aim is Aim.WAIT:
            return None
        if self.receipt:
            return self.receipt.judgement.verdict if self.receipt.judgement else None
        if self.refusal is Refusal.TIMEOUT:
            return Verdict.UNCLEAR
        if assessment.setup is Setup.UNSOUND and assessment.is_new:
            return Verdict.INCORRECT
        has_numbers = assessment.claim or (assessment.stuck_on and assessment.move is not Move.ASKS)
        return Verdict.UNCLEAR if assessment.setup is Setup.UNDECIDED and has_numbers else None

    @property
    def wrong_line(self) -> int | None:
        is_settled = self.earns or self.verdict is Verdict.CLOSE or self.rule.aim is Aim.WAIT
        return None if is_settled else self.assessment.wrong_line

    @property
    def failed(self) -> bool:
        """Carrying on from an earlier line, a step to a message, is not another try."""
        assessment = self.assessment
        carries_on = (
            assessment.setup is Setup.UNSOUND
            and assessment.may_be_step
            and assessment.builds_on_work
        )
        return self.verdict is Verdict.INCORRECT and not (self.earned or carries_on)

    @property
    def tries(self) -> int:
        return self.earlier_tries + self.failed

    @property
    def starts_pause(self) -> bool:
        return self.failed and self.tries % self.limits.before_pause == 0

    @property
    def ask_someone(self) -> str:
        """How to get a person's help, to end a sentence with."""
        return self.say("someone.ta" if self.can_call_staff else "someone.teacher")

    def wants(self, cue: Cue) -> bool:
        return self.button is BUTTON_FOR.get(cue, False) or cue.found_in(self.text)

    def say(self, key: str, **slots: object) -> str:
        """In this student's language, and in other words than last turn."""
        return say(self.language, key, variant=self.turn, **slots)

    def sentences(self, *parts: str) -> str:
        return self.say("language.space").join(filter(None, parts))
