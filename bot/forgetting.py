"""Deleting a student's data when it has been kept long enough."""

import asyncio
import time

import structlog
from redis import RedisError

from adapters.store.privacy import Privacy

EXPIRY_EVERY_SECONDS = 600

log = structlog.get_logger()


async def keep_for(privacy: Privacy, days: int) -> None:
    """Until cancelled."""
    while True:
        try:
            if threads := await privacy.expire(before=time.time() - days * 24 * 3600):
                log.info("deleted what was past its retention", threads=threads, days=days)
        except RedisError:
            log.warning("retention will wait for Redis")
        await asyncio.sleep(EXPIRY_EVERY_SECONDS)
