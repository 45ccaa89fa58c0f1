"""What is posted with no turn behind it: announcements, unanswered calls, the weekly report."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import structlog
from redis import RedisError

from adapters.store.platform import Gone, RetryAfter
from adapters.store.queue import Queue
from bot.mirror import Mirror
from bot.mirror.board import Board
from bot.routing import Courses
from core.course import Course
from core.staff import calling
from core.staff.cards import unanswered_view
from core.staff.commands import reporting
from core.staff.ports import Charts

ROUND_SECONDS = 1.0
REPORT_LOOK_SECONDS = 60
SET_ASIDE_SECONDS = 30

Chore = Callable[[Course, float], Awaitable[None]]

log = structlog.get_logger()


class Rounds:
    def __init__(
        self, board: Board, mirror: Mirror, queue: Queue, library: Courses, charts: Charts
    ) -> None:
        self._board = board
        self._mirror = mirror
        self._queue = queue
        self._library = library
        self._charts = charts
        self._staffroom = queue.staffroom
        self._notes = queue.notes(board.name)

    async def keep_doing(self, chore: Chore, seconds: float) -> None:
        """For each course, until cancelled. One that fails waits, and holds up no other."""
        not_before: dict[str, float] = {}
        task = asyncio.current_task()
        while task and not task.cancelling():  # a call to Redis can swallow a cancellation
            for course in list(self._library.courses.values()):
                is_ours = course.desk_channel and self._board.channel(course)
                if is_ours and time.time() >= not_before.get(course.id, 0):
                    not_before[course.id] = await self._attempt(chore, course)
            await asyncio.sleep(seconds)

    async def announce(self, course: Course, now: float) -> None:
        while waiting := await self._staffroom.next_announcement(course.id):
            announcement, stored = waiting
            await self._mirror.paces[course.desk_channel].take(urgent=True)
            try:
                await self._board.announce(course, announcement.view, announcement.key)
            except Gone as gone:
                log.warning("desk_post_dropped", course=course.id, cause=str(gone))
            await self._staffroom.announced(course.id, stored)

    async def call_the_others(self, course: Course, now: float) -> None:
        for ticket, call in (await self._staffroom.open_calls(course.id)).items():
            if call.due > now:
                continue
            address = await self._staffroom.thread(ticket)
            card = await self._queue.desk.card(address) if address else None
            if card and call.is_for(card):
                others, minutes = calling.everyone(course, call.ta), (now - call.waiting_since) / 60
                view = unanswered_view(course, card, int(minutes), others)
                key = f"unanswered:{ticket}:{call.waiting_since}"
                await self._mirror.post_urgently(course, card, view, key)
            await self._staffroom.end_call(course.id, ticket)

    async def report(self, course: Course, now: float) -> None:
        """One that fell due while the bot was down is posted late. None is due at first."""
        name, due = f"digest:{course.id}", reporting.last_due(course, now).isoformat()
        last = await self._notes.get(name)
        if last and last < due:
            view = await reporting.weekly(self._queue.desk, self._charts, course)
            await self._staffroom.announce(course.id, f"{name}:{due}", view)
        await self._notes.set(name, max(due, last or due))

    async def _attempt(self, chore: Chore, course: Course) -> float:
        """Gives the time before which it should not be tried again."""
        try:
            await chore(course, time.time())
        except RetryAfter as limit:
            return time.time() + limit.seconds
        except RedisError:
            return 0
        except Exception:
            log.exception("desk_post_postponed", course=course.id)
            return time.time() + SET_ASIDE_SECONDS
        return 0
