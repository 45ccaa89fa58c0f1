"""A CSV file or a workbook as rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import charset_normalizer
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock

from adapters.courses.columns import read_header
from adapters.courses.faults import refusal
from adapters.courses.files import read_bytes

MAX_ROWS = 50_000
MAX_COLUMNS = 100
MAX_UNPACKED_MEGABYTES = 200
HEADER_WITHIN = 50  # rows

DELIMITERS = ",;\t|"
# What spreadsheets save in English and in Taiwan.
ENCODINGS = ["utf_8", "utf_16", "cp950", "cp1252"]

# These stand for cells that hold no usable value, as a spreadsheet's own #DIV/0! does.
DATE = "#DATE!"
NOT_CALCULATED = "#UNCALCULATED!"


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[tuple[int, list[str]]]  # each with its number, as the spreadsheet shows it
    sheet: str = ""
    delimiter: str = ""

    def header(self) -> int | None:
        """Where the headings are, below any title."""
        rows = enumerate(self.rows[:HEADER_WITHIN])
        return next((n for n, (_, cells) in rows if read_header(cells)), None)


def read_tables(file: Path, encoding: str | None = None) -> list[Table]:
    """The tables that have a header: a CSV file's one, or a workbook's visible sheets."""
    data = read_bytes(file)
    if data.startswith(b"PK\x03\x04"):
        return [table for table in _sheets(file, data) if table.header() is not None]
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        fix = "Save it as .xlsx, with no password."
        raise refusal(file, None, "This is an old or a locked Excel file.", fix)
    text = _decode(file, data, encoding)
    for delimiter in DELIMITERS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            if any(map(read_header, islice(rows, HEADER_WITHIN))):
                return [Table(list(_csv_rows(file, text, delimiter)), delimiter=delimiter)]
    return []


def _decode(file: Path, data: bytes, encoding: str | None) -> str:
    allowed = [encoding] if encoding else ENCODINGS
    readings = charset_normalizer.from_bytes(data, cp_isolation=allowed, threshold=1)
    # Maths looks like noise to the library, but nothing is valid UTF-8 by chance.
    text = max(readings, key=lambda r: "utf_8" in r.could_be_from_charset, default=None)
    if text is None:
        fix = "Save it as CSV UTF-8 or .xlsx, or name its --encoding."
        cause = f"This cannot be read as {encoding or 'text in a known encoding'}."
        raise refusal(file, None, cause, fix)
    return str(text)


def _csv_rows(file: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or one stray quote would swallow the rows below it.
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [_tidy(re.sub(r'^="(.*)"$', r"\1", cell)) for cell in cells]
    except csv.Error as error:
        fix = 'Close its quotes, and double any " inside them.'
        raise refusal(file, number + 1, f"The row cannot be read: {error}.", fix) from error


def _sheets(file: Path, data: bytes) -> Iterator[Table]:
    try:
        unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            raise refusal(file, None, "The workbook is too large.", "Save only the answer key.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values, formulas = (
                load_workbook(io.BytesIO(data), data_only=only, rich_text=True)
                for only in (True, False)
            )
            for shown, written in zip(values.worksheets, formulas.worksheets, strict=True):
                if shown.sheet_state == "visible":
                    yield Table(list(_sheet_rows(file, shown, written)), sheet=shown.title)
    except (BadZipFile, KeyError, OSError, ParseError, ValueError) as error:
        raise refusal(file, None, "This is not a workbook.", "Save it as .xlsx or CSV.") from error


def _sheet_rows(file: Path, shown: Any, written: Any) -> Iterator[tuple[int, list[str]]]:
    if shown.max_row > MAX_ROWS:
        cause = f"The sheet {shown.title!r} reaches past row {MAX_ROWS:,}."
        raise refusal(file, None, cause, "Copy the answer key to a new workbook.")
    width = min(shown.max_column, MAX_COLUMNS)
    rows = zip(shown.iter_rows(max_col=width), written.iter_rows(max_col=width), strict=True)
    for number, (row, formulas) in enumerate(rows, 1):
        if any(cells := [*map(_cell, row, formulas)]):
            yield number, cells


def _cell(cell: Any, written: Any) -> str:
    match cell.value:
        case None:
            return NOT_CALCULATED if written.data_type == "f" and cell.data_type == "n" else ""
        case date() | time() | timedelta():
            return DATE
        case bool():
            return str(cell.value)
        case int() | float():
            return _number(cell.value, cell.number_format)
        case CellRichText():
            return _tidy("".join(map(_run, cell.value)))
    return _tidy(re.sub("_x000D_", "", str(cell.value)))


def _run(run: str | TextBlock) -> str:
    """Raised digits are a power: without its format, 10³ would be 103."""
    text = str(run)
    if isinstance(run, str) or run.font.vertAlign != "superscript":
        return text
    if re.fullmatch(r"[-−]?\d+", text.strip()):
        return f"^{text}"
    return text if text.strip() in ("", "st", "nd", "rd", "th") else f"^({text})"


def _number(value: float, number_format: str) -> str:
    """With the zeros, percent sign and unit that the cell shows, but never rounded by them."""
    shape, *_ = re.sub(r"\[.*?\]|[_*].", "", number_format).split(";")
    digits = re.sub(r'".*?"|\\.', "", shape)
    suffix = re.search(r'(?:"[^"]*"|\\.| )*$', shape)
    unit = re.sub(r'["\\]', "", suffix[0]).strip() if suffix else ""
    number = Decimal(f"{value:.15g}")  # all that a spreadsheet keeps: 0.1 + 0.2 is 0.3
    fraction = Fraction(number).limit_denominator(999)
    if "%" in digits:
        number, unit = number.scaleb(2), "%"
    zeros = len(found[1]) if (found := re.search(r"\.(0+)", digits)) else 0
    places = max(zeros, -int(number.normalize().as_tuple().exponent))
    if "/" in digits and abs(fraction - Fraction(number)) < 1e-12:
        text = str(fraction)
    elif number and not 1e-6 <= abs(number) < 1e15:
        text = f"{number.normalize():e}"
    else:
        text = f"{number:.{places}f}"
    return f"{text}%" if unit == "%" else f"{text} {unit}".strip()


def _tidy(text: str) -> str:
    text = re.sub(r"\r\n?|[\v\u2028]", "\n", text).replace("\xa0", " ")
    return re.sub("[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\u200b\ufeff]", "", text).strip()
