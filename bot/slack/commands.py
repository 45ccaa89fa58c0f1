"""`/tutor` and its subcommands. Only the caller sees an answer."""

import structlog
from slack_bolt.async_app import AsyncAck

from bot.slack import layout
from bot.slack.client import FAILURES, PLATFORM, Json
from bot.slack.markup import clipped, unescape, unstyled
from bot.slack.opening import Opener
from bot.slack.workspace import Workspace
from bot.students.calls import Call, Dialect, Opening, plainly
from bot.students.commands import COMMANDS, StudentCommands
from core.catalogue import say

DIALECT = Dialect("/tutor ", "slack", tuple(COMMANDS))

log = structlog.get_logger()


class Commands:
    def __init__(self, workspace: Workspace, students: StudentCommands, opener: Opener) -> None:
        self._workspace = workspace
        self._students = students
        self._opener = opener

    async def answer(self, ack: AsyncAck, command: Json) -> None:
        name, _, words = " ".join(unescape(command.get("text", "")).split()).partition(" ")
        name, user, channel = name.lower(), command["user_id"], command["channel_id"]
        id, heard = f"{PLATFORM}-{command['trigger_id']}", self._workspace.heard(user, channel)
        call = Call(id, heard, (await self._workspace.person(user)).language, words)
        if name == "forget":
            self._workspace.forget(user)
        try:
            answer = await self._students.run(name, call)
            if isinstance(answer, Opening):
                answer = plainly(await self._opener.open(user, channel, answer))
        except FAILURES as fault:
            log.warning("slack_command_failed", error=type(fault).__name__)
            answer = plainly(say(call.language, "chat.try-again"))
        await ack(clipped(unstyled(answer.words), 3000), blocks=layout.sections(answer.words))
