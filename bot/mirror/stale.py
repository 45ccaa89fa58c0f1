"""Cards that may need an edit. Edits have a limit of their own, so no post waits for one."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import repeat

import structlog
from redis import RedisError

from adapters.retrying import retry
from adapters.store.platform import Notes, RetryAfter

REDIS_RETRY_SECONDS = 1.0

log = structlog.get_logger()


class StaleCards:
    """By thread, the most pressing first. The list outlives a restart."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._threads: list[str] = []
        self._changed = asyncio.Event()

    async def recall(self) -> None:
        """Before anything is added."""
        stored = await retry(
            partial(self._notes.get, "stale"), on=RedisError, pauses=repeat(REDIS_RETRY_SECONDS)
        )
        if not self._changed.is_set():
            self._threads = (stored or "").split()
            self._changed.set()

    async def add(self, thread: str, *, first: bool) -> None:
        if first or thread not in self._threads:
            others = [other for other in self._threads if other != thread]
            self._threads = [thread, *others] if first else [*others, thread]
        await self._save()
        self._changed.set()

    async def keep_editing(self, edit: Callable[[str], Awaitable[None]]) -> None:
        while await self._changed.wait():
            if not self._threads:
                self._changed.clear()
                continue
            thread = self._threads.pop(0)
            try:
                await edit(thread)
                await self._save()
            except (RetryAfter, RedisError) as fault:
                self._threads.append(thread)
                wait = fault.seconds if isinstance(fault, RetryAfter) else REDIS_RETRY_SECONDS
                await asyncio.sleep(wait)
            except Exception:
                log.exception("a card will be out of date until its next turn", thread=thread)

    async def _save(self) -> None:
        await self._notes.set("stale", " ".join(self._threads))
