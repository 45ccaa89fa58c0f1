"""What is wrong with a teacher's file, where, and how to put it right."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from core.course import Course


class Effect(StrEnum):
    FATAL = "fatal"  # the file cannot be used
    LEFT_OUT = "left out"  # the rest of the file is used
    KEPT = "last good version kept"
    WARNING = "warning"


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A problem or a formula: a part of the file that can be left out on its own."""

    name: str  # "problem 'ohm-1'"
    # Its id and text, as far as they can be read: what an earlier version is known by.
    marks: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Fault:
    file: Path
    line: int | None  # a spreadsheet's row; None for the file as a whole
    cause: str
    fix: str
    effect: Effect = Effect.FATAL
    item: Item | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        about = f"{self.item.name}: " if self.item else ""
        return f"{place}: {self.effect}: {about}{self.cause} {self.fix}"


def in_order(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    return tuple(sorted(faults, key=lambda fault: (fault.file, fault.line or 0)))


def any_fatal(faults: Iterable[Fault]) -> bool:
    return any(fault.effect is Effect.FATAL for fault in faults)


class CourseError(Exception):
    def __init__(self, faults: Iterable[Fault], courses: Iterable[Course] = ()) -> None:
        self.faults = in_order(faults)
        self.courses = tuple(courses)  # that could be taught in spite of them
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def refusal(file: Path, line: int | None, cause: str, fix: str) -> CourseError:
    """A fault after which nothing more can be read."""
    return CourseError([Fault(file, line, cause, fix)])
