"""What the desk's actions need from the outside world."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from core.audit import AuditEvent
from core.course import Course, Entry
from core.messages import Address, Event
from core.staff.desk import Card
from core.staff.report import Report
from core.staff.views import View
from core.thread import Standing

T = TypeVar("T")


class ClassRecords(Protocol):
    """Here and below, a `course` that is a string is the course's id."""

    async def card(self, address: Address) -> Card | None: ...

    async def open_cards(self, course: str) -> list[Card]: ...

    async def close_until(self, course: str, when: float) -> None: ...

    async def closed_until(self, course: str) -> float: ...

    async def add_entry(self, course: str, entry: Entry) -> None: ...

    async def entries(self, course: str) -> list[Entry]: ...

    async def with_entries(self, course: Course) -> Course: ...

    async def standings(self, course: str) -> Mapping[str, Mapping[str, Standing]]: ...


class StaffRecords(Protocol):
    async def thread(self, ticket: str) -> Address | None: ...

    async def record(self, course: str, events: Sequence[AuditEvent]) -> None: ...

    async def announce(self, course: str, key: str, view: View) -> None:
        """It will be posted in the desk's channel, by whichever process has that platform."""

    async def keep(self, course: str, value: object) -> str:
        """A dataclass that is too large for a button, for a day. Gives a token that fits one."""

    async def kept(self, course: str, token: str, kind: type[T]) -> T | None: ...

    async def on_duty(self, course: str) -> Mapping[str, str]:
        """Names by id, starting with whose turn it is."""

    async def go_on_duty(self, course: str, id: str, name: str) -> None: ...

    async def go_off_duty(self, course: str, id: str) -> None: ...

    async def end_call(self, course: str, ticket: str) -> None: ...


class Store(Protocol):
    @property
    def desk(self) -> ClassRecords: ...

    @property
    def staffroom(self) -> StaffRecords: ...

    async def enqueue(self, address: Address, event: Event) -> bool: ...

    async def is_waiting(self, address: Address) -> bool: ...

    async def audit(self, address: Address) -> list[AuditEvent]: ...


class Courses(Protocol):
    @property
    def courses(self) -> Mapping[str, Course]: ...

    @property
    def default(self) -> Course: ...


class Cards(Protocol):
    """Those in the desk's channel."""

    def attend(self, address: Address) -> None:
        """A TA is at work in this thread, so its turns go ahead of others'."""

    async def link(self, course: Course, address: Address) -> str:
        """Empty if it has no card."""


class Chart(Protocol):
    @property
    def png(self) -> bytes: ...

    @property
    def alt(self) -> str: ...


class Charts(Protocol):
    async def chart(self, report: Report) -> Chart | None: ...
