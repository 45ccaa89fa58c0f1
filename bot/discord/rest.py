"""The library's REST client, made fit for a whole class asking at once."""

import asyncio
import time
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord.http import HTTPClient, Route, json_or_text

BRIEF_SECONDS = 3  # a limit on threads that ends this soon is waited out
OPENINGS_AT_ONCE = 5  # so also the most that can run into a limit before it is known
TIMEOUT_SECONDS = 10


class ThreadsLimited(Exception):
    """Discord allows no new thread in that channel for now."""


class Rest(HTTPClient):
    """Messages wait in line for their channel. A new thread comes at once or not at all.

    The library's `max_ratelimit_timeout` is no use: it raises even with requests left.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(loop)
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._openings = asyncio.Semaphore(OPENINGS_AT_ONCE)
        self._no_threads_until: dict[str, float] = {}

    async def request(self, route: Route, **options: Any) -> Any:
        if route.method == "POST" and route.path.endswith("/threads"):
            return await self._open_thread(route, options["json"], options.get("params"))
        if route.key == "POST /channels/{channel_id}/messages":
            # Left waiting in the library, they wake out of order, and too many at a time.
            async with self._lines.setdefault(str(route.channel_id), asyncio.Lock()):
                return await super().request(route, **options)
        return await super().request(route, **options)

    async def _open_thread(self, route: Route, body: Any, query: Any) -> Any:
        """The library would sleep out the five minutes, even in the last call that is allowed."""
        channel, deadline = str(route.channel_id), time.monotonic() + BRIEF_SECONDS
        while (free := self._no_threads_until.get(channel, 0)) <= deadline:
            await asyncio.sleep(free - time.monotonic())
            async with self._openings:
                if self._no_threads_until.get(channel, 0) > time.monotonic():
                    continue
                response, answer = await self._post(route, body, query)
                if seconds := _seconds_limited(response):
                    until = max(self._no_threads_until.get(channel, 0), time.monotonic() + seconds)
                    self._no_threads_until[channel] = until
            if response.ok:
                return answer
            if response.status >= 500:
                raise discord.DiscordServerError(response, answer)
            if response.status != 429:
                raise discord.HTTPException(response, answer)
        raise ThreadsLimited

    async def _post(
        self, route: Route, body: Any, query: Any
    ) -> tuple[aiohttp.ClientResponse, dict[str, Any] | str]:
        async with (
            aiohttp.ClientSession(
                connector=self.connector,
                connector_owner=False,
                headers={"Authorization": f"Bot {self.token}", "User-Agent": self.user_agent},
                timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
            ) as session,
            session.post(route.url, json=body, params=query) as response,
        ):
            return response, await json_or_text(response)


def _seconds_limited(response: aiohttp.ClientResponse) -> float:
    if response.status == 429:
        return max(1, float(response.headers.get("Retry-After", 1)))
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    return float(response.headers["X-RateLimit-Reset-After"]) if is_spent else 0
