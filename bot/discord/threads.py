"""Opening threads, and showing that the tutor is typing in them."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
import structlog

from adapters.store.platform import Reception
from bot.discord.limits import PASSING_FAULTS, PLATFORM, Code
from bot.posts import WEEK
from core.catalogue import DEFAULT_LANGUAGE, language_of, say
from core.display import to_unicode
from core.display.clipping import clip
from core.messages import Address

MAX_NAME_LENGTH = 80
TYPING_SECONDS = 8  # Discord shows it for ten
MAX_TYPING_ROUNDS = 15

log = structlog.get_logger()


def title(question: str, language: str) -> str:
    return clip(to_unicode(question), MAX_NAME_LENGTH) or say(language, "chat.untitled")


def thread_id(address: Address) -> int:
    return int(address.thread.split("-")[1])


class Threads:
    def __init__(self, client: discord.Client, reception: Reception) -> None:
        self._client = client
        self._reception = reception
        self._notes = reception.notes(PLATFORM)
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._typing: dict[str, asyncio.Task[None]] = {}

    async def plan(self, address: Address, name: str) -> None:
        """A thread takes its question's id, so the question can be stored before it exists."""
        await self._notes.set(f"unopened:{address.thread}", name, seconds=WEEK, owner=address)

    async def destination(self, address: Address) -> int:
        """The thread, opened if need be; or its channel, for as long as Discord refuses one."""
        async with self._opening.setdefault(address.thread, asyncio.Lock()):
            if name := await self._notes.get(f"unopened:{address.thread}"):
                if not await self._open(address, name):
                    return int(address.channel)
                await self._notes.delete(f"unopened:{address.thread}")
        return thread_id(address)

    async def _open(self, address: Address, name: str) -> bool:
        try:
            await self._client.http.start_thread_with_message(
                address.channel, thread_id(address), name=name, auto_archive_duration=1440
            )
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as refusal:
            if refusal.code == Code.UNKNOWN_MESSAGE or refusal.status in (401, 429):
                raise  # the question was deleted, or nothing at all can be sent for now
            neutral = title("", language_of(name, DEFAULT_LANGUAGE))
            if refusal.code == Code.NAME_BLOCKED and name != neutral:
                return await self._open(address, neutral)
            if refusal.code != Code.THREAD_EXISTS:
                log.warning("discord_thread_refused", channel=address.channel, code=refusal.code)
                return False
        return True

    def start_typing(self, address: Address) -> None:
        if address.thread not in self._typing and not self._client.is_closed():
            self._typing[address.thread] = asyncio.create_task(self._type(address))

    def stop_typing(self, address: Address) -> None:
        if task := self._typing.pop(address.thread, None):
            task.cancel()

    async def _type(self, address: Address) -> None:
        with suppress(discord.HTTPException, *PASSING_FAULTS):
            for _ in range(MAX_TYPING_ROUNDS):
                if not await self._reception.is_waiting(address):
                    break
                # Cancelled while it sits out a global limit, the library never sends again.
                await asyncio.shield(self._show_typing(address))
                await asyncio.sleep(TYPING_SECONDS)
        if self._typing.get(address.thread) is asyncio.current_task():
            del self._typing[address.thread]

    async def _show_typing(self, address: Address) -> None:
        await self._client.http.send_typing(await self.destination(address))

    def close(self) -> None:
        for task in self._typing.values():
            task.cancel()
