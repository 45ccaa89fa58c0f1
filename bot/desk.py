"""One platform's desk at work: the mirror, the rounds, and requests that may take a while."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from typing import Any, TypeVar

import structlog

from adapters.classbook import Classbook
from adapters.courses.answer_key import AnswerKey
from adapters.courses.live import LiveCourses
from adapters.pictures import Pictures
from adapters.store.platform import Gone
from adapters.store.queue import Queue
from bot.mirror import Mirror, rounds
from bot.mirror.board import Board
from bot.stopping import cancel_until_done
from core.catalogue import say
from core.ports import Pool
from core.staff.front_desk import FrontDesk, refusal
from core.staff.office import Declined
from core.staff.requests import DeskRequest, Upload
from core.staff.views import Answer, Dialog, View, plain

T = TypeVar("T")

PROMPT_SECONDS = 1.8  # of the three that both platforms allow for a first response
MAX_UPLOAD_MEGABYTES = 10

Tell = Callable[[View], Awaitable[object]]  # shows the asker, as privately as the platform can

log = structlog.get_logger()


class RunningDesk:
    def __init__(
        self,
        board: Board,
        queue: Queue,
        library: LiveCourses,
        pool: Pool,
        *,
        post_seconds: float,
        edit_seconds: float,
    ) -> None:
        self.mirror = Mirror(
            board, queue, library, post_seconds=post_seconds, edit_seconds=edit_seconds
        )
        key = AnswerKey(library, queue.store, pool)
        book = Classbook(queue.store.class_standings, lambda: library.files.rosters)
        self.front = FrontDesk(library, queue, pool, Pictures(pool), self.mirror, board, key, book)
        self.rounds = rounds.Rounds(board, self.mirror, queue, library, Pictures(pool))
        self._errands: set[asyncio.Task[Any]] = set()

    async def run(self) -> None:
        """Until cancelled."""
        each = self.rounds
        self.later(each.keep_doing(each.announce, rounds.ROUND_SECONDS))
        self.later(each.keep_doing(each.call_the_others, rounds.ROUND_SECONDS))
        self.later(each.keep_doing(each.report, rounds.REPORT_LOOK_SECONDS))
        try:
            await self.mirror.run()
        finally:
            await cancel_until_done(self._errands, every=1)

    async def answer(self, request: DeskRequest, tell: Tell) -> Answer:
        """`tell` gets whatever follows the answer. A fault becomes an apology."""
        return await self._or_apology(request, self._answer(request, tell))

    async def promptly(self, request: DeskRequest, tell: Tell) -> asyncio.Task[Answer]:
        """Returns in time for a first response. A slow action's task is then not yet done."""
        task = self.later(self.answer(request, tell))
        await asyncio.wait([task], timeout=PROMPT_SECONDS)
        return task

    async def hear(self, request: DeskRequest, tell: Tell, *, has_files: bool = False) -> bool:
        """Whether a typed message was acted on. A fault rises, so that it is heard again."""
        answer = await self._answer(request, tell)
        is_done = bool(request.action) and not (isinstance(answer, View) and answer.is_refusal)
        if is_done and has_files and not answer:
            answer = View(plain(say(self.front.language(request.who), "desk.no-files")))
        if answer:
            self.later(self.show(answer, tell))
        return is_done

    def receive(
        self,
        request: DeskRequest,
        name: str,
        size: int,
        fetch: Callable[[], Awaitable[bytes]],
        tell: Tell,
    ) -> None:
        """A file in the desk's channel. It is fetched only for somebody who may upload."""

        async def answer() -> Answer:
            try:
                course, _ = await self.front.admit(request)
                if size > MAX_UPLOAD_MEGABYTES * 2**20:
                    limit = MAX_UPLOAD_MEGABYTES
                    raise Declined(course.language, "desk.too-large", name=name, limit=limit)
                file = Upload(name, await fetch())
            except Declined as why_not:
                return refusal(str(why_not))
            except Gone:
                return refusal(say(self.front.language(request.who), "desk.no-file", name=name))
            return await self._answer(replace(request, file=file), tell)

        async def show() -> None:
            await self.show(await self._or_apology(request, answer()), tell)

        self.later(show())

    async def show(self, answer: Answer, tell: Tell) -> None:
        """Where no form can open."""
        if isinstance(answer, Dialog):
            answer = await self.front.behind_a_button(answer)
        if answer:
            await tell(answer)

    def later(self, errand: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._errands.discard(task)
        if not task.cancelled() and task.exception():
            log.error("desk_errand_failed", exc_info=task.exception())

    async def _answer(self, request: DeskRequest, tell: Tell) -> Answer:
        async def afterwards(work: Awaitable[View | None]) -> None:
            await self.show(await work, tell)

        return await self.front.answer(request, lambda work: self.later(afterwards(work)))

    async def _or_apology(self, request: DeskRequest, work: Awaitable[Answer]) -> Answer:
        try:
            return await work
        except Exception:
            log.exception("desk_action_failed", action=request.action)
            return refusal(say(self.front.language(request.who), "desk.try-again"))
