"""What became of each message, and which chats to read again after downtime."""

import asyncio
import json
from dataclasses import dataclass
from hashlib import sha256

from adapters.store.platform import Notes
from core.messages import Address

DAY = 24 * 3600
POST_MEMORY_SECONDS = 30 * DAY
MAX_RECENT_CHATS = 200


@dataclass(frozen=True, slots=True)
class Filed:
    thread: str  # empty if the message was not for the tutor
    digest: str  # of its text, to tell a real edit

    def says(self, text: str) -> bool:
        return self.digest == _digest(text)


class Posts:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def find(self, message: int | str) -> Filed | None:
        note = await self._notes.get(f"post:{message}")
        return Filed(*note.split(":")) if note else None

    async def file(self, message: int | str, address: Address | None, text: str = "") -> None:
        thread, seconds = (address.thread, POST_MEMORY_SECONDS) if address else ("", DAY)
        filed = f"{thread}:{_digest(text)}"
        await self._notes.set(f"post:{message}", filed, seconds=seconds, owner=address)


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
            await self._notes.set("direct-chats", json.dumps(digests), seconds=7 * DAY)

    async def _digests(self) -> list[str]:
        return list(json.loads(await self._notes.get("direct-chats") or "[]"))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
