"""The files that teachers have, each read into the same rows. A file is known by its content."""

import re
from collections.abc import Iterable

from adapters.courses.faults import refusal
from adapters.courses.formats import gift, moodle, qti, sheets
from adapters.courses.formats.packages import ZIP, Archive, xml_root
from adapters.courses.formats.rows import Row, Source
from adapters.courses.formats.unsupported import refuse_if_unsupported
from adapters.courses.tables import OLD_OFFICE, read_tables, text_of

_XML = r"\s*<(?:[?!]|quiz|questestinterop|assessment|qti-|manifest|html)"


def rows_of(source: Source) -> Iterable[Row]:
    """Raises `CourseError` if the file as a whole cannot be read."""
    file, data = source.file, source.data
    if data.startswith(ZIP) and (archive := Archive.open(file, data)):
        refuse_if_unsupported(file, "archive", "\n".join(archive.names))
        if qti.is_package(archive):
            return qti.rows_in_package(source, archive)
        if any(name.startswith("xl/media/") for name in archive.names):
            source.remarks.append("Pictures that are pasted into a workbook are not read.")
    refuse_if_unsupported(file, "start", data[:16].decode("latin-1"))
    refuse_if_unsupported(file, "ending", file.suffix.lower())
    text = "" if data.startswith((ZIP, OLD_OFFICE)) else text_of(file, data, source.encoding)
    if re.match(_XML, text) or file.suffix.lower() == ".xml":
        refuse_if_unsupported(file, "markup", text[:2000])
        root = xml_root(file, text)
        if root.tag == "quiz":
            return moodle.rows(root)
        if root.tag == "questestinterop":
            return qti.rows(source, root)
        fix = "Export the questions as Moodle XML, GIFT or QTI 1.2."
        raise refusal(file, None, f"XML that begins with <{root.tag[:40]}> is not supported.", fix)
    if file.suffix.lower() == ".gift":
        return gift.rows(text)
    if tables := read_tables(file, source.encoding):
        return sheets.rows(source, tables)
    if gift.resembles(text):
        return gift.rows(text)
    refuse_if_unsupported(file, "text", text)
    return sheets.rows(source, [])
