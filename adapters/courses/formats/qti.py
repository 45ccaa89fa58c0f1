"""QTI 1.2, as Canvas exports a quiz or a course: a zip with a manifest, or one file from it."""

import html
import posixpath
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from adapters.courses.formats import kinds
from adapters.courses.formats.markup import FindFile, as_line, as_text
from adapters.courses.formats.packages import Archive, content_of, xml_root
from adapters.courses.formats.rows import BadRow, QuizQuestion, Row, Source, titled
from adapters.courses.formats.unsupported import refuse_if_unsupported
from adapters.courses.tables import text_of, tidy

MANIFEST = "imsmanifest.xml"

# As Canvas names them, and as a Common Cartridge does.
_CHOICE = r"(?:multiple_choice|true_false|multiple_answers|multiple_response)"
_SHORT_ANSWER = r"short_answer|cc\.fib"


def is_package(archive: Archive) -> bool:
    return any(posixpath.basename(name) == MANIFEST for name in archive.names)


def rows_in_package(source: Source, archive: Archive) -> Iterator[Row]:
    def root_of(name: str) -> Element:
        text = text_of(source.file / name, archive.read(name), None)
        if name != manifest:
            refuse_if_unsupported(source.file, "markup", text[:2000])
        return xml_root(source.file / name, text)

    manifest = min((n for n in archive.names if posixpath.basename(n) == MANIFEST), key=len)
    top, names = posixpath.dirname(manifest), set(archive.names)
    listed = (
        posixpath.join(top, href)
        for resource in root_of(manifest).iter("resource")
        for href in (unquote(file.get("href", "")) for file in resource.iter("file"))
        if href.endswith(".qti") or ("qti" in resource.get("type", "") and href.endswith(".xml"))
    )
    seen: set[str] = set()
    # A course's export has each quiz twice, and only the .qti file has all its questions.
    for name in sorted(dict.fromkeys(listed), key=lambda name: not name.endswith(".qti")):
        if name not in names:
            source.remarks.append(f"The zip lacks {name[-80:]!r}, which its manifest lists.")
            continue
        root = root_of(name)
        if (ident := next((quiz.get("ident") for quiz in root), None) or name) not in seen:
            seen.add(ident)
            yield from rows(source, root, partial(_picture, archive, top, posixpath.dirname(name)))


def rows(source: Source, root: Element, find: FindFile = lambda src: None) -> Iterator[Row]:
    for quiz in root:
        topic = "" if quiz.tag == "item" else tidy(quiz.get("title", _field(quiz, "bank_title")))
        if quiz.find(".//sourcebank_ref") is not None:
            source.remarks.append(
                f"{topic[:60]!r} draws questions from a bank, which only a course's export holds."
            )
        for item in quiz.iter("item"):
            yield Row(
                None, partial(_question, item, topic, find), None, titled(item.get("title", ""))
            )


def _question(item: Element, topic: str, find: FindFile) -> QuizQuestion:
    kind = _field(item, "question_type") or _field(item, "cc_profile") or _kind_by_shape(item)
    if not re.search(f"{_CHOICE}|{_SHORT_ANSWER}|numerical", kind):
        raise kinds.other_kind(kind)
    question, labels = QuizQuestion(topic=topic), item.findall("presentation//response_label")
    in_options = {part for label in labels for part in label.iter()}
    stem = (each for each in item.iterfind("presentation//material") if each not in in_options)
    question.text = as_text("".join(map(_html, stem)), question, find)
    conditions = _for_full_marks(item)
    if "numerical" in kind:
        return kinds.numerical(question, [*map(_range, conditions)])
    right = [tidy(each.text or "") for condition in conditions for each in _wanted(condition)]
    if re.search(_SHORT_ANSWER, kind):
        return kinds.short_answer(question, right)
    options = (
        (as_line("".join(map(_html, label.iter("material"))), find), label.get("ident") in right)
        for label in labels
    )
    return kinds.choice(question, [*options])


def _kind_by_shape(item: Element) -> str:
    """Other tools than Canvas name no type."""
    match [each.tag for each in item.iter() if re.fullmatch("response_(?!label).*", each.tag)]:
        case ["response_lid"]:
            return "multiple_choice"
        case ["response_num"]:
            return "numerical"
        case ["response_str"]:
            return "short_answer"
    return "unnamed"


def _for_full_marks(item: Element) -> list[Element]:
    """Other conditions give part marks, or only feedback."""
    scored = [
        (kinds.number(score), condition)
        for each in item.iter("respcondition")
        if (score := each.findtext("setvar")) and each.find("setvar[@action='Subtract']") is None
        for condition in each.findall("conditionvar")
    ]
    best = max((score for score, _ in scored), default=0)
    return [condition for score, condition in scored if score == best > 0]


def _wanted(condition: Element) -> list[Element]:
    unwanted = set(condition.findall(".//not//varequal"))
    return [each for each in condition.iter("varequal") if each not in unwanted]


def _range(condition: Element) -> tuple[str, str]:
    """Canvas works every kind of margin out into two bounds."""
    low = condition.findtext(".//vargte") or condition.findtext(".//vargt")
    high = condition.findtext(".//varlte") or condition.findtext(".//varlt")
    if low and high:
        return kinds.between(low, high)
    if low or high:
        raise BadRow("Its range has only one end.", "Give it both.")
    exact = condition.findtext(".//varequal", "")
    return kinds.between(exact, exact)


def _html(material: Element) -> str:
    parts = []
    for part in material:
        if part.tag == "matimage":
            parts.append(f'<img src="{html.escape(part.get("uri", ""))}">')
        elif "html" in part.get("texttype", "") or len(part):
            parts.append(f"<div>{content_of(part)}</div>")
        else:
            lines = html.escape(part.text or "").replace("\n", "<br>")
            parts.append(f"<div>{lines}</div>")
    return "".join(parts)


def _field(element: Element, label: str) -> str:
    fields = element.iter("qtimetadatafield")
    found = (each for each in fields if each.findtext("fieldlabel", "").strip() == label)
    return next((each.findtext("fieldentry", "").strip() for each in found), "")


def _picture(archive: Archive, top: str, folder: str, src: str) -> bytes | None:
    path = re.sub(r"^\$IMS[-_]CC[-_]FILEBASE\$/?", "", unquote(src.partition("?")[0]))
    places = (posixpath.join(top, "web_resources"), top, folder)
    names = (posixpath.normpath(posixpath.join(place, path)) for place in places)
    return next((archive.read(name) for name in names if name in archive.names), None)
