"""What staff see of a course's set-up, and the settings that they change there."""

from dataclasses import replace

from core.staff.commands import course_settings
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via
from core.staff.rooms import students_channels
from core.staff.views import ActionButton, Dialog, PeoplePicker, Style, Text, View, of_course, plain


def panel(office: Office, request: DeskRequest, news: str = "") -> View:
    """What is done and what is left, with buttons for the channel where it was asked."""
    course, who, here = office.course, request.who, request.channel
    channels = students_channels(course, who.platform)
    steps = {
        "desk": "here" if here and here == course.desk_channel else bool(course.desk_channel),
        "students": "here" if here in channels else bool(channels),
        "key": bool(course.problems),
    }
    states = {True: "done", False: "left", "here": "here"}
    lines = (
        office.say(f"setup-step.{step}-{states[state]}", count=len(course.problems))
        for step, state in steps.items()
    )
    shown = "calls" if course.mirror_flagged_only else "all"
    by_role = "-and-role" * (who.platform == "discord" and bool(course.discord_staff_role))
    text = [
        *plain(news),
        Text(office.say("setup.title", course=course.name), Style.HEADING),
        *plain(
            "\n".join(lines),
            office.say(f"setup.shows-{shown}"),
            office.say(f"setup.staff{by_role}"),
        ),
    ]
    if staff := course.staff_on(who.platform):
        text.append(Text(" ".join(staff), Style.PEOPLE))
    text.append(Text(f"{office.say('course-settings.spoken')} · {course.timezone}", Style.SMALL))
    others = [c.id for c in office.library.courses.values() if c.id != course.id]
    if others:
        text.append(Text(office.say("setup.others", courses=", ".join(others)), Style.SMALL))
    other = "all" if course.mirror_flagged_only else "calls"
    buttons = (
        *_for_the_channel(office, here, channels),
        ActionButton(office.say(f"setup.show-{other}"), "mirror", other),
        ActionButton(office.say("setup.settings"), "settings"),
        ActionButton(office.say("staffing.remove"), "remove-staff"),
        ActionButton(office.say("setup.new"), "new-course"),
    )
    picker = PeoplePicker(office.say("staffing.add"), "add-staff")
    return of_course(course, View(tuple(text), buttons, picker=picker))


async def mirror(office: Office, request: DeskRequest) -> View:
    only = request.argument == "calls"
    office = await office.change(lambda old: replace(old, mirror_flagged_only=only), request)
    office.trail.add("mirror_changed", shows="calls" if only else "all")
    return panel(office, request)


async def settings(office: Office, request: DeskRequest) -> View | Dialog:
    course, flaws = office.course, dict[str, str]()
    if request.via is Via.FORM:
        chosen, flaws = await course_settings.read(
            request, office.library, course.language, course.id
        )
        if not flaws:
            office = await office.change(chosen.of, request)
            office.trail.add("settings_changed", language=chosen.language, zone=chosen.timezone)
            return panel(office, request)
    now = course_settings.Chosen(course.name, course.language, course.timezone)
    fields = course_settings.fields(now, request, flaws, course.language)
    return Dialog(office.say("setup.settings"), "settings", "", fields, office.say("key.save"))


def _for_the_channel(office: Office, here: str, channels: tuple[str, ...]) -> list[ActionButton]:
    if here in channels:
        actions = ["leave-channel"]
    elif here and here != office.course.desk_channel:
        actions = ["desk-here", "students-here"]
    else:
        actions = []
    return [ActionButton(office.say(f"setup.{action}"), action) for action in actions]
