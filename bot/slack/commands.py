"""`/tutor` and its subcommands. Only the caller sees an answer."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import structlog
from slack_bolt.async_app import AsyncAck

from adapters.store.platform import Reception
from bot import forgetting
from bot.routing import Router
from bot.slack import layout
from bot.slack.client import FAILURES, PLATFORM, Json
from bot.slack.markup import clipped, unescape, unstyled
from bot.slack.opening import Opener
from bot.slack.workspace import Workspace, student_id
from bot.wording import request_for, shown_for
from core.agenda import agenda
from core.catalogue import say
from core.display.clipping import clip
from core.display.spans import Kind, Span, spans
from core.messages import Button, Message, Tap
from core.progress import progress

MAX_LISTED = 20
MAX_ID_LENGTH = 100

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Command:
    user: str
    channel: str
    words: str  # after the subcommand's name, unescaped
    trigger: str  # unique, and opens a modal


class Commands:
    def __init__(
        self, workspace: Workspace, reception: Reception, router: Router, opener: Opener
    ) -> None:
        self.subcommands: dict[str, Callable[[Command], Awaitable[Sequence[Span]]]] = {
            "help": self._help,
            "homework": self._homework,
            "progress": self._progress,
            "problem": self._problem,
            "practice": self._practice,
            "forget": self._forget,
        }
        self._workspace = workspace
        self._reception = reception
        self._router = router
        self._opener = opener

    async def answer(self, ack: AsyncAck, command: Json) -> None:
        name, _, words = " ".join(unescape(command.get("text", "")).split()).partition(" ")
        asked = Command(command["user_id"], command["channel_id"], words, command["trigger_id"])
        try:
            answer = await self.subcommands.get(name.lower(), self._help)(asked)
        except FAILURES as fault:
            log.warning("slack_command_failed", error=type(fault).__name__)
            answer = spans(say(await self._language(asked), "chat.try-again"))
        await ack(clipped(unstyled(answer), 3000), blocks=layout.sections(answer))

    async def _help(self, command: Command) -> Sequence[Span]:
        language = await self._language(command)
        return spans(say(language, "help.text", commands=say(language, "slack.commands")))

    async def _progress(self, command: Command) -> Sequence[Span]:
        course = await self._router.course(self._workspace.heard(command.user, command.channel))
        standings = await self._reception.standings(course.id, student_id(command.user))
        return progress(course, standings, await self._language(command), time.time())

    async def _practice(self, command: Command) -> Sequence[Span]:
        course = await self._router.course(self._workspace.heard(command.user, command.channel))
        tap = Tap(f"{PLATFORM}-{command.trigger}", Button.PRACTICE)
        shown = say(await self._language(command), "page.practice")
        where = await self._opener.open(command.user, command.channel, course, tap, shown)
        return [Span(Kind.TEXT, where)]

    async def _problem(self, command: Command) -> Sequence[Span]:
        heard = self._workspace.heard(command.user, command.channel)
        language = await self._language(command)
        if found := await self._router.problem(heard, command.words):
            course, entry = found
            question = Message(f"{PLATFORM}-{command.trigger}", request_for(entry))
            shown = shown_for(entry)
            where = await self._opener.open(command.user, command.channel, course, question, shown)
            return [Span(Kind.TEXT, where)]
        entries = [e for course in await self._router.courses(heard) for e in course.problems]
        if not entries:
            return spans(say(language, "slack.no-problems"))
        wanted = command.words.casefold()
        alike = [e for e in entries if wanted in f"{e.id} {e.text}".casefold()] or entries
        ids = ", ".join(entry.id for entry in alike[:MAX_LISTED])
        lines = [
            say(language, "slack.unknown-problem", id=clip(command.words, MAX_ID_LENGTH))
            if wanted
            else say(language, "slack.which-problem", id=entries[0].id),
            say(language, "slack.problems", ids=ids + ("…" if alike[MAX_LISTED:] else "")),
        ]
        return [Span(Kind.TEXT, "\n".join(lines))]

    async def _homework(self, command: Command) -> Sequence[Span]:
        course = await self._router.course(self._workspace.heard(command.user, command.channel))
        standings = await self._reception.standings(course.id, student_id(command.user))
        return agenda(course, standings, await self._language(command), time.time())

    async def _forget(self, command: Command) -> Sequence[Span]:
        privacy, student = self._reception.privacy, student_id(command.user)
        language = await self._language(command)
        if command.words.lower() == "yes":
            self._workspace.forget(command.user)
            return spans(await forgetting.confirm(privacy, student, language))
        text, is_held = await forgetting.preview(privacy, student, language)
        return spans(f"{text}\n{say(language, 'forget.type-yes')}" if is_held else text)

    async def _language(self, command: Command) -> str:
        return (await self._workspace.person(command.user)).language
