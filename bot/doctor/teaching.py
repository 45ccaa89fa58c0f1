"""Do the courses load?"""

from collections.abc import AsyncIterator

from redis import RedisError

from adapters.courses.faults import CourseError
from adapters.courses.library import Library
from adapters.store.connection import RedisUnreachable, connect
from adapters.store.store import Store
from bot.doctor.diagnosis import Diagnosis, Severity
from bot.settings import Settings
from bot.wiring import live_courses, open_library
from core.course import Course


async def check_courses(settings: Settings) -> AsyncIterator[Diagnosis]:
    try:
        library = open_library(settings)
    except CourseError as error:
        yield Diagnosis(Severity.FAIL, str(error))
        return
    courses = await _as_taught(settings, library)
    for course in courses:
        yield Diagnosis(
            Severity.OK, f"{course.id}: {course.name} (problems: {len(course.problems)})."
        )
    for fault in library.left_out:
        yield Diagnosis(Severity.WARN, str(fault))
    if settings.tutorgate_course is None and [c.id for c in courses] == [*library.courses]:
        yield Diagnosis(Severity.WARN, "That is the sample. Set TUTORGATE_COURSE to use your own.")


async def courses_that_load(settings: Settings) -> list[Course]:
    """None if any has a fatal fault, which `check_courses` reports."""
    try:
        return await _as_taught(settings, open_library(settings))
    except CourseError:
        return []


async def _as_taught(settings: Settings, files: Library) -> list[Course]:
    """With the changes made from chat, unless Redis is away, which `check_redis` reports."""
    try:
        async with connect(settings.redis) as redis:
            return list((await live_courses(settings, files, Store(redis))).courses.values())
    except (RedisUnreachable, RedisError):
        return list(files.courses.values())
