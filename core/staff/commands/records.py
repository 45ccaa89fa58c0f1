"""What the class has done: who needs help, one student's record, and the gradebook.

All of it names students, so only the asker sees it.
"""

import time

from core.homework import schedule
from core.staff.homework import chosen_set
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via, tag
from core.staff.views import (
    MAX_OPTIONS,
    ActionButton,
    File,
    Menu,
    MenuItem,
    PeoplePicker,
    Style,
    Text,
    View,
    plain,
)


async def homework(office: Office, request: DeskRequest) -> View:
    course, new = office.course, ActionButton(office.say("sets.new"), "edit-set")
    if not course.sets:
        return View(plain(office.say("gradebook.no-sets")), (new,))
    progress = await office.classbook.set_progress(course, _set_named(office, request))
    chart, id = await office.charts.set_chart(progress.chart), progress.homework.id
    buttons = (
        new,
        ActionButton(office.say("sets.change"), "edit-set", tag(id)),
        ActionButton(office.say("sets.remove"), "ask-remove-set", tag(id)),
        ActionButton(office.say("desk-button.gradebook"), "gradebook", tag(id)),
    )
    others = [MenuItem(a.title, tag(a.id)) for a in reversed(schedule(course)) if a.id != id]
    menu = Menu(office.say("sets.another"), "homework", tuple(others[:MAX_OPTIONS]))
    file = File("homework.png", chart.png, chart.alt) if chart else None
    return View(_titled(progress.paragraphs), buttons, menu if others else None, file=file)


async def student(office: Office, request: DeskRequest) -> View:
    words = request.people[0].as_staff.id if request.people else request.argument
    if not words:
        picker = PeoplePicker(office.say("records.pick"), "progress")
        return View(plain(office.say("records.who")), picker=picker)
    return View(_titled(await office.classbook.student(office.course, words)))


async def gradebook(office: Office, request: DeskRequest) -> View:
    course, name = office.course, _set_named(office, request)
    book = await office.classbook.gradebook(course, name)
    only = tag(chosen_set(course, name, time.time()).id) if name else ""
    marks = ActionButton(office.say("records.marks"), "marks", only)
    return View(plain(*book.remarks), (marks,), file=File(book.name, book.content))


async def marks(office: Office, request: DeskRequest) -> View:
    name = _set_named(office, request)
    book = await office.classbook.gradebook(office.course, name, marks_only=True)
    return View(plain(*book.remarks), file=File(book.name, book.content))


def _set_named(office: Office, request: DeskRequest) -> str:
    """A command has its name, and a button its tag."""
    is_tag = request.argument and request.via is not Via.COMMAND
    return office.homework(request.argument).id if is_tag else request.argument


def _titled(paragraphs: list[str]) -> tuple[Text, ...]:
    title, _, rest = paragraphs[0].partition("\n")
    return Text(title, Style.HEADING), *plain(rest, *paragraphs[1:])
