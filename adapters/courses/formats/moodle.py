"""Moodle XML, as a question bank exports it."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from adapters.courses.formats import kinds
from adapters.courses.formats.markup import FindFile, as_line, as_text, from_base64
from adapters.courses.formats.packages import content_of
from adapters.courses.formats.rows import BadRow, QuizQuestion, Row, titled
from adapters.courses.tables import tidy

KINDS = ("multichoice", "truefalse", "shortanswer", "numerical")


def rows(quiz: Element) -> Iterator[Row]:
    topic = ""
    for element in quiz.findall("question"):
        if element.get("type") == "category":
            topic = kinds.topic_in(_text(element.find("category")))
        else:
            name, id = _text(element.find("name")), tidy(element.findtext("idnumber", ""))
            yield Row(None, partial(_question, element, topic), id or None, titled(name))


def _question(element: Element, topic: str) -> QuizQuestion:
    if (kind := element.get("type", "")) not in KINDS:
        raise kinds.other_kind(kind)
    question, find = QuizQuestion(topic=topic), _files(element)
    question.text = as_text(_text(element.find("questiontext")), question, find)
    if picture := element.findtext("image_base64", "").strip():  # before Moodle 2
        question.pictures.append(from_base64(picture))
    question.hints = tuple(filter(None, (as_line(_text(h), find) for h in element.findall("hint"))))
    answers = [
        (each, kinds.number(each.get("fraction", "0"))) for each in element.findall("answer")
    ]
    right = [answer for answer, marks in answers if marks >= 100]
    match kind:
        case "multichoice":
            is_single = element.findtext("single", "true").strip() in ("true", "1")
            options = [
                (as_line(_text(answer), find), marks >= 100 if is_single else marks > 0)
                for answer, marks in answers
            ]
            return kinds.choice(question, options)
        case "truefalse":
            if (said := [_text(answer).lower() for answer in right]) not in (["true"], ["false"]):
                raise BadRow("Neither true nor false alone is marked right.", "Mark one.")
            return kinds.true_or_false(question, said == ["true"])
        case "shortanswer":
            if element.findtext("usecase", "").strip() == "1":
                question.remarks.append("The tutor does not check the capitals of a word.")
            return kinds.short_answer(question, kinds.without_wildcards([*map(_text, right)]))
    values = [(_text(each), each.findtext("tolerance", "").strip() or "0") for each in right]
    return kinds.numerical(question, values, _unit(element))


def _unit(element: Element) -> str:
    """The one that the answer is in. The tutor converts the others itself."""
    for unit in element.findall("units/unit"):
        if kinds.number(unit.findtext("multiplier") or "1") == 1:
            return as_line(unit.findtext("unit_name", ""))
    return ""


def _files(element: Element) -> FindFile:
    """Two parts of a question may each have a file of one name, and its text comes first."""
    files = {
        f"@@PLUGINFILE@@{file.get('path', '/')}{file.get('name')}": file.text or ""
        for file in reversed([*element.iter("file")])
    }

    def find(src: str) -> bytes | None:
        content = files.get(unquote(src.partition("?")[0]))
        return None if content is None else from_base64(content)

    return find


def _text(element: Element | None) -> str:
    return "" if element is None else tidy(content_of(element.find("text")))
