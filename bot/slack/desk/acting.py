"""Buttons, modals and typed commands as `StaffAction`s. What each does is the tutor's to decide."""

import asyncio
import re
from functools import partial

from slack_bolt.async_app import AsyncAck

from bot.slack.client import PLATFORM, Json
from bot.slack.desk import layout
from bot.slack.desk.office import Declined, Office
from bot.slack.emoticons import restored
from bot.slack.markup import typed
from core.catalogue import say
from core.course import Course
from core.messages import MAX_MESSAGE_LENGTH, Act, Address, StaffAction

WITH_WORDS = (Act.REPLY, Act.OVERRIDE, Act.WITHDRAW)
COMMANDS = {"take": Act.TAKE_OVER, "hand": Act.HAND_BACK, "back": Act.HAND_BACK}
COMMANDS |= {"open": Act.OPEN_GATE, "accept": Act.OVERRIDE} | {act.value: act for act in Act}
OUTCOME_LOOK_SECONDS = 0.25
OUTCOME_LOOKS = 480

_COMMAND = r"(?s)[!！]([A-Za-z][A-Za-z-]*)[:：]?\s*(.*)"


class Acting:
    def __init__(self, office: Office) -> None:
        self._office = office
        for act in Act:
            office.on_click(act, partial(self._ask if act in WITH_WORDS else self._clicked, act))
        for act in WITH_WORDS:
            office.on_submit(act, partial(self._submitted, act))
        office.front.staff_listeners.append(self._heard)

    async def _clicked(self, act: Act, user: str, ticket: str, body: Json) -> None:
        await self._do(user, ticket, body["trigger_id"], act, "", None)

    async def _ask(self, act: Act, user: str, ticket: str, body: Json) -> None:
        course, address = await self._office.thread_for(user, ticket)
        words = partial(say, course.language)
        card = await self._office.queue.desk.card(address)
        about = (
            [layout.student_name(course, card), layout.problem_line(course, card)] if card else []
        )
        field = layout.field(
            "text", words(f"ask.{act}"), optional=act is not Act.REPLY, lines=act is Act.REPLY
        )
        blocks = [layout.paragraph(about), field] if about else [field]
        labels = {"submit": words("ask.send"), "close": words("ask.cancel")}
        view = layout.modal(act, words(f"act.{act}"), blocks, ticket, **labels)
        await self._office.front.client.views_open(trigger_id=body["trigger_id"], view=view)

    async def _submitted(self, act: Act, user: str, view: Json, ack: AsyncAck) -> None:
        text = layout.filled_in(view)["text"]
        await self._do(user, view["private_metadata"], view["id"], act, text, None)
        await ack()

    async def _heard(self, message: Json) -> None:
        """Whatever is not a command is TAs' talk. After a fault, Slack sends a command again."""
        if not (command := re.fullmatch(_COMMAND, _with_links(message.get("text", "")))):
            return
        office, user, channel = self._office, message["user"], message["channel"]
        root = message.get("thread_ts")
        try:
            if not (root and (thread := await office.mirror.thread_under(channel, root))):
                raise Declined(await office.language(user), "desk.not-a-thread")
            ticket = layout.ticket(thread)
            course, _ = await office.thread_for(user, ticket)
            if not (act := COMMANDS.get(command[1].lower())):
                raise Declined(course.language, "desk.usage")
            text = command[2] if act in WITH_WORDS else ""
            await self._do(user, ticket, f"{channel}-{message['ts']}", act, text, root)
            if message.get("files"):
                office.whisper(user, channel, root, say(course.language, "desk.no-files"))
        except Declined as why_not:
            office.whisper(user, channel, root, str(why_not))

    async def _do(
        self, user: str, ticket: str, id: str, act: Act, text: str, root: str | None
    ) -> None:
        office = self._office
        course, address = await office.thread_for(user, ticket)
        if act is Act.REPLY and not text:
            raise Declined(course.language, "desk.empty")
        if len(text) > MAX_MESSAGE_LENGTH:
            limit = MAX_MESSAGE_LENGTH
            raise Declined(course.language, "desk.too-long", length=len(text), limit=limit)
        action = StaffAction(f"{PLATFORM}-{id}", act, await office.staff(user), text)
        office.mirror.attend(address)
        if await office.queue.enqueue(address, action):
            office.later(self._tell_if_in_vain(user, course, address, action, root))

    async def _tell_if_in_vain(
        self, user: str, course: Course, address: Address, action: StaffAction, root: str | None
    ) -> None:
        """The thread's record says so too, but whoever clicked on the card is not looking there."""
        queue = self._office.queue
        for _ in range(OUTCOME_LOOKS):
            await asyncio.sleep(OUTCOME_LOOK_SECONDS)
            if not await queue.is_waiting(address):
                break
        audit, card = await queue.store.audit(address), await queue.desk.card(address)
        turns = {
            event.turn
            for event in audit
            if event.event_type == "heard"
            and any(heard["id"] == action.id for heard in event.details["events"])
        }
        for event in (e for e in audit if e.turn in turns and e.event_type == "staff_action"):
            if card and (outcome := event.details["outcome"]) != action.act:
                name = action.staff.name
                text = say(course.language, f"staff.{outcome}", name=name, holder=card.holder)
                self._office.whisper(user, course.ta_channel, root, text)


def _with_links(text: str) -> str:
    """As typed, but a student cannot follow a link's label alone."""

    def spelt_out(link: re.Match[str]) -> str:
        return link[2] if link[2] in link[1] else f"{link[2]} ({link[1]})"

    return restored(typed(re.sub(r"<(https?://[^<>|]+)\|([^<>]+)>", spelt_out, text)))
