"""Open a thread for a student, where they could not write its first message themselves."""

from contextlib import suppress
from dataclasses import replace

from bot.routing import Router
from bot.slack import layout
from bot.slack.client import Client, Refused
from bot.slack.hearing import Ear
from bot.slack.posting import AS_WRITTEN
from bot.slack.workspace import Workspace, is_direct
from core.catalogue import language_of, say
from core.course import Course
from core.messages import Message, Post, Tap


class Opener:
    def __init__(self, client: Client, workspace: Workspace, router: Router, ear: Ear) -> None:
        self._client = client
        self._workspace = workspace
        self._router = router
        self._ear = ear

    async def open(
        self, user: str, channel: str, course: Course, question: Message | Tap, shown: str
    ) -> str:
        """In `channel` if the course and Slack allow, else in a direct chat. Says where."""
        person = await self._workspace.person(user)
        language = language_of(question.text, person.language)
        asked = say(language, "chat.asked", student=person.name or user)
        opening = layout.notice(f"{asked}\n{shown}") | AS_WRITTEN
        first = None
        if not (course.private_threads or is_direct(channel) or channel in self._ear.ta_channels()):
            with suppress(Refused):
                first = await self._client.chat_postMessage(channel=channel, **opening)
        first = first or await self._client.chat_postMessage(channel=user, **opening)
        post = Post(first["channel"], first["ts"])
        heard = self._workspace.heard(user, post.channel, post.id)
        event = replace(question, post=post) if isinstance(question, Message) else question
        await self._ear.store(await self._router.open(heard, course), event)
        if is_direct(post.channel):
            return say(language, "slack.opened-directly")
        return say(language, "chat.opened", thread=heard.link)
