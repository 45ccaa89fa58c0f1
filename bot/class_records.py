"""What a teacher's commands read from the class's Redis."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.store.connection import connect
from adapters.store.desk import Desk
from bot.settings import Settings, SetupError
from bot.wiring import open_library
from core.course import Entry
from core.staff.report import Report, report


async def class_report(settings: Settings, course_id: str | None, days: int) -> Report:
    async with _desk(settings) as desk:
        library = open_library(settings)
        course = library.courses.get(course_id) if course_id else library.default
        if course is None:
            known = ", ".join(library.courses)
            raise SetupError(f"There is no course {course_id!r}. Choose one of: {known}.")
        standings = await desk.standings(course.id)
        return report(await desk.with_entries(course), standings.values(), time.time(), days)


async def confirmed_entries(settings: Settings, course_id: str) -> list[Entry]:
    async with _desk(settings) as desk:
        return await desk.entries(course_id)


@asynccontextmanager
async def _desk(settings: Settings) -> AsyncIterator[Desk]:
    if settings.redis is None:
        raise SetupError(
            "A class's records are read from Redis, and REDIS_URL is not set. "
            "Set it to the Redis that `tutorgate serve` uses."
        )
    async with connect(settings.redis) as redis:
        yield Desk(redis)
