"""An imported file, merged into a course within limits on time and memory."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.courses.faults import CourseError, Fault, refusal
from adapters.courses.images import names_in
from adapters.courses.importing import SECONDS, Importer, imported
from adapters.courses.own_pool import with_pool
from adapters.pool import ProcessPool
from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.ports import TooHeavy
from core.staff.changes import ChangeRefused
from core.staff.merging import Merge, merge, warnings

MAX_NAME_LENGTH = 60


def merged(course: Course, source: Path, rows: Course, former: Mapping[str, str]) -> Merge:
    async def work(pool: ProcessPool) -> Merge:
        found = await pool.run(merge, course, rows.problems, former)
        try:
            remarks = await pool.run(warnings, found.changes.after.problems, course.language)
        except Exception:  # noqa: BLE001 (warnings are only advice, so the rows still go in)
            remarks = (say(course.language, "merge.unchecked"),)
        return replace(found, remarks=remarks)

    try:
        return with_pool(work, 1, SECONDS)
    except TooHeavy as error:
        raise refusal(source, None, "Its maths is too heavy to check.", "Split it.") from error


def merged_upload(course: Course, name: str, data: bytes, former: Mapping[str, str]) -> Merge:
    """Raises `ChangeRefused`. Of the name, only what is safe in a path is used."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "_" + re.sub(r"[^\w.]", "_", name)[-MAX_NAME_LENGTH:])
        file.write_bytes(data)
        try:
            rows, importer = imported(Importer(file), None, None)
            found = merged(course, file, rows, former)
        except CourseError as error:
            raise ChangeRefused("unreadable", " ".join(map(_told, error.faults[:5]))) from error
    unread = (*map(_told, importer.faults), *found.left_out)
    new_pictures = names_in(found.changes.after) - names_in(course)
    absent = (
        say(course.language, "merge.no-picture", image=clip(image, MAX_NAME_LENGTH))
        for image in sorted(new_pictures - importer.images.keys())
    )
    return replace(
        found,
        left_out=unread,
        unread=importer.passed_over,
        remarks=(*found.remarks, *importer.remarks, *absent),
        images=importer.images,
    )


def _told(fault: Fault) -> str:
    """With no path, and by row, as the importer's id for a row is not the one that it will get."""
    place = f"Row {fault.line}: " if fault.line else f"{fault.item.name}: " if fault.item else ""
    return f"{place}{fault.cause} {fault.fix}"
