"""The class's report: on request, and each Monday morning in the course's timezone."""

import asyncio
import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from core.course import Course
from core.staff.office import Office
from core.staff.ports import Charts, ClassRecords
from core.staff.report import Report, as_text, report
from core.staff.requests import DeskRequest
from core.staff.views import File, View, of_course, plain

HOUR_DUE = 8


async def show(office: Office, request: DeskRequest) -> View:
    return View(plain(as_text(await _latest(office.store.desk, office.course))))


async def weekly(desk: ClassRecords, charts: Charts, course: Course) -> View:
    latest = await _latest(desk, course)
    chart = await charts.chart(latest)
    file = File("report.png", chart.png, chart.alt) if chart else None
    return of_course(course, View(plain(as_text(latest)), file=file))


def last_due(course: Course, now: float) -> date:
    day = (
        datetime.fromtimestamp(now, ZoneInfo(course.timezone)) - timedelta(hours=HOUR_DUE)
    ).date()
    return day - timedelta(days=day.weekday())


async def _latest(desk: ClassRecords, course: Course) -> Report:
    standings = await desk.standings(course.id)
    return await asyncio.to_thread(report, course, standings.values(), time.time())
