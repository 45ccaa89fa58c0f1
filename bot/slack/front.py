"""Slack as a `Platform`, and the ground that the TA desk stands on."""

import asyncio
import re
import time

import structlog
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.error import BoltUnhandledRequestError

from adapters.pictures import Images, Pictures
from adapters.store.platform import Reception, RetryAfter
from bot.routing import Courses, Router
from bot.slack import access, layout, photos
from bot.slack.catchup import CatchUp
from bot.slack.clicks import Clicks
from bot.slack.client import PASSING_FAULTS, PLATFORM, Client, Json, silent_logger
from bot.slack.commands import DIALECT, Commands
from bot.slack.connection import Socket
from bot.slack.hearing import Ear
from bot.slack.opening import Opener
from bot.slack.sending import Sender
from bot.slack.workspace import Workspace
from bot.students.commands import StudentCommands
from core.messages import Address, Outgoing
from core.ports import Pool

FIRST_RECONNECT_SECONDS = 0.5
MAX_RECONNECT_SECONDS = 30

log = structlog.get_logger()


class SlackFront:
    """Before `run`, the desk may add to these.

    `app`: Bolt listeners. An envelope is acked when its listener returns, and not if it raises.
    `staff_listeners`: each gets people's new messages in TA channels, in order, at least once.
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
        images: Images | None = None,
        api_url: str | None = None,
    ) -> None:
        self.client = client = Client(bot_token, api_url)
        self.notes = reception.notes(PLATFORM)
        self.workspace = workspace = Workspace(client)
        router = Router(PLATFORM, reception, library, lambda course: course.slack_channels)
        ear = Ear(client, workspace, reception, router, library)
        opener = Opener(client, workspace, router, ear)
        students = StudentCommands(DIALECT, reception, router)
        clicks = Clicks(client, workspace, reception, students, ear, opener)
        self.staff_listeners = ear.staff_listeners
        self._commands = Commands(workspace, students, opener)
        self._catch_up = CatchUp(client, self.notes, ear)
        self._sender = Sender(client, self.notes, Pictures(pool, images))
        self._library = library
        self._app_token = app_token

        # Given a token, Bolt would test it on the first event, and ack that event on failure.
        self.app = AsyncApp(
            name=PLATFORM,
            client=Client(None, api_url),
            authorize=lambda: self._authorize(),  # Bolt cannot call a method here
            process_before_response=True,
            raise_error_for_unhandled_request=True,
            logger=silent_logger(),
        )
        self.app.event("message")(self._catch_up.hear)
        self.app.command("/tutor")(self.answer_command)
        self.app.action(re.compile(f"^({layout.TAP}|{layout.TAKE_OFFER})"))(clicks.answer)
        self.app.error(_on_error)
        self._socket = Socket(self.app, app_token, self._catch_up.reconnected)

    @property
    def connected(self) -> bool:
        return self._socket.connected

    async def run(self) -> None:
        scans = asyncio.create_task(self._catch_up.run(lambda: self.connected))
        wait = FIRST_RECONNECT_SECONDS
        try:
            while True:
                started = time.monotonic()
                try:
                    await self._listen()
                except RetryAfter as limit:
                    await asyncio.sleep(limit.seconds)
                except PASSING_FAULTS as fault:
                    log.warning("slack_unreachable", error=type(fault).__name__)
                if time.monotonic() - started > MAX_RECONNECT_SECONDS:
                    wait = FIRST_RECONNECT_SECONDS
                await asyncio.sleep(wait)
                wait = min(2 * wait, MAX_RECONNECT_SECONDS)
        finally:
            scans.cancel()

    async def answer_command(self, ack: AsyncAck, command: Json) -> None:
        await self._commands.answer(ack, command)

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        await self._sender.deliver(address, outgoing)

    async def fetch_photo(self, reference: str) -> bytes:
        """Needs no `run`, so a worker can call it. Raises `Gone` if deleted or too large."""
        return await photos.fetch(self.client, reference)

    async def _listen(self) -> None:
        await self._catch_up.cursor.begin()
        self.workspace.me = me = await access.identify(self.client)
        if missing := access.missing_scopes(me):
            log.warning("slack_needs_setting_up", problem=missing)
        await self._socket.listen(await access.socket_url(self.client, self._app_token))

    async def _authorize(self) -> AuthorizeResult:
        me = self.workspace.me
        return AuthorizeResult(
            enterprise_id=None,
            team_id=me.team,
            bot_user_id=me.user,
            bot_id=me.bot,
            bot_token=self.client.token,
        )


async def _on_error(error: Exception) -> BoltResponse | None:
    if isinstance(error, BoltUnhandledRequestError):
        return BoltResponse(status=200)  # or Slack would send it again
    if not isinstance(error, RetryAfter):  # which only puts a message off
        log.error("slack_listener_failed", exc_info=error)
    return None
