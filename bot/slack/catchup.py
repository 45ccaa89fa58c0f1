"""Each conversation's messages in order: first what was missed, then what comes live.

Slack allows about 50 reads a minute. So no read is made twice, and a live message waits only for
two: its channel's, and its own thread's.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import structlog

from adapters.store.platform import Notes, RetryAfter
from bot.posts import WEEK, Cursor
from bot.slack.client import PASSING_FAULTS, Client, Json, SlackRefusal, messages_of
from bot.slack.hearing import Ear

THREAD_AGE_SECONDS = WEEK  # older threads are not searched for missed replies
OVERLAP_SECONDS = 120  # a dead socket looks alive for a while, and clocks differ
SCAN_SECONDS = 10
RETRY_SECONDS = 1
_CHANGES = ("message_changed", "message_deleted")

log = structlog.get_logger()


class Chat(NamedTuple):
    channel: str
    root: str = ""  # none for what is outside its threads


@dataclass(slots=True)
class Outage:
    """What may have been missed before the socket last connected."""

    unread: dict[Chat, bool] = field(default_factory=dict)  # whether somebody is known to wait
    channels: set[str] = field(default_factory=set)  # each is in `unread`, or has been

    def include(self, channel: str) -> None:
        if channel not in self.channels:
            self.channels.add(channel)
            self.unread.setdefault(Chat(channel), False)


class CatchUp:
    def __init__(self, client: Client, notes: Notes, ear: Ear) -> None:
        self._client = client
        self.cursor = Cursor(notes)
        self._ear = ear
        self._order: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # by channel
        self._gap = Outage()
        self._due = asyncio.Event()

    def reconnected(self) -> None:
        self._gap = Outage(dict(self._gap.unread))
        self._due.set()

    async def hear(self, event: Json) -> None:
        """Returns once the event is stored. If it fails, a scan reads the message in its turn."""
        chat = Chat(event["channel"], event.get("thread_ts", ""))
        async with self._order[chat.channel]:
            if event.get("subtype") in _CHANGES:  # a scan might not find these
                with suppress(RetryAfter, *PASSING_FAULTS):
                    await self._catch_up(chat)
                return await self._ear.hear(event)
            try:
                await self._catch_up(chat)
                return await self._ear.hear(event)
            except (RetryAfter, *PASSING_FAULTS):
                self._gap.unread[chat] = True
                self._due.set()
                raise

    async def run(self, is_connected: Callable[[], bool]) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_SECONDS):
                    await self._due.wait()
            self._due.clear()
            try:
                if is_connected():
                    await self._scan(is_connected)
            except RetryAfter as limit:
                await asyncio.sleep(limit.seconds)
                self._due.set()
            except Exception:
                log.exception("slack_catch_up_postponed")
                await asyncio.sleep(RETRY_SECONDS)
                self._due.set()

    async def _scan(self, is_connected: Callable[[], bool]) -> None:
        """The cursor moves only when everything has been read."""
        started, gap = time.time(), self._gap
        for channel in await self._ear.channels():
            gap.include(channel)
        while gap is self._gap and gap.unread:
            chat = max(gap.unread, key=gap.unread.__getitem__)
            async with self._order[chat.channel]:
                try:
                    await self._catch_up(chat)
                except PASSING_FAULTS:
                    gap.unread.pop(chat, None)
                    gap.unread[chat] = False  # to the back, so that it holds up no other
                    raise
        if gap is self._gap and is_connected():
            await self.cursor.advance(started - OVERLAP_SECONDS)

    async def _catch_up(self, chat: Chat) -> None:
        gap = self._gap  # a reconnection meanwhile replaces it
        gap.include(chat.channel)
        for each in (Chat(chat.channel), chat):  # a question comes before its follow-ups
            if each in gap.unread:
                await self._read(each, gap)
                del gap.unread[each]

    async def _read(self, chat: Chat, gap: Outage) -> None:
        since = await self.cursor.get()
        found = await self._messages(chat, since)
        if not chat.root:
            for root in (each for each in found if float(each.get("latest_reply", 0)) > since):
                gap.unread.setdefault(Chat(chat.channel, root["ts"]), False)
            # A reply that was also sent to the channel is read with its thread.
            found = [each for each in found if each.get("thread_ts") in (None, each["ts"])]
        for event in _events(found, since):
            try:
                await self._ear.hear(event | {"channel": chat.channel})
            except (RetryAfter, *PASSING_FAULTS):
                raise
            except Exception:
                log.exception("slack_message_skipped", channel=chat.channel)

    async def _messages(self, chat: Chat, since: float) -> list[Json]:
        history, replies = self._client.conversations_history, self._client.conversations_replies
        pages = (
            messages_of(replies, channel=chat.channel, ts=chat.root, oldest=f"{since:.6f}")
            if chat.root
            else messages_of(
                history, channel=chat.channel, oldest=f"{since - THREAD_AGE_SECONDS:.6f}"
            )
        )
        try:
            return [message async for message in pages]
        except (
            SlackRefusal
        ):  # it has gone, or the app may not read it, which `tutorgate doctor` reports
            return []


def _events(messages: list[Json], since: float) -> list[Json]:
    """Those that the socket would have brought, oldest first."""
    missed = [message for message in messages if float(message["ts"]) > since]
    edits = [
        {"subtype": "message_changed", "ts": message["edited"]["ts"], "message": message}
        for message in messages
        if "edited" in message and float(message["edited"]["ts"]) > since
    ]
    return sorted([*missed, *edits], key=lambda event: float(event["ts"]))
