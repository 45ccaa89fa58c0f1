"""Files that cannot be imported, each by its name and with what to do."""

import re
from pathlib import Path
from typing import Literal

from adapters.courses.faults import refusal

# A list of its members; its first bytes; the start of its XML; its name's ending; all its text.
Sign = Literal["archive", "start", "markup", "ending", "text"]

_RETYPE = "Copy the questions into a spreadsheet with the columns Question and Answer."
_RESAVE = "Save or export it as .xlsx or CSV."
_FROM_MOODLE = "Export the questions from Moodle's question bank, as Moodle XML."
_AS_QTI_1 = "Export it as QTI 1.2, as Canvas does, or as Moodle XML."

_KNOWN: tuple[tuple[Sign, str, str, str], ...] = (
    ("archive", r"^word/document", "A Word document", _RETYPE),
    ("archive", r"^ppt/presentation", "A PowerPoint file", _RETYPE),
    ("archive", r"\.iwa$|^Index\.zip$", "An Apple Numbers or Pages file", _RESAVE),
    ("archive", r"^content\.xml$", "An OpenDocument file", _RESAVE),
    ("archive", r"^xl/workbook\.bin$", "A binary Excel workbook (.xlsb)", _RESAVE),
    ("archive", r"^moodle_backup\.xml$", "A Moodle backup", _FROM_MOODLE),
    ("archive", r"^\.bb-package-info$", "A Blackboard package", _AS_QTI_1),
    ("archive", r"^h5p\.json$", "An H5P package", _RETYPE),
    ("archive", r"\A(?![\s\S]*(?:^xl/|imsmanifest\.xml$))", "A zip that is no QTI package",
     "Unpack it, and import one file at a time."),
    ("start", r"\A%PDF", "A PDF", _RETYPE),
    ("start", r"\A\{\\rtf", "A rich text document", _RETYPE),
    ("start", r"\A(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF|....ftyp)", "A picture or a recording",
     _RETYPE),
    ("markup", r"imsqti_(?:item_)?v2p|<assessment(?:Item|Test)\b", "QTI 2", _AS_QTI_1),
    ("markup", r"imsqti(?:asi)?_v3p|<qti-assessment-", "QTI 3", _AS_QTI_1),
    ("markup", r"<manifest\b", "A package's manifest alone", "Import the whole zip."),
    ("markup", r"<Workbook\b", "An Excel 2003 XML file", _RESAVE),
    ("markup", r"(?i)\A\s*(?:<\?xml.*?>\s*)?<(?:!doctype html|html)", "A web page", _RETYPE),
    ("ending", r"\.mbz", "A Moodle backup", _FROM_MOODLE),
    ("ending", r"\.(?:doc|ppt)$", "An old Word or PowerPoint file", _RETYPE),
    ("ending", r"\.(?:gz|tgz|tar|rar|7z)$", "This kind of archive", "Unpack it first."),
    ("text", r"^ANSWER: *[A-Z]\s*$", "The Aiken format", _FROM_MOODLE),
    ("text", r"^ *\"?problems\"?:", "A course file", "Set TUTORGATE_COURSE to it instead."),
    ("text", r"\A\s*[\[{]\s*[{\"]", "JSON", _RETYPE),
)  # fmt: skip


def refuse_if_unsupported(file: Path, sign: Sign, seen: str) -> None:
    for kind, pattern, name, fix in _KNOWN:
        if kind == sign and re.search(pattern, seen, re.MULTILINE):
            raise refusal(file, None, f"{name} cannot be imported.", fix)
