"""Stopping tasks that may not stop when first asked."""

import asyncio
from collections.abc import Collection
from typing import Any


async def cancel_until_done(tasks: Collection[asyncio.Task[Any]], every: float) -> None:
    """A call to Redis can swallow a cancellation, and a task group cancels only once."""
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=every)
