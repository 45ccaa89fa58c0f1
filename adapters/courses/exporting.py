"""Add problems to a teacher's file. Text is only inserted, so their comments and layout stay."""

import codecs
import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from adapters.courses.document import Document
from adapters.courses.faults import CourseError, Fault, refusal
from adapters.courses.files import read_bytes
from adapters.courses.importing import as_fields, dumped
from adapters.courses.loading import load
from core.course import Course, Entry
from core.staff.confirming import not_yet_in

_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def exported(file: Path, confirmed: Sequence[Entry]) -> tuple[bytes, tuple[Entry, ...]]:
    """The file's content with the entries that it lacks, and those entries."""
    data, loaded = read_bytes(file), load(file)
    if loaded.faults:  # a problem that is left out would be added a second time
        stop = Fault(file, None, "Nothing was exported.", "Mend these faults first.")
        raise CourseError([stop, *loaded.faults])
    course = loaded.course
    if not (added := not_yet_in(course, confirmed)):
        return data, ()
    encoding = _ENCODINGS.get(data[:2], "utf-8")
    data = _with_entries(data.decode(encoding), added).encode(encoding)
    if not _reads_as(data, replace(course, problems=(*course.problems, *added))):
        fix = "Write problems: as a plain list, with a dash before each and no alias."
        raise refusal(file, None, "Problems cannot be added to this layout.", fix)
    return data, added


def export(file: Path, confirmed: Sequence[Entry]) -> tuple[Entry, ...]:
    """The file is replaced whole or not at all."""
    before = read_bytes(file)
    data, added = exported(file, confirmed)
    if not added:
        return ()
    target = file.resolve()
    try:
        with TemporaryDirectory(prefix=".", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(data)
            shutil.copymode(target, draft)
            if target.read_bytes() != before:
                raise refusal(file, None, "The file was changed meanwhile.", "Export again.")
            draft.replace(target)
    except OSError as error:
        fix = "Use --print, and save its output where you may write."
        raise refusal(file, None, f"{error.strerror}.", fix) from error
    return added


def _reads_as(data: bytes, wanted: Course) -> bool:
    with TemporaryDirectory() as folder:
        document = Document(Path(folder, "course.yaml"))
        document.file.write_bytes(data)
        try:
            course = document.course(wanted.id)
        except CourseError:
            return False
    return not document.faults and astuple(course) == astuple(wanted)


def _with_entries(text: str, entries: Sequence[Entry]) -> str:
    root: MappingNode = YAML(typ="base", pure=True).compose(text)
    items = [as_fields(entry) for entry in entries]
    start, end, added = _insertion(text, root, items)
    newline = "\r\n" if "\r\n" in text else "\n"
    return text[:start] + added.replace("\n", newline) + text[end:]


def _insertion(text: str, root: MappingNode, items: Sequence[object]) -> tuple[int, int, str]:
    """A stretch of the text, and what takes its place."""
    pairs = (pair for pair in root.value if pair[0].value.lower() == "problems")
    match next(pairs, None):
        case (_, SequenceNode(flow_style=True) as listed) if listed.value or root.flow_style:
            return _in_brackets(listed, listed.value, [_json(item) for item in items])
        case (_, SequenceNode(value=[_, *_]) as listed):
            dash = re.search(r"(?m)^( *)-\s", text[_line_start(text, listed.start_mark.index) :])
            return _below(text, listed, len(dash[1]) if dash else 0, dumped(items, offset=0))
        case _ if root.flow_style:
            return _in_brackets(
                root, root.value and root.value[-1], [f'"problems": {_json(items)}']
            )
        case (key, _):  # followed by nothing, or by []
            start = text.index(":", key.end_mark.index) + 1
            end = text.find("\n", start) + 1 or len(text)
            comment = text[start:end].replace(" []", "", 1).rstrip("\r\n")
            return start, end, f"{comment}\n" + indent(dumped(items), " " * key.start_mark.column)
    return _below(text, root, root.value[0][0].start_mark.column, dumped({"problems": items}))


def _in_brackets(bracket: Node, nodes: Sequence[Node], items: list[str]) -> tuple[int, int, str]:
    at = nodes[-1].end_mark.index if nodes else bracket.start_mark.index + 1
    return at, at, "," * bool(nodes) + ",".join(f"\n    {item}" for item in items)


def _json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def _below(text: str, block: Node, column: int, lines: str) -> tuple[int, int, str]:
    """After the block, but before the blank lines and comments that head whatever comes next."""
    at: int = block.end_mark.index
    at = at if at == len(text) else _line_start(text, at)
    while re.fullmatch(rf"\s*| {{0,{column}}}#.*\n?", text[_line_start(text, at - 1) : at]):
        at = _line_start(text, at - 1)
    return at, at, "\n" * (text[at - 1] != "\n") + indent(lines, " " * column)


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1
