"""Working through one thread's inbox."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol
from uuid import uuid4

import structlog
from redis import RedisError

from adapters.store.records import NewerFormat
from adapters.store.store import EVENTS_A_TURN, Attempt, Store
from core.catalogue import DEFAULT_LANGUAGE, language_of, say
from core.course import Course
from core.messages import Address, Event, Message, Reply
from core.thread import Standing, Thread, Turn

# A restart costs an innocent turn an attempt too, so there are more than a fault would need.
MAX_ATTEMPTS = 5
# After these, the first event goes alone, in case one behind it is at fault.
ATTEMPTS_TOGETHER = 2
PAUSE = 0.2  # seconds before an attempt, for each that has failed

log = structlog.get_logger()


class Responder(Protocol):
    async def respond(
        self,
        course: Course,
        thread: Thread,
        standings: Mapping[str, Standing],
        events: Sequence[Event],
    ) -> Turn: ...


class Turns:
    def __init__(
        self,
        store: Store,
        tutor: Responder,
        courses: Callable[[], Mapping[str, Course]],
        time_limit: float,
    ) -> None:
        self._store = store
        self._tutor = tutor
        self._courses = courses
        self._time_limit = time_limit

    async def drain(self, address: Address) -> None:
        """Run turns until the inbox is empty. Safe, though wasteful, in two places at once."""
        while attempt := await self._store.begin(address):
            if await self._try(attempt) == 0:
                return

    async def _try(self, attempt: Attempt) -> int | None:
        """How many events are left, if this attempt was committed."""
        thread = attempt.address.thread
        if attempt.number > MAX_ATTEMPTS:
            log.error("gave up on a message and kept it as a dead letter", thread=thread)
            return await self._store.give_up(attempt, _apology(attempt))
        await asyncio.sleep(PAUSE * (attempt.number - 1))
        if attempt.address.course not in self._courses():
            log.error("the thread's course is not loaded", course=attempt.address.course)
            return None
        try:
            async with asyncio.timeout(self._time_limit):
                turn = await self._respond(attempt)
            return await self._store.commit(attempt, turn)
        except RedisError:
            raise
        except NewerFormat as error:
            log.error(str(error), thread=thread)
        except Exception:
            log.exception("a turn failed", thread=thread, attempt=attempt.number)
        return None

    async def _respond(self, attempt: Attempt) -> Turn:
        course = self._courses()[attempt.address.course]
        return await self._tutor.respond(
            course,
            attempt.thread() or Thread(attempt.address, course.language),
            attempt.standings(),
            attempt.events(EVENTS_A_TURN if attempt.number <= ATTEMPTS_TOGETHER else 1),
        )


def _apology(attempt: Attempt) -> Reply:
    language = DEFAULT_LANGUAGE
    answers: tuple[str, ...] = ()
    unreadable = suppress(NewerFormat, ValueError)  # perhaps why the turn failed
    with unreadable:
        if thread := attempt.thread():
            language = thread.language
    with unreadable:
        [event] = attempt.events(1)
        answers = (event.id,)
        if isinstance(event, Message):
            language = language_of(event.text, language)
    return Reply(uuid4().hex, say(language, "service.gave-up"), language, answers=answers)
