"""Making the channel where a button is pressed a students' channel, or the staff's desk."""

from dataclasses import replace

from core.course import Course
from core.staff.commands.setting_up import panel
from core.staff.office import Office
from core.staff.requests import DeskRequest
from core.staff.rooms import Room, students_channels, with_desk_in, with_students_in
from core.staff.views import ActionButton, View, plain


async def students_here(office: Office, request: DeskRequest) -> View:
    platform, here = request.who.platform, request.channel
    for course in office.library.courses.values():
        if here in (course.ta_channel, course.discord_ta_channel):
            raise office.declined("channel.is-desk", course=course.name)
        if here in students_channels(course, platform) and course.id != office.course.id:
            raise office.declined("channel.is-taken", course=course.name)
    await _room(office, request)
    office = await office.change(
        lambda old: with_students_in(old, platform, [*students_channels(old, platform), here]),
        request,
    )
    office.trail.add("channel_added", channel=here)
    return panel(office, request, office.say("channel.now-students"))


async def leave(office: Office, request: DeskRequest) -> View:
    platform, here = request.who.platform, request.channel

    def without(old: Course) -> Course:
        others = (id for id in students_channels(old, platform) if id != here)
        return with_students_in(old, platform, others)

    office = await office.change(without, request)
    office.trail.add("channel_removed", channel=here)
    return panel(office, request, office.say("channel.left"))


async def desk_here(office: Office, request: DeskRequest) -> View:
    """The argument is a role that can read the channel, which the asker has said is the staff's."""
    who, here = request.who, request.channel
    for course in office.library.courses.values():
        if here in students_channels(course, who.platform):
            raise office.declined("channel.is-students", course=course.name)
    room = await _room(office, request)
    if not room.is_private:
        raise office.declined("channel.is-public")
    outsiders = room.outsiders(office.course)
    role = _staff_role(office.course, request, outsiders)
    if outsiders and not (role and role == request.argument):
        text = plain(office.say("channel.has-roles", roles=", ".join(outsiders.values())))
        label = office.say("channel.role-is-staff", role=outsiders.get(role))
        return View(
            text, (ActionButton(label, "desk-here", role),) if role else (), is_refusal=True
        )

    def moved(old: Course) -> Course:
        new = with_desk_in(old, who.platform, here)
        return replace(new, discord_staff_role=role or old.discord_staff_role)

    office = await office.change(moved, request)
    office.trail.add("desk_moved", channel=here, role=role)
    welcome = office.say("channel.now-desk", name=who.as_staff.name, course=office.course.name)
    await office.post(request, View(plain(welcome)))
    return panel(office, request)


async def _room(office: Office, request: DeskRequest) -> Room:
    if not (request.channel and (room := await office.rooms.room(request.channel))):
        raise office.declined(f"channel.shut-out-{request.who.platform}")
    return room


def _staff_role(course: Course, request: DeskRequest, outsiders: dict[str, str]) -> str:
    """It is offered only to somebody who holds it, as a teacher seldom has the students' role."""
    if len(outsiders) != 1 or course.discord_staff_role:
        return ""
    return next((id for id in outsiders if id in request.who.roles), "")
