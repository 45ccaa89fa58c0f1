"""What became of each message, and which chats to read again after downtime."""

import asyncio
import json
from dataclasses import dataclass
from hashlib import sha256

from adapters.store.platform import Notes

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

    async def file(self, message: int | str, thread: str, text: str = "") -> None:
        seconds = POST_MEMORY_SECONDS if thread else DAY
        await self._notes.set(f"post:{message}", f"{thread}:{_digest(text)}", seconds=seconds)


class RecentChats:
    """Those outside the courses' channels, which a platform does not list for a bot."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._adding = asyncio.Lock()

    async def all(self) -> list[str]:
        return [str(chat) for chat in json.loads(await self._notes.get("direct-chats") or "[]")]

    async def add(self, chat: str) -> None:
        async with self._adding:
            chats = list(dict.fromkeys([chat, *await self.all()]))[:MAX_RECENT_CHATS]
            await self._notes.set("direct-chats", json.dumps(chats), seconds=7 * DAY)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
