"""What an action works with, once its course is found and its asker's rights are checked."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from core.audit import Trail
from core.catalogue import say
from core.course import Course
from core.ports import Pool
from core.staff.ports import Cards, Charts, Courses, StaffRecords, Store
from core.staff.requests import Request
from core.staff.views import Answer, Button, Form, View, of_course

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
    trail: Trail  # the staff's audit trail outlives `forget`, so add nothing of a student's
    later: Later  # runs work after the answer, and shows the asker any view that it gives

    def say(self, key: str, /, **slots: Any) -> str:
        return say(self.course.language, key, **slots)

    def declined(self, key: str, /, **slots: Any) -> Declined:
        return Declined(self.course.language, key, **slots)

    async def button_to(self, form: Form, label: str) -> Button:
        return await button_to(of_course(self.course, form), label, self.store.staffroom)


@dataclass(frozen=True, slots=True)
class Action:
    """One row of the table. Any action can be a button's or a form's."""

    run: Callable[[Office, Request], Awaitable[Answer]]
    is_command: bool = False  # `/tutor NAME`, explained under `desk-help.`
    is_on_help: bool = False  # a button of `/tutor help`, labelled under `desk-button.`
    on_thread: bool = False  # its argument is a thread's ticket, which becomes `Request.thread`
    typed: tuple[str, ...] = ()  # the words after `!` that run it under a card
    is_open: bool = False  # anyone may run it, so it must prove their right itself


async def button_to(form: Form, label: str, staffroom: StaffRecords) -> Button:
    """For a day, it opens the form as it stands."""
    return Button(label, form.action, KEPT_FORM + await staffroom.keep(form.course, form))
