"""Do the courses load, and do the models work?"""

from collections.abc import AsyncIterator
from contextlib import aclosing

from adapters.courses.faults import CourseError
from adapters.models.connect import ModelSetupError
from adapters.models.live import try_lesson
from bot.doctor.finding import Finding, Level
from bot.settings import Settings
from bot.wiring import open_library, open_models
from core.course import Course


async def check_courses(settings: Settings) -> AsyncIterator[Finding]:
    try:
        library = open_library(settings)
    except CourseError as error:
        yield Finding(Level.FAIL, str(error))
        return
    for course in library.courses.values():
        yield Finding(Level.OK, f"{course.id}: {course.name} (problems: {len(course.problems)}).")
    if settings.tutorgate_course is None:
        yield Finding(Level.WARN, "That is the sample. Set TUTORGATE_COURSE to use your own.")


def courses_that_load(settings: Settings) -> list[Course]:
    """None if any has a fault, which `check_courses` reports."""
    try:
        return list(open_library(settings).courses.values())
    except CourseError:
        return []


async def check_models(settings: Settings) -> AsyncIterator[Finding]:
    try:
        failover = open_models(settings)
    except ModelSetupError as error:
        yield Finding(Level.FAIL, str(error))
        return
    await failover.aclose()
    if failover.models:
        order = ", then ".join(failover.models)
        yield Finding(Level.OK, f"Set up, in this order: {order}. Only --live calls them.")
    else:
        yield Finding(
            Level.WARN,
            "No model is set, so replies are in fixed words; checking and badges still work. "
            "Set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or COMPATIBLE_BASE_URL.",
        )
    for warning in failover.warnings:
        yield Finding(Level.WARN, warning)


async def try_models(settings: Settings) -> AsyncIterator[Finding]:
    try:
        failover = open_models(settings)
    except ModelSetupError:
        failover = None
    if failover is None or not failover.models:
        yield Finding(Level.FAIL, "There is no model to try. Set one up as said above.")
        return
    async with aclosing(failover):
        for name, model in failover.models.items():
            async for outcome in try_lesson(name, model, settings.tutorgate_turn_deadline):
                level = Level.OK if outcome.passed else Level.FAIL
                yield Finding(level, f"{name}, {outcome.step}. {outcome.explanation or ''}".strip())
