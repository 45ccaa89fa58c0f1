"""Work on a teacher's file that must not hang the tutor or fill its memory."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from adapters.pool import ProcessPool
from core.ports import T


def with_pool(work: Callable[[ProcessPool], Awaitable[T]], workers: int, seconds: float) -> T:
    async def run() -> T:
        async with ProcessPool(workers, seconds) as pool:
            return await work(pool)

    with ThreadPoolExecutor(1) as thread:  # the caller's thread may have a loop of its own
        return thread.submit(asyncio.run, run()).result()
