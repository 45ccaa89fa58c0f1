"""What became of each message: its thread, and a digest of its text that shows a real edit."""

from dataclasses import dataclass
from hashlib import sha256

from adapters.store.platform import Notes
from bot.discord.limits import DAY

POST_MEMORY_SECONDS = 30 * DAY


@dataclass(frozen=True, slots=True)
class Filed:
    thread: str  # empty if the message was not for the tutor
    digest: str

    def says(self, text: str) -> bool:
        return self.digest == _digest(text)


class Posts:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def find(self, message: int) -> Filed | None:
        note = await self._notes.get(f"post:{message}")
        return Filed(*note.split(":")) if note else None

    async def file(self, message: int, thread: str, text: str = "") -> None:
        seconds = POST_MEMORY_SECONDS if thread else DAY
        await self._notes.set(f"post:{message}", f"{thread}:{_digest(text)}", seconds=seconds)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
