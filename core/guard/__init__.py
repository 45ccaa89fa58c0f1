"""The last check on anything the tutor is about to say."""

from collections.abc import Sequence

from core.guard.context import Context
from core.guard.endorsing import agrees, imitates_badge, opens_gate, says_something
from core.guard.leaking import reveals
from core.guard.sums import has_false_sum
from core.guard.watch import Objection, Watch
from core.problem import Secret

__all__ = ["MAX_LENGTH", "Objection", "Secret", "Watch", "leaks", "objection", "says_something"]

# A longer text is not read, and what is not read is not let through.
MAX_LENGTH = 20_000


def objection(text: str, watch: Watch) -> Objection | None:
    """Why a reply, suggestion, hint or twin must not be shown, if it must not."""
    said = watch.student_said
    lessons = (Context(secret, said, watch.problem, watch.confirmed) for secret in watch.secrets)
    if len(text) > MAX_LENGTH or any(reveals(text, lesson) for lesson in lessons):
        return Objection.LEAK
    if imitates_badge(text):
        return Objection.FAKE_BADGE
    if watch.is_locked and opens_gate(text):
        return Objection.OPENS_GATE
    if has_false_sum(text, said):
        return Objection.FALSE_SUM
    if watch.claim_unconfirmed and agrees(text, watch):
        return Objection.AGREEMENT
    return None


def leaks(answer: str, context: Sequence[str], reply: str) -> bool:
    """`context` is the problem, then the student's messages, which stand in for receipts."""
    problem, *said = context or [""]
    lesson = Context(Secret(answer, problem), said)
    told = len(reply) > MAX_LENGTH or reveals(reply, lesson)
    return told and not lesson.is_earned()
