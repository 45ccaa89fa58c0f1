"""What an action works with, once its course is found and its asker's rights are checked."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace
from typing import Any

from core.audit import Trail
from core.catalogue import say
from core.course import Course, Entry, HomeworkSet
from core.ports import Pool
from core.staff.ports import (
    Cards,
    Charts,
    Classbook,
    Courses,
    Edit,
    Key,
    Rooms,
    StaffRecords,
    Store,
)
from core.staff.requests import DeskRequest, Via, tag
from core.staff.views import ActionButton, Answer, Dialog, View, of_course

KEPT_FORM = "~"  # starts the argument of a button that opens a form again

Later = Callable[[Coroutine[Any, Any, View | None]], object]


class Declined(Exception):
    """Nothing was done. The text tells whoever asked why not."""

    def __init__(self, language: str, key: str, /, **slots: Any) -> None:
        super().__init__(say(language, key, **slots))


@dataclass(frozen=True, slots=True)
class Office:
    course: Course
    library: Courses
    store: Store
    pool: Pool
    charts: Charts
    cards: Cards
    rooms: Rooms
    key: Key
    classbook: Classbook
    trail: Trail  # the staff's audit trail outlives `forget`, so add nothing of a student's
    later: Later  # runs work after the answer, and shows the asker any view that it gives

    def say(self, key: str, /, **slots: Any) -> str:
        return say(self.course.language, key, **slots)

    def declined(self, key: str, /, **slots: Any) -> Declined:
        return Declined(self.course.language, key, **slots)

    async def button_to(self, form: Dialog, label: str) -> ActionButton:
        return await button_to(of_course(self.course, form), label, self.store.staffroom)

    def problem(self, tagged: str) -> Entry:
        for entry in self.course.problems:
            if tag(entry.id) == tagged:
                return entry
        raise self.declined("key.gone")

    def homework(self, tagged: str) -> HomeworkSet:
        for each in self.course.sets:
            if tag(each.id) == tagged:
                return each
        raise self.declined("sets.gone")

    async def change(self, edit: Edit, request: DeskRequest) -> "Office":
        """This office, with the course as it has become. May raise `ChangeRefused`."""
        await self.library.change(self.course.id, edit, request.who.as_staff.id)
        return replace(self, course=self.library.courses[self.course.id])

    async def post(self, request: DeskRequest, view: View, part: str = "") -> View | None:
        """In the desk's channel. Gives the view back if the asker would not see it there.

        Each further post for one request needs a `part` of its own.
        """
        course, view = self.course, of_course(self.course, replace(view, is_posted=False))
        if not course.desk_channel:
            return view
        key = f"{request.who.platform}-{request.id}{part}"
        await self.store.staffroom.announce(course.id, key, view)
        sees_the_post = request.channel == course.desk_channel and request.via is not Via.COMMAND
        return None if sees_the_post else view


@dataclass(frozen=True, slots=True)
class Action:
    """One row of the table. Any action can be a button's or a form's."""

    run: Callable[[Office, DeskRequest], Awaitable[Answer]]
    is_command: bool = False  # `/tutor NAME`, explained under `desk-help.`
    is_on_help: bool = False  # a button of `/tutor help`, labelled under `desk-button.`
    on_thread: bool = False  # its argument is a thread's ticket, which becomes `Request.thread`
    typed: tuple[str, ...] = ()  # the words after `!` that run it under a card
    is_open: bool = False  # anyone may run it, so it must prove their right itself


async def button_to(form: Dialog, label: str, staffroom: StaffRecords) -> ActionButton:
    """For a day, it opens the form as it stands."""
    return ActionButton(label, form.action, KEPT_FORM + await staffroom.keep(form.course, form))
