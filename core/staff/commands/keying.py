"""Adding a problem to the key, or correcting one that was added: a form, a preview, a save."""

from collections.abc import Mapping
from dataclasses import asdict

from core.ports import TooHeavy
from core.problem import Problem
from core.staff import confirming
from core.staff.cards import correcting
from core.staff.commands.threads import thread_of
from core.staff.office import Office
from core.staff.requests import Request, tag
from core.staff.views import Button, Field, Form, Style, Text, View, plain


async def add(office: Office, request: Request) -> Form:
    card = await office.store.desk.card(thread_of(request))
    if not (card and card.problem):
        raise office.declined("desk.forgotten")
    entries = await office.store.desk.entries(office.course.id)
    added = (Problem.from_entry(entry) for entry in entries if entry.text == card.problem.text)
    return _form_for(office, next(added, card.problem))


async def correct(office: Office, request: Request) -> Form:
    for entry in await office.store.desk.entries(office.course.id):
        if tag(entry.id) == request.argument:
            return _form_for(office, Problem.from_entry(entry))
    raise office.declined("key.not-added")


async def preview(office: Office, request: Request) -> Form | View:
    """The form's argument is the tag of the entry that it corrects, if any."""
    typed, course = confirming.Form(**request.values), office.course
    grown = await office.store.desk.with_entries(course)
    id = next((entry.id for entry in grown.problems if tag(entry.id) == request.argument), None)
    try:
        checked = await office.pool.run(confirming.confirm, typed, grown, id)
    except TooHeavy:
        checked = confirming.Refused({"solution": office.say("key.too-heavy")})
    if isinstance(checked, confirming.Refused):
        return _form(office, typed, request.argument, checked.flaws)
    token = await office.store.staffroom.keep(course.id, checked)
    edit = await office.button_to(
        _form(office, typed, request.argument, {}), office.say("desk.edit")
    )
    text = plain(checked.preview, office.say("key.unsaved"))
    return View(text, (Button(office.say("key.save"), "save", token), edit))


async def save(office: Office, request: Request) -> View:
    course = office.course
    checked = await office.store.staffroom.kept(course.id, request.argument, confirming.Confirmed)
    if checked is None:
        raise office.declined("desk.expired")
    entry = checked.entry
    if checked.replaces not in (None, entry, *await office.store.desk.entries(course.id)):
        raise office.declined("key.in-file", id=entry.id)
    await office.store.desk.add_entry(course.id, entry)
    office.trail.add("key_entry_saved", id=entry.id)
    saved = Text(office.say("key.saved", name=request.who.as_staff.name))
    record = Text(checked.preview, Style.QUOTE, is_secret=True)
    return View((saved, record), (correcting(course, entry),), is_posted=True)


def _form_for(office: Office, problem: Problem) -> Form:
    corrects = tag(problem.entry_id) if problem.entry_id else ""
    return _form(office, confirming.prefill(problem), corrects, {})


def _form(office: Office, typed: confirming.Form, corrects: str, flaws: Mapping[str, str]) -> Form:
    fields = tuple(
        Field(
            name,
            office.say(f"key.{name}"),
            value,
            is_optional=name in ("givens", "solution"),
            is_long=name != "answer",
            flaw=flaws.get(name, ""),
        )
        for name, value in asdict(typed).items()
    )
    return Form(office.say("key.title"), "preview", corrects, fields, office.say("key.preview"))
