"""What the class has done: who needs help, one student's record, and the gradebook.

All of it names students, so only the asker sees it.
"""

import time

from core.homework import schedule
from core.staff.homework import chosen_set
from core.staff.office import Office
from core.staff.requests import Request, Via, tag
from core.staff.views import (
    MAX_OPTIONS,
    Button,
    File,
    Menu,
    Option,
    PeoplePicker,
    Style,
    Text,
    View,
    plain,
)


async def homework(office: Office, request: Request) -> View:
    course, new = office.course, Button(office.say("sets.new"), "edit-set")
    if not course.sets:
        return View(plain(office.say("gradebook.no-sets")), (new,))
    progress = await office.classbook.set_progress(course, _set_named(office, request))
    chart, id = await office.charts.set_chart(progress.chart), progress.homework.id
    buttons = (
        new,
        Button(office.say("sets.change"), "edit-set", tag(id)),
        Button(office.say("sets.remove"), "ask-remove-set", tag(id)),
        Button(office.say("desk-button.gradebook"), "gradebook", tag(id)),
    )
    others = [Option(a.title, tag(a.id)) for a in reversed(schedule(course)) if a.id != id]
    menu = Menu(office.say("sets.another"), "homework", tuple(others[:MAX_OPTIONS]))
    file = File("homework.png", chart.png, chart.alt) if chart else None
    return View(_titled(progress.paragraphs), buttons, menu if others else None, file=file)


async def student(office: Office, request: Request) -> View:
    words = request.people[0].as_staff.id if request.people else request.argument
    if not words:
        picker = PeoplePicker(office.say("records.pick"), "progress")
        return View(plain(office.say("records.who")), picker=picker)
    return View(_titled(await office.classbook.student(office.course, words)))


async def gradebook(office: Office, request: Request) -> View:
    course, name = office.course, _set_named(office, request)
    book = await office.classbook.gradebook(course, name)
    only = tag(chosen_set(course, name, time.time()).id) if name else ""
    marks = Button(office.say("records.marks"), "marks", only)
    return View(plain(*book.remarks), (marks,), file=File(book.name, book.content))


async def marks(office: Office, request: Request) -> View:
    name = _set_named(office, request)
    book = await office.classbook.gradebook(office.course, name, marks_only=True)
    return View(plain(*book.remarks), file=File(book.name, book.content))


def _set_named(office: Office, request: Request) -> str:
    """A command has its name, and a button its tag."""
    is_tag = request.argument and request.via is not Via.COMMAND
    return office.homework(request.argument).id if is_tag else request.argument


def _titled(paragraphs: list[str]) -> tuple[Text, ...]:
    title, _, rest = paragraphs[0].partition("\n")
    return Text(title, Style.HEADING), *plain(rest, *paragraphs[1:])
