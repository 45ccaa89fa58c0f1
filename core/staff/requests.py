"""What somebody asks of the desk, in the same terms on every platform."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from core.catalogue import DEFAULT_LANGUAGE
from core.course import Course
from core.messages import Address, Staff

MAX_NAME_LENGTH = 80
PREFIX = "desk:"  # of the id of every button, menu, picker and form
CODE = "code"  # the field of a form whose value is a secret, and is never shown back


@dataclass(frozen=True, slots=True)
class Member:
    """Somebody in a workspace or a server, who may or may not be staff."""

    platform: str
    id: str  # as the platform and a course's `staff` have it
    name: str = ""
    roles: frozenset[str] = frozenset()
    language: str = DEFAULT_LANGUAGE  # of their app

    def is_staff_of(self, course: Course) -> bool:
        return self.id in course.staff or course.discord_staff_role in self.roles

    @property
    def as_staff(self) -> Staff:
        return Staff(f"{self.platform}-{self.id}", self.name[:MAX_NAME_LENGTH] or self.id)


class Via(StrEnum):
    COMMAND = "command"  # /tutor pause 2h
    BUTTON = "button"  # or a menu, or a picker
    FORM = "form"
    TYPED = "typed"  # !reply, under a card
    FILE = "file"  # dropped in the desk's channel


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class DeskRequest:
    id: str  # the same when a platform repeats it
    who: Member
    channel: str
    via: Via
    action: str
    argument: str = ""  # a button's or a form's, or the words after a command
    values: Mapping[str, str] = field(default_factory=dict, repr=False)  # of a form, by field
    people: tuple[Member, ...] = ()
    file: Upload | None = None
    thread: Address | None = None  # the student's
    course: str = ""  # the `tag` of the one that a button or a form belongs to

    @property
    def typed(self) -> list[str]:
        """What was typed in a form, and may be shown back."""
        return [value for name, value in self.values.items() if value and name != CODE]


class Control(NamedTuple):
    """What the id of a button, a menu, a picker or a form holds."""

    action: str
    course: str  # its tag
    argument: str


def control_id(course: str, action: str, argument: str = "") -> str:
    """Within Discord's 100 characters, for an action's name of up to 20."""
    return f"{PREFIX}{action}:{tag(course)}:{argument}"


def read_control(id: str) -> Control | None:
    found = re.fullmatch(rf"(?s){PREFIX}([\w-]+):([0-9a-f]{{8}}):(.*)", id)
    return Control(*found.groups()) if found else None


def tag(id: str) -> str:
    """Stands in a button for a course's or a problem's id, which can have any length."""
    return sha256(id.encode()).hexdigest()[:8]


def ticket(thread: str) -> str:
    """Stands for a thread at the desk: whoever knows a web thread's id can write as its student."""
    return sha256(repr((thread,)).encode()).hexdigest()[:32]
