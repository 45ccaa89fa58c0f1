"""A model's drafts for the key's problems, shared by a whole class."""

from typing import Any

from adapters.store import keys, records

# A draft is named for its problem's text and answer, so a corrected problem gets a new one.
KEPT_SECONDS = 30 * 24 * 3600


class StoredDrafts:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def get(self, course: str, name: str) -> str | None:
        stored = await self._redis.get(keys.draft(course, name))
        return None if stored is None else records.DRAFT.read(stored)

    async def put(self, course: str, name: str, draft: str) -> None:
        """The first stands, when several students reach a problem at once."""
        stored = records.DRAFT.write(draft)
        await self._redis.set(keys.draft(course, name), stored, ex=KEPT_SECONDS, nx=True)
