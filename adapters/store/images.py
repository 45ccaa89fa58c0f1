"""The pictures of problems that were uploaded in chat. A name is a hash, so none is replaced."""

from collections.abc import Iterable, Mapping
from typing import Any

from adapters.store import keys
from adapters.store.uploads import KEPT_SECONDS

WAITING_SECONDS = 2 * KEPT_SECONDS  # so that they outlast their upload


class StoredImages:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def hold(self, course: str, images: Mapping[str, bytes]) -> None:
        """They go again unless they are kept. One that is kept already stays so."""
        for name, png in images.items():  # one at a time, so that turns get a word in
            if not await self._redis.set(keys.image(course, name), png, WAITING_SECONDS, nx=True):
                await self._redis.expire(keys.image(course, name), WAITING_SECONDS, xx=True)

    async def keep(self, course: str, names: Iterable[str]) -> None:
        async with self._redis.pipeline(transaction=False) as batch:
            for name in names:
                batch.persist(keys.image(course, name))
            await batch.execute()

    async def get(self, course: str, name: str) -> bytes | None:
        png: bytes | None = await self._redis.get(keys.image(course, name))
        return png
