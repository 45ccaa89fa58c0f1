"""Commands, clicks, forms, typed words and files, as the desk's requests."""

import asyncio
import json
import re
from dataclasses import replace
from functools import partial

from slack_bolt.async_app import AsyncAck

from bot.desk import PROMPT_SECONDS, RunningDesk
from bot.slack import photos
from bot.slack.client import PLATFORM, Json
from bot.slack.content import detailed_files
from bot.slack.desk import drawing
from bot.slack.desk.showing import Screen
from bot.slack.emoticons import restored
from bot.slack.front import SlackFront
from bot.slack.markup import typed, unescape
from bot.students.commands import COMMANDS as STUDENTS_COMMANDS
from core.staff.front_desk import as_command, as_typed, commands
from core.staff.requests import PREFIX, Control, DeskRequest, Member, Via, read_control, tag, ticket
from core.staff.table import UPLOAD
from core.staff.views import Dialog, View

ACK_SECONDS = 0.5  # an ack that arrived after a modal's update would undo it


class StaffRequests:
    def __init__(self, slack: SlackFront, desk: RunningDesk) -> None:
        self._slack = slack
        self._desk = desk
        self._screen = Screen(slack.client, desk)
        slack.app.action(re.compile(f"^{PREFIX}"))(self._clicked)
        slack.app.view(re.compile(f"^{PREFIX}"))(self._submitted)
        slack.app.event("app_home_opened")(self._home_opened)
        slack.staff_listeners.append(self._heard)

    def takes(self, command: Json) -> bool:
        """A word that students have too, such as help, is the desk's only for staff."""
        word, *rest = command.get("text", "").lower().split() or [""]
        if word == "progress":  # alone it is the asker's own, and with a name it never is
            return bool(rest)
        is_staff = bool(self._desk.front.courses_of(Member(PLATFORM, command["user_id"])))
        if word in STUDENTS_COMMANDS:
            return is_staff and word in commands()
        return is_staff or word in commands()

    async def command(self, ack: AsyncAck, command: Json) -> None:
        who, trigger = await self._member(command["user_id"]), command["trigger_id"]
        words = unescape(command.get("text", ""))
        request = as_command(trigger, who, command["channel_id"], words)
        tell = self._screen.respond(who, command["response_url"])
        task = await self._desk.promptly(request, tell)
        if task.done() and isinstance(view := task.result(), View) and not view.file:
            await ack(**drawing.message(view))
            return

        async def show() -> None:
            answer = await task or self._screen.notice(who, "desk.done")
            await self._screen.show(request, answer, trigger, tell)

        self._desk.later(show())
        await ack()

    async def _clicked(self, ack: AsyncAck, body: Json, action: Json) -> None:
        await asyncio.wait([self._desk.later(self._click(body, action))], timeout=PROMPT_SECONDS)
        await ack()

    async def _click(self, body: Json, action: Json) -> None:
        screen, trigger, surface = self._screen, body["trigger_id"], body.get("view", {})
        who = await self._member(body["user"]["id"])
        channel = surface.get("private_metadata", "") if surface else body["channel"]["id"]
        control = read_control(action["action_id"]) or await self._older_control(action)
        argument = (action.get("selected_option") or {}).get("value", control.argument)
        people = await asyncio.gather(*map(self._member, action.get("selected_users", ())))
        request = DeskRequest(trigger, who, channel, Via.BUTTON, control.action, argument)
        request = replace(request, people=tuple(people), course=control.course)
        if not surface:
            tell = screen.respond(who, body["response_url"])
            return await screen.show(request, await self._desk.answer(request, tell), trigger, tell)
        if surface["type"] == "home" and request.action == "queue":
            return await screen.home(who)
        answer = await self._desk.answer(request, screen.whisper(who, channel))
        if surface["type"] == "modal":
            return await screen.replace_modal(request, answer, surface["id"])
        if answer:
            await screen.open_modal(request, answer, trigger)
        return await screen.home(who)

    async def _older_control(self, action: Json) -> Control:
        """Cards that an earlier release posted have the argument in the button's value."""
        match action["action_id"].removeprefix(PREFIX):
            case "refresh":
                return Control("queue", "", "")
            case "correct-entry":
                return Control("correct-entry", *map(tag, json.loads(action["value"])))
            case name:
                thread = await self._slack.notes.get(f"ticket:{action['value']}")
                return Control(name, "", ticket(thread or ""))

    async def _submitted(self, ack: AsyncAck, body: Json, view: Json) -> None:
        """The answer takes the form's place. What was typed outlives a refusal."""
        screen, who = self._screen, await self._member(body["user"]["id"])
        action, course, argument = read_control(view["callback_id"]) or Control("older", "", "")
        inputs, channel = view["state"]["values"], view["private_metadata"]
        values = {name: (block[name]["value"] or "").strip() for name, block in inputs.items()}
        id = f"{view['id']}-{view['hash']}"
        request = DeskRequest(id, who, channel, Via.FORM, action, argument, values, course=course)
        task = await self._desk.promptly(request, screen.whisper(who, channel))

        async def show_later() -> None:
            answer = await task
            await asyncio.sleep(ACK_SECONDS)
            await screen.replace_modal(request, answer, view["id"])

        answer = task.result() if task.done() else None
        if not task.done() or (isinstance(answer, View) and answer.file):
            self._desk.later(show_later())
            answer = screen.notice(who, "desk.working")
        if answer is None:
            await ack()
        elif errors := _errors(answer, request):
            await ack(response_action="errors", errors=errors)
        else:
            await ack(response_action="update", view=await screen.modal(request, answer))

    async def _home_opened(self, event: Json) -> None:
        if event.get("tab") == "home":
            await self._screen.home(await self._member(event["user"]))

    async def _heard(self, message: Json) -> None:
        """After a fault, Slack sends the message again."""
        who, channel = await self._member(message["user"]), message["channel"]
        root, id = message.get("thread_ts"), f"{channel}-{message['ts']}"
        thread = await self._desk.mirror.thread_under(channel, root) if root else None
        action, argument = as_typed(_with_links(message.get("text", "")))
        tell = self._screen.whisper(who, channel, root)
        if thread or action:
            request = DeskRequest(id, who, channel, Via.TYPED, action, argument, thread=thread)
            await self._desk.hear(request, tell, has_files=bool(message.get("files")))
            return
        for file in await detailed_files(self._slack.client, message):
            request = DeskRequest(f"{id}-{file['id']}", who, channel, Via.FILE, UPLOAD, argument)
            fetch = partial(photos.fetch, self._slack.client, file.get("url_private", ""))
            self._desk.receive(request, file.get("name", ""), file.get("size", 0), fetch, tell)

    async def _member(self, user: str) -> Member:
        person = await self._slack.workspace.person(user)
        return Member(PLATFORM, user, person.name, language=person.language)


def _errors(answer: View | Dialog, request: DeskRequest) -> dict[str, str]:
    if isinstance(answer, Dialog):
        is_same = answer.action == request.action
        return {field.name: field.flaw for field in answer.fields if field.flaw and is_same}
    return {next(iter(request.values)): answer.headline} if answer.is_refusal else {}


def _with_links(text: str) -> str:
    """As typed, but a student cannot follow a link's label alone."""

    def spelt_out(link: re.Match[str]) -> str:
        return link[2] if link[2] in link[1] else f"{link[2]} ({link[1]})"

    return restored(typed(re.sub(r"<(https?://[^<>|]+)\|([^<>]+)>", spelt_out, text)))
