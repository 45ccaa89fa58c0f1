"""A teacher's answer key becomes a course."""

import io
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from statistics import mode
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from adapters.courses.faults import CourseError, Effect, Fault, Item, refusal
from adapters.courses.files import read_bytes
from adapters.courses.formats import rows_of
from adapters.courses.formats.rows import BadRow, QuizQuestion, Source
from adapters.courses.own_pool import with_pool
from core.catalogue import DEFAULT_LANGUAGE, language_of
from core.course import Course, Entry
from core.courses.check import Flaw
from core.ports import T, TooHeavy

SECONDS = 60.0  # of processor time, for one file


@dataclass
class Importer:
    """`decimal_comma` settles whether 1,234 is about one or about a thousand."""

    file: Path
    decimal_comma: bool | None = None
    remarks: list[str] = field(default_factory=list)  # on what was passed over or changed
    faults: list[Fault] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)  # PNGs, by `Entry.image`
    passed_over: int = 0  # rows that are no fault, such as headings
    _entries: dict[str, Entry] = field(default_factory=dict)

    def course(self, *, sheet: str | None = None, encoding: str | None = None) -> Course:
        data = read_bytes(self.file)
        source = Source(self.file, data, encoding, sheet, self.decimal_comma, self.remarks)
        # A faulty row keeps its number, so that mending it changes no other problem's id.
        for number, row in enumerate(rows_of(source), 1):
            id = f"Q{number}" if row.id is None else row.id
            name = (f"problem {id[:80]!r}" if id else "a problem") + row.where
            try:
                self._add(id, question := row.read(), source)
            except (BadRow, Flaw) as bad:
                fault = Fault(self.file, row.line, bad.cause, bad.fix, Effect.LEFT_OUT, Item(name))
                self.faults.append(fault)
            else:
                self.remarks += [f"Imported {name}. {r}" for r in dict.fromkeys(question.remarks)]
        if not self._entries:
            fix = "Mend these." if self.faults else "Add a row or a question for each."
            raise CourseError([Fault(self.file, None, "There are no problems.", fix), *self.faults])
        problems = tuple(self._entries.values())
        self.images, self.passed_over = source.images, source.passed_over
        language = mode(language_of(entry.text, DEFAULT_LANGUAGE) for entry in problems)
        return Course(self.file.stem, self.file.stem, language, problems)

    def _add(self, id: str, question: QuizQuestion, source: Source) -> None:
        for name, value in (("id", id), ("question", question.text), ("answer", question.answer)):
            if not value:
                raise BadRow(f"The {name} is empty.", "Fill it in, or delete the row.")
        if id.casefold() in self._entries:
            raise BadRow(f"The id {id!r} is repeated.", "Change it, or choose one --sheet.")
        self._entries[id.casefold()] = Entry(
            id,
            question.text,
            question.answer,
            question.givens,
            question.solution,
            question.hints,
            question.options,
            form=question.form,
            tolerance=question.tolerance,
            topic=question.topic,
            vary=question.vary,
            image=source.image_of(question.pictures) if question.pictures else question.image,
        )


def read_apart(read: Callable[[], T]) -> T:
    """In a process of its own, as a small workbook can unpack into anything. Raises `TooHeavy`."""
    return with_pool(lambda pool: pool.run(read), 1, SECONDS)


def imported(
    importer: Importer, sheet: str | None, encoding: str | None
) -> tuple[Course, Importer]:
    """The course, and the importer with its faults."""
    try:
        return read_apart(partial(_imported, importer, sheet, encoding))
    except TooHeavy as error:
        cause, fix = "Reading it takes too much time or memory.", "Save only the answer key."
        raise refusal(importer.file, None, cause, fix) from error


def _imported(
    importer: Importer, sheet: str | None, encoding: str | None
) -> tuple[Course, Importer]:
    return importer.course(sheet=sheet, encoding=encoding), importer


def as_yaml(course: Course) -> str:
    problems = [as_fields(entry) for entry in course.problems]
    return dumped({"name": course.name, "language": course.language, "problems": problems})


def as_fields(entry: Entry) -> dict[str, Any]:
    fields = asdict(entry) | {"hints": list(entry.hints), "options": list(entry.options)}
    fields["mistakes"] = list(fields["mistakes"])
    return {k: _styled(v) if isinstance(v, str) else v for k, v in fields.items() if v}


def _styled(text: str) -> object:
    if not text.replace("\n", "").isprintable():
        return DoubleQuotedScalarString(text)
    return LiteralScalarString(text) if "\n" in text else text


def dumped(data: object, offset: int = 2) -> str:
    """`offset` is the room before a list's dashes."""
    yaml, text = YAML(pure=True), io.StringIO()
    yaml.indent(sequence=offset + 2, offset=offset)
    yaml.width = 10_000
    yaml.dump(data, text)
    return text.getvalue()
