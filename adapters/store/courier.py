"""Emptying one platform's outboxes. Threads go side by side, so none holds up another."""

import asyncio
from contextlib import aclosing
from functools import partial
from itertools import repeat

import structlog
from redis import RedisError

from adapters.retrying import doubling, retry
from adapters.store.platform import Gone, Platform
from adapters.store.store import Store
from core.messages import Address, Outgoing

SWEEP_SECONDS = 2.0  # for a bell that rang while nobody listened
FIRST_WAIT = 0.25
LONGEST_WAIT = 30.0

log = structlog.get_logger()


class Courier:
    def __init__(self, store: Store, platform: Platform) -> None:
        self._store = store
        self._platform = platform
        self._rung: dict[str, bool] = {}  # threads being sent: whether to look again afterwards

    async def run(self) -> None:
        """Until cancelled. What is unsent by then stays in its outbox."""
        async with asyncio.TaskGroup() as senders:
            await retry(partial(self._listen, senders), on=RedisError, pauses=repeat(FIRST_WAIT))

    async def _listen(self, senders: asyncio.TaskGroup) -> None:
        async with aclosing(self._store.unsent(self._platform.name, SWEEP_SECONDS)) as threads:
            async for thread in threads:
                if thread not in self._rung:
                    senders.create_task(self._empty(thread))
                self._rung[thread] = True

    async def _empty(self, thread: str) -> None:
        try:
            address = await self._store.address(thread)
            while address and self._rung[thread]:
                self._rung[thread] = False
                async for outgoing in self._store.outbox(address):
                    await self._send(address, outgoing)
        except Exception:
            log.exception("an outbox will wait for the next sweep", thread=thread)
        finally:
            del self._rung[thread]

    async def _send(self, address: Address, outgoing: Outgoing) -> None:
        def warn(fault: Exception, attempt: int) -> None:
            log.error(
                "a reply was not sent", thread=address.thread, attempt=attempt, exc_info=fault
            )

        try:
            await retry(
                partial(self._platform.deliver, address, outgoing),
                on=Exception,
                unless=lambda fault: isinstance(fault, Gone),
                pauses=doubling(FIRST_WAIT, LONGEST_WAIT),
                warn=warn,
            )
        except Gone as gone:
            log.warning("a reply has nowhere to go", thread=address.thread, cause=str(gone))
