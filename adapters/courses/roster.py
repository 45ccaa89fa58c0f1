"""A roster: the spreadsheet that joins chat accounts to school ids."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.courses.faults import CourseError, Effect, Fault, in_order, refusal
from adapters.courses.tables import Table, read_tables
from core.course import Enrolled

MAX_STUDENTS = 10_000

# For each meaning, the headings that may have it, the likeliest first. In a list from Canvas, ID is
# Canvas's own number.
HEADINGS = {
    "id": "sisuserid sisid schoolid studentid studentnumber studentno idnumber 學號 id",
    "name": "name fullname studentname student 姓名 學生姓名 學生",
    "first": "firstname givenname forename 名字",
    "last": "lastname surname familyname 姓氏",
    "email": "email emailaddress sisloginid 電子郵件 電子郵件信箱 電子信箱 信箱",
    "section": "section class group 班級",
    "discord": "discordid discorduserid discord discordaccount discord帳號",
    "slack": "slackid slackmemberid slackuserid slack slackaccount slack帳號",
    "accounts": "accounts account chatid chataccount 帳號 聊天帳號",
}
_ACCOUNT_COLUMNS = ("discord", "slack", "accounts")
_SHAPES = {"discord": r"[0-9]{17,20}", "slack": r"[UW][A-Z0-9]{8,}"}
_ROUNDED = r"\d[.,]\d+[eE]\+?\d+"
_SPOILT = rf"{_ROUNDED}|\d+[.,]0+|\d{{1,3}}([., ]\d{{3}})+|#.*[!?]"  # by being taken for a number
_NOTHING = r"(?i)\W*|#?n/a|none|無"
_AS_TEXT = "Format the column as Text, and paste the ids again."
_COPY_ID = "Choose Copy User ID in Discord's Developer Mode, or Copy member ID in Slack."

Cells = dict[str, str]  # by meaning


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Enrolled, ...]
    faults: tuple[Fault, ...] = ()  # what was left out


def read_roster(file: Path) -> Roster:
    """Every sheet of it. Raises `CourseError` if no row of it can be used."""
    tables = read_tables(file, is_header=_is_header)
    if not tables:
        fix = "Head one column Student ID, and another Discord ID or Slack ID."
        raise refusal(file, None, "No row has the headings of a roster.", fix)
    return _roster(file, tables)


def roster_if_any(file: Path) -> Roster | None:
    """None for any other file, such as a key with a column ID and a column Account."""
    try:
        tables = [t for t in read_tables(file, is_header=_is_header) if t.header() is None]
    except CourseError:
        return None
    try:
        return _roster(file, tables) if tables else None
    except CourseError as error:
        return Roster((), error.faults)


def _roster(file: Path, tables: Sequence[Table]) -> Roster:
    rows = [row for table in tables for row in _rows(table)]
    if len(rows) > MAX_STUDENTS:
        raise refusal(file, None, f"There are over {MAX_STUDENTS:,} rows.", "Split the course.")
    reading = _Reading(file)
    for number, cells in rows:
        reading.add(number, cells)
    roster = reading.roster()
    if roster.faults and not roster.students:
        raise CourseError(roster.faults)
    return roster


def roster_faults(file: Path) -> list[Fault]:
    """As warnings, since a course is taught the same without its roster."""
    try:
        faults = read_roster(file).faults
    except CourseError as error:
        faults = error.faults
    return [replace(fault, effect=Effect.WARNING) for fault in faults]


class _Reading:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._students: dict[str, Enrolled] = {}
        self._claims: dict[tuple[str, str, str], int] = {}  # a student, platform and id: its row
        self._faults: list[Fault] = []

    def add(self, number: int, cells: Cells) -> None:
        """A student may have a row for each account."""
        id, written = cells["id"], " ".join(cells[column] for column in _ACCOUNT_COLUMNS).split()
        if not id:  # as are Canvas's Points Possible and Test Student, which have no accounts
            if written:
                self._note(number, "This row has no school id.", "Fill it in.")
            return None
        if id in written:  # a row of a gradebook, whose school id has yet to be filled in
            return None
        if re.fullmatch(_SPOILT, id):
            return self._note(number, f"The spreadsheet has turned the id into {id}.", _AS_TEXT)
        name = cells["name"] or _full_name(cells["first"], cells["last"])
        row = Enrolled(id, name, email=cells["email"], section=cells["section"])
        first = self._students.setdefault(id.casefold(), row)
        if name and first.name and name.casefold() != first.name.casefold():
            return self._note(number, f"Another student also has the id {id}.", "Correct one.")
        for text in filter(None, re.split("[ ,;]", " ".join(written))):
            self._claim(number, id.casefold(), text)
        return None

    def roster(self) -> Roster:
        """An account that two students claim goes to neither."""
        claimants = Counter(id for _, _, id in self._claims)
        students = dict(self._students)
        for (student, platform, id), number in self._claims.items():
            if claimants[id] > 1:
                self._note(number, f"Two students have the account {id}.", "Correct one.")
            else:
                own = f"{getattr(students[student], platform)} {id}".strip()
                students[student] = replace(students[student], **{platform: own})
        return Roster(tuple(students.values()), in_order(self._faults))

    def _claim(self, number: int, student: str, text: str) -> None:
        id = re.sub(r"(?i)^(discord-|slack-|<@!?|')|>$", "", text)
        if platform := next((p for p, shape in _SHAPES.items() if re.fullmatch(shape, id)), None):
            self._claims.setdefault((student, platform, id), number)
        elif re.fullmatch(_ROUNDED, id):
            self._note(number, f"The spreadsheet has rounded a Discord id to {text}.", _AS_TEXT)
        else:
            self._note(number, f"{text[:40]!r} is not a Discord or Slack id.", _COPY_ID)

    def _note(self, number: int, cause: str, fix: str) -> None:
        self._faults.append(Fault(self._file, number, cause, fix, Effect.LEFT_OUT))


def _rows(table: Table) -> Iterator[tuple[int, Cells]]:
    columns: dict[str, int] = {}
    for number, row in table.rows:
        if not any(cell.isdigit() for cell in row) and _is_header(row):  # a list may have several
            columns = _columns(row)
        elif columns:
            yield number, {meaning: _cell(row, columns.get(meaning)) for meaning in HEADINGS}


def _cell(row: Sequence[str], column: int | None) -> str:
    cell = row[column] if column is not None and column < len(row) else ""
    text = " ".join(unicodedata.normalize("NFKC", cell).split())
    return "" if re.fullmatch(_NOTHING, text) else text


def _is_header(cells: Sequence[str]) -> bool:
    columns = _columns(cells)
    return "id" in columns and any(meaning in columns for meaning in _ACCOUNT_COLUMNS)


def _columns(cells: Sequence[str]) -> dict[str, int]:
    names = [*map(_heading, cells)]
    columns = {
        meaning: names.index(found)
        for meaning, headings in HEADINGS.items()
        if (found := next((each for each in headings.split() if each in names), None))
    }
    if columns.keys() & _SHAPES:  # then an Account is the school's own
        columns.pop("accounts", None)
    return columns


def _heading(cell: str) -> str:
    """Without case, spaces or a remark in brackets."""
    return re.sub(r"[(\[].*|[\W_]", "", unicodedata.normalize("NFKC", cell[:80]).casefold())


def _full_name(first: str, last: str) -> str:
    return (
        last + first
        if re.fullmatch("[\u3400-\u9fff]+", last + first)
        else f"{first} {last}".strip()
    )
