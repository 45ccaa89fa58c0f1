"""What a course's staff keep among themselves: an audit trail, a rota, and posts still to make."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import uuid4

from redis.asyncio import Redis

from adapters.store import keys
from adapters.store.records import ADDRESS, AUDIT, Record
from core.audit import AuditEvent
from core.messages import Address
from core.staff.calling import OpenCall
from core.staff.views import View

T = TypeVar("T")

MAX_AUDIT_EVENTS = 20_000
MAX_ANNOUNCEMENTS = 100
DAY = 24 * 3600


@dataclass(frozen=True, slots=True)
class Announcement:
    key: str
    view: View


@dataclass(frozen=True, slots=True)
class Shift:
    name: str
    last_called: float  # or when they came on duty


ANNOUNCEMENT = Record[Announcement](Announcement)
CALL = Record[OpenCall](OpenCall)
SHIFT = Record[Shift](Shift)


class Staffroom:
    """A `course` is the course's id. While Redis is away, calls raise `redis.RedisError`."""

    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    async def thread(self, ticket: str) -> Address | None:
        stored = await self._redis.get(keys.address_by_digest(ticket))
        return ADDRESS.read(stored) if stored else None

    # The audit trail

    async def record(self, course: str, events: Sequence[AuditEvent]) -> None:
        trail = keys.of_staff(course).audit
        async with self._redis.pipeline() as batch:
            batch.rpush(trail, *map(AUDIT.write, events))
            await batch.ltrim(trail, -MAX_AUDIT_EVENTS, -1).execute()

    async def audit(self, course: str) -> list[AuditEvent]:
        return [*map(AUDIT.read, await self._redis.lrange(keys.of_staff(course).audit, 0, -1))]

    # What waits behind a button

    async def keep(self, course: str, value: object) -> str:
        token, stored = uuid4().hex, Record[object](type(value)).write(value)
        await self._redis.set(keys.kept(course, token), stored, ex=DAY)
        return token

    async def kept(self, course: str, token: str, kind: type[T]) -> T | None:
        stored = await self._redis.get(keys.kept(course, token))
        return Record[T](kind).read(stored) if stored else None

    # Posts for the desk's channel

    async def announce(self, course: str, key: str, view: View) -> None:
        """Dropped if nothing posts it within a day, as it may name students."""
        posts = keys.of_staff(course).announcements
        async with self._redis.pipeline() as batch:
            batch.rpush(posts, ANNOUNCEMENT.write(Announcement(key, view)))
            await batch.ltrim(posts, -MAX_ANNOUNCEMENTS, -1).expire(posts, DAY).execute()

    async def next_announcement(self, course: str) -> tuple[Announcement, bytes] | None:
        """It stays next until its bytes are given to `announced`."""
        stored = await self._redis.lindex(keys.of_staff(course).announcements, 0)
        return (ANNOUNCEMENT.read(stored), stored) if stored else None

    async def announced(self, course: str, stored: bytes) -> None:
        await self._redis.lrem(keys.of_staff(course).announcements, 1, stored)

    # Duty

    async def on_duty(self, course: str) -> dict[str, str]:
        stored = await self._redis.hgetall(keys.of_staff(course).duty)
        shifts = {id.decode(): SHIFT.read(shift) for id, shift in stored.items()}
        return {id: shifts[id].name for id in sorted(shifts, key=lambda id: shifts[id].last_called)}

    async def go_on_duty(self, course: str, id: str, name: str) -> None:
        """At the back of the line, which is also where a TA goes on being called."""
        shift = SHIFT.write(Shift(name, time.time()))
        await self._redis.hset(keys.of_staff(course).duty, id, shift)

    async def go_off_duty(self, course: str, id: str) -> None:
        await self._redis.hdel(keys.of_staff(course).duty, id)

    # Calls that have gone to one TA

    async def open_calls(self, course: str) -> dict[str, OpenCall]:
        """By their threads' tickets."""
        stored = await self._redis.hgetall(keys.of_staff(course).calls)
        return {ticket.decode(): CALL.read(call) for ticket, call in stored.items()}

    async def open_call(self, course: str, ticket: str, call: OpenCall) -> None:
        await self._redis.hset(keys.of_staff(course).calls, ticket, CALL.write(call))

    async def end_call(self, course: str, ticket: str) -> None:
        await self._redis.hdel(keys.of_staff(course).calls, ticket)
