"""Write changes into a teacher's file, whole or not at all. Their comments and layout stay."""

import codecs
import shutil
from collections.abc import Callable
from dataclasses import astuple, fields, is_dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from adapters.courses.document import Document
from adapters.courses.faults import CourseError, Fault, refusal
from adapters.courses.files import read_bytes
from adapters.courses.importing import as_fields, dumped
from adapters.courses.loading import load
from adapters.courses.splicing import spliced
from core.course import Course, Entry
from core.staff.changes import BLANK, Changes, between, keys_that_differ

_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def exported(file: Path, edit: Callable[[Course], Course]) -> tuple[bytes, Changes]:
    """The file's content once it says what `edit` makes of its course, and what that changed."""
    data, loaded = read_bytes(file), load(file)
    if loaded.faults:  # a problem that is left out would be added a second time
        stop = Fault(file, None, "Nothing was written.", "Mend these faults first.")
        raise CourseError([stop, *loaded.faults])
    wanted = edit(loaded.course)
    if changed := keys_that_differ(loaded.course, wanted):
        old = Document(file).course(wanted.id)
        new = replace(old, **{key: getattr(wanted, key) for key in changed})
        encoding = _ENCODINGS.get(data[:2], "utf-8")
        data = spliced(data.decode(encoding), _as_file(old), _as_file(new)).encode(encoding)
        if not _reads_as(data, new):
            fix = "Write each list plainly, with a dash before each item and no alias."
            raise refusal(file, None, "This layout cannot take the changes.", fix)
    return data, between(loaded.course, wanted)


def export(file: Path, edit: Callable[[Course], Course]) -> Changes:
    before = read_bytes(file)
    data, changes = exported(file, edit)
    if data == before:
        return changes
    target = file.resolve()
    try:
        with TemporaryDirectory(prefix=".", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(data)
            shutil.copymode(target, draft)
            if target.read_bytes() != before:
                raise refusal(file, None, "The file was changed meanwhile.", "Try again.")
            draft.replace(target)
    except OSError as error:
        fix = "Use --print, and save its output where you may write."
        raise refusal(file, None, f"{error.strerror}.", fix) from error
    return changes


def as_new_file(course: Course) -> str:
    return dumped(_as_file(course))


def _as_file(course: Course) -> dict[str, Any]:
    return {
        key: _plain(getattr(course, key)) for key in keys_that_differ(BLANK, course) if key != "id"
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Entry):
        return as_fields(value)
    if is_dataclass(value):
        own = ((key, getattr(value, key.name)) for key in fields(value))
        return {key.name: _plain(each) for key, each in own if each != key.default}
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return [*map(_plain, value)] if isinstance(value, tuple) else value


def _reads_as(data: bytes, wanted: Course) -> bool:
    with TemporaryDirectory() as folder:
        document = Document(Path(folder, "course.yaml"))
        document.file.write_bytes(data)
        try:
            course = document.course(wanted.id)
        except CourseError:
            return False
    return not document.faults and astuple(course) == astuple(wanted)
