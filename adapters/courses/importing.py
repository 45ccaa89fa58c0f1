"""A teacher's answer key becomes a course."""

import io
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import mode
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from adapters.courses.columns import SEVERAL, Columns, read_header, unit_in_heading
from adapters.courses.faults import CourseError, Effect, Fault, Item, refusal
from adapters.courses.own_pool import with_pool
from adapters.courses.tables import Table, read_tables
from adapters.courses.workbooks import DATE, NOT_CALCULATED
from core.catalogue import DEFAULT_LANGUAGE, language_of
from core.course import Course, Entry
from core.courses.check import Flaw, read_givens
from core.options import lettered
from core.ports import TooHeavy

SECONDS = 60.0  # of processor time, for one file

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = rf"""(?ix) \d\d?-{_MONTH} | {_MONTH}-\d\d? | \d\d?月\d\d?日
    | \d{{4}}([-/])\d\d?\1\d\d? | \d\d?/\d\d?/\d{{4}}"""
_YES = ("yes", "y", "true", "on", "1", "✓", "✔", "是", "要")
_NO = ("no", "n", "false", "off", "0", "", "-", "否", "不要")
_ERROR = r"#(?:N/A|[A-Z/0]+[!?])|#{3,}|Err:\d+"
_NO_VALUE = r"(?i)n/a|nan|null|tbd|[-–—?]+"
_HALF_WIDTH = {0xFF01 + n: 0x21 + n for n in range(94)} | {ord("−"): ord("-")}
_ONE_NUMBER = r"(?P<name>[^\d=(\[{]*=? ?[-−]?)(?P<number>\d[\d.,' \u202f]*\d)(?P<unit>[^,=]*)"


@dataclass
class Importer:
    """`decimal_comma` settles whether 1,234 is about one or about a thousand."""

    file: Path
    decimal_comma: bool | None = None
    remarks: list[str] = field(default_factory=list)  # about what holds no problem
    faults: list[Fault] = field(default_factory=list)
    _entries: dict[str, Entry] = field(default_factory=dict)

    def course(self, *, sheet: str | None = None, encoding: str | None = None) -> Course:
        tables = [t for t in read_tables(self.file, encoding) if sheet in (None, t.sheet)]
        if not tables:
            where = f" on a sheet named {sheet!r}" if sheet else ""
            fix = "Head one column Question (題目) and another Answer (答案)."
            raise refusal(self.file, None, f"No header row was found{where}.", fix)
        for table in tables:
            self._read(table, f" of {table.sheet!r}" if len(tables) > 1 else "")
        if not self._entries:
            fix = "Mend these rows." if self.faults else "Add a row for each."
            raise CourseError([Fault(self.file, None, "There are no problems.", fix), *self.faults])
        problems = tuple(self._entries.values())
        language = mode(language_of(entry.text, DEFAULT_LANGUAGE) for entry in problems)
        return Course(self.file.stem, self.file.stem, language, problems)

    def _read(self, table: Table, of_sheet: str) -> None:
        (number, header), *rows = table.rows[table.header() :]
        columns = read_header(header) or {}
        for meaning, found in columns.items():
            if len(found) > 1 and meaning not in SEVERAL:
                cause = f"{len(found)} columns{of_sheet} are headed {header[found[0]]!r}."
                raise refusal(self.file, number, cause, "Rename all but one.")
        used = {n for found in columns.values() for n in found}
        if unused := [name for n, name in enumerate(header) if name and n not in used]:
            self.remarks.append(f"Left out the columns{of_sheet}: {', '.join(unused)}.")
        unit = unit_in_heading(header[columns["answer"][0]])
        comma = self._uses_decimal_comma(table, columns)
        for number, cells in rows:
            if not any(cells) or read_header(cells):
                continue
            row = {
                meaning: "\n".join(cells[n] for n in found if n < len(cells)).strip()
                for meaning, found in columns.items()
            }
            if _is_heading(row, cells):
                self.remarks.append(f"Left out row {number}{of_sheet}, which holds no problem.")
                continue
            # A faulty row keeps its number, so that mending it changes no other problem's id.
            id = row.get("id", f"Q{len(self._entries) + len(self.faults) + 1}")
            id = id.translate(_HALF_WIDTH).removesuffix(".0")
            try:
                if table.delimiter and any(cells[len(header) :]):
                    fix = f'Put "quotes" round any cell that holds a {table.delimiter!r}.'
                    raise _BadRow("There are more cells than headings.", fix)
                self._add(id, {**row, "unit": row.get("unit") or unit}, comma)
            except (_BadRow, Flaw) as bad:
                item = Item((f"problem {id[:80]!r}" if id else "a problem") + of_sheet)
                fault = Fault(self.file, number, bad.cause, bad.fix, Effect.LEFT_OUT, item)
                self.faults.append(fault)

    def _uses_decimal_comma(self, table: Table, columns: Columns) -> bool | None:
        """As told, or as the file's other numbers show. None if they do not."""
        if self.decimal_comma is not None:
            return self.decimal_comma
        wanted = columns["answer"] + columns.get("givens", [])
        values = "\n".join(row[n] for _, row in table.rows for n in wanted if n < len(row))
        marks = set(re.findall(r"(?<![\d(\[{,.])\d+([.,])(?:\d\d?|\d{4,})(?![\d,.])", values))
        if len(marks) == 1:
            return marks == {","}
        # Spreadsheets separate with semicolons where the comma is taken.
        return None if marks or table.delimiter == ";" else False

    def _add(self, id: str, row: dict[str, str], comma: bool | None) -> None:
        for meaning, cell in row.items():
            _refuse_mangled(meaning, cell)
        row["answer"] = "" if re.fullmatch(_NO_VALUE, row["answer"]) else row["answer"]
        for meaning, cell in (("id", id), ("question", row["text"]), ("answer", row["answer"])):
            if not cell:
                raise _BadRow(f"The {meaning} is empty.", "Fill it in, or delete the row.")
        if id.casefold() in self._entries:
            raise _BadRow(f"The id {id!r} is repeated.", "Change it, or choose one --sheet.")
        options = tuple(_pieces(row.get("options", ""), r"\n| \| "))
        row["answer"] = _option_numbered(row["answer"], options)
        answer, givens = _with_point(row["answer"], comma), read_givens(row.get("givens", ""))
        self._entries[id.casefold()] = Entry(
            id,
            row["text"],
            answer if answer.endswith(row["unit"]) else f"{answer} {row['unit']}",
            {name: _with_point(value, comma) for name, value in givens.items()},
            "\n".join(_pieces(row.get("solution", ""), "[\n;；]")),
            tuple(_pieces(row.get("hints", ""), r"\n| \| ")),
            options,
            form=row.get("form", ""),
            tolerance=row.get("tolerance", ""),
            topic=row.get("topic", ""),
            vary=_is_yes(row.get("vary", "")),
        )


def imported(
    importer: Importer, sheet: str | None, encoding: str | None
) -> tuple[Course, Importer]:
    """The course, and the importer with its faults. A small workbook can unpack into anything."""
    try:
        return with_pool(lambda pool: pool.run(_imported, importer, sheet, encoding), 1, SECONDS)
    except TooHeavy as error:
        cause, fix = "Reading it takes too much time or memory.", "Save only the answer key."
        raise refusal(importer.file, None, cause, fix) from error


def _imported(
    importer: Importer, sheet: str | None, encoding: str | None
) -> tuple[Course, Importer]:
    return importer.course(sheet=sheet, encoding=encoding), importer


@dataclass
class _BadRow(Exception):
    cause: str
    fix: str


def _is_yes(cell: str) -> bool:
    if cell.lower() not in (*_YES, *_NO):
        raise _BadRow(f"Vary is {cell[:80]!r}.", "Write yes or no.")
    return cell.lower() in _YES


def _is_heading(row: dict[str, str], cells: list[str]) -> bool:
    """A chapter's title, a row of units or a total, rather than a problem that lacks something."""
    first, *others = filter(None, cells)
    if re.fullmatch(r"(?i)(?:grand |sub)?total:?|合計|總計|小計", first):
        return True
    if row["text"]:
        return not others and not re.search(r"[?？.。=]", first)
    return not re.search(r"\d", row["answer"])


def _option_numbered(answer: str, options: tuple[str, ...]) -> str:
    """Beside columns of options, a 3 may be the third of them, or the one that says 3."""
    letters = {str(number): option for number, option in enumerate(lettered(options), 1)}
    if answer not in letters:
        return answer
    if answer in options and letters[answer].text != answer:
        cause = (
            f"The answer {answer} may be option {letters[answer].letter}, or the option {answer}."
        )
        raise _BadRow(cause, "Give the right option's letter.")
    return letters[answer].letter


def _refuse_mangled(meaning: str, cell: str) -> None:
    if DATE in cell or (meaning == "answer" and re.fullmatch(_DATE, cell)):
        fix = "Format the cell as Text and type it again: spreadsheets take 1/2 for a date."
        raise _BadRow(f"The {meaning} has become a date or a time.", fix)
    if NOT_CALCULATED in cell:
        fix = "Open the workbook in a spreadsheet and save it again."
        raise _BadRow(f"The {meaning} is a formula that was never calculated.", fix)
    if re.fullmatch(_ERROR, cell):
        raise _BadRow(f"The {meaning} is the error {cell}.", "Correct the cell's formula.")


def _with_point(value: str, comma: bool | None) -> str:
    """One number, with its name or unit, respelt with a decimal point and no grouping."""
    value = value.translate(_HALF_WIDTH)
    # Accountants write -7.25 as (7.25) or as 7.25-.
    value = re.sub(r"^(?:\(([\d.]+|[\d,]+\.\d+)\)|([\d.,]+)-)$", r"-\1\2", value)
    if not (found := re.fullmatch(_ONE_NUMBER, value)):
        return value
    readings = {
        is_comma: re.sub(f"[{group}' \u202f]", "", found["number"]).replace(",", ".")
        for is_comma, group, mark in ((True, ".", ","), (False, ",", "."))
        if re.fullmatch(
            rf"(?:\d+|[1-9]\d?\d?(?:[{group}' \u202f]\d{{3}})+)(?:[{mark}]\d+)?", found["number"]
        )
    }
    if len(set(readings.values())) > 1:
        if comma is None and "," in found["number"]:
            cause = f"{found['number']} may be {readings[True]} or {readings[False]}."
            raise _BadRow(cause, "Say which with --decimal-comma or --decimal-point.")
        number = readings[bool(comma)]
    elif readings:
        [number] = set(readings.values())
    else:
        return value
    return f"{found['name']}{number}{found['unit']}"


def _pieces(cell: str, separator: str) -> list[str]:
    return [piece.strip() for piece in re.split(separator, cell) if piece.strip()]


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
