"""Uploads that wait for someone to read the preview and confirm."""

from typing import Any
from uuid import uuid4

from adapters.store import keys
from adapters.store.records import CHANGES
from core.staff.changes import Changes

KEPT_SECONDS = 3600


class Uploads:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def put(self, course: str, changes: Changes) -> str:
        id = uuid4().hex
        await self._redis.set(keys.upload(course, id), CHANGES.write(changes), ex=KEPT_SECONDS)
        return id

    async def get(self, course: str, id: str) -> Changes | None:
        stored = await self._redis.get(keys.upload(course, id))
        return CHANGES.read(stored) if stored else None

    async def discard(self, course: str, id: str) -> None:
        await self._redis.delete(keys.upload(course, id))
