"""Finding the stored work on a problem, and sending it to be marked again when the key changes."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

from adapters.store import keys
from adapters.store.records import ADDRESS, STANDING, THREAD, NewerFormat
from core.course import Course, Entry
from core.messages import Address, Event, KeyChange, Scope
from core.ports import Pool
from core.problem import Problem
from core.staff.actions import BY_STAFF
from core.staff.remarking import OldBadge, attempts_on, is_rejected, marked_by
from core.thread import Standing, Thread


class StoredWork:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def mark_again(
        self, course: Course, send: Callable[[Address, Event], Awaitable[object]]
    ) -> list[str]:
        """The ids of the problems that have changed since the last call, in any process.

        They are noted last, so that a crash repeats the events rather than losing any.
        """
        stored = await self._redis.hgetall(keys.marked_by(course.id))
        noted = {id.decode(): digest.decode() for id, digest in stored.items()}
        today = await asyncio.to_thread(lambda: {e.id: marked_by(e) for e in course.problems})
        news = {id: digest for id, digest in today.items() if noted.get(id) != digest}
        changed = [id for id in news if id in noted]
        for student in await self._standings(course.id, changed):
            for thread in await self._threads(course.id, student, changed):
                ids = tuple(attempt.problem.id for attempt in attempts_on(thread, changed))
                await send(thread.address, KeyChange(f"key-{uuid4().hex}", ids))
        if news:
            await self._redis.hset(keys.marked_by(course.id), mapping=news)
        return changed

    async def ids_ever_used(self, course: str) -> list[str]:
        return [id.decode() for id in await self._redis.hkeys(keys.marked_by(course))]

    async def old_badges(self, course: str, entry: Entry, pool: Pool) -> list[OldBadge]:
        badges = []
        for student, [standing] in (await self._standings(course, [entry.id])).items():
            if standing.badge is not Scope.ANSWER:
                continue
            badge, worked = await self._badge(course, student, entry.id, standing)
            if badge is not None and await pool.run(is_rejected, entry, worked, badge.value):
                badges.append(badge)
        return badges

    async def _badge(
        self, course: str, student: str, problem: str, standing: Standing
    ) -> tuple[OldBadge | None, Problem | None]:
        """Format 1 kept its value only with the work, and a thread drops its oldest work."""
        for thread in await self._threads(course, student, [problem]):
            for attempt in attempts_on(thread, [problem]):
                held = attempt.earned
                if held and held.tool != BY_STAFF and standing.earned in ("", held.value):
                    return OldBadge(thread.address, held.value), attempt.problem
        threads = await self._thread_ids(course, student) if standing.earned else []
        stored = await self._redis.get(keys.address(threads[-1])) if threads else None
        return OldBadge(ADDRESS.read(stored), standing.earned) if stored else None, None

    async def _standings(self, course: str, problems: Sequence[str]) -> dict[str, list[Standing]]:
        """Of each student who has worked on any of them."""
        members = await self._redis.smembers(keys.students(course)) if problems else ()
        students = sorted(map(bytes.decode, members))
        async with self._redis.pipeline(transaction=False) as batch:
            for student in students:
                batch.hmget(keys.of_student(course, student).standings, problems)
            found = list(zip(students, await batch.execute(), strict=True))
        return await asyncio.to_thread(
            lambda: {id: [STANDING.read(s) for s in own if s] for id, own in found if any(own)}
        )

    async def _thread_ids(self, course: str, student: str) -> list[str]:
        members = await self._redis.smembers(keys.of_student(course, student).threads)
        return sorted(map(bytes.decode, members))

    async def _threads(self, course: str, student: str, problems: Sequence[str]) -> list[Thread]:
        """Those that hold work on any of the problems."""
        names = [keys.of_thread(course, t).thread for t in await self._thread_ids(course, student)]
        stored = await self._redis.mget(names) if names else []
        return await asyncio.to_thread(_holding, stored, problems)


def _holding(stored: Sequence[bytes | None], problems: Sequence[str]) -> list[Thread]:
    quoted = [json.dumps(id, ensure_ascii=False).encode() for id in problems]
    threads = []
    for record in (each for each in stored if each and any(id in each for id in quoted)):
        with suppress(NewerFormat, ValueError):  # its own next turn reports that
            threads.append(THREAD.read(record))
    return [thread for thread in threads if attempts_on(thread, problems)]
