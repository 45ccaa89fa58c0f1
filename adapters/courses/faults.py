"""What is wrong with a teacher's file, where, and how to put it right."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Fault:
    file: Path
    line: int | None  # a spreadsheet's row; None for the file as a whole
    cause: str
    fix: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.cause} {self.fix}"


class CourseError(Exception):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(faults, key=lambda fault: (fault.file, fault.line or 0)))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def refusal(file: Path, line: int | None, cause: str, fix: str) -> CourseError:
    """A fault after which nothing more can be read."""
    return CourseError([Fault(file, line, cause, fix)])
