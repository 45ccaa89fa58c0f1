"""A few versions of each problem with `vary`, for its teacher to read."""

from collections.abc import Iterable
from contextlib import suppress

from adapters.courses.loading import SECONDS_A_JOB
from adapters.courses.own_pool import with_pool
from core.course import Course
from core.courses.varying import samples_of
from core.ports import Pool, TooHeavy
from core.problem import Problem
from core.teaching.versions import is_a_part


def samples(courses: Iterable[Course]) -> list[list[Problem]]:
    """A list for each problem that varies. The check has warned of any other."""
    entries = [e for c in courses for e in c.problems if e.vary and not is_a_part(c, e)]

    async def make(pool: Pool) -> list[list[Problem]]:
        made = []
        for entry in entries:
            with suppress(TooHeavy):
                made.append(await pool.run(samples_of, entry))
        return [versions for versions in made if versions]

    return with_pool(make, 1, SECONDS_A_JOB) if entries else []
