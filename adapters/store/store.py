"""Reading and writing. Each change that must be whole is one script in `lua/`."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

from adapters.store import keys
from adapters.store.desk import Desk
from adapters.store.records import ADDRESS, AUDIT, EVENT, OUTGOING, STANDING, THREAD, Record
from core.audit import AuditEvent
from core.messages import Address, Event, Outgoing
from core.thread import Standing, Thread, Turn

SEEN_SECONDS = 7 * 24 * 3600  # longer than any platform's catch-up
EVENTS_A_TURN = 10


@dataclass(frozen=True, slots=True)
class Attempt:
    """What a turn starts from. It is read lazily, so that a bad record fails inside the turn."""

    address: Address
    number: int  # from 1
    stored_events: Sequence[bytes]
    stored_thread: bytes
    stored_standings: Mapping[bytes, bytes]

    def events(self, limit: int = EVENTS_A_TURN) -> list[Event]:
        return [EVENT.read(stored) for stored in self.stored_events[:limit]]

    def thread(self) -> Thread | None:
        return THREAD.read(self.stored_thread) if self.stored_thread else None

    def standings(self) -> dict[str, Standing]:
        return _read_standings(self.stored_standings)


@dataclass(frozen=True, slots=True)
class DeadLetter:
    thread: str
    at: float
    event: str  # the record as it was stored, which may be the very thing that cannot be read


DEAD_LETTER = Record[DeadLetter](DeadLetter)


class Store:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis  # its annotations cannot tell that every reply is bytes
        self.desk = Desk(redis)
        self._append = self._script("append")
        self._begin = self._script("begin")
        self._commit = self._script("commit")
        self._sent = self._script("sent")

    def _script(self, name: str) -> Callable[..., Awaitable[Any]]:
        source = (files("adapters.store") / "lua" / f"{name}.lua").read_text("utf-8")
        script: Callable[..., Awaitable[Any]] = self._redis.register_script(source)
        return script

    async def takes_writes(self) -> bool:
        """A ping would not tell: a full or read-only Redis still answers one."""
        try:
            await self._redis.set(keys.PROBE, "", ex=1)
        except RedisError:
            return False
        return True

    # Threads

    async def settle(self, address: Address) -> Address:
        """The address that this thread was first given."""
        async with self._redis.pipeline() as batch:
            batch.sadd(keys.COURSES, address.course)
            batch.set(keys.address(address.thread), ADDRESS.write(address), nx=True, get=True)
            _, earlier = await batch.execute()
        return ADDRESS.read(earlier) if earlier else address

    async def address(self, thread: str) -> Address | None:
        stored = await self._redis.get(keys.address(thread))
        return ADDRESS.read(stored) if stored else None

    async def standings(self, course: str, student: str) -> Mapping[str, Standing]:
        return _read_standings(
            await self._redis.hgetall(keys.of_student(course, student).standings)
        )

    async def audit(self, address: Address) -> list[AuditEvent]:
        return [AUDIT.read(e) for e in await self._redis.lrange(keys.of(address).audit, 0, -1)]

    async def courses(self) -> list[str]:
        return sorted(course.decode() for course in await self._redis.smembers(keys.COURSES))

    def notes(self, platform: str) -> "PlatformNotes":
        return PlatformNotes(self._redis, platform)

    # The inbox

    async def append(self, address: Address, event: Event, *, shared: bool = True) -> bool:
        """False if the event was seen before. Only a shared event is listed by `stalled`."""
        course = address.course
        return bool(
            await self._append(
                [keys.seen(course, event.id), keys.of(address).inbox, keys.waiting(course)],
                [address.thread, EVENT.write(event), SEEN_SECONDS, time.time() if shared else ""],
            )
        )

    async def is_waiting(self, address: Address) -> bool:
        return bool(await self._redis.exists(keys.of(address).inbox))

    async def stalled(self, seconds: float) -> list[str]:
        """Threads whose inbox has not moved for that long."""
        before = time.time() - seconds
        return [
            thread.decode()
            for course in await self.courses()
            for thread in await self._redis.zrangebyscore(keys.waiting(course), "-inf", before)
        ]

    async def begin(self, address: Address) -> Attempt | None:
        own = keys.of(address)
        standings = keys.of_student(address.course, address.student.id).standings
        found = await self._begin([own.inbox, own.attempts, own.thread, standings], [EVENTS_A_TURN])
        if not found:
            return None
        number, events, thread, pairs = found
        by_problem = dict(zip(pairs[::2], pairs[1::2], strict=True))
        return Attempt(address, number, events, thread, by_problem)

    async def commit(self, attempt: Attempt, turn: Turn) -> int | None:
        """How many events still wait, or None if another worker got there first."""
        if not 1 <= turn.taken <= len(attempt.stored_events):
            raise ValueError("A turn must take at least one of the events that it was given.")
        return await self._finish(
            attempt,
            turn.taken,
            thread=[THREAD.write(turn.thread)],
            standings=[
                part
                for problem, standing in turn.standings.items()
                for part in (problem.encode(), STANDING.write(standing))
            ],
            audit=[AUDIT.write(event) for event in turn.audit],
            outgoing=[OUTGOING.write(item) for item in turn.outgoing],
        )

    async def give_up(self, attempt: Attempt, apology: Outgoing) -> int | None:
        """Move the first event to the dead letters and leave the thread as it was."""
        letter = DeadLetter(attempt.address.thread, time.time(), attempt.stored_events[0].decode())
        return await self._finish(
            attempt, 1, dead=[DEAD_LETTER.write(letter)], outgoing=[OUTGOING.write(apology)]
        )

    async def _finish(
        self,
        attempt: Attempt,
        taken: int,
        *,
        thread: Sequence[bytes] = (),
        standings: Sequence[bytes] = (),
        audit: Sequence[bytes] = (),
        dead: Sequence[bytes] = (),
        outgoing: Sequence[bytes] = (),
    ) -> int | None:
        address = attempt.address
        course, own = address.course, keys.of(address)
        groups = (thread, standings, audit, dead, outgoing)
        left: int = await self._commit(
            [
                *(own.inbox, own.attempts, keys.waiting(course)),
                *(own.thread, keys.of_student(course, address.student.id).standings, own.audit),
                *(
                    keys.with_dead_letters(course),
                    own.outbox,
                    keys.unsent(course, address.platform),
                ),
            ],
            [
                *(address.thread, attempt.stored_events[0], taken, time.time()),
                keys.bell(address.platform),
                *(part for group in groups for part in (len(group), *group)),
            ],
        )
        return None if left < 0 else left

    async def dead_letters(self, course: str) -> list[DeadLetter]:
        stored = await self._redis.lrange(keys.with_dead_letters(course), 0, -1)
        return [DEAD_LETTER.read(letter) for letter in stored]

    # The outbox

    async def outbox(self, address: Address) -> AsyncIterator[Outgoing]:
        """Oldest first, until it is empty. Asking for the next item marks the last one sent."""
        outbox, unsent = keys.of(address).outbox, keys.unsent(address.course, address.platform)
        item = await self._redis.lindex(outbox, 0)
        while item:
            yield OUTGOING.read(item)
            item = await self._sent([outbox, unsent], [address.thread, item])

    async def unsent(self, platform: str, every: float) -> AsyncGenerator[str, None]:
        """Threads with something to send, for ever: each as it is committed, and all `every` s."""
        async with self._redis.pubsub(ignore_subscribe_messages=True) as bell:
            await bell.subscribe(keys.bell(platform))
            while True:
                for course in await self.courses():
                    for thread in await self._redis.smembers(keys.unsent(course, platform)):
                        yield thread.decode()
                until = time.monotonic() + every
                while (left := until - time.monotonic()) > 0:
                    if ring := await bell.get_message(timeout=left):
                        yield ring["data"].decode()


class PlatformNotes:
    def __init__(self, redis: Any, platform: str) -> None:
        self._redis = redis
        self._platform = platform

    async def get(self, name: str) -> str | None:
        value = await self._redis.get(keys.note(self._platform, name))
        return None if value is None else str(value, "utf-8")

    async def set(self, name: str, value: str, *, seconds: int | None = None) -> None:
        await self._redis.set(keys.note(self._platform, name), value, ex=seconds)

    async def delete(self, name: str) -> None:
        await self._redis.delete(keys.note(self._platform, name))


def _read_standings(stored: Mapping[bytes, bytes]) -> dict[str, Standing]:
    return {problem.decode(): STANDING.read(standing) for problem, standing in stored.items()}
