"""A call goes to the TA whose turn it is, and is remembered so that it can go to the others."""

import time
from collections.abc import Sequence

from adapters.store.staffroom import Staffroom
from core.course import Course
from core.staff import calling
from core.staff.calling import OpenCall
from core.staff.desk import Note, ThreadCard
from core.staff.requests import ticket
from core.staff.views import Summons


async def call_for(
    staffroom: Staffroom, course: Course, card: ThreadCard, notes: Sequence[Note]
) -> Summons | None:
    """A student who asks again, like a post that is tried again, gets the same TA."""
    if not any(note.flag for note in notes):
        return calling.holder(course, card, notes)
    thread, on_duty = ticket(card.address.thread), await staffroom.on_duty(course.id)
    line = calling.callable_of(course, on_duty)
    if not (line and calling.is_for_one(course, card, time.time())):
        await staffroom.end_call(course.id, thread)
        return calling.everyone(course)
    call = (await staffroom.open_calls(course.id)).get(thread)
    if not (call and call.is_for(card)):
        call = OpenCall(line[0], card.waiting_since)
        await staffroom.open_call(course.id, thread, call)
        await staffroom.go_on_duty(course.id, call.ta, on_duty[call.ta])
    return Summons((call.ta,), is_urgent=True)
