"""When a course's homework opens and is due, and what students may see meanwhile."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from math import inf
from weakref import WeakKeyDictionary
from zoneinfo import ZoneInfo

from core.course import Course, Entry, HomeworkSet
from core.messages import Scope
from core.staff.times import end_of
from core.thread import Standing

YEARS = range(2000, 2200)


@dataclass(frozen=True, slots=True)
class Assignment:
    """A set with its times and problems looked up."""

    id: str
    title: str
    problems: tuple[Entry, ...]
    opens: float = -inf
    due: float = inf

    def is_late(self, standing: Standing | None) -> bool:
        return standing is not None and is_solved(standing) and standing.badge_time >= self.due


def is_solved(standing: Standing | None) -> bool:
    """Only ✅ counts."""
    return standing is not None and standing.badge is Scope.ANSWER


def wall_time(written: str, *, is_due: bool) -> datetime:
    """What a clock would show. Raises `ValueError` without a date, as `friday` would move."""
    if not re.match(r"\d{4}[-/]", written):
        raise ValueError(written)
    moment = end_of(written, datetime.now(UTC)).replace(tzinfo=None)
    if moment.year not in YEARS:
        raise ValueError(written)
    return moment + timedelta(days=is_due and is_a_day_alone(written, moment))


def is_a_day_alone(written: str, moment: datetime) -> bool:
    return moment.time() == time() and not re.search(r"(?i)[:：點]|\d ?[ap]m", written)


def shown(at: float, timezone: str, *, is_due: bool = False) -> str:
    """Work that is due at midnight is due at 23:59, which nobody takes for the wrong day."""
    moment = datetime.fromtimestamp(at, ZoneInfo(timezone))
    moment -= timedelta(minutes=is_due and moment.time() == time())
    return f"{moment:%Y-%m-%d %H:%M}"


_SCHEDULES: WeakKeyDictionary[Course, tuple[Assignment, ...]] = WeakKeyDictionary()
_SEEN: WeakKeyDictionary[Course, dict[tuple[bool, ...], Course | None]] = WeakKeyDictionary()


def schedule(course: Course) -> tuple[Assignment, ...]:
    """The soonest due first. A problem that the course lacks is passed over."""
    if course not in _SCHEDULES:
        entries = {entry.id.casefold(): entry for entry in course.problems}
        looked_up = (_assignment(each, entries, ZoneInfo(course.timezone)) for each in course.sets)
        _SCHEDULES[course] = tuple(sorted(looked_up, key=lambda each: each.due))
    return _SCHEDULES[course]


def open_sets(course: Course, now: float) -> list[Assignment]:
    return [each for each in schedule(course) if each.opens <= now]


def as_students_see(course: Course, now: float) -> Course:
    """Without the problems whose every set has yet to open.

    It is the same object until a set opens, so what is cached for a course stays cached.
    """
    are_open = tuple(each.opens <= now for each in schedule(course))
    if all(are_open):
        return course
    seen = _SEEN.setdefault(course, {})
    if are_open not in seen:
        hidden = {entry.id for each in schedule(course) for entry in each.problems}
        hidden -= {entry.id for each in open_sets(course, now) for entry in each.problems}
        problems = tuple(entry for entry in course.problems if entry.id not in hidden)
        seen[are_open] = replace(course, problems=problems) if hidden else None
    return seen[are_open] or course


def missed_deadline(course: Course, problem: str, at: float) -> float | None:
    """When the problem was due, if by then it is late for every open set that has it."""
    sets = [a for a in open_sets(course, at) if any(entry.id == problem for entry in a.problems)]
    return sets[-1].due if sets and sets[-1].due <= at else None


def _assignment(written: HomeworkSet, entries: dict[str, Entry], zone: ZoneInfo) -> Assignment:
    def at(text: str, *, is_due: bool) -> float:
        return wall_time(text, is_due=is_due).replace(tzinfo=zone).timestamp()

    ids = dict.fromkeys(id.casefold() for id in written.problems)
    return Assignment(
        written.id,
        written.title,
        tuple(entries[id] for id in ids if id in entries),
        at(written.opens, is_due=False) if written.opens else -inf,
        at(written.due, is_due=True) if written.due else inf,
    )
