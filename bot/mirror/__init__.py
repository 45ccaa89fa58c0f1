"""Showing students' threads to a course's staff, on any platform, within its limits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import product

import structlog
from redis import RedisError

from adapters.store.desk import DISSENTERS, Backlog
from adapters.store.platform import Gone, RetryAfter
from adapters.store.queue import Queue
from adapters.store.records import Record
from bot.mirror.board import Board
from bot.mirror.calls import call_for
from bot.mirror.pace import Pace
from bot.mirror.stale import StaleCards
from bot.posts import WEEK
from bot.routing import Courses
from bot.stopping import cancel_until_done
from core.course import Course
from core.messages import Address
from core.staff.calling import everyone
from core.staff.cards import card_view, doubt_view, turns_view
from core.staff.desk import Note, ThreadCard
from core.staff.views import View

RECENT_TURNS = 5  # shown with a first flag, where only flagged threads are mirrored
LOOK_SECONDS = 0.2  # how often a routine post that waits looks for something more pressing
REST_SECONDS = 1.0
SET_ASIDE_SECONDS = 30  # after a fault of our own, so that one thread cannot hold up the rest
ATTENDED_SECONDS = 1800
TERM = 26 * WEEK

NOTES = Record[tuple[Note, ...]](tuple[Note, ...])

log = structlog.get_logger()


class Mirror:
    """`post_seconds` is the pace in each channel, and `edit_seconds` that in all together."""

    def __init__(
        self,
        board: Board,
        queue: Queue,
        library: Courses,
        *,
        post_seconds: float,
        edit_seconds: float,
    ) -> None:
        self.paces: defaultdict[str, Pace] = defaultdict(lambda: Pace(post_seconds))  # by channel
        self._board = board
        self._desk = queue.desk
        self._queue = queue
        self._notes = queue.notes(f"{board.name}-mirror")
        self._library = library
        self._edits = Pace(edit_seconds)
        self._stale = StaleCards(self._notes)
        self._attended: dict[Address, float] = {}
        self._busy: set[str] = set()
        self._set_aside: set[str] = set()

    async def run(self) -> None:
        """Until cancelled. What is not posted by then stays in the store."""
        await self._stale.recall()
        editor = asyncio.create_task(self._stale.keep_editing(self._edit))
        posters: dict[tuple[str, bool], asyncio.Task[None]] = {}
        try:
            while True:
                for course, urgent in product(self._library.courses.values(), (True, False)):
                    if (course.id, urgent) not in posters and self._board.channel(course):
                        lane = self._keep_posting(course.id, urgent=urgent)
                        posters[course.id, urgent] = asyncio.create_task(lane)
                await asyncio.sleep(REST_SECONDS)
        finally:
            await cancel_until_done([editor, *posters.values()], every=LOOK_SECONDS)

    def attend(self, address: Address) -> None:
        """A TA is at work in this thread, so for a while only escalations go ahead of it."""
        self._attended[address] = time.monotonic() + ATTENDED_SECONDS

    async def root(self, course: Course, thread: str) -> str | None:
        return await self._notes.get(f"root:{self._board.channel(course)}:{thread}")

    async def link(self, course: Course, address: Address) -> str:
        root = await self.root(course, address.thread)
        return self._board.link(course, root) if root else ""

    async def thread_under(self, channel: str, root: str) -> Address | None:
        thread = await self._notes.get(f"under:{channel}:{root}")
        return await self._queue.address(thread) if thread else None

    async def post_urgently(self, course: Course, card: ThreadCard, view: View, key: str) -> None:
        """Under the thread's card, or in the channel if that has been deleted."""
        await self.paces[self._board.channel(course)].take(urgent=True)
        with suppress(Gone):
            if root := await self.root(course, card.address.thread):
                await self._board.post(course, card, root, view, key)
            else:
                await self._board.announce(course, view, key)

    # Posts

    async def _keep_posting(self, id: str, *, urgent: bool) -> None:
        """Escalations have a lane of their own, so that none waits for a post that is under way."""
        while True:
            thread = ""
            try:
                backlog = await self._most_pressing(id, urgent=urgent)
                thread, course = backlog.address.thread, self._library.courses.get(id)
                channel = self._board.channel(course) if course else ""
                if (
                    not (course and channel)
                    or _is_urgent(backlog) != urgent
                    or thread in self._busy
                ):
                    await asyncio.sleep(LOOK_SECONDS)
                    continue
                self._busy.add(thread)
                try:
                    await self._advance(course, backlog, self.paces[channel])
                finally:
                    self._busy.remove(thread)
            except RetryAfter as limit:
                self.paces[channel].hold(limit.seconds)
            except RedisError:
                await asyncio.sleep(REST_SECONDS)
            except Exception:
                log.exception("a thread was not mirrored, and will be tried again", thread=thread)
                self._set_aside.add(thread)
                loop = asyncio.get_running_loop()
                loop.call_later(SET_ASIDE_SECONDS, self._set_aside.discard, thread)
                await asyncio.sleep(REST_SECONDS)

    async def _most_pressing(self, course: str, *, urgent: bool) -> Backlog:
        skip = self._set_aside
        first = await self._desk.backlog(await self._desk.next_thread(course, skip=skip))
        now = time.monotonic()
        self._attended = {address: end for address, end in self._attended.items() if end > now}
        for address in () if urgent or _is_urgent(first) else list(self._attended):
            is_ours = address.course == course and address.thread not in skip
            if is_ours and (backlog := await self._desk.backlog(address)).notes:
                return backlog
        return first

    async def _advance(self, course: Course, backlog: Backlog, pace: Pace) -> None:
        """One routine post at a time, so that whatever has become most pressing goes next."""
        card, notes, urgent = backlog.card, backlog.notes, _is_urgent(backlog)
        if card is None or not notes:
            return await self._desk.acknowledge(backlog, len(notes))
        root = await self.root(course, card.address.thread)
        if course.mirror_flagged_only and not (root or urgent):
            await self._keep_recent(card.address, notes)
            return await self._finish(course, backlog, len(notes), pace)
        if (wait := pace.wait(urgent=urgent)) > 0:
            return await asyncio.sleep(min(wait, LOOK_SECONDS))
        await pace.take(urgent=urgent)
        try:
            if root is None:
                root = await self._open(course, card, notes[0])
                if not urgent:
                    return None
                await pace.take(urgent=True)
            if course.mirror_flagged_only and await self._post_recent(course, card, root, notes):
                return None
            # A post whose outcome is unknown must be repeated with the same turns.
            key = f"turns:{card.address.thread}:{notes[0].id}"
            count = int(await self._first_value(card, key, str(self._room(course, card, notes))))
            call = await call_for(self._queue.staffroom, course, card, notes[:count])
            view = turns_view(course, card, notes[:count], call)
            await self._board.post(course, card, root, view, key)
        except Gone as gone:
            log.warning("a turn cannot be mirrored", thread=card.address.thread, cause=str(gone))
            count = 1
        if card.holder:
            self.attend(card.address)
        await self._stale.add(card.address.thread, first=urgent or card.address in self._attended)
        return await self._finish(course, backlog, count, pace)

    async def _open(self, course: Course, card: ThreadCard, first: Note) -> str:
        thread, channel = card.address.thread, self._board.channel(course)
        key = f"card:{channel}:{thread}:{first.id}"
        shown = await self._first_value(card, key, _fingerprint(card))
        root = await self._board.open(course, card, card_view(course, card), key)
        keep = partial(self._notes.set, seconds=TERM, owner=card.address)
        await asyncio.gather(
            keep(f"shown:{thread}", shown), keep(f"under:{channel}:{root}", thread)
        )
        await keep(f"root:{channel}:{thread}", root)
        return root

    def _room(self, course: Course, card: ThreadCard, notes: Sequence[Note]) -> int:
        count, call = 1, everyone(course)
        while count < len(notes) and self._board.fits(
            turns_view(course, card, notes[: count + 1], call)
        ):
            count += 1
        return count

    async def _finish(self, course: Course, backlog: Backlog, count: int, pace: Pace) -> None:
        for note in backlog.notes[:count]:
            if note.dissent and await self._desk.count_dissent(backlog.address, note):
                view = doubt_view(course, note.dissent, DISSENTERS, everyone(course))
                await pace.take(urgent=True)
                with suppress(Gone):
                    await self._board.announce(course, view, f"key:{note.id}")
        await self._desk.acknowledge(backlog, count)

    async def _first_value(self, card: ThreadCard, name: str, value: str) -> str:
        if (earlier := await self._notes.get(name)) is None:
            await self._notes.set(name, value, seconds=WEEK, owner=card.address)
        return earlier or value

    # The turns before a first flag

    async def _recent(self, address: Address, besides: Sequence[Note]) -> tuple[Note, ...]:
        stored = await self._notes.get(f"recent:{address.thread}")
        return tuple(n for n in NOTES.read(stored.encode()) if n not in besides) if stored else ()

    async def _keep_recent(self, address: Address, notes: Sequence[Note]) -> None:
        recent = (*await self._recent(address, notes), *notes)[-RECENT_TURNS:]
        stored = NOTES.write(recent).decode()
        await self._notes.set(f"recent:{address.thread}", stored, seconds=WEEK, owner=address)

    async def _post_recent(
        self, course: Course, card: ThreadCard, root: str, notes: Sequence[Note]
    ) -> bool:
        if recent := await self._recent(card.address, notes):
            latest = recent[-self._room(course, card, recent[::-1]) :]
            view = turns_view(course, card, latest, None)
            with suppress(Gone):
                await self._board.post(course, card, root, view, f"recent:{recent[-1].id}")
            await self._notes.delete(f"recent:{card.address.thread}")
        return bool(recent)

    # Cards

    async def _edit(self, thread: str) -> None:
        address = await self._queue.address(thread)
        course = self._library.courses.get(address.course) if address else None
        if not (address and course and (root := await self.root(course, thread))):
            return
        card = await self._desk.card(address)
        if card is None or _fingerprint(card) == await self._notes.get(f"shown:{thread}"):
            return
        await self._edits.take(urgent=address in self._attended)
        await self._notes.delete(f"shown:{thread}")  # in case the outcome is never learnt
        try:
            await self._board.edit(course, root, card_view(course, card))
        except Gone:
            await self._notes.delete(f"root:{self._board.channel(course)}:{thread}")
        await self._notes.set(f"shown:{thread}", _fingerprint(card), seconds=TERM, owner=address)


def _is_urgent(backlog: Backlog) -> bool:
    return any(note.flag for note in backlog.notes)


def _fingerprint(card: ThreadCard) -> str:
    return sha256(repr(card).encode()).hexdigest()
