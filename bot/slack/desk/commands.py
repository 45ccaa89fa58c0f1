"""The staff's `/tutor pause`, `resume` and `report`."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import structlog

from bot.slack.commands import Command
from bot.slack.desk import layout
from bot.slack.desk.digest import latest_report
from bot.slack.desk.office import Declined, Office
from bot.slack.desk.times import end_of
from core.catalogue import say
from core.course import Course
from core.display.spans import Kind, Span
from core.staff.report import as_text

MAX_PAUSE_DAYS = 120

log = structlog.get_logger()


class StaffCommands:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._desk = office.queue.desk
        for name, run in ("pause", self._pause), ("resume", self._resume), ("report", self._report):
            office.front.subcommands[name] = partial(self._answer, run)

    async def _answer(
        self, run: Callable[[Course, Command], Awaitable[str]], command: Command
    ) -> Sequence[Span]:
        try:
            text = await run(*await self._course(command))
        except Declined as why_not:
            text = str(why_not)
        return [Span(Kind.TEXT, text)]

    async def _course(self, command: Command) -> tuple[Course, Command]:
        """The one that is named first, or else this channel's, or else the caller's only one."""
        office, user = self._office, command.user
        courses, own = office.library.courses, office.courses_of(user)
        first, _, rest = command.words.partition(" ")
        if first in courses:
            return office.course_for(user, first), replace(command, words=rest)
        here = [c for c in courses.values() if command.channel in (c.ta_channel, *c.slack_channels)]
        match [course for course in here if course in own] or here[:1] or own:
            case []:
                raise Declined(await office.language(user), "desk.no-course", user=user)
            case [course]:
                return office.course_for(user, course.id), command
            case several:
                ids = ", ".join(course.id for course in several)
                raise Declined(several[0].language, "desk.which-course", courses=ids)

    async def _pause(self, course: Course, command: Command) -> str:
        language, now = course.language, datetime.now(ZoneInfo(course.timezone))
        try:
            end = end_of(command.words, now)
        except ValueError:
            slots = {"example": (now + timedelta(days=2)).date(), "timezone": course.timezone}
            raise Declined(language, "exam.unreadable", **slots) from None
        if end > now + timedelta(days=MAX_PAUSE_DAYS):
            raise Declined(language, "exam.too-far", days=MAX_PAUSE_DAYS)
        if end <= now:
            raise Declined(language, "exam.past", until=end.isoformat(" ", "minutes")[:16])
        return await self._close_until(course, command, end.timestamp())

    async def _resume(self, course: Course, command: Command) -> str:
        if await self._desk.closed_until(course.id) <= time.time():
            raise Declined(course.language, "exam.not-paused", course=course.name)
        return await self._close_until(course, command, 0)

    async def _close_until(self, course: Course, command: Command, when: float) -> str:
        office = self._office
        staff = await office.staff(command.user)
        await self._desk.close_until(course.id, when)
        log.info("tutoring_closed_until", course=course.id, staff=staff.id, until=when)
        key, until = "exam.paused" if when else "exam.resumed", layout.clock(course, when)
        text = say(course.language, key, name=staff.name, course=course.name, until=until)
        office.later(office.announce(course, layout.notice(text), f"exam:{command.trigger}"))
        return text

    async def _report(self, course: Course, _: Command) -> str:
        return as_text(await latest_report(self._desk, course))
