"""A thread's way through Redis: its address, its inbox, the commit of a turn, and its outbox."""

import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from math import ceil
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

from adapters.store import keys
from adapters.store.attempt import EVENTS_A_TURN, Period, TurnAttempt, Usage
from adapters.store.changes import StoredChanges
from adapters.store.class_standings import ClassStandings
from adapters.store.counting import counts_of
from adapters.store.desk import MAX_BACKLOG, Desk, ranked
from adapters.store.drafts import StoredDrafts
from adapters.store.images import StoredImages
from adapters.store.notes import PlatformNotes
from adapters.store.privacy import Privacy
from adapters.store.records import (
    ADDRESS,
    AUDIT,
    CARD,
    DEAD_LETTER,
    EVENT,
    OUTGOING,
    STANDING,
    THREAD,
    DeadLetter,
    read_standings,
)
from adapters.store.remarking import StoredWork
from adapters.store.rosters import StoredRosters
from adapters.store.scripts import script
from adapters.store.setup_code import SetupCode
from adapters.store.staffroom import Staffroom
from adapters.store.uploads import Uploads
from core.audit import AuditEvent
from core.catalogue import DEFAULT_LANGUAGE, language_of, say
from core.course import Course
from core.messages import Act, Address, Event, KeyChange, Message, Outgoing, Reply, StaffAction
from core.staff.desk import Status
from core.thread import Standing, Turn

SEEN_SECONDS = 7 * 24 * 3600  # longer than any platform's catch-up
OVERFLOW_NOTICE_SECONDS = 60
HEAVY_TURNS_A_MINUTE = 5  # each holds a core until it is stopped, so it counts as many messages
# For each thread:
MAX_INBOX = 100  # staff have twice the room, so a student cannot shut them out
MAX_AUDIT_EVENTS = 5000
MAX_DEAD_LETTERS = 20

_WITHDRAWN = b"withdrawn"


class Store:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis  # its annotations cannot tell that every reply is bytes
        self.changes = StoredChanges(redis)
        self.desk = Desk(redis, self.changes)
        self.class_standings = ClassStandings(redis)
        self.drafts = StoredDrafts(redis)
        self.images = StoredImages(redis)
        self.privacy = Privacy(redis, StoredRosters(self.changes))
        self.setup_code = SetupCode(redis)
        self.uploads = Uploads(redis)
        self.work = StoredWork(redis)
        self.staffroom = Staffroom(redis)
        self._settle = script(redis, "settle")
        self._append = script(redis, "append")
        self._overflow = script(redis, "overflow")
        self._begin = script(redis, "begin")
        self._commit = script(redis, "commit")
        self._sent = script(redis, "sent")

    async def takes_writes(self) -> bool:
        """A ping would not tell: a full or read-only Redis still answers one."""
        try:
            await self._redis.set(keys.PROBE, "", ex=1)
        except RedisError:
            return False
        return True

    # Threads

    async def settle(self, address: Address, event: Event | None = None) -> Address:
        """The address that this thread was first given. An `event` seen before opens none."""
        thread, course, student = address.thread, address.course, address.student.id
        first = await self._settle(
            [
                *(keys.address(thread), keys.erased(thread), keys.COURSES, keys.STUDENTS),
                *(keys.students(course), keys.threads(course)),
                keys.of_student(course, student).threads,
                *([keys.seen(course, event.id)] if event else []),
            ],
            [ADDRESS.write(address), course, student, thread, time.time()],
        )
        return ADDRESS.read(first)

    async def address(self, thread: str) -> Address | None:
        return await self.address_at(keys.address(thread))

    async def address_at(self, key: str) -> Address | None:
        stored = await self._redis.get(key)
        return ADDRESS.read(stored) if stored else None

    async def standings(self, course: str, student: str) -> Mapping[str, Standing]:
        return read_standings(await self._redis.hgetall(keys.of_student(course, student).standings))

    async def audit(self, address: Address) -> list[AuditEvent]:
        return [AUDIT.read(e) for e in await self._redis.lrange(keys.of(address).audit, 0, -1)]

    async def courses(self) -> list[str]:
        return sorted(course.decode() for course in await self._redis.smembers(keys.COURSES))

    def notes(self, platform: str) -> PlatformNotes:
        return PlatformNotes(self._redis, platform)

    # The inbox

    async def append(self, address: Address, event: Event, *, shared: bool = True) -> bool:
        """False if it was seen before or has no room. Only a shared one is listed by `stalled`."""
        course, own = address.course, keys.of(address)
        act = event.act if isinstance(event, StaffAction) else None
        is_staffs = isinstance(event, StaffAction | KeyChange)
        outcome: int = await self._append(
            [
                *(keys.seen(course, event.id), keys.address(address.thread), own.inbox),
                *(own.takeovers, own.attempts, keys.waiting(course), keys.threads(course)),
            ],
            [
                *(address.thread, EVENT.write(event), SEEN_SECONDS, time.time(), int(shared)),
                2 * MAX_INBOX if is_staffs else MAX_INBOX,
                keys.INTERRUPTIONS if act is Act.TAKE_OVER else "",
            ],
        )
        if outcome < 0 and not is_staffs:
            await self._tell_of_overflow(address, event)
        return outcome > 0

    async def withdraw(self, address: Address, event: str) -> bool:
        """Turn away the event with this id, should it ever come. False if it has come already."""
        seen = keys.seen(address.course, event)
        earlier = await self._redis.set(seen, _WITHDRAWN, nx=True, get=True, ex=SEEN_SECONDS)
        return earlier in (None, _WITHDRAWN)

    async def _tell_of_overflow(self, address: Address, event: Event) -> None:
        said = event.text if isinstance(event, Message) else ""
        language = language_of(said, address.language or DEFAULT_LANGUAGE)
        text, own = say(language, "service.inbox-full"), keys.of(address)
        notice = OUTGOING.write(Reply(f"reply-{event.id}", text, language, answers=(event.id,)))
        await self._overflow(
            [own.overflowed, own.inbox, own.outbox, keys.unsent(address.course, address.platform)],
            [address.thread, notice, OVERFLOW_NOTICE_SECONDS, keys.bell(address.platform)],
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

    async def interruptions(self) -> AsyncGenerator[str, None]:
        """Each thread whose turn under way could no longer be committed."""
        async with self._redis.pubsub(ignore_subscribe_messages=True) as bell:
            await bell.subscribe(keys.INTERRUPTIONS)
            while True:
                if ring := await bell.get_message(timeout=1):
                    yield ring["data"].decode()

    # A turn

    async def begin(self, address: Address, course: Course) -> TurnAttempt | None:
        own, student = keys.of(address), keys.of_student(course.id, address.student.id)
        period = Period.at(now := time.time(), course)
        found = await self._begin(
            [
                *(own.inbox, own.attempts, own.takeovers, own.thread, student.standings),
                *(keys.state(course.id), student.usage, keys.tokens(course.id, period.day)),
            ],
            [EVENTS_A_TURN, period.minute, period.day],
        )
        if not found:
            return None
        number, events, takeover, thread, pairs, version, closed_until, *used = found
        standings = dict(zip(pairs[::2], pairs[1::2], strict=True))
        stored = events, takeover, thread, standings, version
        return TurnAttempt(
            address, course, now, number, *stored, float(closed_until), Usage(*map(int, used))
        )

    async def commit(
        self, attempt: TurnAttempt, turn: Turn, counts: Counter[str] | None = None
    ) -> int | None:
        """How many events still wait, or None if another worker or a take-over came first."""
        if not 1 <= turn.taken <= len(attempt.stored_events):
            raise ValueError("A turn must take at least one of the events that it was given.")
        counts = counts_of(turn, time.time() - attempt.began) + Counter(counts)
        events = attempt.events(turn.taken)[: turn.taken]
        messages = sum(not isinstance(event, StaffAction | KeyChange) for event in events)
        if any(event.event_type == "too_heavy" for event in turn.audit):
            share = ceil(attempt.course.quotas.messages_a_minute / HEAVY_TURNS_A_MINUTE)
            messages = max(messages, share)
        return await self._finish(attempt, turn, counts, messages, [THREAD.write(turn.thread)])

    async def give_up(self, attempt: TurnAttempt, turn: Turn, *, keep_thread: bool) -> int | None:
        """Move the first event to the dead letters."""
        letter = DeadLetter(attempt.address.thread, time.time(), attempt.stored_events[0].decode())
        thread = [] if keep_thread else [THREAD.write(turn.thread)]
        counts = Counter(dead_letters=1)
        return await self._finish(attempt, turn, counts, 0, thread, [DEAD_LETTER.write(letter)])

    async def _finish(
        self,
        attempt: TurnAttempt,
        turn: Turn,
        counts: Counter[str],
        messages: int,
        thread: Sequence[bytes],
        dead: Sequence[bytes] = (),
    ) -> int | None:
        address, course, card, now = attempt.address, attempt.course.id, turn.card, time.time()
        own, student = keys.of(address), keys.of_student(course, address.student.id)
        period = Period.at(attempt.began, attempt.course)
        needs_staff = card and card.status in (Status.WAITING, Status.WITH_TA)
        bells = keys.bell(address.platform), keys.mirror_bell(course)
        groups: list[Sequence[object]] = [
            (address.thread, now, attempt.stored_takeover, *bells),
            (MAX_AUDIT_EVENTS, MAX_DEAD_LETTERS, MAX_BACKLOG),
            attempt.stored_events[: turn.taken],
            thread,
            [part for id, each in turn.standings.items() for part in (id, STANDING.write(each))],
            [AUDIT.write(event) for event in turn.audit],
            dead,
            [OUTGOING.write(item) for item in turn.outgoing],
            [CARD.write(card)] if card else [],
            [card.waiting_since or now] if card and needs_staff else [],
            [ranked(turn.note)] if turn.note and attempt.course.has_desk else [],
            (period.minute, messages),
            (period.day, counts["model_turns"]),
            [counts["tokens"]] if counts["tokens"] else [],
            [part for pair in counts.items() for part in pair],
        ]
        left: int = await self._commit(
            [
                *(own.inbox, own.attempts, own.takeovers, own.thread, own.audit, own.dead),
                *(own.outbox, own.card, own.mirror, student.standings, student.usage),
                *(keys.waiting(course), keys.with_dead_letters(course)),
                *(keys.unsent(course, address.platform), keys.needing_staff(course)),
                *(keys.unmirrored(course), keys.tokens(course, period.day), keys.counts(course)),
            ],
            [part for group in groups for part in (len(group), *group)],
        )
        return None if left < 0 else left

    async def dead_letters(self, course: str) -> list[DeadLetter]:
        letters = [
            DEAD_LETTER.read(letter)
            for thread in await self._redis.smembers(keys.with_dead_letters(course))
            for letter in await self._redis.lrange(
                keys.of_thread(course, thread.decode()).dead, 0, -1
            )
        ]
        return sorted(letters, key=lambda letter: letter.at)

    async def totals(self, course: str) -> Counter[str]:
        """What `counting` has added up, and how many threads are in each queue."""
        async with self._redis.pipeline() as batch:
            batch.hgetall(keys.counts(course)).zcard(keys.waiting(course))
            batch.zcard(keys.unmirrored(course)).zcard(keys.needing_staff(course))
            counts, *depths = await batch.execute()
        queues = zip(("queue_depth", "mirror_backlog", "needing_staff"), depths, strict=True)
        return Counter({name.decode(): int(total) for name, total in counts.items()} | dict(queues))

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
