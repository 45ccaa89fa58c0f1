"""Fetching a thread's audit trail, and judging it again."""

from collections.abc import Sequence

from adapters.pool import ProcessPool
from adapters.store.connection import connect
from adapters.store.store import Store
from bot.settings import Settings, SetupError
from bot.wiring import open_library
from core.audit import AuditEvent
from core.messages import Address
from core.staff.replay import Difference, replay


async def trail(settings: Settings, thread: str) -> tuple[Address, list[AuditEvent]]:
    if settings.redis is None:
        raise SetupError(
            "Audit trails are read from Redis, and REDIS_URL is not set. "
            "Set it to the Redis that `tutorgate serve` uses."
        )
    async with connect(settings.redis) as redis:
        store = Store(redis)
        address = await store.address(thread)
        if address is None:
            raise SetupError(
                f"This Redis has no thread {thread!r}. "
                "Give the whole id, which starts with its platform, as in discord-1234."
            )
        if not (events := await store.audit(address)):
            raise SetupError("That thread has had no turn yet. Check that `tutorgate serve` runs.")
        return address, events


async def differences(
    settings: Settings, address: Address, events: Sequence[AuditEvent]
) -> list[Difference]:
    course = open_library(settings).courses.get(address.course)
    if course is None:
        raise SetupError(
            f"The thread's course, {address.course!r}, is not loaded. "
            "Set TUTORGATE_COURSE to its file or folder."
        )
    async with ProcessPool(workers=2) as pool:
        return await replay(course, pool, address, events)
