"""Stopping the tutor for an exam, and starting it again."""

import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.staff.cards import clock
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via
from core.staff.times import end_of
from core.staff.views import Dialog, Field, View, plain

MAX_PAUSE_DAYS = 120


async def pause(office: Office, request: DeskRequest) -> View | Dialog:
    course = office.course
    if request.via is Via.BUTTON:
        title, until = office.say("desk-button.pause"), Field("until", office.say("exam.until"))
        return Dialog(title, "pause", "", (until,), title)
    now = datetime.now(ZoneInfo(course.timezone))
    try:
        end = end_of(request.values.get("until", request.argument), now)
    except ValueError:
        slots = {"example": (now + timedelta(days=2)).date(), "timezone": course.timezone}
        raise office.declined("exam.unreadable", **slots) from None
    if end > now + timedelta(days=MAX_PAUSE_DAYS):
        raise office.declined("exam.too-far", days=MAX_PAUSE_DAYS)
    if end <= now:
        raise office.declined("exam.past", until=end.isoformat(" ", "minutes")[:16])
    await office.store.desk.close_until(course.id, end.timestamp())
    office.trail.add("tutoring_paused", until=(when := clock(course, end.timestamp())))
    return _posted(office, request, "exam.paused", until=when)


async def resume(office: Office, request: DeskRequest) -> View:
    course = office.course
    if await office.store.desk.closed_until(course.id) <= time.time():
        raise office.declined("exam.not-paused", course=course.name)
    await office.store.desk.close_until(course.id, 0)
    return _posted(office, request, "exam.resumed")


def _posted(office: Office, request: DeskRequest, key: str, **slots: str) -> View:
    words = office.say(key, name=request.who.as_staff.name, course=office.course.name, **slots)
    return View(plain(words), is_posted=True)
