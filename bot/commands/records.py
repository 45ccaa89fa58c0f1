"""What the staff's commands read from the class's Redis."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from adapters.classbook import Classbook
from adapters.courses.answer_key import former_ids
from adapters.courses.live import LiveCourses
from adapters.pool import ProcessPool
from adapters.store.connection import connect
from adapters.store.privacy import Holdings
from adapters.store.store import Store
from bot.settings import Settings, SetupError
from bot.wiring import chosen_course, live_courses, open_library
from core.audit import AuditEvent
from core.messages import Address
from core.staff.changes import Changes
from core.staff.gradebook import GradebookFile
from core.staff.homework import Unavailable
from core.staff.replay import Difference, replay
from core.staff.report import Report, report


async def class_report(settings: Settings, course_id: str | None, days: int) -> Report:
    async with _store(settings) as store:
        course = chosen_course(await _courses(settings, store), course_id)
        standings = await store.desk.standings(course.id)
        return report(course, standings.values(), time.time(), days)


async def chat_changes(settings: Settings, files: Sequence[str]) -> dict[str, Changes]:
    """For the courses with these ids, and for those that were made in chat."""
    async with _store(settings) as store:
        await store.changes.catch_up_all(files)
        return {id: store.changes.of(id) for id in [*files, *store.changes.standing_alone()]}


async def uploaded_images(settings: Settings, course_id: str, names: set[str]) -> dict[str, bytes]:
    async with _store(settings) as store:
        return {name: png for name in names if (png := await store.images.get(course_id, name))}


async def key_history(settings: Settings, course_id: str) -> tuple[Changes, dict[str, str]]:
    """The course's changes from chat, and the ids that it once used. With no Redis, neither."""
    if settings.redis is None:
        return Changes(), {}
    async with _store(settings) as store:
        former = await former_ids(store, course_id)
        return store.changes.of(course_id), former


async def new_setup_code(settings: Settings) -> str:
    async with _store(settings) as store:
        return await store.setup_code.make()


async def class_gradebook(
    settings: Settings, course_id: str | None, set_name: str, marks_only: bool
) -> GradebookFile:
    async with _store(settings) as store:
        files = open_library(settings)
        course = chosen_course(await live_courses(settings, files, store), course_id)
        book = Classbook(store.class_standings, lambda: files.rosters)
        try:
            return await book.gradebook(course, set_name, marks_only=marks_only)
        except Unavailable as why:
            raise SetupError(str(why)) from why


async def staff_trail(settings: Settings, course_id: str | None) -> list[AuditEvent]:
    async with _store(settings) as store:
        library = await live_courses(settings, open_library(settings), store)
        return await store.staffroom.audit(chosen_course(library, course_id).id)


async def trail(settings: Settings, thread: str) -> tuple[Address, list[AuditEvent]]:
    async with _store(settings) as store:
        address = await store.address(thread) or await store.staffroom.thread(thread)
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
    async with _store(settings) as store:
        files = (await _courses(settings, store)).files.courses
        course = store.changes.over(address.course, files.get(address.course))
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


async def _courses(settings: Settings, store: Store) -> LiveCourses:
    return await live_courses(settings, open_library(settings), store)


@asynccontextmanager
async def _store(settings: Settings) -> AsyncIterator[Store]:
    async with connect(settings.shared_redis()) as redis:
        yield Store(redis)
