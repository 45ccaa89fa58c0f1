"""What can be wrong with a course that is well formed."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.course import Course, Place

MAX_ID_LENGTH = 64


@dataclass(frozen=True, slots=True)
class Flaw:
    place: Place
    cause: str
    fix: str


def course_flaws(course: Course) -> Iterator[Flaw]:
    """Those that take no maths to find."""
    seen: set[str] = set()
    for number, entry in enumerate(course.problems):
        place = ("problems", number, "id")
        if len(entry.id) > MAX_ID_LENGTH:
            yield Flaw(place, f"The id is over {MAX_ID_LENGTH} characters.", "Shorten it.")
        if entry.id.casefold() in seen:
            yield Flaw(place, f"The id {entry.id!r} is repeated.", "Give each problem its own.")
        seen.add(entry.id.casefold())
    if not 0 < course.tries.before_help <= course.tries.before_pause:
        fix = "Set before_help to at least 1, and before_pause to at least before_help."
        yield Flaw(("tries",), "The numbers of tries are out of order.", fix)
