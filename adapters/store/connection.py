"""Reaching Redis, or standing in for it inside this process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import ExponentialWithJitterBackoff
from redis.exceptions import AuthenticationError

CONNECTIONS = 64
TIMEOUT = 3  # seconds, to connect or to answer


class RedisUnreachable(Exception):
    """The text names the cause and the fix, and never the password."""


@asynccontextmanager
async def connect(url: str | None) -> AsyncIterator[Redis]:
    """With no URL, an empty store that ends with the block."""
    async with _embedded() if url is None else _remote(url) as redis:
        try:
            await redis.ping()
        except AuthenticationError:
            raise RedisUnreachable(
                "Redis refused the password. Put the right one in REDIS_URL, "
                "as in redis://:PASSWORD@host:6379."
            ) from None
        except RedisError as error:
            raise RedisUnreachable(
                f"Cannot reach Redis at {_place(url or '')}: {str(error).rstrip('.')}. "
                "Start Redis or correct REDIS_URL; unset it to run in memory."
            ) from None
        yield redis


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
    except ValueError:
        raise RedisUnreachable(
            "REDIS_URL is not a Redis address. Write it as redis://host:6379."
        ) from None
    return Redis.from_pool(pool)


def _place(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path
