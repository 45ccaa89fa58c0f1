"""Working through one thread's inbox."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from itertools import repeat
from math import inf
from typing import Protocol
from uuid import uuid4

import structlog
from redis import RedisError

from adapters.pool_budget import OverBudget, budget_of
from adapters.retrying import retry
from adapters.store.attempt import EVENTS_A_TURN, TurnAttempt
from adapters.store.counting import counting_failovers
from adapters.store.records import NewerFormat
from adapters.store.store import Store
from core.catalogue import language_of, say
from core.conditions import Conditions
from core.course import Course
from core.messages import Address, Event, Message, Reply
from core.staff import mirroring
from core.staff.desk import Flag, Note
from core.thread import Standing, Thread, Turn

# A restart costs an innocent turn an attempt too, so there are more than a fault would need.
MAX_ATTEMPTS = 5
# After these, the first event goes alone, in case one behind it is at fault.
ATTEMPTS_TOGETHER = 2
PAUSE = 0.2  # seconds before an attempt, for each that has failed
RECONNECT_SECONDS = 0.5
HISTORY_SECONDS = 2  # of processor time, for a turn that brings a history and so judges many lines

log = structlog.get_logger()


class Responder(Protocol):
    async def respond(
        self,
        course: Course,
        thread: Thread,
        standings: Mapping[str, Standing],
        events: Sequence[Event],
        conditions: Conditions,
        /,
    ) -> Turn: ...


class Turns:
    def __init__(
        self,
        store: Store,
        tutor: Responder,
        courses: Callable[[], Mapping[str, Course]],
        time_limit: float,
        absent_platforms: tuple[str, ...] = (),
    ) -> None:
        self._store = store
        self._tutor = tutor
        self._courses = courses
        self._time_limit = time_limit
        self._absent_platforms = absent_platforms
        self._under_way: dict[asyncio.Timeout, TurnAttempt] = {}

    async def drain(self, address: Address) -> None:
        """Run turns until the inbox is empty. Safe, though wasteful, in two places at once."""
        unloaded = Course(address.course, "")
        while attempt := await self._store.begin(address, self._course(address) or unloaded):
            if await self._try(attempt) == 0:
                return

    def _course(self, address: Address) -> Course | None:
        """`courses` gives the files, and the changes from chat are laid over them here."""
        return self._store.changes.over(address.course, self._courses().get(address.course))

    async def heed_interruptions(self) -> None:
        """Until cancelled, stop each turn that its commit would refuse anyway."""
        await retry(self._heed, on=RedisError, pauses=repeat(RECONNECT_SECONDS))

    async def _heed(self) -> None:
        async with aclosing(self._store.interruptions()) as threads:
            async for thread in threads:
                self._interrupt(thread)

    def _interrupt(self, thread: str) -> None:
        for limit, attempt in list(self._under_way.items()):
            if attempt.address.thread == thread and not (
                attempt.stored_takeover or limit.expired()
            ):
                del self._under_way[limit]
                limit.reschedule(0)

    async def _try(self, attempt: TurnAttempt) -> int | None:
        """How many events are left, if this attempt was committed."""
        thread = attempt.address.thread
        if attempt.number > MAX_ATTEMPTS:
            log.error("gave up on a message and kept it as a dead letter", thread=thread)
            return await self._give_up(attempt)
        try:
            await self._store.changes.catch_up(attempt.address.course, attempt.key_version)
            if (course := self._course(attempt.address)) is None:
                log.error("the thread's course is not loaded", course=attempt.address.course)
                await asyncio.sleep(PAUSE * attempt.number)
                return None
            attempt = replace(attempt, course=course)
            with counting_failovers() as failovers:
                turn = await self._respond_in_time(attempt)
            return await self._store.commit(attempt, turn, failovers) if turn else None
        except RedisError:
            raise
        except NewerFormat as error:
            log.error(str(error), thread=thread)
        except Exception:
            log.exception("a turn failed", thread=thread, attempt=attempt.number)
        return None

    async def _respond_in_time(self, attempt: TurnAttempt) -> Turn | None:
        limit = asyncio.timeout(self._time_limit)
        self._under_way[limit] = attempt
        try:
            async with limit:
                return await self._respond(attempt)
        except TimeoutError:
            if limit in self._under_way:
                raise
            return None  # it was interrupted
        finally:
            self._under_way.pop(limit, None)

    async def _respond(self, attempt: TurnAttempt) -> Turn | None:
        await asyncio.sleep(PAUSE * (attempt.number - 1))
        course, thread = attempt.course, attempt.thread()
        events = attempt.events(EVENTS_A_TURN if attempt.number <= ATTEMPTS_TOGETHER else 1)
        conditions = replace(attempt.conditions(), absent_platforms=self._absent_platforms)
        first = events[0]
        history = first if isinstance(first, Message) and first.earlier else None
        try:
            with budget_of(HISTORY_SECONDS if history else inf):
                return await self._tutor.respond(
                    course, thread, attempt.standings(), events, conditions
                )
        except OverBudget:
            language = language_of(history.text if history else "", thread.language)
            refusal = say(language, "service.history-too-heavy")
            reply = Reply(uuid4().hex, refusal, language, answers=(first.id,))
            return Turn(thread, 1, (reply,), {}, ())

    async def _give_up(self, attempt: TurnAttempt) -> int | None:
        """Tell the student and the staff, with as much of the thread as can be read."""
        course, flag, at = attempt.course, Flag.TURN_FAILED, attempt.began
        thread, is_readable = Thread(attempt.address, course.language), False
        standing = Standing("")
        said, answers = "", []
        unreadable = suppress(NewerFormat, ValueError)  # perhaps why the turn failed
        with unreadable:
            thread, is_readable = attempt.thread(), True
            if thread.attempt:
                problem = thread.attempt.problem
                standing = attempt.standings().get(problem.id, Standing(problem.title))
        with unreadable:
            event = replace(attempt, stored_takeover=b"").events(1)[0]
            said, answers = event.text if isinstance(event, Message) else "", [event.id]

        thread, language = thread.flagged(flag, at), language_of(said, thread.language)
        apology = Reply(
            uuid4().hex, say(language, "service.gave-up"), language, answers=(*answers,)
        )
        summary = mirroring.summary(flag, thread, standing, course.language)
        note = Note(apology.id, at, said, apology.text, flag=flag, summary=summary)
        turn = Turn(thread, 1, (apology,), {}, (), mirroring.card(thread, standing), note)
        return await self._store.give_up(attempt, turn, keep_thread=not is_readable)
