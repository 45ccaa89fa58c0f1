"""Values as they are stored: JSON that says which format it is in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import GenericAlias
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from core.audit import AuditEvent
from core.course import Entry
from core.messages import Address, Event, Outgoing
from core.staff.changes import Changes, Revision
from core.staff.desk import Note, ThreadCard
from core.thread import Standing, Thread

# Raise this when older code would misread a record. A new field with a default needs no change.
FORMAT = 1

T = TypeVar("T")


class NewerFormat(Exception):
    def __init__(self, found: int) -> None:
        super().__init__(
            f"Redis holds a record in format {found}, and this tutorgate reads up to {FORMAT}. "
            "Upgrade every tutorgate that uses this Redis."
        )


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: int
    value: Any


class Record(Generic[T]):
    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def write(self, value: T) -> bytes:
        return b'{"format":%d,"value":%b}' % (FORMAT, _adapter(self._kind).dump_json(value))

    def read(self, stored: bytes) -> T:
        """Raises `NewerFormat`, or `ValueError` for anything else that cannot be read."""
        envelope = _adapter(_Envelope).validate_json(stored)
        if envelope.format > FORMAT:
            raise NewerFormat(envelope.format)
        value: T = _adapter(self._kind).validate_python(envelope.value)
        return value

    def read_all(self, stored: Sequence[bytes]) -> list[T]:
        """As `read`, but records of today's format take one pass between them."""
        head = b'{"format":%d,"value":' % FORMAT
        if not all(each.startswith(head) for each in stored):
            return [*map(self.read, stored)]
        array = b"[%b]" % b",".join(each[len(head) : -1] for each in stored)
        values: list[T] = _adapter(GenericAlias(list, self._kind)).validate_json(array)
        return values


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@dataclass(frozen=True, slots=True)
class DeadLetter:
    thread: str
    at: float
    event: str  # the record as it was stored, which may be the very thing that cannot be read


ADDRESS = Record[Address](Address)
AUDIT = Record[AuditEvent](AuditEvent)
CARD = Record[ThreadCard](ThreadCard)
CHANGES = Record[Changes](Changes)
DEAD_LETTER = Record[DeadLetter](DeadLetter)
DRAFT = Record[str](str)
ENTRY = Record[Entry](Entry)
EVENT = Record[Event](Event)
NOTE = Record[Note](Note)
OUTGOING = Record[Outgoing](Outgoing)
REVISION = Record[Revision](Revision)
STANDING = Record[Standing](Standing)
THREAD = Record[Thread](Thread)


def read_standings(stored: Mapping[bytes, bytes]) -> dict[str, Standing]:
    return {problem.decode(): STANDING.read(standing) for problem, standing in stored.items()}
