"""Discord's refusals, and the faults that pass."""

from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord
from redis import RedisError

from adapters.retrying import retry
from adapters.store.platform import Gone, RetryAfter

T = TypeVar("T")

PLATFORM = "discord"
RETRY_WAITS = (0.25, 0.5, 1, 2, 4, 8)
BAN_SECONDS = 300

PASSING_FAULTS = (OSError, aiohttp.ClientError, discord.DiscordServerError, RedisError)


class Code(IntEnum):
    UNKNOWN_MESSAGE = 10008
    FORUM_POST_NOT_READY = 40058
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    CANNOT_REPLY_WITHOUT_HISTORY = 160002
    THREAD_EXISTS = 160004
    MESSAGE_BLOCKED = 200000
    NAME_BLOCKED = 200001


def meaning(refusal: discord.HTTPException) -> RetryAfter | Gone:
    """For an outbox, of a refusal that is not Discord's own fault."""
    if refusal.code == Code.FORUM_POST_NOT_READY:
        return RetryAfter(1)
    if refusal.status in (401, 429):  # a reset token or a ban: pressing on prolongs it
        return RetryAfter(BAN_SECONDS)
    return Gone(f"Discord answered {refusal.status}, code {refusal.code}")


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """For work that no outbox repeats. The library gives up at once on a 503 or a lost line."""
    return await retry(call, on=PASSING_FAULTS, pauses=RETRY_WAITS)
