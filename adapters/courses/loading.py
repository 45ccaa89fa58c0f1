"""From a path to courses that can be trusted."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from adapters.courses.document import Document
from adapters.courses.faults import CourseError, Effect, Fault, any_fatal, in_order, refusal
from adapters.courses.images import image_slips, names_in
from adapters.courses.notes import reading
from adapters.courses.own_pool import with_pool
from adapters.pool import ProcessPool
from core.course import Course
from core.courses.check import Flaw, Items, course_errors, course_slips, errors_in, slips_in
from core.courses.keys import clashes, key_errors, key_slips
from core.courses.sets import set_errors, set_slips
from core.ports import TooHeavy

ENDINGS = (".yaml", ".yml", ".json")
SAMPLE = Path(__file__).with_name("sample.yaml")

WORKERS = 2
BATCH = 50  # problems to a job
SECONDS_A_JOB = 5.0

Check = Callable[[Items], list[Flaw]]


@dataclass(frozen=True, slots=True)
class Loaded:
    course: Course  # without its faulty problems and formulas
    faults: tuple[Fault, ...]  # none of them fatal


def course_files(path: Path) -> list[Path]:
    """The file itself, or a folder's courses without the hidden copies that editors leave."""
    if not path.is_dir():
        return [path]
    files = (file for file in path.glob("*") if file.suffix.lower() in ENDINGS)
    return sorted(file for file in files if not file.name.startswith((".", "~", "#")))


def course_id(file: Path) -> str:
    """The file's stem, with a dash for whatever has a meaning in a key or a pattern."""
    return re.sub(r"[^\w.-]+", "-", file.stem)


def load(
    file: Path,
    *,
    thorough: bool = False,
    beside: Sequence[Course] = (),
    before: Course | None = None,
) -> Loaded:
    """Raises `CourseError` if a fault is fatal.

    `thorough` adds the slips that a course can be taught with. A faulty problem keeps the version
    that it had `before`.
    """
    if file.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        fix = "Make a course of it with `tutorgate course import`."
        raise refusal(file, None, "This is a spreadsheet.", fix)
    document = Document(file)
    course = document.course(course_id(file))
    errors = [*course_errors(course), *key_errors(course), *set_errors(course)]
    if thorough or file != SAMPLE:  # the tests check the sample, which saves every start the time
        errors += _maths_flaws(course, errors_in)
    for error in errors:
        document.note(error.place, error.cause, error.fix)
    if thorough:
        plain = (*key_slips(course), *course_slips(course), *set_slips(course))
        for slip in (*plain, *clashes(course, beside), *_maths_flaws(course, slips_in)):
            document.note(slip.place, slip.cause, slip.fix, is_slip=True)
    if thorough and names_in(course):
        for slip in _maths_flaws(course, partial(image_slips, file.parent)):
            if slip.place not in {error.place for error in errors}:
                document.note(slip.place, slip.cause, slip.fix, is_slip=True)
    if thorough and course.notes:  # a tutor reads them later, in the background
        document.faults += _notes_faults(reading.notes_path(file, course.notes))
    if thorough and course.roster:
        from adapters.courses.roster import roster_faults  # a spreadsheet reader is slow to load

        document.faults += roster_faults(reading.notes_path(file, course.roster))
    if any_fatal(document.faults):
        raise CourseError(document.faults)
    loaded = Loaded(_sound_part(course, document), in_order(document.faults))
    return _with_last_good(loaded, before) if before else loaded


def _sound_part(course: Course, document: Document) -> Course:
    faulty = {fault.item for fault in document.faults if fault.effect is Effect.LEFT_OUT}
    out = {place for place, item in document.items.items() if item in faulty}
    return replace(
        course,
        problems=tuple(p for n, p in enumerate(course.problems) if ("problems", n) not in out),
        formulas=tuple(f for n, f in enumerate(course.formulas) if ("formulas", n) not in out),
    )


def _with_last_good(loaded: Loaded, before: Course) -> Loaded:
    taught = {entry.id.casefold() for entry in loaded.course.problems}
    gone = {
        mark.casefold(): entry.id
        for entry in before.problems
        if entry.id.casefold() not in taught
        for mark in (entry.text, entry.id)
    }
    kept: set[str] = set()
    faults = []
    for fault in loaded.faults:
        marks = fault.item.marks if fault.item and fault.effect is Effect.LEFT_OUT else ()
        found = {gone[mark] for mark in marks if mark in gone}
        kept |= found
        faults.append(replace(fault, effect=Effect.KEPT) if found else fault)
    problems = list(loaded.course.problems)
    for number, entry in enumerate(before.problems):
        if entry.id in kept:
            problems.insert(number, entry)
    return Loaded(replace(loaded.course, problems=tuple(problems)), tuple(faults))


def _notes_faults(path: Path) -> tuple[Fault, ...]:
    read = partial(reading.read_notes, path, reading.note_files(path))
    return with_pool(read, 1, reading.SECONDS_A_JOB).faults


def _maths_flaws(course: Course, check: Check) -> list[Flaw]:
    items: Items = [
        *((("problems", n), entry) for n, entry in enumerate(course.problems)),
        *((("formulas", n), law) for n, law in enumerate(course.formulas)),
    ]
    workers = WORKERS if len(items) > BATCH else 1
    return with_pool(lambda pool: _in_batches(pool, check, items, BATCH), workers, SECONDS_A_JOB)


async def _in_batches(pool: ProcessPool, check: Check, items: Items, size: int) -> list[Flaw]:
    async def run(batch: Items) -> list[Flaw]:
        try:
            return await pool.run(check, batch)
        except Exception as error:  # noqa: BLE001 (no problem may take the others with it)
            if len(batch) > 1:
                return await _in_batches(pool, check, batch, 1)
            failed = f"could not be checked ({type(error).__name__})"
            why = "is too heavy to check" if isinstance(error, TooHeavy) else failed
            return [Flaw(batch[0][0], f"Its maths {why}.", "Simplify it.")]

    batches = (items[start : start + size] for start in range(0, len(items), size))
    return [flaw for flaws in await asyncio.gather(*map(run, batches)) for flaw in flaws]
