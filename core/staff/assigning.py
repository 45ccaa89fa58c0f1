"""Setting homework from chat. Whatever cannot be used raises `ChangeRefused`."""

import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.course import Course, HomeworkSet
from core.courses.check import MAX_ID_LENGTH
from core.display.clipping import clip
from core.homework import is_a_day_alone, wall_time
from core.staff.changes import ChangeRefused, by_name, folded
from core.staff.times import end_of

MAX_QUOTED = 60
_THROUGH = r"\s*(?:\.{2,}|[~～–]|\s(?:to|-)\s|到|至)\s*"
_NUMBERED_RUN = r"(?i)(q?)\d+-\1\d+"  # any other bare hyphen is part of an id, as in ohm-1


def written_set(
    course: Course, name: str, problems: str | tuple[str, ...], opens: str, due: str, now: float
) -> HomeworkSet:
    """From a form. `problems` are ids, or runs such as `Q1 to Q5`; a time may be `friday 3pm`.

    It has the id of the set with that name, if there is one, so that it takes its place.
    """
    name = clip(name, MAX_ID_LENGTH)
    id = next((each.id for each in course.sets if _is_called(each, name)), None) or _id(
        course, name
    )
    here = datetime.fromtimestamp(now, ZoneInfo(course.timezone))
    opens, due = _fixed(opens, here), _fixed(due, here)
    if opens and due and wall_time(due, is_due=True) <= wall_time(opens, is_due=False):
        raise ChangeRefused("due-too-soon", f"{opens} → {due}")
    ids = _problem_ids(course, problems) if isinstance(problems, str) else problems
    return HomeworkSet(id, name, ids, opens, due)


def with_set(course: Course, homework: HomeworkSet) -> Course:
    return replace(course, sets=tuple((by_name(course.sets) | by_name([homework])).values()))


def without_set(course: Course, id: str) -> Course:
    """Its problems stay in the course, and so do students' badges."""
    return replace(course, sets=tuple(each for each in course.sets if each.id != id))


def _is_called(homework: HomeworkSet, name: str) -> bool:
    return folded(name) in (folded(homework.id), folded(homework.title))


def _id(course: Course, name: str) -> str:
    stem = "-".join(re.findall(r"\w+", name.casefold()))[: MAX_ID_LENGTH // 2]
    if not stem:
        raise ChangeRefused("set-needs-name")
    taken = by_name(course.sets)
    ids = (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2)))
    return next(id for id in ids if id not in taken)


def _fixed(words: str, now: datetime) -> str:
    """With its date, so that it stays put."""
    if not words.strip():
        return ""
    try:
        moment = end_of(words, now).astimezone(now.tzinfo)
        written = moment.strftime("%Y-%m-%d" if is_a_day_alone(words, moment) else "%Y-%m-%d %H:%M")
        wall_time(written, is_due=False)
    except (ValueError, OverflowError):
        raise ChangeRefused("not-a-time", clip(words, MAX_QUOTED)) from None
    return written


def _problem_ids(course: Course, text: str) -> tuple[str, ...]:
    places = {folded(entry.id): number for number, entry in enumerate(course.problems)}

    def place(id: str) -> int:
        if folded(id) not in places:
            raise ChangeRefused("no-such-problem", clip(id, MAX_QUOTED))
        return places[folded(id)]

    chosen: list[int] = []
    for item in filter(None, map(str.strip, re.split("[,;，；、\n]", text))):
        through = "-" if re.fullmatch(_NUMBERED_RUN, item) else _THROUGH
        if folded(item) in places:  # an id may have spaces
            chosen.append(place(item))
        elif len(ends := re.split(through, item)) == 2:
            first, last = sorted(map(place, ends))
            chosen += range(first, last + 1)
        else:
            chosen += map(place, item.split())
    if not chosen:
        raise ChangeRefused("set-needs-problems")
    return tuple(course.problems[number].id for number in dict.fromkeys(chosen))
