"""What can be wrong with a course's homework sets, and with a roster that it holds."""

from collections.abc import Iterator
from datetime import datetime

from rapidfuzz import fuzz, process

from core.course import Course, HomeworkSet, Place
from core.courses.check import MAX_ID_LENGTH, Flaw
from core.homework import wall_time

_TIME_FIX = "Write it as 2027-01-08 09:00, or as a day alone, with the year first."


def set_errors(course: Course) -> Iterator[Flaw]:
    """These stop a course from loading: to leave a set out would show its problems early."""
    seen: set[str] = set()
    for number, each in enumerate(course.sets):
        place = ("sets", number, "id")
        if len(each.id) > MAX_ID_LENGTH:
            yield Flaw(place, f"The id is over {MAX_ID_LENGTH} characters.", "Shorten it.")
        if each.id.casefold() in seen:
            yield Flaw(place, f"The set id {each.id!r} is repeated.", "Give each set its own.")
        seen.add(each.id.casefold())
        yield from _time_errors(each, ("sets", number))
    yield from _roster_errors(course)


def set_slips(course: Course) -> Iterator[Flaw]:
    """An unknown problem is no error, as it may have been added from chat, or left out."""
    ids = {entry.id.casefold(): entry.id for entry in course.problems}
    for number, each in enumerate(course.sets):
        if not each.problems:
            cause = f"The set {each.id!r} has no problems."
            yield Flaw(("sets", number), cause, "List their ids, as in problems: [Q1, Q2].")
        seen: set[str] = set()
        for index, id in enumerate(each.problems):
            place, name = ("sets", number, "problems", index), id.casefold()
            if name in seen:
                yield Flaw(place, f"The set {each.id!r} has {id!r} twice.", "Remove one.")
            elif name not in ids:
                cause = f"The set {each.id!r} has {id!r}, which is not a problem of this course."
                near = process.extractOne(name, list(ids), scorer=fuzz.ratio, score_cutoff=70)
                fix = f"Did you mean {ids[near[0]]!r}?" if near else "List ids, as in [Q1, Q2]."
                yield Flaw(place, cause, fix)
            seen.add(name)


def _time_errors(homework: HomeworkSet, place: Place) -> Iterator[Flaw]:
    times: dict[str, datetime] = {}
    for key, written in (("opens", homework.opens), ("due", homework.due)):
        try:
            times |= {key: wall_time(written, is_due=key == "due")} if written else {}
        except ValueError:
            yield Flaw((*place, key), f"{written!r} is not a date and time.", _TIME_FIX)
    if len(times) == 2 and times["due"] <= times["opens"]:
        cause = f"The set {homework.id!r} is due before it opens."
        yield Flaw((*place, "due"), cause, "Make due later than opens.")


def _roster_errors(course: Course) -> Iterator[Flaw]:
    seen: set[str] = set()
    for number, student in enumerate(course.students):
        names = {student.id.casefold(), *student.accounts}
        if names & seen:
            cause = "An earlier student has this id, or one of these accounts."
            yield Flaw(("students", number), cause, "List each student once.")
        seen |= names
