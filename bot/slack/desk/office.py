"""What each part of the desk works with, and the one check of who is staff."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

import structlog
from slack_bolt.async_app import AsyncAck

from adapters.store.queue import Queue
from bot.mirror import Mirror
from bot.routing import Courses
from bot.slack.client import FAILURES, PLATFORM, Json
from bot.slack.desk import layout
from bot.slack.desk.board import Channel
from bot.slack.front import SlackFront
from core.catalogue import say
from core.course import Course
from core.messages import Address, Staff

log = structlog.get_logger()


class Declined(Exception):
    """Nothing was done. The text tells whoever asked why not."""

    def __init__(self, language: str, key: str, **slots: Any) -> None:
        super().__init__(say(language, key, **slots))


@dataclass(frozen=True, slots=True)
class Office:
    front: SlackFront
    queue: Queue
    library: Courses
    board: Channel
    mirror: Mirror
    errands: set[asyncio.Task[None]] = field(default_factory=set)

    # Who may act

    def courses_of(self, user: str) -> list[Course]:
        return [course for course in self.library.courses.values() if user in course.staff]

    def course_for(self, user: str, id: str) -> Course:
        """Raises `Declined` unless the user is on its staff at this moment."""
        if (course := self.library.courses.get(id)) is None:
            raise Declined(self.library.default.language, "desk.forgotten")
        if user not in course.staff:
            raise Declined(course.language, "desk.not-staff", course=course.name, user=user)
        return course

    async def thread_for(self, user: str, ticket: str) -> tuple[Course, Address]:
        thread = await self.board.thread(ticket)
        if not (thread and (address := await self.queue.address(thread))):
            raise Declined(await self.language(user), "desk.forgotten")
        return self.course_for(user, address.course), address

    async def staff(self, user: str) -> Staff:
        person = await self.front.workspace.person(user)
        return Staff(f"{PLATFORM}-{user}", person.name[: layout.NAME_LENGTH] or user)

    async def language(self, user: str) -> str:
        if courses := self.courses_of(user):
            return courses[0].language
        return (await self.front.workspace.person(user)).language

    # Listeners that explain a refusal or a fault

    def on_click(self, id: str, handle: Callable[[str, str, Json], Awaitable[None]]) -> None:
        """`handle` gets the user, the button's value and the whole payload."""

        async def listener(ack: AsyncAck, body: Json, action: Json) -> None:
            user = body["user"]["id"]
            why_not = await self.attempt(user, handle(user, action["value"], body))
            if why_not and "channel" in body:
                self.whisper(user, body["channel"]["id"], None, why_not)
            await ack()

        self.front.app.action(f"desk:{id}")(listener)

    def on_submit(self, id: str, handle: Callable[[str, Json, AsyncAck], Awaitable[None]]) -> None:
        """`handle` gets the user and the view, and acks. What was typed outlives a refusal."""

        async def listener(ack: AsyncAck, body: Json, view: Json) -> None:
            user = body["user"]["id"]
            if not (why_not := await self.attempt(user, handle(user, view, ack))):
                return
            if inputs := list(view["state"]["values"]):
                await ack(response_action="errors", errors={inputs[0]: why_not})
            else:
                told = {"type": "modal", "title": view["title"], "blocks": layout.sections(why_not)}
                await ack(response_action="update", view=told)

        self.front.app.view(f"desk:{id}")(listener)

    async def attempt(self, user: str, work: Awaitable[None]) -> str:
        """Why it was not done, or else nothing."""
        try:
            await work
        except Declined as why_not:
            return str(why_not)
        except FAILURES as fault:
            log.warning("slack_desk_action_failed", error=type(fault).__name__)
            return say(await self.language(user), "desk.try-again")
        return ""

    # What goes on after the three seconds that Slack allows a listener

    def later(self, errand: Coroutine[Any, Any, object]) -> None:
        async def run() -> None:
            try:
                await errand
            except Exception:
                log.exception("slack_desk_errand_failed")

        task = asyncio.create_task(run())
        self.errands.add(task)
        task.add_done_callback(self.errands.discard)

    def whisper(self, user: str, channel: str, root: str | None, text: str) -> None:
        """Only this user sees it."""
        post = self.front.client.chat_postEphemeral
        self.later(post(channel=channel, user=user, thread_ts=root, **layout.notice(text)))

    async def announce(self, course: Course, message: Json, key: str) -> None:
        if course.ta_channel:
            await self.mirror.paces[course.ta_channel].take(urgent=True)
            await self.board.announce(course, message, key)
