"""What `course check` says of a problem with `vary`."""

from collections.abc import Iterator
from itertools import islice

from core.course import Course, Entry
from core.problem import Problem
from core.problems.plan import plan_of
from core.problems.twins import twins_of
from core.teaching.versions import COMMON_SEED, is_a_part

SAMPLES = 2
FEWEST_VERSIONS = 5
AS_WRITTEN = "It cannot vary, so it is taught as written:"

Slip = tuple[str, str]  # the cause and the fix


def samples_of(entry: Entry, most: int = SAMPLES) -> list[Problem]:
    """A job for the pool."""
    return list(islice(twins_of(Problem.from_entry(entry), COMMON_SEED), most))


def vary_slips(entry: Entry) -> Iterator[Slip]:
    count = len(samples_of(entry, FEWEST_VERSIONS))
    if count == FEWEST_VERSIONS:
        return
    if count:
        cause = f"It has few versions (the check found {count}), so many students will share one."
        yield cause, "Use larger numbers, or remove vary."
    elif Problem.from_entry(entry).has_a_picture:
        yield f"{AS_WRITTEN} its picture or link would keep the old numbers.", "Remove vary."
    elif entry.solution or plan_of(Problem.from_entry(entry)).task:
        cause = f"{AS_WRITTEN} no other numbers in its text give as tidy an answer."
        yield cause, "State each given once, in digits, or remove vary."
    else:
        cause = f"{AS_WRITTEN} nothing says how to work out its answer from other numbers."
        yield cause, "Add givens and a solution, or remove vary."


def varied_parts(course: Course) -> Iterator[tuple[int, Slip]]:
    """Each with its place among the course's problems."""
    cause = f"{AS_WRITTEN} it shares its numbers with the other parts of its question."
    for number, entry in enumerate(course.problems):
        if entry.vary and is_a_part(course, entry):
            yield number, (cause, "Put the parts in one entry, or remove vary.")
