"""Do the courses load?"""

from collections.abc import AsyncIterator

from adapters.courses.faults import CourseError
from bot.doctor.finding import Finding, Level
from bot.settings import Settings
from bot.wiring import open_library
from core.course import Course


async def check_courses(settings: Settings) -> AsyncIterator[Finding]:
    try:
        library = open_library(settings)
    except CourseError as error:
        yield Finding(Level.FAIL, str(error))
        return
    for course in library.courses.values():
        yield Finding(Level.OK, f"{course.id}: {course.name} (problems: {len(course.problems)}).")
    for fault in library.left_out:
        yield Finding(Level.WARN, str(fault))
    if settings.tutorgate_course is None:
        yield Finding(Level.WARN, "That is the sample. Set TUTORGATE_COURSE to use your own.")


def courses_that_load(settings: Settings) -> list[Course]:
    """None if any has a fatal fault, which `check_courses` reports."""
    try:
        return list(open_library(settings).courses.values())
    except CourseError:
        return []
