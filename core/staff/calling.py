"""Whom a post under a card notifies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.course import Course
from core.staff.desk import Flag, Note, Status, ThreadCard
from core.staff.views import Summons

PATIENCE_MINUTES = 5  # for the TA on duty, before the others are called


@dataclass(frozen=True, slots=True)
class OpenCall:
    """It has gone to one TA, and no member of staff has acted on the thread since."""

    ta: str
    waiting_since: float

    @property
    def due(self) -> float:
        return self.waiting_since + 60 * PATIENCE_MINUTES

    def is_for(self, card: ThreadCard) -> bool:
        return card.status is Status.WAITING and card.waiting_since == self.waiting_since


def everyone(course: Course, but: str = "") -> Summons:
    people = course.staff_on(course.desk_platform)
    role = course.discord_staff_role if course.desk_platform == "discord" else ""
    others = tuple(id for id in people if id != but)
    return Summons(others if others or role else people, role, is_urgent=True)


def holder(course: Course, card: ThreadCard, notes: Sequence[Note]) -> Summons | None:
    """While the tutor is quiet, nobody else will answer, unless that TA has left the staff."""
    platform, _, id = card.holder_id.partition("-")
    if not (platform == course.desk_platform and any(note.student_said for note in notes)):
        return None
    return (
        Summons((id,)) if callable_of(course, [id]) else replace(everyone(course), is_urgent=False)
    )


def is_for_one(course: Course, card: ThreadCard, now: float) -> bool:
    """With no channel of the staff's, classmates would tell distress by who is called."""
    is_fresh = card.status is Status.WAITING and now < OpenCall("", card.waiting_since).due
    return bool(course.desk_channel) and is_fresh and Flag.DISTRESS not in card.flags


def callable_of(course: Course, on_duty: Iterable[str]) -> list[str]:
    """Whoever has left the staff is passed over. Who holds a Discord role cannot be known here."""
    by_role = course.desk_platform == "discord" and course.discord_staff_role
    listed = course.staff_on(course.desk_platform)
    return [id for id in on_duty if id in listed or (by_role and id.isdecimal())]
