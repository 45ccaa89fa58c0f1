"""Going on and off duty. Those on duty take turns to be called first."""

from core.staff.calling import callable_of
from core.staff.office import Office
from core.staff.requests import DeskRequest, Member
from core.staff.views import ActionButton, View, plain


async def change(office: Office, request: DeskRequest) -> View:
    """A button that says `on` or `off` does no harm when it is old. One with neither switches."""
    course, who, staffroom = office.course, request.who, office.store.staffroom
    if not (course.desk_channel and who.platform == course.desk_platform):
        raise office.declined("duty.no-desk")
    is_on = who.id in await staffroom.on_duty(course.id)
    wanted = request.argument or ("off" if is_on else "on")
    if wanted == "on":
        await staffroom.go_on_duty(course.id, who.id, who.as_staff.name)
    else:
        await staffroom.go_off_duty(course.id, who.id)
    office.trail.add("duty", now=wanted)
    line, button = await rota(office, who)
    return View(plain(office.say(f"duty.now-{wanted}"), line), (button,))


async def rota(office: Office, who: Member) -> tuple[str, ActionButton]:
    """Who is on duty, and this person's way to join or leave them."""
    on_duty = await office.store.staffroom.on_duty(office.course.id)
    names = ", ".join(on_duty[id] for id in callable_of(office.course, on_duty))
    line = office.say("duty.who", names=names) if names else office.say("duty.nobody")
    other = "off" if who.id in on_duty else "on"
    return line, ActionButton(office.say(f"duty.go-{other}"), "duty", other)
