"""From the path of a course's notes to their index. A file that cannot be used is left out."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from adapters.courses.faults import CourseError, Effect, Fault, Item, refusal
from adapters.courses.files import decoded, read_bytes
from adapters.courses.notes.cutting import Cutting, cut_markdown, cut_plain
from adapters.courses.notes.index import indexed
from adapters.courses.notes.pdf import page_texts
from adapters.pool_budget import OverBudget, budget_of
from core.ports import Pool, TooHeavy

MAX_PDF_MEGABYTES = 50
MAX_FILES = 500
MAX_CHARACTERS = 8_000_000  # for a course: some 2,500 full pages
PAGES_A_JOB = 50
SECONDS_A_JOB = 30.0
SECONDS_A_FILE = 300.0

ENDINGS = (".md", ".markdown", ".txt", ".pdf")
# In a folder these are surely meant as notes, so the teacher is told. Pictures are passed over.
OTHER_DOCUMENTS = (".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".odp", ".epub")

_HIDDEN = (".", "~", "#", "__MACOSX")


@dataclass(frozen=True, slots=True)
class NotesRead:
    index: bytes | None  # None if there is nothing to search
    pieces: int
    faults: tuple[Fault, ...]


def notes_path(course_file: Path, written: str) -> Path:
    return course_file.parent / written.replace("\\", "/").replace("\0", "")


def note_files(path: Path) -> list[Path]:
    """Those in a folder and the folders within it, up to one too many; or else the path itself."""
    return list(islice(_walk(path), MAX_FILES + 1)) or [path]


def _walk(path: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
        for name in sorted(names):
            if name.lower().endswith(ENDINGS + OTHER_DOCUMENTS) and not name.startswith(_HIDDEN):
                yield Path(folder, name)


async def read_notes(path: Path, files: list[Path], pool: Pool) -> NotesRead:
    """The pool must allow `SECONDS_A_JOB`."""
    pieces: list[Cutting] = []
    faults: list[Fault] = []
    room = MAX_CHARACTERS
    for file in files[:MAX_FILES]:
        try:
            with budget_of(SECONDS_A_FILE):
                found, warnings = await _read_file(file, room, pool)
        except Exception as error:  # noqa: BLE001 (a damaged PDF can raise anything)
            faults.append(_left_out(file, error))
        else:
            pieces += found
            faults += warnings
            room -= _size(found)
    for file in files[MAX_FILES:]:
        cause = f"Only the first {MAX_FILES} files are read, and this is the next."
        faults.append(_left_out(file, refusal(file, None, cause, "Join some, or remove some.")))
    try:
        index = await pool.run(indexed, pieces) if pieces else None
    except TooHeavy as error:
        return NotesRead(None, 0, (*faults, _left_out(path, error)))
    return NotesRead(index, len(pieces), tuple(faults))


async def _read_file(file: Path, room: int, pool: Pool) -> tuple[list[Cutting], list[Fault]]:
    await pool.run(_check, file)
    if file.suffix.lower() != ".pdf":
        return await pool.run(_cut_text, file, room), []
    pieces: list[Cutting] = []
    start, pages = 0, 1
    while start < pages:
        found, pages = await pool.run(_cut_pages, file, start, room - _size(pieces))
        pieces += found
        start += PAGES_A_JOB
    fix = "Run it through text recognition (OCR), or export it from the original."
    if not pieces:
        raise refusal(file, None, "The PDF has no text, so it is probably scanned.", fix)
    if (blank := pages - len({piece.page for piece in pieces})) > pages / 2:
        cause = f"{blank} of its {pages} pages have no text, so they are probably scanned."
        return pieces, [Fault(file, None, cause, fix, Effect.WARNING, Item("notes"))]
    return pieces, []


def _check(file: Path) -> None:
    """A job for the pool, as are `_cut_text` and `_cut_pages`."""
    size = file.stat().st_size
    if file.is_dir():
        raise refusal(file, None, "The folder has no Markdown, text or PDF file.", "Add one.")
    if not file.is_file() or file.suffix.lower() not in ENDINGS:
        fix = "Save it as .md, .txt or .pdf."
        raise refusal(file, None, "This is not Markdown, text or PDF.", fix)
    if not size:
        raise refusal(file, None, "The file is empty.", "Save it again, or remove it.")
    if file.suffix.lower() == ".pdf" and size > MAX_PDF_MEGABYTES * 2**20:
        raise refusal(file, None, f"The PDF is over {MAX_PDF_MEGABYTES} MB.", "Split it.")


def _cut_text(file: Path, room: int) -> list[Cutting]:
    if (text := decoded(read_bytes(file))) is None:
        raise refusal(file, None, "This is not text in a known encoding.", "Save it as UTF-8.")
    _check_room(file, len(text), room)
    cut = cut_plain if file.suffix.lower() == ".txt" else cut_markdown
    return cut(_name(file), text)


def _cut_pages(file: Path, start: int, room: int) -> tuple[list[Cutting], int]:
    texts, pages = page_texts(file, start, PAGES_A_JOB)
    _check_room(file, sum(map(len, texts)), room)
    return [
        piece
        for page, text in enumerate(texts, start + 1)
        if re.search(r"[^\W\d]{2}", text)  # a scan may still have its page number as text
        for piece in cut_plain(_name(file), text, page)
    ], pages


def _check_room(file: Path, characters: int, room: int) -> None:
    if characters > room:
        cause = f"It takes the notes over {MAX_CHARACTERS:,} characters."
        raise refusal(file, None, cause, "Keep only the chapters that you teach.")


def _name(file: Path) -> str:
    """A name that was unzipped from another system may not be UTF-8."""
    return os.fsencode(file.name).decode(errors="replace")


def _size(pieces: list[Cutting]) -> int:
    return sum(len(piece.text) for piece in pieces)


def _left_out(file: Path, error: Exception) -> Fault:
    match error:
        case CourseError(faults=[fault, *_]):
            pass
        case TooHeavy() | OverBudget():
            fault = Fault(file, None, "Reading it takes too much time or memory.", "Split it.")
        case FileNotFoundError():
            fix = "Give its path from the course file's folder."
            fault = Fault(file, None, "There is no such file or folder.", fix)
        case OSError():
            fault = Fault(file, None, f"{error.strerror}.", "Check the path.")
        case _:
            cause = "The file is damaged, or is not what its name says."
            fault = Fault(file, None, cause, "Save it again from the original.")
    return replace(fault, effect=Effect.LEFT_OUT, item=Item("notes"))
