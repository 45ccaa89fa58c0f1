"""The twins that a student is set: their own version of a problem, and ones to practise on.

Each function that makes one is a job for the pool.
"""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from core.course import Course, Entry
from core.problem import Problem, Source
from core.problems.matching.index import index_of
from core.problems.twins import twins_of

# A search can fail by chance. This one is tried next, and `course check` has tried it already.
COMMON_SEED = ""


def seed_for(course: Course, problem_id: str, student_id: str) -> str:
    return f"{course.id}\n{problem_id}\n{student_id}"


def is_a_part(course: Course, entry: Entry) -> bool:
    """The parts of one question share their numbers, so none can have its own."""
    return len(index_of(course).parts(entry)) > 1


def edition_of(entry: Entry) -> str:
    """It changes whenever the teacher changes the entry."""
    return sha256(repr(entry).encode()).hexdigest()[:16]


def own_version(entry: Entry, seed: str) -> Problem:
    """It keeps the entry's id. A problem that has no twin stays as it is written."""
    problem = Problem.from_entry(entry)
    twin = _first_twin(problem, seed) or _first_twin(problem, COMMON_SEED)
    return replace(twin, varied_from=edition_of(entry)) if twin else problem


def practice_twin(problem: Problem, seed: str, met: Container[str]) -> Problem | None:
    """One whose id they have not `met`. No key vouches for a model's method with other numbers."""
    source = Source.DRAFT if problem.is_drafted else problem.source
    twins = (
        replace(twin, source=source, entry_id=None, varied_from="", twin_of=problem.id)
        for twin in twins_of(problem, seed)
    )
    return next((twin for twin in twins if twin.id not in met), None)


@lru_cache(maxsize=1024)
def _first_twin(problem: Problem, seed: str) -> Problem | None:
    return next(twins_of(problem, seed), None)
