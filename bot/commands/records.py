"""What the staff's commands read from the class's Redis."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from adapters.pool import ProcessPool
from adapters.store.connection import connect
from adapters.store.privacy import Holdings
from adapters.store.store import Store
from bot.settings import Settings, SetupError
from bot.wiring import chosen_course, open_library
from core.audit import AuditEvent
from core.course import Entry
from core.messages import Address
from core.staff.replay import Difference, replay
from core.staff.report import Report, report


async def class_report(settings: Settings, course_id: str | None, days: int) -> Report:
    async with _store(settings) as store:
        course = chosen_course(open_library(settings), course_id)
        standings = await store.desk.standings(course.id)
        return report(await store.desk.with_entries(course), standings.values(), time.time(), days)


async def confirmed_entries(settings: Settings, course_id: str) -> list[Entry]:
    async with _store(settings) as store:
        return await store.desk.entries(course_id)


async def trail(settings: Settings, thread: str) -> tuple[Address, list[AuditEvent]]:
    async with _store(settings) as store:
        address = await store.address(thread)
        if address is None:
            raise SetupError(
                f"This Redis has no thread {thread!r}. "
                "Give the whole id, which starts with its platform, as in discord-1234. "
                "`tutorgate export STUDENT` lists a student's threads."
            )
        if not (events := await store.audit(address)):
            raise SetupError("That thread has had no turn yet. Check that `tutorgate serve` runs.")
        return address, events


async def differences(
    settings: Settings, address: Address, events: Sequence[AuditEvent]
) -> list[Difference]:
    course = open_library(settings).courses.get(address.course)
    if course is None:
        raise SetupError(
            f"The thread's course, {address.course!r}, is not loaded. "
            "Set TUTORGATE_COURSE to its file or folder."
        )
    async with ProcessPool(workers=2) as pool:
        return await replay(course, pool, address, events)


async def holdings(settings: Settings, student: str) -> Holdings:
    """`student` is their id, or that of one of their threads."""
    async with _store(settings) as store:
        if held := await store.privacy.holdings(student):
            return held
    raise SetupError(
        f"This Redis holds nothing on {student!r}. Give the whole id of a student or a "
        "thread, which starts with its platform, as in discord-1234."
    )


async def export(settings: Settings, student: str) -> dict[str, Any]:
    held = await holdings(settings, student)
    async with _store(settings) as store:
        return await store.privacy.export(held)


async def forget(settings: Settings, held: Holdings) -> None:
    async with _store(settings) as store:
        await store.privacy.forget(held.student)


@asynccontextmanager
async def _store(settings: Settings) -> AsyncIterator[Store]:
    async with connect(settings.shared_redis()) as redis:
        yield Store(redis)
