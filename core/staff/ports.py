"""What the desk's actions need from the outside world."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from core.audit import AuditEvent
from core.course import Course, Enrolled, Entry
from core.messages import Address, Event
from core.staff.changes import Revision
from core.staff.confirming import Confirmed, Refused
from core.staff.desk import ThreadCard
from core.staff.gradebook import GradebookFile
from core.staff.homework import SetChart, SetProgress
from core.staff.remarking import OldBadge
from core.staff.report import Report
from core.staff.rooms import Room
from core.staff.views import View
from core.thread import Standing

T = TypeVar("T")

Edit = Callable[[Course], Course]


class ClassRecords(Protocol):
    """Here and below, a `course` that is a string is the course's id."""

    async def card(self, address: Address) -> ThreadCard | None: ...

    async def open_cards(self, course: str) -> list[ThreadCard]: ...

    async def close_until(self, course: str, when: float) -> None: ...

    async def closed_until(self, course: str) -> float: ...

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


class SetupCode(Protocol):
    async def redeem(self, typed: str, person: str) -> str:
        """`accepted`, `wrong` or `too-many`."""


class Store(Protocol):
    @property
    def setup_code(self) -> SetupCode: ...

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

    def is_sample(self, course: str) -> bool: ...

    async def change(self, course: str, edit: Edit, by: str = "") -> Revision | None: ...

    async def create(self, name: str, edit: Edit) -> Course: ...


class Preview(Protocol):
    @property
    def id(self) -> str:
        """Empty if the upload would change nothing."""

    @property
    def preview(self) -> str:
        """Its first line has the counts, and the rest hold answers."""


class Key(Protocol):
    """A call that changes nothing raises `ChangeRefused`, or gives None if it was so already."""

    async def upload(self, course: str, name: str, data: bytes) -> Preview: ...

    async def confirm(self, course: str, upload: str, by: str) -> Revision | None: ...

    async def cancel(self, course: str, upload: str) -> None: ...

    async def problem(self, course: str, id: str) -> Entry: ...

    async def with_answer(self, course: str, id: str, value: str) -> Confirmed | Refused: ...

    async def save(self, course: str, confirmed: Confirmed, by: str) -> Revision | None: ...

    async def remove(self, course: str, id: str, by: str) -> Revision | None: ...

    async def old_badges(self, course: str, id: str) -> list[OldBadge]: ...

    async def revisions(self, course: str) -> list[Revision]: ...

    async def undo(self, course: str, revision: str, by: str) -> Revision: ...


@dataclass(frozen=True, slots=True)
class RosterFile:
    students: tuple[Enrolled, ...]
    remarks: tuple[str, ...]  # plain text, on the rows that cannot be used


class Classbook(Protocol):
    """Its calls may raise `Unavailable`."""

    async def gradebook(
        self, course: Course, set_name: str = "", *, marks_only: bool = False
    ) -> GradebookFile: ...

    async def set_progress(self, course: Course, set_name: str = "") -> SetProgress: ...

    async def student(self, course: Course, words: str) -> list[str]: ...

    async def roster_in(self, course: Course, data: bytes) -> RosterFile | None: ...


class Rooms(Protocol):
    async def room(self, channel: str) -> Room | None:
        """None unless it is a channel where the tutor can read and write."""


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

    async def set_chart(self, chart: SetChart | None) -> Chart | None: ...
