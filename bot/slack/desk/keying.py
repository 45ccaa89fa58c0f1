"""Adding a problem to the key, or correcting one that was added: a form, a preview, a save."""

import asyncio
import json
from dataclasses import asdict, dataclass
from functools import partial
from uuid import uuid4

from slack_bolt.async_app import AsyncAck

from adapters.store.records import Record
from bot.posts import DAY
from bot.slack.client import Json
from bot.slack.desk import layout
from bot.slack.desk.office import Declined, Office
from core.catalogue import say
from core.course import Course
from core.ports import Pool, TooHeavy
from core.problem import Problem
from core.staff import confirming
from core.staff.confirming import Confirmed, Form

CHECK_SECONDS = 2.2  # of the three that Slack allows

CONFIRMED = Record[Confirmed](Confirmed)


@dataclass(frozen=True, slots=True)
class Check:
    asked: tuple[str, Form]
    outcome: asyncio.Future[Confirmed | confirming.Refused]


class Keying:
    """A view's metadata is the course's id, then that of the entry or of its preview."""

    def __init__(self, office: Office, pool: Pool) -> None:
        self._office = office
        self._pool = pool
        self._desk = office.queue.desk
        self._notes = office.front.notes
        self._slow_checks: dict[str, Check] = {}  # by user
        office.on_click("add-entry", self._add)
        office.on_click("correct-entry", self._correct)
        office.on_submit("preview", self._preview)
        office.on_submit("save", self._save)

    async def _add(self, user: str, ticket: str, body: Json) -> None:
        course, address = await self._office.thread_for(user, ticket)
        card = await self._desk.card(address)
        if not (card and card.problem):
            raise Declined(course.language, "desk.forgotten")
        added = (e for e in await self._desk.entries(course.id) if e.text == card.problem.text)
        await self._open(course, next(map(Problem.from_entry, added), card.problem), body)

    async def _correct(self, user: str, value: str, body: Json) -> None:
        course_id, id = json.loads(value)
        course = self._office.course_for(user, course_id)
        for entry in await self._desk.entries(course.id):
            if entry.id == id:
                return await self._open(course, Problem.from_entry(entry), body)
        raise Declined(course.language, "key.in-file", id=id)

    async def _open(self, course: Course, problem: Problem, body: Json) -> None:
        words = partial(say, course.language)
        fields = [
            layout.field(
                name,
                words(f"key.{name}"),
                value,
                optional=name in ("givens", "solution"),
                lines=name != "answer",
            )
            for name, value in asdict(confirming.prefill(problem)).items()
        ]
        about = json.dumps([course.id, problem.entry_id])
        labels = {"submit": words("key.preview"), "close": words("ask.cancel")}
        view = layout.modal("preview", words("key.title"), fields, about, **labels)
        await self._office.front.client.views_open(trigger_id=body["trigger_id"], view=view)

    async def _preview(self, user: str, view: Json, ack: AsyncAck) -> None:
        course_id, entry_id = json.loads(view["private_metadata"])
        course = self._office.course_for(user, course_id)
        checked = await self._checked(user, course, Form(**layout.filled_in(view)), entry_id)
        if isinstance(checked, confirming.Refused):
            await ack(response_action="errors", errors=dict(checked.flaws))
            return
        words, token = partial(say, course.language), uuid4().hex
        await self._notes.set(f"preview:{token}", CONFIRMED.write(checked).decode(), seconds=DAY)
        blocks = layout.sections(f"{checked.preview}\n\n{words('key.unsaved')}")
        labels = {"submit": words("key.save"), "close": words("key.edit")}
        about = json.dumps([course.id, token])
        preview = layout.modal("save", words("key.preview"), blocks, about, **labels)
        await ack(response_action="push", view=preview)

    async def _checked(
        self, user: str, course: Course, form: Form, entry_id: str | None
    ) -> Confirmed | confirming.Refused:
        """A check that outlasts Slack's patience goes on, for the next press to collect."""
        check = self._slow_checks.pop(user, None)
        if not (check and check.asked == (course.id, form)):
            grown = await self._desk.with_entries(course)
            job = self._pool.run(confirming.confirm, form, grown, entry_id)
            check = Check((course.id, form), asyncio.ensure_future(job))
        await asyncio.wait([check.outcome], timeout=CHECK_SECONDS)
        if not check.outcome.done():
            self._slow_checks[user] = check
            raise Declined(course.language, "key.checking")
        try:
            return check.outcome.result()
        except TooHeavy:
            return confirming.Refused({"solution": say(course.language, "key.too-heavy")})

    async def _save(self, user: str, view: Json, ack: AsyncAck) -> None:
        office = self._office
        course_id, token = json.loads(view["private_metadata"])
        course = office.course_for(user, course_id)
        if not (stored := await self._notes.get(f"preview:{token}")):
            raise Declined(course.language, "key.expired")
        checked = CONFIRMED.read(stored.encode())
        if checked.replaces not in (None, *await self._desk.entries(course.id)):
            raise Declined(course.language, "key.in-file", id=checked.entry.id)
        saved = say(course.language, "key.saved", name=(await office.staff(user)).name)
        await self._desk.add_entry(course.id, checked.entry)
        record = layout.notice(saved)
        record["blocks"] += [
            *layout.excerpt(course.language, checked.preview),
            layout.correcting(course, checked.entry.id),
        ]
        office.later(office.announce(course, record, f"entry:{token}"))
        await ack(response_action="clear")
