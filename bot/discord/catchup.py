"""Read what was written while the bot was away, or whose event never came."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime

import discord

from adapters.store.platform import Notes
from bot.discord.hearing import Ear
from bot.posts import Cursor
from bot.routing import Router

OVERLAP_SECONDS = 30  # for messages in flight, and clocks that differ
_CLOSED = (discord.Forbidden, discord.NotFound)


class CatchUp:
    def __init__(self, client: discord.Client, notes: Notes, ear: Ear, router: Router) -> None:
        self._client = client
        self.cursor = Cursor(notes)
        self._ear = ear
        self._router = router

    async def scan(self, *, after_login: bool) -> None:
        """Only a whole scan moves the cursor: a live message says nothing of the gap before it."""
        started = time.time()
        since = datetime.fromtimestamp(await self.cursor.get(), UTC)
        channels: list[discord.abc.Messageable] = []
        available = [guild for guild in self._client.guilds if not guild.unavailable]
        is_whole = len(available) == len(self._client.guilds)
        for guild in available:
            channels += [channel async for channel in self._stirred(guild, since, after_login)]
        if after_login:
            private = discord.ChannelType.private
            for chat in map(int, await self._ear.direct_chats.all()):
                channels.append(self._client.get_partial_messageable(chat, type=private))
        for channel in channels:
            with suppress(*_CLOSED):
                async for message in channel.history(after=since, limit=None, oldest_first=True):
                    await self._ear.hear(message)
        if is_whole:
            await self.cursor.advance(started - OVERLAP_SECONDS)

    async def _stirred(
        self, guild: discord.Guild, since: datetime, after_login: bool
    ) -> AsyncIterator[discord.TextChannel | discord.Thread]:
        """Channels before threads, so that a question comes before its follow-ups."""
        listed = self._router.channels
        courses = [channel for channel in guild.channels if str(channel.id) in listed]
        for channel in guild.text_channels:
            if channel in courses or _written_since(channel, since):
                yield channel
        # A login brings the threads' last messages. Later, a lost event leaves them stale.
        threads = list(guild.threads if after_login else await guild.active_threads())
        for parent in courses:
            threads += [thread async for thread in _archived(parent, since)]
        for thread in threads:
            if thread.last_message_id is None or _written_since(thread, since):
                yield thread


def _written_since(channel: discord.TextChannel | discord.Thread, since: datetime) -> bool:
    return (channel.last_message_id or 0) > discord.utils.time_snowflake(since)


async def _archived(parent: object, since: datetime) -> AsyncIterator[discord.Thread]:
    if isinstance(parent, discord.TextChannel | discord.ForumChannel):
        with suppress(*_CLOSED):
            async for thread in parent.archived_threads(limit=None):
                if thread.archive_timestamp < since:
                    break
                yield thread
    if isinstance(parent, discord.TextChannel):
        with suppress(*_CLOSED):  # these come by age, not by when they were archived
            async for thread in parent.archived_threads(private=True, joined=True):
                yield thread
