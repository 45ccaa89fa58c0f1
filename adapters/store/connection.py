"""Reaching Redis, or standing in for it inside this process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import repeat
from urllib.parse import urlsplit

import structlog
from redis import RedisError, exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import ExponentialWithJitterBackoff
from redis.exceptions import AuthenticationError

from adapters.retrying import retry

CONNECTIONS = 64
TIMEOUT = 3  # seconds, to connect or to answer
RETRY_SECONDS = 0.5
ATTEMPTS_A_WARNING = 120


class RedisUnreachable(Exception):
    """The text names the cause and the fix, and never the password."""


class _Away(RedisUnreachable):
    """The address may be right, with nothing answering there yet."""


@asynccontextmanager
async def connect(url: str | None, *, wait: bool = False) -> AsyncIterator[Redis]:
    """With no URL, an empty store that ends with the block. `wait` sits out an absent Redis."""
    async with _embedded() if url is None else _remote(url) as redis:
        greet = partial(_greet, redis, _place(url or ""))
        await retry(greet, on=_Away, pauses=repeat(RETRY_SECONDS) if wait else (), warn=_warn)
        yield redis


def _warn(away: _Away, attempt: int) -> None:
    if (attempt - 1) % ATTEMPTS_A_WARNING == 0:
        structlog.get_logger().warning("waiting for Redis", advice=str(away))


async def _greet(redis: Redis, place: str) -> None:
    try:
        await redis.ping()
    except AuthenticationError:
        raise RedisUnreachable(
            "Redis refused the password. Put the right one in REDIS_URL, "
            "as in redis://:PASSWORD@host:6379."
        ) from None
    except RedisError as error:
        # An unknown host is away too: a stopped container's name does not resolve.
        is_away = isinstance(error, exceptions.ConnectionError | exceptions.TimeoutError)
        raise (_Away if is_away else RedisUnreachable)(
            f"Cannot reach Redis at {place}: {str(error).rstrip('.')}. "
            "Start Redis or correct REDIS_URL; unset it to run in memory."
        ) from None


def _embedded() -> Redis:
    from fakeredis import FakeAsyncRedis, FakeServer

    return FakeAsyncRedis(
        server=FakeServer(),
        connection_pool_class=BlockingConnectionPool,
        max_connections=CONNECTIONS,
    )


def _remote(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            socket_connect_timeout=TIMEOUT,
            socket_timeout=TIMEOUT,
            # Enough to replace a stale connection. Every script is safe to repeat.
            retry=Retry(ExponentialWithJitterBackoff(base=0.02), retries=1),
        )
        # An unknown option in the query fails only here.
        pool.make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        raise RedisUnreachable(
            "REDIS_URL is not a Redis address. Write it as redis://host:6379, "
            "or with TLS as rediss://host:6379."
        ) from None
    return Redis.from_pool(pool)


def _place(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path
