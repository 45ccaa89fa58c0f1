"""What became of each message, and what to read again after downtime."""

import asyncio
import json
import time
from hashlib import sha256

from adapters.store.platform import Notes, Reception
from core.messages import Address, Edit

DAY = 24 * 3600
WEEK = 7 * DAY
POST_MEMORY_SECONDS = 30 * DAY
MAX_RECENT_CHATS = 200
MAX_CATCH_UP_SECONDS = DAY


class Posts:
    """For each message, its thread if it was for the tutor, and a digest to tell a real edit."""

    def __init__(self, platform: str, reception: Reception) -> None:
        self._reception = reception
        self._notes = reception.notes(platform)

    async def is_filed(self, message: int | str) -> bool:
        return await self._notes.get(f"post:{message}") is not None

    async def address(self, message: int | str) -> Address | None:
        thread, _ = await self._read(message)
        return await self._reception.address(thread) if thread else None

    async def file(self, message: int | str, address: Address | None, text: str = "") -> None:
        thread, seconds = (address.thread, POST_MEMORY_SECONDS) if address else ("", DAY)
        filed = f"{thread}:{_digest(text)}"
        await self._notes.set(f"post:{message}", filed, seconds=seconds, owner=address)

    async def edit(self, message: int | str, edit: Edit) -> Address | None:
        """Where it was stored, if it is news: a link's preview or a reply is an update too."""
        _, digest = await self._read(message)
        text = edit.text or ""
        if digest == _digest(text) or not (address := await self.address(message)):
            return None
        if not await self._reception.enqueue(address, edit):
            return None  # a repeat, which a later edit may have overtaken
        await self.file(message, address, text)
        return address

    async def _read(self, message: int | str) -> tuple[str, str]:
        thread, _, digest = (await self._notes.get(f"post:{message}") or "").partition(":")
        return thread, digest


class Cursor:
    """The time up to which every chat has been read."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def begin(self) -> None:
        """What was written before the bot's first start was not written to it."""
        if await self._notes.get("read-until") is None:
            await self._notes.set("read-until", str(time.time()))

    async def get(self) -> float:
        now = time.time()
        return max(float(await self._notes.get("read-until") or now), now - MAX_CATCH_UP_SECONDS)

    async def advance(self, to: float) -> None:
        await self._notes.set("read-until", str(max(await self.get(), to)))


class RecentChats:
    """Those outside the courses' channels, which a platform does not list for a bot."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._adding = asyncio.Lock()

    async def all(self) -> list[str]:
        chats = [await self._notes.get(f"chat:{digest}") for digest in await self._digests()]
        return [chat for chat in chats if chat]

    async def add(self, address: Address) -> None:
        """The list only points at each chat's own note, which goes with its student."""
        chat, digest = address.channel, _digest(address.channel)
        await self._notes.set(f"chat:{digest}", chat, seconds=POST_MEMORY_SECONDS, owner=address)
        async with self._adding:
            digests = list(dict.fromkeys([digest, *await self._digests()]))[:MAX_RECENT_CHATS]
            await self._notes.set("direct-chats", json.dumps(digests), seconds=WEEK)

    async def _digests(self) -> list[str]:
        return list(json.loads(await self._notes.get("direct-chats") or "[]"))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
