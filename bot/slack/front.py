"""Slack as a `Platform`, and the ground that the TA desk stands on."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from adapters.store.platform import Reception, RetryAfter
from bot.routing import Courses
from bot.slack import access
from bot.slack.client import PASSING_FAULTS, PLATFORM, Client, Json, silent_logger
from bot.slack.commands import Command
from bot.slack.connection import Socket
from bot.slack.markup import escape, render, section, unescape, unstyled
from core.display.spans import Span
from core.ports import Pool

log = structlog.get_logger()


class SlackFront:
    """Before `run`, the desk may add to these.

    `app`: Bolt listeners. An envelope is acked when its listener returns, and not if it raises.
    `staff_listeners`: each gets people's new messages in TA channels, in order, at least once.
    `subcommands`: by the first word after `/tutor`. Only the caller sees what one returns.
    """

    name = PLATFORM

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        reception: Reception,
        library: Courses,
        pool: Pool,
        *,
        api_url: str | None = None,
    ) -> None:
        self.client = Client(bot_token, api_url)
        self.notes = reception.notes(PLATFORM)
        self.staff_listeners: list[Callable[[Json], Awaitable[None]]] = []
        self.subcommands: dict[str, Callable[[Command], Awaitable[Sequence[Span]]]] = {}
        self.app = AsyncApp(
            name=PLATFORM,
            client=Client(None, api_url),
            authorize=lambda: self._authorize(),  # Bolt cannot call a method here
            process_before_response=True,
            logger=silent_logger(),
        )
        self.app.event("message")(self._on_message)
        self.app.command("/tutor")(self._on_command)
        self.app.error(self._on_error)
        self._library = library
        self._app_token = app_token
        self._socket = Socket(self.app, app_token, lambda: None)

    @property
    def connected(self) -> bool:
        return self._socket.connected

    async def run(self) -> None:
        while True:
            try:
                self._me = await access.identify(self.client)
                await self._socket.listen(await access.socket_url(self.client, self._app_token))
            except (RetryAfter, *PASSING_FAULTS):
                await asyncio.sleep(1)

    async def _authorize(self) -> AuthorizeResult:
        return AuthorizeResult(
            enterprise_id=None,
            team_id=self._me.team,
            bot_user_id=self._me.user,
            bot_id=self._me.bot,
            bot_token=self.client.token,
        )

    async def _on_message(self, event: Json) -> None:
        staff = {course.ta_channel for course in self._library.courses.values()}
        is_plain = event.get("subtype") in (None, "file_share", "thread_broadcast")
        if event["channel"] in staff and is_plain and "bot_id" not in event:
            for listener in self.staff_listeners:
                await listener(event)

    async def _on_command(self, ack: AsyncAck, command: Json) -> None:
        name, _, words = unescape(command["text"]).strip().partition(" ")
        asked = Command(command["user_id"], command["channel_id"], words, command["trigger_id"])
        answer = await self.subcommands[name](asked)
        await ack(escape(unstyled(answer)), blocks=[section(render(answer))])

    async def _on_error(self, error: Exception) -> None:
        log.error("slack_listener_failed", exc_info=error)
