"""Read what was written while the bot was away, or whose event never came."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import TypeVar

import discord
import structlog

from adapters.store.platform import Notes
from bot.discord.hearing import Ear
from bot.discord.limits import PASSING_FAULTS, patiently
from bot.posts import Cursor
from bot.routing import Router

T = TypeVar("T")

OVERLAP_SECONDS = 30  # for messages in flight, and clocks that differ
READS_AT_ONCE = 4  # Discord allows a bot 50 requests a second

log = structlog.get_logger()


class CatchUp:
    def __init__(self, client: discord.Client, notes: Notes, ear: Ear, router: Router) -> None:
        self._client = client
        self.cursor = Cursor(notes)
        self._ear = ear
        self._router = router
        self._reading = asyncio.Semaphore(READS_AT_ONCE)
        self._one_scan = asyncio.Lock()
        self._is_whole = True  # the scan under way
        self._owes_direct_chats = False

    async def scan(self, *, after_login: bool) -> None:
        """Only a whole scan moves the cursor: a live message says nothing of the gap before it."""
        async with self._one_scan:
            self._is_whole = True
            self._owes_direct_chats |= after_login
            started = time.time()
            for message in await self._missed(after_login):
                await patiently(partial(self._ear.hear, message))
            if self._is_whole:
                await self.cursor.advance(started - OVERLAP_SECONDS)
                self._owes_direct_chats = False

    async def _missed(self, after_login: bool) -> list[discord.Message]:
        """Oldest first, so that a question comes before its follow-ups."""
        since = datetime.fromtimestamp(await patiently(self.cursor.get), UTC)
        channels: list[discord.abc.Messageable] = []
        for guild in self._client.guilds:
            if guild.unavailable:
                self._is_whole = False
            else:
                channels += await self._stirred(guild, since, after_login)
        if self._owes_direct_chats:
            private = discord.ChannelType.private
            for chat in map(int, await patiently(self._ear.direct_chats.all)):
                channels.append(self._client.get_partial_messageable(chat, type=private))
        histories = await asyncio.gather(
            *(self._read(partial(each.history, after=since, limit=None)) for each in channels)
        )
        return sorted(chain(*histories), key=lambda message: message.id)

    async def _stirred(
        self, guild: discord.Guild, since: datetime, after_login: bool
    ) -> list[discord.TextChannel | discord.Thread]:
        listed = self._router.channels
        courses = [channel for channel in guild.channels if str(channel.id) in listed]
        # A login brings the threads' last messages. Later, a lost event leaves them stale.
        threads = list(guild.threads if after_login else await patiently(guild.active_threads))
        for parent in courses:
            if isinstance(parent, discord.TextChannel | discord.ForumChannel):
                threads += await self._read(partial(_archived_since, parent, since))
            if isinstance(parent, discord.TextChannel):  # these come by age
                threads += await self._read(
                    partial(parent.archived_threads, private=True, joined=True)
                )
        return [
            *(each for each in guild.text_channels if each in courses or _is_written(each, since)),
            *(each for each in threads if each.last_message_id is None or _is_written(each, since)),
        ]

    async def _read(self, pages: Callable[[], AsyncIterator[T]]) -> list[T]:
        """One that keeps failing is left for the next scan, and holds up no other."""

        async def read() -> list[T]:
            async with self._reading:
                return [item async for item in pages()]

        try:
            return await patiently(read)
        except (discord.Forbidden, discord.NotFound):
            return []
        except (discord.HTTPException, *PASSING_FAULTS) as fault:
            log.warning("discord_catch_up_postponed", error=type(fault).__name__)
            self._is_whole = False
            return []


def _is_written(channel: discord.TextChannel | discord.Thread, since: datetime) -> bool:
    return (channel.last_message_id or 0) > discord.utils.time_snowflake(since)


async def _archived_since(
    parent: discord.TextChannel | discord.ForumChannel, since: datetime
) -> AsyncIterator[discord.Thread]:
    async for thread in parent.archived_threads(limit=None):
        if thread.archive_timestamp < since:
            break
        yield thread
