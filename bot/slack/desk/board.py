"""The TA channel, as the mirror's `Board`."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import structlog

from adapters.store.desk import Desk
from adapters.store.platform import Notes, RetryAfter
from bot.mirror import TERM
from bot.slack.client import PASSING_FAULTS, PLATFORM, Client, Json, Refused
from bot.slack.desk import layout
from bot.slack.posting import MENDING_RETRY_SECONDS, post_once
from core.course import Course
from core.staff.desk import Card, Note

OUTAGE_RETRY_SECONDS = 2
_UNEDITABLE = ("message_not_found", "cant_update_message", "edit_window_closed", "is_archived")

log = structlog.get_logger()


class Channel:
    name = PLATFORM

    def __init__(self, client: Client, notes: Notes, desk: Desk) -> None:
        self._client = client
        self._notes = notes
        self._desk = desk

    def channel(self, course: Course) -> str:
        return course.ta_channel

    def fits(self, course: Course, card: Card, notes: Sequence[Note]) -> bool:
        return layout.fits(layout.turns_message(course, card, notes))

    async def open(self, course: Course, card: Card, key: str) -> str:
        address = card.address
        name = f"ticket:{layout.ticket(address.thread)}"
        await self._notes.set(name, address.thread, seconds=TERM, owner=address)
        return await self._send(course, None, layout.card_message(course, card), key)

    async def thread(self, ticket: str) -> str | None:
        return await self._notes.get(f"ticket:{ticket}")

    async def edit(self, course: Course, card: Card, root: str) -> None:
        message = layout.card_message(course, card)
        try:
            with _outage_as_wait():
                await self._client.chat_update(channel=course.ta_channel, ts=root, **message)
        except Refused as refusal:
            if refusal.error in _UNEDITABLE:
                raise
            log.warning("slack_edit_waits", channel=course.ta_channel, error=refusal.error)
            raise RetryAfter(MENDING_RETRY_SECONDS) from refusal

    async def post(
        self, course: Course, card: Card, root: str, notes: Sequence[Note], key: str
    ) -> None:
        await self._send(course, root, layout.turns_message(course, card, notes), key)

    async def alert(self, course: Course, text: str, problem_id: str, key: str) -> None:
        notice = layout.notice(text)
        if any(entry.id == problem_id for entry in await self._desk.entries(course.id)):
            notice["blocks"].append(layout.correcting(course, problem_id))
        await self._send(course, None, layout.calling_staff(course, notice), key)

    async def announce(self, course: Course, message: Json, key: str) -> None:
        """For as long as it takes. Raises `Refused`."""
        while True:
            try:
                await self._send(course, None, message, key)
            except RetryAfter as limit:
                await asyncio.sleep(limit.seconds)
            else:
                return

    async def _send(self, course: Course, root: str | None, message: Json, key: str) -> str:
        channel = course.ta_channel
        with _outage_as_wait():
            key = f"desk:{channel}:{key}"
            return (await post_once(self._client, self._notes, key, channel, root, **message)).id


@contextmanager
def _outage_as_wait() -> Iterator[None]:
    try:
        yield
    except PASSING_FAULTS as fault:
        log.warning("slack_desk_waits", error=type(fault).__name__)
        raise RetryAfter(OUTAGE_RETRY_SECONDS) from fault
