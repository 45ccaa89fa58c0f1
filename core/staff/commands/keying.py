"""Looking at the key, and adding, correcting or removing one problem: a form, a preview, a save."""

from collections.abc import Mapping
from dataclasses import asdict

from core.course import Entry
from core.display import to_unicode
from core.display.clipping import clip
from core.ports import TooHeavy
from core.staff import confirming
from core.staff.cards import correcting
from core.staff.commands import revising
from core.staff.commands.threads import thread_of
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via, tag
from core.staff.views import (
    MAX_OPTIONS,
    ActionButton,
    Dialog,
    Field,
    Menu,
    MenuItem,
    Style,
    Text,
    View,
    plain,
)

LABEL_LENGTH = 70


async def show(office: Office, request: DeskRequest) -> View:
    """The whole key, or the problem that a command names or a menu tags."""
    if not request.argument:
        return _overview(office)
    if request.via is Via.COMMAND:
        entry = await office.key.problem(office.course.id, clip(request.argument, LABEL_LENGTH))
    else:
        entry = office.problem(request.argument)
    buttons = (
        correcting(office.course, entry.id),
        ActionButton(office.say("key.remove"), "remove-entry", tag(entry.id)),
        ActionButton(office.say("old-badges.show"), "old-badges", tag(entry.id)),
    )
    stated = Text("\n".join(confirming.stated(entry, office.course.language)), is_secret=True)
    return View((Text(entry.id, Style.HEADING), stated), buttons)


async def write(office: Office, request: DeskRequest) -> Dialog:
    return _form(office, confirming.TypedProblem(""), "", {})


async def add(office: Office, request: DeskRequest) -> Dialog:
    card = await office.store.desk.card(thread_of(request))
    if not (card and card.problem):
        raise office.declined("desk.forgotten")
    for entry in office.course.problems:
        if entry.text == card.problem.text:
            return _correction(office, entry)
    return _form(office, confirming.prefill(card.problem), "", {})


async def correct(office: Office, request: DeskRequest) -> Dialog:
    return _correction(office, office.problem(request.argument))


async def preview(office: Office, request: DeskRequest) -> Dialog | View:
    """The form's argument is the tag of the problem that it corrects, if any."""
    typed = confirming.TypedProblem(**request.values)
    id = office.problem(request.argument).id if request.argument else None
    try:
        checked = await office.pool.run(confirming.confirm, typed, office.course, id)
    except TooHeavy:
        checked = confirming.Refused({"solution": office.say("key.too-heavy")})
    return await _previewed(office, checked, typed, request.argument)


async def use_answer(office: Office, request: DeskRequest) -> Dialog | View:
    """The argument is a problem's tag, and the value that its students reached."""
    tagged, _, value = request.argument.partition(":")
    entry = office.problem(tagged)
    checked = await office.key.with_answer(office.course.id, entry.id, value)
    if isinstance(checked, confirming.Refused):
        return await _previewed(office, checked, confirming.TypedProblem(entry.text, value), tagged)
    return await _previewed(office, checked, confirming.prefill(checked.entry), tagged)


async def save(office: Office, request: DeskRequest) -> View | None:
    course, by = office.course, request.who.as_staff
    checked = await office.store.staffroom.kept(course.id, request.argument, confirming.Confirmed)
    if checked is None:
        raise office.declined("desk.expired")
    if (revision := await office.key.save(course.id, checked, by.id)) is None:
        raise office.declined("key.unchanged")
    entry, old = checked.entry, checked.replaces
    saved = Text(office.say("key.corrected" if old else "key.saved", name=by.name, id=entry.id))
    lines = confirming.stated(entry, course.language)
    if old and old.answer != entry.answer:
        lines.append(office.say("key.was", answer=old.answer))
    text = saved, Text("\n".join(lines), Style.QUOTE, is_secret=True)
    return await revising.announce(office, request, revision, text, correcting(course, entry.id))


async def remove(office: Office, request: DeskRequest) -> View | None:
    entry, by = office.problem(request.argument), request.who.as_staff
    if (revision := await office.key.remove(office.course.id, entry.id, by.id)) is None:
        raise office.declined("key.unchanged")
    words = office.say("key.removed", name=by.name, id=entry.id)
    return await revising.announce(office, request, revision, plain(words))


def _overview(office: Office) -> View:
    course = office.course
    title = Text(office.say("key.of", course=course.name), Style.HEADING)
    options = tuple(
        MenuItem(clip(f"{entry.id}: {to_unicode(entry.text)}", LABEL_LENGTH), tag(entry.id))
        for entry in course.problems[:MAX_OPTIONS]
    )
    text = [office.say("key.how-to-upload")]
    if course.problems:
        text.insert(
            0, office.say("key.count", count=len(course.problems), id=course.problems[-1].id)
        )
    buttons = (
        ActionButton(office.say("key.write"), "write-entry"),
        ActionButton(office.say("revision.title"), "revisions"),
    )
    menu = Menu(office.say("key.choose"), "key", options) if options else None
    return View((title, *plain(*text)), buttons, menu)


async def _previewed(
    office: Office,
    checked: confirming.Confirmed | confirming.Refused,
    typed: confirming.TypedProblem,
    corrects: str,
) -> Dialog | View:
    if isinstance(checked, confirming.Refused):
        return _form(office, typed, corrects, checked.flaws)
    if checked.entry == checked.replaces:
        raise office.declined("key.unchanged")
    token = await office.store.staffroom.keep(office.course.id, checked)
    edit = await office.button_to(_form(office, typed, corrects, {}), office.say("desk.edit"))
    text = plain(checked.preview, office.say("key.unsaved"))
    return View(text, (ActionButton(office.say("key.save"), "save", token), edit))


def _correction(office: Office, entry: Entry) -> Dialog:
    return _form(office, confirming.prefill(entry), tag(entry.id), {})


def _form(
    office: Office, typed: confirming.TypedProblem, corrects: str, flaws: Mapping[str, str]
) -> Dialog:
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
    return Dialog(office.say("key.title"), "preview", corrects, fields, office.say("key.preview"))
