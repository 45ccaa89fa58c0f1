"""What a student's buttons do. Slack never sends a click again, so a failure asks for another."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import structlog
from slack_bolt.async_app import AsyncAck

from adapters.store.platform import Reception
from bot.posts import WEEK
from bot.slack import layout
from bot.slack.client import FAILURES, PLATFORM, Client, Json
from bot.slack.commands import DIALECT
from bot.slack.content import as_event, detailed_files
from bot.slack.hearing import Ear
from bot.slack.markup import unescape
from bot.slack.opening import Opener
from bot.slack.posting import post_once
from bot.slack.workspace import Workspace, root_of, student_id
from bot.students.calls import Call, Told
from bot.students.commands import StudentCommands
from bot.students.taps import Taps, chose
from core.catalogue import say
from core.messages import Address, Button

ECHO_SECONDS = 1.5

log = structlog.get_logger()


class Clicks:
    def __init__(
        self,
        client: Client,
        workspace: Workspace,
        reception: Reception,
        students: StudentCommands,
        ear: Ear,
        opener: Opener,
    ) -> None:
        self._client = client
        self._workspace = workspace
        self._taps = Taps(DIALECT, reception)
        self._notes = reception.notes(PLATFORM)
        self._students = students
        self._ear = ear
        self._opener = opener
        self._offers = asyncio.Lock()

    async def answer(self, ack: AsyncAck, body: Json, action: Json) -> None:
        await ack()
        user, channel = body["user"]["id"], body["channel"]["id"]
        root = body.get("container", {}).get("thread_ts")
        language = (await self._workspace.person(user)).language
        id = f"{PLATFORM}-{user}-{action['action_ts']}"
        call = Call(id, self._workspace.heard(user, channel), language)
        try:
            if action["action_id"] == layout.TAKE_OFFER:
                word = await self._take_offer(call, user, channel, *action["value"].split())
            else:
                word = await self._tap(call, user, root, action)
        except FAILURES as fault:
            log.warning("slack_click_failed", error=type(fault).__name__)
            word = say(language, "chat.try-again")
        if word:
            await self._client.chat_postEphemeral(
                channel=channel, user=user, thread_ts=root, **layout.notice(word)
            )

    async def _tap(self, call: Call, user: str, root: str | None, action: Json) -> str | None:
        thread, _, words = unescape(action["value"]).partition(" ")
        call, button = replace(call, words=words), Button(action["action_id"].split(":")[1])

        async def echo(address: Address) -> None:
            shown = layout.notice(f"{chose(call, address.student.name or user)} {words}")
            with suppress(*FAILURES):  # it only helps the thread to read well
                async with asyncio.timeout(ECHO_SECONDS):
                    where = address.channel, root_of(address) or root
                    await post_once(self._client, self._notes, call.id, *where, **shown)
            if not root_of(address):
                await self._ear.answer_within(address, call.id, root)

        taken = await self._taps.take(call, thread, button, echo)
        return taken.text if isinstance(taken, Told) else None

    async def _take_offer(
        self, call: Call, user: str, channel: str, root: str, ts: str
    ) -> str | None:
        """The offer stays on screen, so a second click only says again where the thread is."""
        async with self._offers:
            if where := await self._notes.get(f"offer:{channel}-{ts}"):
                return where
            thread = await self._client.conversations_replies(
                channel=channel, ts=root, oldest=ts, inclusive=True
            )
            for message in thread["messages"]:
                if (message["ts"], message.get("user")) == (ts, user):
                    files = await detailed_files(self._client, message)
                    asked = await self._students.ask(call, as_event(channel, message, files))
                    where = await self._opener.open(user, channel, asked)
                    await self._notes.set(
                        f"offer:{channel}-{ts}", where, seconds=WEEK, owner=student_id(user)
                    )
            return where
