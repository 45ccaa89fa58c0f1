"""Open a thread for a student, where they could not write its first message themselves."""

from contextlib import suppress

from bot.routing import Router
from bot.slack import layout
from bot.slack.client import Client, SlackRefusal
from bot.slack.hearing import Ear
from bot.slack.posting import AS_WRITTEN
from bot.slack.workspace import Workspace, is_direct
from bot.students.calls import Opening
from core.catalogue import say
from core.messages import Post


class Opener:
    def __init__(self, client: Client, workspace: Workspace, router: Router, ear: Ear) -> None:
        self._client = client
        self._workspace = workspace
        self._router = router
        self._ear = ear

    async def open(self, user: str, channel: str, asked: Opening) -> str:
        """In `channel` if the course and Slack allow, else in a direct chat. Says where."""
        course, language = asked.course, asked.language
        heading = asked.heading((await self._workspace.person(user)).name or user)
        opening = layout.notice(f"{heading}\n{asked.shown}") | AS_WRITTEN
        first = None
        if not (course.private_threads or is_direct(channel) or channel in self._ear.ta_channels()):
            with suppress(SlackRefusal):
                first = await self._client.chat_postMessage(channel=channel, **opening)
        first = first or await self._client.chat_postMessage(channel=user, **opening)
        post = Post(first["channel"], first["ts"])
        heard = self._workspace.heard(user, post.channel, post.id)
        await self._ear.store(await self._router.open(heard, course), asked.event(post))
        if is_direct(post.channel):
            return say(language, "slack.opened-directly")
        return say(language, "chat.opened", thread=heard.link)
