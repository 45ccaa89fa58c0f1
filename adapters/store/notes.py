"""The `Notes` of one platform."""

import time
from typing import Any

from adapters.store import keys
from adapters.store.scripts import script
from core.messages import Address


class PlatformNotes:
    def __init__(self, redis: Any, platform: str) -> None:
        self._redis = redis
        self._platform = platform
        self._set_owned = script(redis, "note")

    async def get(self, name: str) -> str | None:
        value = await self._redis.get(keys.note(self._platform, name))
        return None if value is None else str(value, "utf-8")

    async def set(
        self,
        name: str,
        value: str,
        *,
        seconds: int | None = None,
        owner: Address | str | None = None,
    ) -> None:
        note = keys.note(self._platform, name)
        if owner is None:
            await self._redis.set(note, value, ex=seconds)
            return
        student, thread = (
            (owner, "") if isinstance(owner, str) else (owner.student.id, owner.thread)
        )
        await self._set_owned(
            [note, keys.notes_about(student), keys.STUDENTS, keys.erased(thread)],
            [value, seconds or "", student, keys.digest(thread), int(time.time())],
        )

    async def delete(self, name: str) -> None:
        await self._redis.delete(keys.note(self._platform, name))
