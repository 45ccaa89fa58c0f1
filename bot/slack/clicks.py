"""What a student's buttons do. Slack never sends a click again, so a failure asks for another."""

import asyncio
from contextlib import suppress

import structlog
from slack_bolt.async_app import AsyncAck

from adapters.store.platform import Reception
from bot.posts import WEEK
from bot.routing import Router
from bot.slack import layout
from bot.slack.client import FAILURES, PLATFORM, Client, Json
from bot.slack.content import as_event, detailed_files
from bot.slack.hearing import Ear
from bot.slack.markup import unescape
from bot.slack.opening import Opener
from bot.slack.posting import post_once
from bot.slack.workspace import Workspace, root_of, student_id
from core.catalogue import language_of, say
from core.messages import Button, Tap

ECHO_SECONDS = 1.5

log = structlog.get_logger()


class Clicks:
    def __init__(
        self,
        client: Client,
        workspace: Workspace,
        reception: Reception,
        router: Router,
        ear: Ear,
        opener: Opener,
    ) -> None:
        self._client = client
        self._workspace = workspace
        self._reception = reception
        self._notes = reception.notes(PLATFORM)
        self._router = router
        self._ear = ear
        self._opener = opener
        self._offers = asyncio.Lock()

    async def answer(self, ack: AsyncAck, body: Json, action: Json) -> None:
        await ack()
        user, channel = body["user"]["id"], body["channel"]["id"]
        root = body.get("container", {}).get("thread_ts")
        language = (await self._workspace.person(user)).language
        try:
            if action["action_id"] == layout.TAKE_OFFER:
                word = await self._take_offer(user, channel, *action["value"].split())
            else:
                word = await self._tap(user, root, action, language)
        except FAILURES as fault:
            log.warning("slack_click_failed", error=type(fault).__name__)
            word = say(language, "chat.try-again")
        if word:
            await self._client.chat_postEphemeral(
                channel=channel, user=user, thread_ts=root, **layout.notice(word)
            )

    async def _tap(self, user: str, root: str | None, action: Json, language: str) -> str | None:
        thread, _, words = unescape(action["value"]).partition(" ")
        address = await self._reception.address(thread)
        if address is None:
            return say(language, "slack.thread-forgotten")
        if address.student.id != student_id(user):
            return say(language, "slack.not-yours")
        button = Button(action["action_id"].split(":")[1])
        id = f"{PLATFORM}-{user}-{action['action_ts']}"
        name = address.student.name or user
        chose = say(language_of(words, language), "chat.tapped", student=name)
        with suppress(*FAILURES):  # the echo only helps the thread to read well
            async with asyncio.timeout(ECHO_SECONDS):
                where = address.channel, root_of(address) or root
                echo = layout.notice(f"{chose} {words}")
                await post_once(self._client, self._notes, id, *where, **echo)
        if not root_of(address):
            await self._ear.answer_within(address, id, root)
        tap = Tap(id, button, words if button is Button.SUGGESTION else "")
        await self._reception.enqueue(address, tap)
        return None

    async def _take_offer(self, user: str, channel: str, root: str, ts: str) -> str | None:
        """The offer stays on screen, so a second click only says again where the thread is."""
        async with self._offers:
            if where := await self._notes.get(f"offer:{channel}-{ts}"):
                return where
            thread = await self._client.conversations_replies(
                channel=channel, ts=root, oldest=ts, inclusive=True
            )
            for message in thread["messages"]:
                if (message["ts"], message.get("user")) == (ts, user):
                    course = await self._router.course(self._workspace.heard(user, channel))
                    files = await detailed_files(self._client, message)
                    question = as_event(channel, message, files)
                    where = await self._opener.open(user, channel, course, question, question.text)
                    await self._notes.set(
                        f"offer:{channel}-{ts}", where, seconds=WEEK, owner=student_id(user)
                    )
            return where
