"""What the guard is told, and what it can say."""

from dataclasses import dataclass
from enum import StrEnum

from core.problem import Secret


@dataclass(frozen=True, slots=True)
class Watch:
    secrets: tuple[Secret, ...] = ()
    student_said: tuple[str, ...] = ()  # the student's messages on this problem
    claim_unconfirmed: bool = False  # a claimed result is wrong or unchecked
    is_locked: bool = False
    may_assent: bool = False  # to the idea of the last message, though not to a result
    problem: str = ""  # the one in hand, whose numbers tell nothing about another's answer
    confirmed: tuple[str, ...] = ()  # the last message's lines that were marked right


class Objection(StrEnum):
    LEAK = "leak"
    FALSE_SUM = "false-sum"
    FAKE_BADGE = "fake-badge"
    OPENS_GATE = "opens-gate"
    AGREEMENT = "agreement"
    TAKES_A_STEP = "takes-a-step"
    INVENTS_ANSWER = "invents-answer"
