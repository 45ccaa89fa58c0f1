"""Each channel's messages in order: first what was missed, then what comes live.

Slack allows about 50 reads a minute, so a live message waits only for its own channel.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import structlog

from adapters.store.platform import Notes, RetryAfter
from bot.posts import WEEK, Cursor
from bot.slack.client import Client, Json, Refused, messages_of
from bot.slack.hearing import Ear

THREAD_AGE_SECONDS = WEEK  # older threads are not searched for missed replies
OVERLAP_SECONDS = 120  # a dead socket looks alive for a while, and clocks differ
SCAN_SECONDS = 10

log = structlog.get_logger()


class CatchUp:
    def __init__(self, client: Client, notes: Notes, ear: Ear) -> None:
        self._client = client
        self.cursor = Cursor(notes)
        self._ear = ear
        self._order: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._is_read: dict[str, bool] = {}  # by channel, since the socket last connected
        self._due = asyncio.Event()

    def reconnected(self) -> None:
        self._is_read = {channel: False for channel, read in self._is_read.items() if not read}
        self._due.set()

    async def hear(self, event: Json) -> None:
        """Returns once the event is stored."""
        channel = event["channel"]
        async with self._order[channel]:
            with suppress(RetryAfter):
                await self._read(channel)
            try:
                await self._ear.hear(event)
            except BaseException:
                self._is_read[channel] = False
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

    async def _scan(self, is_connected: Callable[[], bool]) -> None:
        """The cursor moves only when every channel has been read."""
        started, is_read = time.time(), self._is_read
        for channel in [*await self._ear.channels(), *is_read]:
            async with self._order[channel]:
                await self._read(channel)
        if is_connected() and is_read is self._is_read and all(is_read.values()):
            await self.cursor.advance(started - OVERLAP_SECONDS)

    async def _read(self, channel: str) -> None:
        is_read = self._is_read  # a reconnection meanwhile replaces it
        if is_read.setdefault(channel, False):
            return
        try:
            for message in await self._missed(channel, await self.cursor.get()):
                await self._ear.hear(message | {"channel": channel})
        except RetryAfter:
            raise
        except Exception:
            log.exception("slack_catch_up_postponed", channel=channel)
        else:
            is_read[channel] = True

    async def _missed(self, channel: str, since: float) -> list[Json]:
        found: list[Json] = []
        history, replies = self._client.conversations_history, self._client.conversations_replies
        with suppress(Refused):  # the app may not read it, which `tutorgate doctor` reports
            oldest = f"{since - THREAD_AGE_SECONDS:.6f}"
            found = [root async for root in messages_of(history, channel=channel, oldest=oldest)]
        for ts in [root["ts"] for root in found if float(root.get("latest_reply", 0)) > since]:
            with suppress(Refused):
                thread = messages_of(replies, channel=channel, ts=ts, oldest=f"{since:.6f}")
                found += [message async for message in thread]
        missed = [message for message in found if float(message["ts"]) > since]
        edits = [
            {"subtype": "message_changed", "ts": message["edited"]["ts"], "message": message}
            for message in found
            if "edited" in message and float(message["edited"]["ts"]) > since
        ]
        return sorted([*missed, *edits], key=lambda event: float(event["ts"]))
