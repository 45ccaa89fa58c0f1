"""Staying connected in Socket Mode."""

import asyncio
from collections.abc import Callable

import structlog
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bot.slack.client import TIMEOUT_SECONDS, Json, silent_logger

WATCH_SECONDS = 0.25
MAX_MISSES = 8  # the library swaps its own socket when Slack asks, which takes a moment

log = structlog.get_logger()


class Socket:
    def __init__(self, app: AsyncApp, app_token: str, on_hello: Callable[[], None]) -> None:
        self.connected = False
        self._app = app
        self._app_token = app_token
        self._on_hello = on_hello

    async def listen(self, url: str) -> None:
        """Until the line is lost: the library would retry a spent address, or token, for ever."""
        handler = AsyncSocketModeHandler(self._app, self._app_token, silent_logger())
        client = handler.client
        client.wss_uri = url
        client.default_auto_reconnect_enabled = False
        client.message_listeners.append(self._notice)
        try:
            await asyncio.wait_for(client.connect(), TIMEOUT_SECONDS)  # type: ignore[no-untyped-call]
            misses = 0
            while misses < MAX_MISSES:
                await asyncio.sleep(WATCH_SECONDS)
                self.connected = await client.is_connected()
                misses = 0 if self.connected else misses + 1
        finally:
            self.connected = False
            await client.close()  # type: ignore[no-untyped-call]

    async def _notice(self, _: object, frame: Json, __: str | None) -> None:
        if frame.get("type") == "hello":
            # Each event goes to only one socket, so a second copy of the app takes a share.
            log.info("slack_connected", connections=frame.get("num_connections"))
            self.connected = True
            self._on_hello()
