"""From a path to courses that can be trusted."""

import re
from pathlib import Path

from adapters.courses.document import Document
from adapters.courses.faults import CourseError, refusal
from core.course import Course
from core.course_check import course_flaws

ENDINGS = (".yaml", ".yml", ".json")


def course_files(path: Path) -> list[Path]:
    """The file itself, or a folder's courses without the hidden copies that editors leave."""
    if not path.is_dir():
        return [path]
    files = (file for file in path.glob("*") if file.suffix.lower() in ENDINGS)
    return sorted(file for file in files if not file.name.startswith((".", "~", "#")))


def course_id(file: Path) -> str:
    """The file's stem, with a dash for whatever has a meaning in a key or a pattern."""
    return re.sub(r"[^\w.-]+", "-", file.stem)


def load(file: Path) -> Course:
    if file.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        fix = "Make a course of it with `tutorgate course import`."
        raise refusal(file, None, "This is a spreadsheet.", fix)
    document = Document(file)
    course = document.course(course_id(file))
    for flaw in course_flaws(course):
        document.note(flaw.place, flaw.cause, flaw.fix)
    if document.faults:
        raise CourseError(document.faults)
    return course
