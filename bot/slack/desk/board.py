"""The TA channel, as the mirror's `Board`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

from adapters.store.platform import Notes, RetryAfter
from bot.posts import WEEK
from bot.slack.client import PASSING_FAULTS, PLATFORM, Client, Json, SlackRefusal
from bot.slack.desk import drawing
from bot.slack.posting import MENDING_RETRY_SECONDS, post_once
from bot.slack.workspace import Workspace
from core.course import Course
from core.display.clipping import clip
from core.staff.desk import ThreadCard
from core.staff.rooms import Room
from core.staff.views import File, View

OUTAGE_RETRY_SECONDS = 2
PRIVACY_MEMORY_SECONDS = 60
_UNEDITABLE = ("message_not_found", "cant_update_message", "edit_window_closed", "is_archived")

log = structlog.get_logger()


class SlackBoard:
    name = PLATFORM

    def __init__(self, client: Client, notes: Notes, workspace: Workspace) -> None:
        self._client = client
        self._notes = notes
        self._workspace = workspace
        self._private_until: dict[str, float] = {}

    def channel(self, course: Course) -> str:
        return course.ta_channel

    def link(self, course: Course, root: str) -> str:
        return self._workspace.link(course.ta_channel, root)

    async def room(self, channel: str) -> Room | None:
        try:
            found = (await self._client.conversations_info(channel=channel))["channel"]
        except SlackRefusal:  # as is a private channel that the app is not in, or a direct chat
            return None
        return Room(found["is_private"]) if found.get("is_member") else None

    def fits(self, view: View) -> bool:
        return drawing.fits(view)

    async def open(self, course: Course, card: ThreadCard, view: View, key: str) -> str:
        return await self._send(course.ta_channel, None, view, key)

    async def edit(self, course: Course, root: str, view: View) -> None:
        channel = course.ta_channel
        try:
            with _outage_as_wait():
                message = await self._drawn(channel, view)
                await self._client.chat_update(channel=channel, ts=root, **message)
        except SlackRefusal as refusal:
            if refusal.error in _UNEDITABLE:
                raise
            log.warning("slack_edit_waits", channel=channel, error=refusal.error)
            raise RetryAfter(MENDING_RETRY_SECONDS) from refusal

    async def post(self, course: Course, card: ThreadCard, root: str, view: View, key: str) -> None:
        await self._send(course.ta_channel, root, view, key)

    async def announce(self, course: Course, view: View, key: str) -> None:
        await self._send(course.ta_channel, None, view, key)
        if view.file and not await self._notes.get(note := f"desk-file:{key}"):
            with _outage_as_wait():
                await share(self._client, course.ta_channel, view.file)
            await self._notes.set(note, "shared", seconds=WEEK)

    async def _send(self, channel: str, root: str | None, view: View, key: str) -> str:
        with _outage_as_wait():
            message, key = await self._drawn(channel, view), f"desk:{channel}:{key}"
            if root and view.call and view.call.is_urgent:
                message["reply_broadcast"] = True
            return (await post_once(self._client, self._notes, key, channel, root, **message)).id

    async def _drawn(self, channel: str, view: View) -> Json:
        is_safe = view == view.without_secrets or await self._is_private(channel)
        return drawing.message(view if is_safe else view.without_secrets)

    async def _is_private(self, channel: str) -> bool:
        if self._private_until.get(channel, 0) < time.monotonic():
            with suppress(SlackRefusal, RetryAfter):  # no card waits for its answer
                if (await self._client.conversations_info(channel=channel))["channel"][
                    "is_private"
                ]:
                    self._private_until[channel] = time.monotonic() + PRIVACY_MEMORY_SECONDS
        return self._private_until.get(channel, 0) >= time.monotonic()


async def share(client: Client, channel: str, file: File) -> None:
    alt = clip(file.description, drawing.LINE_LENGTH) or None
    await client.files_upload_v2(
        channel=channel, content=file.content, filename=file.name, alt_txt=alt
    )


@contextmanager
def _outage_as_wait() -> Iterator[None]:
    try:
        yield
    except PASSING_FAULTS as fault:
        log.warning("slack_desk_waits", error=type(fault).__name__)
        raise RetryAfter(OUTAGE_RETRY_SECONDS) from fault
