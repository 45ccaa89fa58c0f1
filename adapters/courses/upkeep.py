"""What follows a change to a course, whether it was made from chat or in the file."""

import asyncio
import time

import structlog
from redis import RedisError

from adapters.courses.library import POLL_SECONDS
from adapters.courses.live import LiveCourses
from adapters.store.queue import Queue
from core.course import Course

SETTLING_SECONDS = 5.0  # for every worker to have read a saved file

log = structlog.get_logger()


class Upkeep:
    def __init__(
        self, courses: LiveCourses, queue: Queue, settling: float = SETTLING_SECONDS
    ) -> None:
        self._courses = courses
        self._queue = queue
        self._settling = settling
        self._files: dict[str, tuple[Course | None, float]] = {}  # and when each will have settled
        self._done: dict[str, Course] = {}

    async def run(self, every: float = POLL_SECONDS) -> None:
        """Until cancelled. It starts with whatever changed while no tutor was running."""
        while True:
            try:
                await self.catch_up()
            except RedisError:
                log.warning("re-marking will wait for Redis")
            except Exception:
                log.exception("re-marking failed, and will be tried again")
                await asyncio.sleep(10 * every)
            await asyncio.sleep(every)

    async def catch_up(self) -> None:
        for id, course in self._courses.courses.items():
            if self._done.get(id) is course or self._courses.is_sample(id):
                continue
            if not self._has_settled(id):
                continue
            if changed := await self._queue.store.work.mark_again(course, self._queue.add_to):
                log.info("marking again", course=id, problems=len(changed))
            if self._has_settled(id):  # it may have been saved again meanwhile
                await self._courses.forget_overtaken(id)
            self._done[id] = course

    def _has_settled(self, id: str) -> bool:
        file, now = self._courses.files.courses.get(id), time.monotonic()
        if self._files.setdefault(id, (file, now))[0] is not file:
            self._files[id] = file, now + self._settling
        return now >= self._files[id][1]
