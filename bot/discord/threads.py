"""Opening threads, doing without one, and showing that the tutor is typing."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
import structlog

from adapters.store.platform import Reception
from bot.discord.asides import is_aside
from bot.discord.limits import PASSING_FAULTS, PLATFORM, Code
from bot.discord.rest import ThreadsLimited
from bot.posts import WEEK
from core.catalogue import DEFAULT_LANGUAGE, language_of, say
from core.display import to_unicode
from core.display.clipping import clip
from core.messages import Address, Student

MAX_NAME_LENGTH = 80
TYPING_SECONDS = 8  # Discord shows it for ten
MAX_TYPING_ROUNDS = 15
CHANNEL_LESSON_SECONDS = 30 * 60  # of silence, after which a plain message is a new question

log = structlog.get_logger()


def title(question: str, language: str) -> str:
    return clip(to_unicode(question), MAX_NAME_LENGTH) or say(language, "chat.untitled")


def thread_id(address: Address) -> int:
    return int(address.thread.split("-")[1])


def question_in(channel: int, address: Address) -> discord.MessageReference:
    """For a message of a lesson with no thread to point at, so that it is clear whose it is."""
    return discord.MessageReference(
        message_id=thread_id(address), channel_id=channel, fail_if_not_exists=False
    )


def _lesson_note(student: Student, channel: str) -> str:
    return f"channel-lesson:{student.id}:{channel}"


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
        """The thread, opened if need be. A lesson that is refused one stays in its channel."""
        async with self._opening.setdefault(address.thread, asyncio.Lock()):
            if name := await self._notes.get(f"unopened:{address.thread}"):
                if not await self._open(address, name):
                    await self.stay_in_channel(address)
                await self._notes.delete(f"unopened:{address.thread}")
        return int(address.channel) if await self.is_in_channel(address) else thread_id(address)

    async def is_in_channel(self, address: Address) -> bool:
        return await self._notes.get(f"threadless:{address.thread}") is not None

    async def stay_in_channel(self, address: Address) -> None:
        """For a while, what the student writes in that channel belongs to this lesson."""
        await self._notes.set(f"threadless:{address.thread}", "yes", owner=address)
        note = _lesson_note(address.student, address.channel)
        await self._notes.set(note, address.thread, seconds=CHANNEL_LESSON_SECONDS, owner=address)

    async def leave_channel(self, address: Address) -> None:
        """Somebody has opened a thread on the question, and the student has written in it."""
        if await self.is_in_channel(address):
            await self._notes.delete(_lesson_note(address.student, address.channel))
            await self._notes.delete(f"threadless:{address.thread}")

    async def lesson_in(self, channel: str, student: Student) -> Address | None:
        thread = await self._notes.get(_lesson_note(student, channel))
        return await self._reception.address(thread) if thread else None

    async def _open(self, address: Address, name: str) -> bool:
        try:
            await self._client.http.start_thread_with_message(
                address.channel, thread_id(address), name=name, auto_archive_duration=1440
            )
        except ThreadsLimited:
            log.info("discord_threads_limited", channel=address.channel)
            return False
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as refusal:
            if refusal.code == Code.UNKNOWN_MESSAGE or refusal.status == 401:
                raise  # the question was deleted, or nothing at all can be sent for now
            neutral = title("", language_of(name, DEFAULT_LANGUAGE))
            if refusal.code == Code.NAME_BLOCKED and name != neutral:
                return await self._open(address, neutral)
            if refusal.code != Code.THREAD_EXISTS:
                log.warning("discord_thread_refused", channel=address.channel, code=refusal.code)
                return False
        return True

    def start_typing(self, address: Address) -> None:
        if not (address.thread in self._typing or is_aside(address) or self._client.is_closed()):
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
        """Not in a channel, where it would not say for whom."""
        if await self.destination(address) == thread_id(address):
            await self._client.http.send_typing(thread_id(address))

    def close(self) -> None:
        for task in self._typing.values():
            task.cancel()
