"""One cell of a spreadsheet, as its teacher meant it."""

import re

from adapters.courses.formats.rows import BadRow
from adapters.courses.unusable_cells import DATE, NOT_CALCULATED

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = rf"""(?ix) \d\d?-{_MONTH} | {_MONTH}-\d\d? | \d\d?月\d\d?日
    | \d{{4}}([-/])\d\d?\1\d\d? | \d\d?/\d\d?/\d{{4}}"""
_YES = ("yes", "y", "true", "on", "1", "✓", "✔", "是", "要")
_NO = ("no", "n", "false", "off", "0", "", "-", "否", "不要")
_ERROR = r"#(?:N/A|[A-Z/0]+[!?])|#{3,}|Err:\d+"
HALF_WIDTH = {0xFF01 + n: 0x21 + n for n in range(94)} | {ord("−"): ord("-")}
_ONE_NUMBER = r"(?P<name>[^\d=(\[{]*=? ?[-−]?)(?P<number>\d[\d.,' \u202f]*\d)(?P<unit>[^,=]*)"


def is_yes(cell: str) -> bool:
    if cell.lower() not in (*_YES, *_NO):
        raise BadRow(f"Vary is {cell[:80]!r}.", "Write yes or no.")
    return cell.lower() in _YES


def refuse_mangled(meaning: str, cell: str) -> None:
    if DATE in cell or (meaning in ("answer", "option") and re.fullmatch(_DATE, cell)):
        fix = "Format the cell as Text and type it again: spreadsheets take 1/2 for a date."
        raise BadRow(f"The {meaning} has become a date or a time.", fix)
    if NOT_CALCULATED in cell:
        fix = "Open the workbook in a spreadsheet and save it again."
        raise BadRow(f"The {meaning} is a formula that was never calculated.", fix)
    if re.fullmatch(_ERROR, cell):
        raise BadRow(f"The {meaning} is the error {cell}.", "Correct the cell's formula.")


def with_point(value: str, comma: bool | None) -> str:
    """One number, with its name or unit, respelt with a decimal point and no grouping."""
    value = value.translate(HALF_WIDTH)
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
            raise BadRow(cause, "Say which with --decimal-comma or --decimal-point.")
        number = readings[bool(comma)]
    elif readings:
        [number] = set(readings.values())
    else:
        return value
    return f"{found['name']}{number}{found['unit']}"


def pieces(cell: str, separator: str) -> list[str]:
    return [piece.strip() for piece in re.split(separator, cell) if piece.strip()]
