"""The gateway's events, each handed to the part that deals with it."""

import asyncio
import sys
from typing import Any

import discord
import structlog

from adapters.courses.live import LiveCourses
from adapters.store.queue import Queue
from bot.desk import RunningDesk
from bot.discord import access
from bot.discord.asides import Asides
from bot.discord.catchup import CatchUp
from bot.discord.commands import Commands, apologise
from bot.discord.desk.access import problems as desk_problems
from bot.discord.desk.asking import StaffInteractions
from bot.discord.desk.board import DiscordBoard
from bot.discord.desk.hearing import StaffMessages
from bot.discord.hearing import Ear
from bot.discord.interactions import Interactions
from bot.discord.limits import PASSING_FAULTS, PLATFORM, patiently
from bot.discord.rest import Rest
from bot.discord.starting import Starts
from bot.discord.threads import Threads
from bot.routing import Router
from core.ports import Pool

# The desk leaves the rest of the bot's 50 requests a second to students.
POST_SECONDS = EDIT_SECONDS = 1.05

log = structlog.get_logger()


class Client(discord.Client):
    def __init__(self, reception: Queue, router: Router, library: LiveCourses, pool: Pool) -> None:
        # The library warns of missing voice packages, which a tutor has no use for.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=access.intents(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
        )
        self.http = self._connection.http = Rest(self.loop)
        notes = reception.notes(PLATFORM)
        self.connected = False
        self.logins = access.Logins(notes)
        self.threads = Threads(self, reception)
        self.asides = Asides(self, notes)
        self._router = router
        self._library = library
        board = DiscordBoard(self, self.threads)
        self.desk = RunningDesk(
            board, reception, library, pool, post_seconds=POST_SECONDS, edit_seconds=EDIT_SECONDS
        )
        staff = StaffMessages(self, self.desk, board, reception, library, self.threads)
        self._ear = Ear(self, reception, router, self.threads, staff.hears)
        starts = Starts(router, self.threads, self.asides, self._ear.direct_chats)
        self._interactions = Interactions(reception, router, self.threads, self.asides, starts)
        self.tree = Commands(self, notes, self._interactions)
        self._staff = StaffInteractions(self.tree, self.desk, reception, self.threads)
        self.catch_up = CatchUp(self, notes, self._ear, router)
        # Live events wait for those that were missed, so that each thread keeps its order.
        self._caught_up = asyncio.Event()
        self._sessions = 0

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self.logins.wait()
        await self.logins.count()

    async def on_connect(self) -> None:
        self._sessions += 1
        self._caught_up.clear()

    async def on_ready(self) -> None:
        self.connected, session = True, self._sessions
        desks = desk_problems(self, self._library.courses.values())
        for problem in (*access.problems(self, self._router.channels), *desks):
            log.warning("discord_needs_setting_up", problem=problem)
        try:
            await self.scan(after_login=True)
        finally:
            # Live events would jump the queue as the bot stops, or after another login.
            if not self.is_closed() and session == self._sessions:
                self._caught_up.set()
        await patiently(self.tree.publish)

    async def scan(self, *, after_login: bool) -> None:
        try:
            await self.catch_up.scan(after_login=after_login)
        except Exception:
            log.exception("discord_catch_up_postponed")

    async def on_resumed(self) -> None:
        self.connected = True

    async def on_disconnect(self) -> None:
        self.connected = False

    async def on_message(self, message: discord.Message) -> None:
        await self._caught_up.wait()
        await self._ear.hear(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._caught_up.wait()
        await self._ear.hear_edit(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._caught_up.wait()
        await self._ear.hear_deletion(event.channel_id, event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._caught_up.wait()
        for message in sorted(event.message_ids):
            await self._ear.hear_deletion(event.channel_id, message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_click = interaction.type is discord.InteractionType.component
        try:
            if not await self._staff.takes(interaction) and is_click and interaction.data:
                await interaction.response.defer()
                await self._interactions.click(interaction, str(interaction.data.get("custom_id")))
        except (discord.HTTPException, *PASSING_FAULTS) as fault:
            await apologise(interaction, fault)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        log.error(
            "discord_event_failed", handler=event_method, error=type(sys.exception()).__name__
        )

    async def close(self) -> None:
        self.connected = False
        self.threads.close()
        await super().close()
