"""Staff add and remove staff, with the platform's own picker."""

from collections.abc import Iterable
from dataclasses import replace

from core.course import Course
from core.staff.changes import ChangeRefused
from core.staff.office import Office
from core.staff.requests import DeskRequest, Member
from core.staff.views import PeoplePicker, View, plain


def with_staff(course: Course, ids: Iterable[str]) -> Course:
    return replace(course, staff=tuple(dict.fromkeys([*course.staff, *ids])))


async def add(office: Office, request: DeskRequest) -> View:
    new = [person for person in request.people if person.id not in office.course.staff]
    if not new:
        raise office.declined("staffing.nobody-new")
    await office.change(lambda old: with_staff(old, (person.id for person in new)), request)
    return _told(office, request, "added", new)


async def remove(office: Office, request: DeskRequest) -> View:
    if not request.people:
        picker = PeoplePicker(office.say("staffing.remove"), "remove-staff")
        return View(plain(office.say("staffing.whom")), picker=picker)
    leaving = [person for person in request.people if person.id in office.course.staff]
    if not leaving:
        raise office.declined("staffing.not-listed")
    ids = {person.id for person in leaving}

    def without(old: Course) -> Course:
        new = replace(old, staff=tuple(id for id in old.staff if id not in ids))
        by_role = new.discord_staff_role and request.who.platform == "discord"
        if not (new.staff_on(request.who.platform) or by_role):
            raise ChangeRefused("last-staff")
        return new

    await office.change(without, request)
    for id in ids:
        await office.store.staffroom.go_off_duty(office.course.id, id)
    return _told(office, request, "removed", leaving)


def _told(office: Office, request: DeskRequest, done: str, people: list[Member]) -> View:
    office.trail.add(f"staff_{done}", people=" ".join(person.as_staff.id for person in people))
    names = office.say("effort.comma").join(person.as_staff.name for person in people)
    words = office.say(f"staffing.{done}", name=request.who.as_staff.name, people=names)
    return View(plain(words), is_posted=True)
