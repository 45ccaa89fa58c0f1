"""Rows as a CSV file in which no text can act as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

Row = Iterable[str | int]


def as_csv(rows: Iterable[Row]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    return codecs.BOM_UTF8 + b"".join(map(as_line, rows))


def as_line(row: Row) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(_inert, row))
    return text.getvalue().encode()


def _inert(cell: str | int) -> str | int:
    """Where lists are split at semicolons, a spreadsheet starts a new cell after each."""
    if isinstance(cell, int) or not cell:
        return cell
    line = "".join(character if character.isprintable() else " " for character in cell)
    return re.sub(r'(^|;)(?=[ "]*[-+=@－＋＝＠])', r"\1'", line)
