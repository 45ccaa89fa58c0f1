"""Making, changing and removing a homework set."""

import time
from collections.abc import Mapping
from dataclasses import replace

from core.agenda import deadline, when
from core.course import Course, HomeworkSet
from core.display.clipping import clip
from core.homework import schedule
from core.staff.assigning import MAX_QUOTED, with_set, without_set, written_set
from core.staff.changes import ChangeRefused
from core.staff.commands.revising import some_ids
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via, tag
from core.staff.views import MAX_VALUE_LENGTH, ActionButton, Dialog, Field, View, plain

FIELDS = ("name", "problems", "opens", "due")
_FIELD_AT_FAULT = {
    "set-needs-name": "name",
    "set-exists": "name",
    "set-needs-problems": "problems",
    "no-such-problem": "problems",
}


async def edit(office: Office, request: DeskRequest) -> View | Dialog:
    """The argument is the tag of the set to change, or nothing for a new one."""
    course, now = office.course, time.time()
    old = office.homework(request.argument) if request.argument else None
    if not course.problems:
        raise office.declined("sets.no-problems")
    if request.via is not Via.FORM:
        return _form(office, request, _as_typed(course, old), {})
    typed = {name: request.values.get(name, "") for name in FIELDS}
    try:
        new = _written(course, typed, old, now)
    except ChangeRefused as why:
        is_opening = why.detail == clip(typed["opens"], MAX_QUOTED)
        field = _FIELD_AT_FAULT.get(why.why, "opens" if is_opening else "due")
        return _form(office, request, typed, {field: why.told(course.language)})
    office = await office.change(lambda latest: with_set(latest, new), request)
    office.trail.add("set_saved", id=new.id, opens=new.opens, due=new.due)
    return _saved(office, request, new.id, "changed" if old else "made", now)


async def ask_to_remove(office: Office, request: DeskRequest) -> View:
    old = office.homework(request.argument)
    sure = ActionButton(office.say("sets.remove-it"), "remove-set", request.argument)
    return View(plain(office.say("sets.sure", title=old.title)), (sure,))


async def remove(office: Office, request: DeskRequest) -> View:
    old = office.homework(request.argument)
    await office.change(lambda latest: without_set(latest, old.id), request)
    office.trail.add("set_removed", id=old.id)
    words = office.say("sets.removed", name=request.who.as_staff.name, title=old.title)
    return View(plain(words), is_posted=True)


def _written(
    course: Course, typed: Mapping[str, str], old: HomeworkSet | None, now: float
) -> HomeworkSet:
    """A set that is renamed keeps its id, and none takes another's place."""
    problems: str | tuple[str, ...] = typed["problems"]
    if old and problems == _as_typed(course, old)["problems"][:MAX_VALUE_LENGTH].strip():
        problems = old.problems  # the form cuts a long list, and lacks any that is out of the key
    new = written_set(course, typed["name"], problems, typed["opens"], typed["due"], now)
    if any(each.id == new.id and each not in (old, new) for each in course.sets):
        raise ChangeRefused("set-exists", new.name)
    return replace(new, id=old.id) if old else new


def _as_typed(course: Course, old: HomeworkSet | None) -> dict[str, str]:
    """A new set starts with the problems that are in no other."""
    if old is None:
        taken = {entry.id for each in schedule(course) for entry in each.problems}
        free = ", ".join(entry.id for entry in course.problems if entry.id not in taken)
        return {"problems": free if len(free) <= MAX_VALUE_LENGTH else ""}
    [problems] = [each.problems for each in schedule(course) if each.id == old.id]
    ids = ", ".join(entry.id for entry in problems)
    return {"name": old.title, "problems": ids, "opens": old.opens, "due": old.due}


def _form(
    office: Office, request: DeskRequest, typed: Mapping[str, str], flaws: Mapping[str, str]
) -> Dialog:
    fields = tuple(
        Field(
            name,
            office.say(f"sets.{name}"),
            typed.get(name, ""),
            is_optional=name in ("opens", "due"),
            is_long=name == "problems",
            flaw=flaws.get(name, ""),
        )
        for name in FIELDS
    )
    about = office.say("sets.about", timezone=office.course.timezone)
    title, save = office.say("desk-button.homework"), office.say("key.save")
    return Dialog(title, "edit-set", request.argument, fields, save, about)


def _saved(office: Office, request: DeskRequest, id: str, how: str, now: float) -> View:
    course, language = office.course, office.course.language
    [saved] = [each for each in schedule(course) if each.id == id]
    ids = some_ids(office, [entry.id for entry in saved.problems])
    lines = [
        office.say(f"sets.{how}", name=request.who.as_staff.name, title=saved.title, ids=ids),
        deadline(saved, course, language, now),
        office.say("set-progress.opens", when=when(saved.opens, course, language))
        if saved.opens > now
        else office.say(f"sets.open-{request.who.platform}"),
    ]
    buttons = (
        ActionButton(office.say("sets.progress"), "homework", tag(id)),
        ActionButton(office.say("sets.change"), "edit-set", tag(id)),
    )
    return View(plain("\n".join(lines)), buttons, is_posted=True)
