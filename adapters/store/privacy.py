"""All that is held on one student: finding it, handing it over, and deleting it."""

import json
from dataclasses import asdict, astuple, dataclass
from typing import Any

from redis.asyncio import Redis

from adapters.store import keys
from adapters.store.records import ADDRESS
from adapters.store.rosters import StoredRosters
from adapters.store.scripts import script
from core.messages import Address

ERASED_SECONDS = 7 * 24 * 3600  # how long notes about a deleted thread are turned away


@dataclass(frozen=True, slots=True)
class Holdings:
    student: str
    threads: tuple[Address, ...]
    problems: int  # on which they have a standing


class Privacy:
    def __init__(self, redis: Redis, rosters: StoredRosters) -> None:
        self._redis: Any = redis
        self._rosters = rosters
        self._erase_thread = script(redis, "erase_thread")
        self._erase_student = script(redis, "erase_student")

    async def holdings(self, name: str) -> Holdings | None:
        """`name` is a student's id or a thread's. None if nothing is held."""
        if await self._redis.zscore(keys.STUDENTS, name) is None:
            address = await self._address(name)
            if address is None:
                return Holdings(name, (), 0) if await self._roster_rows(name) else None
            name = address.student.id
        own = [keys.of_student(course, name) for course in await self._members(keys.COURSES)]
        problems = sum([await self._redis.hlen(each.standings) for each in own])
        threads = [
            await self._address(t) for each in own for t in await self._members(each.threads)
        ]
        return Holdings(name, tuple(filter(None, threads)), problems)

    async def export(self, held: Holdings) -> dict[str, Any]:
        """Plain JSON values, as they are stored."""
        listed = await self._redis.zrange(keys.notes_about(held.student), 0, -1)
        notes = {
            (key := each.partition(b" ")[2]).decode(): await self._redis.get(key) for each in listed
        }
        return {
            "student": held.student,
            "courses": {
                course: await self._export_course(course, held.student)
                for course in dict.fromkeys(address.course for address in held.threads)
            },
            "threads": [await self._export_thread(address) for address in held.threads],
            "rosters": await self._roster_rows(held.student),
            "platform_notes": {key: note.decode() for key, note in notes.items() if note},
        }

    async def _roster_rows(self, student: str) -> dict[str, Any]:
        rows = await self._rosters.rows_of(student, await self._members(keys.COURSES))
        return {course: asdict(row) for course, row in rows.items()}

    async def _export_course(self, course: str, student: str) -> dict[str, Any]:
        own = keys.of_student(course, student)
        standings, usage = [await self._redis.hgetall(key) for key in (own.standings, own.usage)]
        return {
            "standings": {problem.decode(): _value(each) for problem, each in standings.items()},
            "usage": {name.decode(): used.decode() for name, used in usage.items()},
        }

    async def _export_thread(self, address: Address) -> dict[str, Any]:
        own = keys.of(address)
        exported = {"address": asdict(address)}
        records = {"state": own.thread, "card": own.card}
        lists = {"audit": own.audit, "inbox": own.inbox, "outbox": own.outbox}
        lists |= {"notes_for_staff": own.mirror, "dead_letters": own.dead}
        return (
            exported
            | {name: _value(await self._redis.get(key)) for name, key in records.items()}
            | {
                name: [*map(_value, await self._redis.lrange(key, 0, -1))]
                for name, key in lists.items()
            }
        )

    async def forget(self, student: str) -> None:
        """A turn under way finds its inbox gone, and so cannot be committed."""
        await self._rosters.forget(student, await self._members(keys.COURSES))
        while not await self._drop_student(student, before=""):
            if held := await self.holdings(student):
                for address in held.threads:
                    await self._drop_thread(address, before="")

    async def expire(self, before: float) -> int:
        """Delete what has been idle since that time. Returns the number of threads."""
        expired = 0
        for course in await self._members(keys.COURSES):
            idle = await self._redis.zrangebyscore(keys.threads(course), "-inf", before)
            if idle and len(idle) == await self._redis.zcard(keys.threads(course)):
                await self._rosters.drop(course)  # the class is over
            for thread in idle:
                if address := await self._address(thread.decode()):
                    expired += await self._drop_thread(address, before)
        for student in await self._redis.zrangebyscore(keys.STUDENTS, "-inf", before):
            await self._drop_student(student.decode(), before)
        return expired

    async def _drop_thread(self, address: Address, before: float | str) -> bool:
        course, thread, student = address.course, address.thread, address.student.id
        own = keys.of_student(course, student)
        names = [
            *(keys.threads(course), keys.erased(thread), keys.notes_about(student)),
            *(keys.students(course), own.threads, own.dissents, own.standings, own.usage),
            *(keys.waiting(course), keys.unmirrored(course), keys.needing_staff(course)),
            *(keys.unsent(course, address.platform), keys.with_dead_letters(course)),
            *(keys.address(thread), *astuple(keys.of(address))),
        ]
        values = [thread, keys.digest(thread), student, before, ERASED_SECONDS, keys.INTERRUPTIONS]
        return bool(await self._erase_thread(names, values))

    async def _drop_student(self, student: str, before: float | str) -> bool:
        threads = [keys.of_student(c, student).threads for c in await self._members(keys.COURSES)]
        names = [keys.STUDENTS, keys.notes_about(student), *threads]
        return bool(await self._erase_student(names, [student, before]))

    async def _address(self, thread: str) -> Address | None:
        stored = await self._redis.get(keys.address(thread))
        return ADDRESS.read(stored) if stored else None

    async def _members(self, key: str) -> list[str]:
        return sorted(member.decode() for member in await self._redis.smembers(key))


def _value(record: bytes | None) -> Any:
    """A note for staff has its rank in front."""
    return json.loads(record[record.index(b"{") :])["value"] if record else None
