"""A workbook's cells as text, as their teacher saw them."""

import io
import re
import sys
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import WorkSheetParser

from adapters.courses.faults import CourseError, refusal
from adapters.courses.files import MAX_UNPACKED_MEGABYTES
from adapters.courses.unusable_cells import DATE, NOT_CALCULATED, OUT_OF_RANGE

MAX_ROWS = 50_000
MAX_COLUMNS = 100

Rows = dict[int, list[str]]  # by the number that the spreadsheet shows


def visible_sheets(file: Path, data: bytes) -> dict[str, Rows]:
    try:
        unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            raise refusal(file, None, "The workbook is too large.", "Save only the answer key.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(io.BytesIO(data), read_only=True, rich_text=True, keep_links=False)
            return {s.title: _rows(file, s) for s in book.worksheets if s.sheet_state == "visible"}
    except (CourseError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        fix = "Open it in a spreadsheet, and save it as .xlsx or CSV."
        raise refusal(file, None, "This is not a workbook, or it is damaged.", fix) from error


def _rows(file: Path, sheet: Any) -> Rows:
    values, formulas = (_parser(sheet, data_only) for data_only in (True, False))
    rows: Rows = {}
    for (number, shown), (_, written) in zip(values.parse(), formulas.parse(), strict=True):
        cells = {
            cell["column"]: _text(ReadOnlyCell(sheet, **cell), formula["data_type"] == "f")
            for cell, formula in zip(shown, written, strict=True)
            if cell["column"] <= MAX_COLUMNS
        }
        if any(cells.values()):
            rows[number] = [cells.get(column, "") for column in range(1, max(cells) + 1)]
        if len(rows) > MAX_ROWS:
            cause = f"The sheet {sheet.title!r} has over {MAX_ROWS:,} rows."
            raise refusal(file, None, cause, "Copy the answer key to a new workbook.")
    if values.merged_cells:
        for number, column in _covered(rows, values.merged_cells.mergeCell):
            rows[number][column - 1] = ""
    return rows


def _parser(sheet: Any, data_only: bool) -> Any:
    """It yields only the cells that the file holds.

    An ordinary worksheet makes every cell of a merged range, and a read-only one loses raised
    digits.
    """
    book = sheet.parent
    return WorkSheetParser(
        sheet._get_source(),
        sheet._shared_strings,
        data_only=data_only,
        epoch=book.epoch,
        date_formats=book._date_formats,
        timedelta_formats=book._timedelta_formats,
        rich_text=True,
    )


def _covered(rows: Rows, merges: Any) -> Iterator[tuple[int, int]]:
    """A merged range shows its first cell, but the others may still hold what they once did."""
    numbers = sorted(rows)
    for merge in merges:
        left, top, right, bottom = merge.bounds
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            for column in range(left + (number == top), min(right, len(rows[number])) + 1):
                yield number, column


def _text(cell: Any, is_formula: bool) -> str:
    match cell.value:
        case None:
            return NOT_CALCULATED if is_formula and cell.data_type == "n" else ""
        case date() | time() | timedelta():
            return DATE
        case bool():
            return str(cell.value)
        case int() | float():
            in_range = abs(cell.value) <= sys.float_info.max
            return _number(cell.value, cell.number_format) if in_range else OUT_OF_RANGE
        case CellRichText():
            return "".join(map(_run, cell.value))
    return str(cell.value).replace("_x000D_", "")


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
        width = len(digits) if set(digits) == {"0"} else 1  # as an id has leading zeros
        text = f"{number:0{width}.{places}f}"
    return f"{text}%" if unit == "%" else f"{text} {unit}".strip()
