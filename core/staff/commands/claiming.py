"""Becoming staff with the one-time code from the server. Nothing else proves who runs the tutor.

The code is never put back in a form, so it is never shown again or kept.
"""

from dataclasses import replace

from core.catalogue import say
from core.course import Course
from core.staff.commands import course_settings
from core.staff.commands.setting_up import panel
from core.staff.commands.staffing import with_staff
from core.staff.office import Office
from core.staff.requests import CODE, DeskRequest, Via
from core.staff.views import ActionButton, Dialog, Field, View, plain


async def setup(office: Office, request: DeskRequest) -> View | Dialog:
    course, language = office.course, request.who.language
    if request.who.is_staff_of(course):
        return panel(office, request)
    if office.library.is_sample(course.id):
        return _founding(office, request, {})
    text = plain(
        say(language, "desk.not-staff", course=course.name), say(language, "claim.or-code")
    )
    join = ActionButton(say(language, "claim.join", course=course.name), "join")
    return View(
        text, (join, ActionButton(say(language, "setup.new"), "new-course")), is_refusal=True
    )


async def join(office: Office, request: DeskRequest) -> View | Dialog:
    course, who = office.course, request.who
    if office.library.is_sample(course.id):
        return _founding(office, request, {})
    if request.via is not Via.FORM:
        return _joining(office, request)
    if flaw := await _redeem(office, request):
        return _joining(office, request, flaw)
    office = await office.change(lambda old: with_staff(old, [who.id]), request)
    joined = office.say("claim.joined", name=who.as_staff.name, course=course.name)
    await office.post(request, View(plain(joined)))
    return panel(office, request, joined)


async def new_course(office: Office, request: DeskRequest) -> View | Dialog:
    """The rest of the form is checked first, so that a slip does not spend the code."""
    who = request.who
    if request.via is not Via.FORM:
        return _founding(office, request, {})
    chosen, flaws = await course_settings.read(request, office.library, who.language)
    if flaws or (flaws := {CODE: await _redeem(office, request)})[CODE]:
        return _founding(office, request, flaws)

    def founded(course: Course) -> Course:
        return with_staff(chosen.of(course), [who.id])

    office = replace(office, course=await office.library.create(chosen.name, founded))
    office.trail.add("course_made", by=who.as_staff.id)
    return panel(office, request, office.say("claim.made", course=office.course.name))


async def _redeem(office: Office, request: DeskRequest) -> str:
    """What was wrong with the code, if anything."""
    who = request.who
    outcome = await office.store.setup_code.redeem(request.values.get(CODE, ""), who.as_staff.id)
    return "" if outcome == "accepted" else say(who.language, f"claim.{outcome}")


def _founding(office: Office, request: DeskRequest, flaws: dict[str, str]) -> Dialog:
    language = request.who.language
    usual = course_settings.Chosen("", language, say(language, "course-settings.usual-zone"))
    fields = course_settings.fields(usual, request, flaws, language)
    code = Field(CODE, say(language, "claim.code"), flaw=flaws.get(CODE, ""))
    return _form(office, language, "new-course", (code, *fields), say(language, "setup.new"))


def _joining(office: Office, request: DeskRequest, flaw: str = "") -> Dialog:
    language = request.who.language
    code = Field(CODE, say(language, "claim.code"), flaw=flaw)
    title = say(language, "claim.join", course=office.course.name)
    return _form(office, language, "join", (code,), title)


def _form(
    office: Office, language: str, action: str, fields: tuple[Field, ...], title: str
) -> Dialog:
    submit, about = say(language, "claim.submit"), say(language, "claim.about")
    return Dialog(title, action, "", fields, submit, about, office.course.id, language)
