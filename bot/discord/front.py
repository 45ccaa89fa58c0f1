"""Discord as a `Platform`: logging in, staying connected, sending and fetching."""

import asyncio
from itertools import count

import discord
import structlog
from discord.backoff import ExponentialBackoff

from adapters.courses.live import LiveCourses
from adapters.pictures import Images, Pictures
from adapters.retrying import retry
from adapters.store.platform import PlatformError, RetryAfter
from adapters.store.queue import Queue
from bot.discord import access, photos
from bot.discord.client import Client
from bot.discord.limits import PASSING_FAULTS, PLATFORM
from bot.discord.sending import Sender
from bot.routing import Router
from core.messages import Address, Outgoing
from core.ports import Pool

SCAN_SECONDS = 120
MAX_RECONNECT_SECONDS = 60
AUTHENTICATION_FAILED = 4004

log = structlog.get_logger()


class DiscordFront:
    name = PLATFORM

    def __init__(
        self,
        token: str,
        reception: Queue,
        library: LiveCourses,
        pool: Pool,
        *,
        images: Images | None = None,
        api_url: str | None = None,
        gateway_url: str | None = None,
    ) -> None:
        access.point_at(api_url, gateway_url)
        router = Router(PLATFORM, reception, library, lambda course: course.discord_channels)
        self.client = Client(reception, router, library, pool)
        pictures = Pictures(pool, images)
        self._sender = Sender(
            self.client, reception, self.client.threads, self.client.asides, pictures
        )
        self._token = token
        self._logging_in = asyncio.Lock()

    @property
    def connected(self) -> bool:
        return self.client.connected

    async def run(self) -> None:
        scans = asyncio.create_task(self._scan_now_and_then())
        desk = asyncio.create_task(self.client.desk.run())
        backoff = ExponentialBackoff()
        try:
            await retry(
                self._listen,
                on=(discord.HTTPException, *PASSING_FAULTS),
                pauses=(min(backoff.delay(), MAX_RECONNECT_SECONDS) for _ in count()),
                warn=lambda fault, _: log.warning(
                    "discord_unreachable", error=type(fault).__name__
                ),
            )
        finally:
            scans.cancel()
            desk.cancel()
            await self.close()

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        if self.client.is_closed():  # replies keep until the next start
            raise RetryAfter(MAX_RECONNECT_SECONDS)
        try:
            await self._log_in()
        except PlatformError as error:
            raise RetryAfter(MAX_RECONNECT_SECONDS) from error
        await self._sender.deliver(address, outgoing)
        self.client.threads.start_typing(address)  # if the student has written again meanwhile

    async def fetch_photo(self, reference: str) -> bytes:
        """Needs no `run`, so a worker can call it. Raises `Gone` if deleted or too large."""
        await self._log_in()
        return await photos.fetch(self.client, reference)

    async def close(self) -> None:
        await self.client.close()

    async def _log_in(self) -> None:
        """To the REST API, which does not count towards the gateway's limit."""
        async with self._logging_in:
            if self.client.application is None:
                try:
                    await self.client.login(self._token)
                except BaseException as error:
                    # Each attempt opens a session, and the library leaves the last one open.
                    await self.client.http.close()
                    self.client.http.connector = discord.utils.MISSING
                    if isinstance(error, discord.LoginFailure):
                        raise PlatformError(access.BAD_TOKEN) from None
                    raise

    async def _listen(self) -> None:
        """Until the client is closed."""
        if self.client.is_closed():
            return
        await self.client.catch_up.cursor.begin()
        await self._log_in()
        await self.client.logins.wait()
        try:
            await self.client.connect()
        except discord.PrivilegedIntentsRequired:
            raise PlatformError(access.MISSING_INTENT) from None
        except discord.ConnectionClosed as closed:
            if closed.code == AUTHENTICATION_FAILED:
                raise PlatformError(access.BAD_TOKEN) from None
            raise PlatformError(
                f"Discord closed the connection for good, with code {closed.code}. "
                "Look it up under Gateway Close Event Codes in Discord's documentation."
            ) from None
        except AttributeError as error:
            # When its very first connection fails, the library tries to resume it.
            if self.client.ws is not None:
                raise
            raise ConnectionError("the gateway did not answer") from error

    async def _scan_now_and_then(self) -> None:
        while True:
            await asyncio.sleep(SCAN_SECONDS)
            if self.connected:
                await self.client.scan(after_login=False)
