"""Deleting a student's data: when they ask, and when it has been kept long enough."""

import asyncio
import time

import structlog
from redis import RedisError

from adapters.store.privacy import Privacy
from core.catalogue import say

EXPIRY_EVERY_SECONDS = 600

log = structlog.get_logger()


async def preview(privacy: Privacy, student: str, language: str) -> tuple[str, bool]:
    """Plain text, and whether there is anything for a `forget.confirm` button to delete."""
    held = await privacy.holdings(student)
    if held is None:
        return say(language, "forget.nothing"), False
    return say(language, "forget.preview", threads=len(held.threads), problems=held.problems), True


async def confirm(privacy: Privacy, student: str, language: str) -> str:
    """`student` is whoever pressed the button, never a value that the button carries."""
    await privacy.forget(student)
    return say(language, "forget.done")


async def keep_for(privacy: Privacy, days: int) -> None:
    """Until cancelled."""
    while True:
        try:
            if threads := await privacy.expire(before=time.time() - days * 24 * 3600):
                log.info("deleted what was past its retention", threads=threads, days=days)
        except RedisError:
            log.warning("retention will wait for Redis")
        await asyncio.sleep(EXPIRY_EVERY_SECONDS)
