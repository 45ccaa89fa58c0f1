"""Getting each waiting thread to a worker, on pydocket.

A task says only "drain this thread". Order and once-only come from the inbox and the commit,
so a task that is repeated or late does no harm, and the sweep replaces one that is lost.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Annotated, Any
from uuid import uuid4

import structlog
from docket import ConcurrencyLimit, Docket, Perpetual, Worker
from redis import RedisError

from adapters.store import keys
from adapters.store.connection import connect
from adapters.store.platform import Notes
from adapters.store.store import Store
from adapters.store.turns import Turns
from core.audit import AuditEvent
from core.messages import Address, Event
from core.thread import Standing

TURNS_AT_ONCE = 200  # in one process; they mostly wait on a model
# How long a worker may be silent before others take its turns, and how often the sweep runs.
# Any shorter, and a slow model or a busy minute would look like a death and add to the load.
PATIENCE = timedelta(seconds=10)

log = structlog.get_logger()


class Queue:
    """The `Reception` that front-ends are given."""

    def __init__(self, store: Store, docket: Docket) -> None:
        self.store = store
        self.desk = store.desk
        self.privacy = store.privacy
        self.setup_code = store.setup_code
        self.staffroom = store.staffroom
        self._docket = docket
        docket.register(_drain_elsewhere, names=["drain"])

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str | None, *, wait: bool = False) -> AsyncIterator["Queue"]:
        """With no URL, everything stays in this process. May raise `RedisUnreachable`."""
        async with (
            connect(url, wait=wait) as redis,
            Docket("tg:queue", _docket_url(url), execution_ttl=timedelta(0)) as docket,
        ):
            yield cls(Store(redis), docket)

    async def enqueue(self, address: Address, event: Event) -> bool:
        return await self.add_to(await self.store.settle(address, event), event)

    async def add_to(self, address: Address, event: Event) -> bool:
        """Unlike `enqueue`, this opens no thread, so it cannot bring back a deleted one."""
        new = await self.store.append(address, event)
        try:
            await self._dispatch(address)
        except RedisError:
            log.warning("stored a message for the sweep to dispatch", thread=address.thread)
        return new

    async def address(self, thread: str) -> Address | None:
        return await self.store.address(thread)

    async def is_waiting(self, address: Address) -> bool:
        return await self.store.is_waiting(address)

    async def standings(self, course: str, student: str) -> Mapping[str, Standing]:
        return await self.store.standings(course, student)

    async def audit(self, address: Address) -> list[AuditEvent]:
        return await self.store.audit(address)

    def notes(self, platform: str) -> Notes:
        return self.store.notes(platform)

    async def work(self, turns: Turns, patience: timedelta = PATIENCE) -> None:
        """Run turns until cancelled, then finish those under way. Cancel twice to drop them."""

        # One turn at a time for a student, not just a thread: their threads share standings,
        # and nobody can fill the process pool alone.
        async def drain(at: str, student: Annotated[str, ConcurrencyLimit(1)]) -> None:
            try:
                if address := await self.store.address_at(at):
                    await turns.drain(address)
            except RedisError as error:
                log.warning("a turn will wait for Redis", cause=type(error).__name__)

        async def sweep(_: Perpetual = Perpetual(patience, automatic=True)) -> None:  # noqa: B008
            for thread in await self.store.stalled(patience.total_seconds()):
                if address := await self.store.address(thread):
                    await self._dispatch(address, key=f"sweep:{keys.digest(thread)}")

        self._docket.register(drain)
        self._docket.register(sweep)
        async with (
            _alongside(turns.heed_interruptions()),
            Worker(
                self._docket,
                name=f"{socket.gethostname()}#{uuid4().hex[:8]}",
                concurrency=TURNS_AT_ONCE,
                redelivery_timeout=patience,
                reconnection_delay=timedelta(seconds=1),
            ) as worker,
        ):
            await worker.run_forever()

    async def worker_hosts(self) -> list[str]:
        """The host of each process that has lately shown that it is taking turns."""
        return [worker.name.rpartition("#")[0] for worker in await self._docket.workers()]

    async def _dispatch(self, address: Address, key: str | None = None) -> None:
        """pydocket's keys are not ours to erase, so they are given no ids."""
        add = self._docket.add("drain", key=key)
        await add(keys.address(address.thread), keys.digest(address.student.id))


@asynccontextmanager
async def _alongside(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Unlike a task group's, this task goes on while a cancelled block winds down."""
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _drain_elsewhere(at: str, student: str) -> None:
    """pydocket adds only tasks that it knows. `Queue.work` registers the one that runs."""


def _docket_url(url: str | None) -> str:
    if url is None:
        return f"memory://{uuid4().hex}"
    # Its connection pool fails rather than waits, so there must be room for every turn.
    return f"{url}{'&' if '?' in url else '?'}max_connections={10 * TURNS_AT_ONCE}"
