"""A student's own view of their homework: what is due, when, and what they have done."""

from collections.abc import Mapping
from datetime import datetime
from math import inf
from zoneinfo import ZoneInfo

from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.display.spans import Span, SpanKind
from core.homework import Assignment, is_solved, missed_deadline, open_sets, schedule, shown
from core.thread import Standing

MAX_SETS = 5
MAX_PROBLEMS = 20  # of one set
MAX_TITLE_LENGTH = 60


def agenda(
    course: Course, standings: Mapping[str, Standing], language: str, now: float
) -> tuple[Span, ...]:
    """Spans rather than marked-up text, because names and ids are the teacher's own words."""

    def urgency(each: Assignment) -> tuple[bool, bool, float]:
        is_done = all(is_solved(standings.get(entry.id)) for entry in each.problems)
        return each.due <= now, is_done, abs(each.due - now)

    sets = sorted((each for each in open_sets(course, now) if each.problems), key=urgency)
    title = say(language, "homework.title", course=clip(course.name, MAX_TITLE_LENGTH))
    spans = [Span(SpanKind.TEXT, title, bold=True)]
    for each in sets[:MAX_SETS]:
        lines = [deadline(each, course, language, now), *_done(each, standings, language)]
        spans += [
            Span(SpanKind.TEXT, "\n\n"),
            Span(SpanKind.TEXT, clip(each.title, MAX_TITLE_LENGTH), bold=True),
            Span(SpanKind.TEXT, "\n" + "\n".join(lines)),
        ]
    closing = [] if sets else [say(language, "homework.nothing")]
    if sets[MAX_SETS:]:
        closing.append(say(language, "homework.more-sets", count=len(sets) - MAX_SETS))
    if coming := [each.opens for each in schedule(course) if each.opens > now]:
        closing.append(say(language, "homework.next", when=when(min(coming), course, language)))
    if sets:
        closing.append(say(language, "homework.staff-see"))
    return (*spans, Span(SpanKind.TEXT, "\n\n" + "\n".join(closing)))


def late_notice(course: Course, problem: str, language: str, now: float) -> str:
    """To go with a new badge. Empty if it is on time."""
    if (due := missed_deadline(course, problem, now)) is None:
        return ""
    return say(language, "homework.marked-late", when=shown(due, course.timezone, is_due=True))


def deadline(homework: Assignment, course: Course, language: str, now: float) -> str:
    if homework.due == inf:
        return say(language, "homework.no-due")
    key = "homework.due" if now < homework.due else "homework.was-due"
    return say(language, key, when=when(homework.due, course, language, is_due=True))


def when(at: float, course: Course, language: str, *, is_due: bool = False) -> str:
    day, clock = shown(at, course.timezone, is_due=is_due).split()
    weekday = datetime.fromtimestamp(at - is_due, ZoneInfo(course.timezone)).weekday()
    name = say(language, "homework.weekdays", variant=weekday)
    return say(language, "homework.when", weekday=name, day=day, time=clock, zone=course.timezone)


def mark_of(homework: Assignment, id: str, standing: Standing | None, language: str) -> str:
    state = "solved" if is_solved(standing) else "begun" if standing else "untouched"
    return say(language, f"homework.{'late' if homework.is_late(standing) else state}", id=id)


def _done(homework: Assignment, standings: Mapping[str, Standing], language: str) -> list[str]:
    ids = [entry.id for entry in homework.problems]
    left = [id for id in ids if not is_solved(standings.get(id))]
    listed = ids if len(ids) <= MAX_PROBLEMS else left  # a long set shows only what is left
    marks = [mark_of(homework, id, standings.get(id), language) for id in listed[:MAX_PROBLEMS]]
    if listed[MAX_PROBLEMS:]:
        marks.append(say(language, "homework.more", count=len(listed) - MAX_PROBLEMS))
    return [count_of(homework, standings, language), *filter(None, [" · ".join(marks)])]


def count_of(homework: Assignment, standings: Mapping[str, Standing], language: str) -> str:
    own = [standings.get(entry.id) for entry in homework.problems]
    late = sum(map(homework.is_late, own))
    key = "homework.count-late" if late else "homework.count"
    return say(language, key, solved=sum(map(is_solved, own)), total=len(own), late=late)
