"""A CSV file or a workbook as rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from adapters.courses.columns import read_header
from adapters.courses.faults import refusal
from adapters.courses.files import decoded, read_bytes

HEADER_WITHIN = 50  # rows

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
DELIMITERS = ",;\t|"

IsHeader = Callable[[Sequence[str]], object]


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[tuple[int, list[str]]]  # each with its number, as the spreadsheet shows it
    sheet: str = ""
    delimiter: str = ""

    def header(self, is_header: IsHeader = read_header) -> int | None:
        """Where the headings are, below any title."""
        rows = enumerate(self.rows[:HEADER_WITHIN])
        return next((n for n, (_, cells) in rows if is_header(cells)), None)


def read_tables(
    file: Path, encoding: str | None = None, is_header: IsHeader = read_header
) -> list[Table]:
    """The tables that have a header: a CSV file's one, or a workbook's visible sheets."""
    data = read_bytes(file)
    if data.startswith(b"PK\x03\x04"):
        return [table for table in _sheets(file, data) if table.header(is_header) is not None]
    if data.startswith(OLD_OFFICE):
        fix = "Save it as .xlsx, with no password."
        raise refusal(file, None, "An old (.xls) or a locked Excel file cannot be read.", fix)
    text = text_of(file, data, encoding)
    for delimiter in DELIMITERS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            if any(map(is_header, islice(rows, HEADER_WITHIN))):
                return [Table(list(_csv_rows(file, text, delimiter)), delimiter=delimiter)]
    return []


def text_of(file: Path, data: bytes, encoding: str | None) -> str:
    if (text := decoded(data, encoding)) is None:
        fix = "Save it as CSV UTF-8 or .xlsx, or name its --encoding."
        cause = f"This cannot be read as {encoding or 'text in a known encoding'}."
        raise refusal(file, None, cause, fix)
    return text


def _csv_rows(file: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or one stray quote would swallow the rows below it.
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [tidy(re.sub(r'^="(.*)"$', r"\1", cell)) for cell in cells]
    except csv.Error as error:
        fix = 'Close its quotes, and double any " inside them.'
        raise refusal(file, number + 1, f"The row cannot be read: {error}.", fix) from error


def _sheets(file: Path, data: bytes) -> Iterator[Table]:
    from adapters.courses.workbooks import visible_sheets  # openpyxl brings NumPy, 20 MB in all

    for title, rows in visible_sheets(file, data).items():
        yield Table([(number, [*map(tidy, cells)]) for number, cells in rows.items()], title)


def tidy(text: str) -> str:
    text = re.sub(r"\r\n?|[\v\u2028]", "\n", text).replace("\xa0", " ")
    return re.sub("[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\u200b\ufeff]", "", text).strip()
