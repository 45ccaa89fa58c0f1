"""The weekly digest, due each Monday morning in the course's timezone."""

import asyncio
import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import structlog

from adapters.pictures import Pictures
from adapters.store.desk import Desk
from bot.slack.client import Refused
from bot.slack.desk import layout
from bot.slack.desk.office import Office
from bot.slack.sending import PICTURE_WAITS, upload
from core.course import Course
from core.staff.report import Report, as_text, report

HOUR_DUE = 8
LOOK_SECONDS = 60

log = structlog.get_logger()


async def latest_report(desk: Desk, course: Course) -> Report:
    grown, standings = await desk.with_entries(course), await desk.standings(course.id)
    return await asyncio.to_thread(report, grown, standings.values(), time.time())


def last_due(course: Course, now: float) -> date:
    day = (
        datetime.fromtimestamp(now, ZoneInfo(course.timezone)) - timedelta(hours=HOUR_DUE)
    ).date()
    return day - timedelta(days=day.weekday())


class Digests:
    def __init__(self, office: Office, pictures: Pictures) -> None:
        self._office = office
        self._pictures = pictures

    async def run(self) -> None:
        while True:
            await self.post_those_due(time.time())
            await asyncio.sleep(LOOK_SECONDS)

    async def post_those_due(self, now: float) -> None:
        """One that fell due while the bot was down is posted late. None is due at first."""
        notes = self._office.front.notes
        for course in (c for c in self._office.library.courses.values() if c.ta_channel):
            name, due = f"digest:{course.id}", last_due(course, now).isoformat()
            try:
                last = await notes.get(name)
                if last and last < due:
                    await self._post(course, f"{name}:{due}")
                await notes.set(name, max(due, last or due))
            except Exception:
                log.exception("slack_digest_postponed", course=course.id)

    async def _post(self, course: Course, key: str) -> None:
        summary = await latest_report(self._office.queue.desk, course)
        message = layout.notice(as_text(summary))
        chart = await upload(self._office.front.client, await self._pictures.chart(summary))
        for wait in PICTURE_WAITS if chart else ():
            try:
                whole = message | {"blocks": [*message["blocks"], chart]}
                return await self._office.announce(course, whole, key)
            except Refused:
                await asyncio.sleep(wait)
        return await self._office.announce(course, message, key)
