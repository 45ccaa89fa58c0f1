"""Discord's refusals, and the faults that pass."""

from enum import IntEnum

import aiohttp
import discord
from redis import RedisError

PLATFORM = "discord"

PASSING_FAULTS = (
    OSError,
    aiohttp.ClientError,
    discord.DiscordServerError,
    discord.RateLimited,
    RedisError,
)


class Code(IntEnum):
    UNKNOWN_MESSAGE = 10008
    FORUM_POST_NOT_READY = 40058
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    THREAD_EXISTS = 160004
    MESSAGE_BLOCKED = 200000
    NAME_BLOCKED = 200001
