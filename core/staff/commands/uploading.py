"""A file that is dropped in the desk's channel: a roster, or problems for the key."""

from dataclasses import replace

from core.display.clipping import clip
from core.staff.changes import ChangeRefused
from core.staff.commands import revising
from core.staff.office import Office
from core.staff.ports import RosterFile
from core.staff.requests import MAX_NAME_LENGTH, DeskRequest
from core.staff.views import ActionButton, Style, Text, View, plain


async def receive(office: Office, request: DeskRequest) -> View:
    if (file := request.file) is None:
        raise office.declined("desk.expired")
    course, name = office.course, clip(file.name, MAX_NAME_LENGTH)
    if roster := await office.classbook.roster_in(course, file.content):
        return await _enrol(office, request, roster)
    try:
        upload = await office.key.upload(course.id, file.name, file.content)
    except ChangeRefused as why:
        return View(
            (*plain(why.told(course.language)), Text(office.say("upload.or-roster"), Style.SMALL)),
            is_refusal=True,
        )
    counts, _, details = upload.preview.partition("\n")
    text = (
        Text(office.say("upload.title", file=name), Style.HEADING),
        Text(counts),
        *(Text(words, is_secret=True) for words in filter(None, [details])),
        Text(office.say("upload.unsaved" if upload.id else "upload.no-news")),
    )
    choices = ("confirm-upload", "cancel-upload") if upload.id else ()
    view = View(text, tuple(ActionButton(office.say(f"upload.{c}"), c, upload.id) for c in choices))
    room = await office.rooms.room(request.channel)
    if room and room.is_only_for_staff_of(course):
        return view
    token = await office.store.staffroom.keep(course.id, view)
    return View(text[:2], (ActionButton(office.say("upload.show"), "show-upload", token),))


async def show(office: Office, request: DeskRequest) -> View:
    """To the asker alone, where others than staff might read an answer in the channel."""
    if view := await office.store.staffroom.kept(office.course.id, request.argument, View):
        return view
    raise office.declined("desk.expired")


async def confirm(office: Office, request: DeskRequest) -> View | None:
    by = request.who.as_staff
    revision = await office.key.confirm(office.course.id, request.argument, by.id)
    if revision is None:
        raise office.declined("key.unchanged")
    words = office.say("upload.saved", name=by.name, changes=revising.summary(office, revision))
    homework = ActionButton(office.say("sets.new"), "edit-set")
    return await revising.announce(office, request, revision, plain(words), homework)


async def cancel(office: Office, request: DeskRequest) -> View:
    await office.key.cancel(office.course.id, request.argument)
    return View(plain(office.say("upload.cancelled")))


async def _enrol(office: Office, request: DeskRequest, roster: RosterFile) -> View:
    """At once, so that no copy of it waits where `forget` would not look."""
    students, before = roster.students, len(office.course.students)
    if not students:
        return View(plain(office.say("upload.empty-roster"), *roster.remarks), is_refusal=True)
    await office.change(lambda old: replace(old, students=students), request)
    office.trail.add("roster_saved", students=len(students))
    joined = sum(bool(student.accounts) for student in students)
    saved = office.say("upload.roster", students=len(students), joined=joined)
    replaced = office.say("upload.replaces", students=before) if before else ""
    return View(plain(saved, replaced, *roster.remarks))
