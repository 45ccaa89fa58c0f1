"""From a path to courses that can be trusted."""

import asyncio
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from adapters.courses.document import Document
from adapters.courses.faults import CourseError, refusal
from adapters.pool import ProcessPool
from core.course import Course, Entry, Law, Place
from core.courses.check import Flaw, course_errors, flaws_in
from core.courses.keys import clashes, key_errors, key_slips
from core.ports import TooHeavy

ENDINGS = (".yaml", ".yml", ".json")
SAMPLE = Path(__file__).with_name("sample.yaml")

WORKERS = 2
BATCH = 50  # problems to a job
SECONDS_A_JOB = 5.0

Items = Sequence[tuple[Place, Entry | Law]]


def course_files(path: Path) -> list[Path]:
    """The file itself, or a folder's courses without the hidden copies that editors leave."""
    if not path.is_dir():
        return [path]
    files = (file for file in path.glob("*") if file.suffix.lower() in ENDINGS)
    return sorted(file for file in files if not file.name.startswith((".", "~", "#")))


def course_id(file: Path) -> str:
    """The file's stem, with a dash for whatever has a meaning in a key or a pattern."""
    return re.sub(r"[^\w.-]+", "-", file.stem)


def load(file: Path, *, thorough: bool = False, beside: Sequence[Course] = ()) -> Course:
    """Raises `CourseError`. `thorough` adds the slips that a course can be taught with."""
    if file.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        fix = "Make a course of it with `tutorgate course import`."
        raise refusal(file, None, "This is a spreadsheet.", fix)
    document = Document(file)
    course = document.course(course_id(file))
    flaws = [*course_errors(course), *key_errors(course)]
    if thorough:
        flaws += [*key_slips(course), *clashes(course, beside)]
    if thorough or file != SAMPLE:  # the tests check the sample, which saves every start the time
        flaws += _maths_flaws(course, thorough)
    for flaw in flaws:
        document.note(flaw.place, flaw.cause, flaw.fix)
    if document.faults:
        raise CourseError(document.faults)
    return course


def _maths_flaws(course: Course, thorough: bool) -> list[Flaw]:
    items: Items = [
        *((("problems", n), entry) for n, entry in enumerate(course.problems)),
        *((("formulas", n), law) for n, law in enumerate(course.formulas)),
    ]

    async def check() -> list[Flaw]:
        async with ProcessPool(WORKERS if len(items) > BATCH else 1, SECONDS_A_JOB) as pool:
            return await _in_batches(pool, items, BATCH, thorough)

    with ThreadPoolExecutor(1) as thread:  # the caller's thread may have a loop of its own
        return thread.submit(asyncio.run, check()).result()


async def _in_batches(pool: ProcessPool, items: Items, size: int, thorough: bool) -> list[Flaw]:
    async def check(batch: Items) -> list[Flaw]:
        try:
            return await pool.run(flaws_in, batch, thorough)
        except TooHeavy:
            if len(batch) > 1:
                return await _in_batches(pool, batch, 1, thorough)
            return [Flaw(batch[0][0], "Its maths is too heavy to check.", "Simplify it.")]

    batches = (items[start : start + size] for start in range(0, len(items), size))
    return [flaw for flaws in await asyncio.gather(*map(check, batches)) for flaw in flaws]
