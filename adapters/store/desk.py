"""What the course's staff read and set. To act on a thread, they `enqueue` a `StaffAction`.

A `course` that is a string is the course's id. One sender for each course runs the mirror:

    while True:
        backlog = await desk.backlog(await desk.next_thread(course))
        ...  # post `backlog.notes`, and show `backlog.card`
        await desk.acknowledge(backlog, len(backlog.notes))

A thread's backlog holds `MAX_BACKLOG` notes. Past that, the oldest without a flag is dropped.
"""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from redis.asyncio import Redis

from adapters.store import keys
from adapters.store.changes import StoredChanges
from adapters.store.records import ADDRESS, CARD, NOTE, read_standings
from adapters.store.scripts import script
from core.course import Course, Entry
from core.messages import Address
from core.staff.desk import Note, ThreadCard
from core.thread import Standing

MAX_BACKLOG = 200
DISSENTERS = 3  # so many students against the key suggest that it is wrong
LOOK_AGAIN_SECONDS = 1.0  # for a bell that was lost
_HEAD_START = 1e10  # seconds: it puts any flagged note before every other


@dataclass(frozen=True, slots=True)
class Backlog:
    """What staff have not yet been shown of one thread."""

    address: Address
    card: ThreadCard | None  # as of the last note; None if the thread has just been forgotten
    notes: tuple[Note, ...]  # oldest first
    stored: tuple[bytes, ...] = field(repr=False)


class Desk:
    """While Redis is away, calls raise `redis.RedisError`. Each is safe to repeat."""

    def __init__(self, redis: Redis, changes: StoredChanges) -> None:
        self._redis: Any = redis
        self._mirrored = script(redis, "mirrored")
        self._dissent = script(redis, "dissent")
        self._changes = changes

    # The mirror

    async def next_thread(self, course: str, *, skip: Collection[str] = ()) -> Address:
        """Wait for a thread with a backlog: one with a flagged note, or else the longest waiting.

        It stays next until its notes are acknowledged, unless its id is in `skip`.
        """
        if address := await self._first(course, skip):
            return address
        async with self._redis.pubsub() as bell:
            await bell.subscribe(keys.mirror_bell(course))
            while True:  # the first message confirms the subscription
                await bell.get_message(timeout=LOOK_AGAIN_SECONDS)
                if address := await self._first(course, skip):
                    return address

    async def _first(self, course: str, skip: Collection[str]) -> Address | None:
        for thread in map(
            bytes.decode, await self._redis.zrange(keys.unmirrored(course), 0, len(skip))
        ):
            if thread not in skip and (stored := await self._redis.get(keys.address(thread))):
                return ADDRESS.read(stored)
        return None

    async def backlog(self, address: Address) -> Backlog:
        own = keys.of(address)
        async with self._redis.pipeline() as batch:
            card, stored = await batch.get(own.card).lrange(own.mirror, 0, -1).execute()
        notes = tuple(NOTE.read(item.partition(b" ")[2]) for item in stored)
        return Backlog(address, CARD.read(card) if card else None, notes, tuple(stored))

    async def acknowledge(self, backlog: Backlog, count: int) -> None:
        """The first `count` of these notes need not be shown again. Later arrivals stay."""
        address = backlog.address
        await self._mirrored(
            [keys.of(address).mirror, keys.unmirrored(address.course)],
            [address.thread, *backlog.stored[:count]],
        )

    # Cards

    async def card(self, address: Address) -> ThreadCard | None:
        """None before the thread's first turn."""
        stored = await self._redis.get(keys.of(address).card)
        return CARD.read(stored) if stored else None

    async def open_cards(self, course: str) -> list[ThreadCard]:
        """Those that are `WAITING` or `WITH_TA`, the longest in either state first."""
        threads = await self._redis.zrange(keys.needing_staff(course), 0, -1)
        names = [keys.of_thread(course, thread.decode()).card for thread in threads]
        return [CARD.read(card) for card in await self._redis.mget(names) if card] if names else []

    # The class

    async def close_until(self, course: str, when: float) -> None:
        """Pause tutoring until that Unix time. 0 opens it again."""
        await self._redis.hset(keys.state(course), "closed-until", when)

    async def closed_until(self, course: str) -> float:
        """A time in the past means that tutoring is open."""
        return float(await self._redis.hget(keys.state(course), "closed-until") or 0)

    async def add_entry(self, course: str, entry: Entry) -> None:
        """It counts as key from the next turn, and replaces a confirmed entry with the same id."""
        await self._changes.add_entry(course, entry)

    async def entries(self, course: str) -> list[Entry]:
        """Those that staff have added or corrected."""
        await self._changes.catch_up(course)
        return list(self._changes.of(course).after.problems)

    async def with_entries(self, course: Course) -> Course:
        """The course as turns see it."""
        await self._changes.catch_up(course.id)
        return self._changes.over(course.id, course) or course

    async def count_dissent(self, address: Address, note: Note) -> bool:
        """True for just one note: that which makes `DISSENTERS` students with its `dissent`."""
        if (dissent := note.dissent) is None:
            return False
        course, student = address.course, address.student.id
        alike = keys.dissenters(course, dissent.problem_id, dissent.route, dissent.value)
        names = [alike, keys.of_student(course, student).dissents, keys.of(address).card]
        return bool(await self._dissent(names, [student, note.id, DISSENTERS]))

    async def standings(self, course: str) -> dict[str, dict[str, Standing]]:
        """By student's id and then by problem, for all who have a thread in the course."""
        students = sorted(map(bytes.decode, await self._redis.smembers(keys.students(course))))
        async with self._redis.pipeline(transaction=False) as batch:
            for student in students:
                batch.hgetall(keys.of_student(course, student).standings)
            stored = zip(students, await batch.execute(), strict=True)
        return await asyncio.to_thread(lambda: {id: read_standings(each) for id, each in stored})

    async def threads(self, course: str, student: str) -> list[Address]:
        threads = sorted(await self._redis.smembers(keys.of_student(course, student).threads))
        names = [keys.address(thread.decode()) for thread in threads]
        return [ADDRESS.read(a) for a in await self._redis.mget(names) if a] if names else []


def ranked(note: Note) -> bytes:
    """As a backlog holds it. A thread's place in the queue is the lowest rank among its notes."""
    return b"%.6f %b" % (note.at - (_HEAD_START if note.flag else 0), NOTE.write(note))
