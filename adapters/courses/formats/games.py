"""The sheets of Kahoot, Quizizz (Wayground) and Blooket, whose answer is an option's number."""

import re
import unicodedata
from collections.abc import Sequence

from adapters.courses.formats import kinds
from adapters.courses.formats.rows import BadRow, QuizQuestion

# Headings that each template has, and that a teacher's own sheet would not.
_TEMPLATES = {
    "Kahoot": [r"answer 1 max \d+ char|correct answer.* choose at least one"],
    "Quizizz": ["question type$", "option 1$", "correct answer$", "time in seconds"],
    "Blooket": ["answer 1$", r"correct answer s\b", "question #|.*only include answer #"],
}


def site_of(header: Sequence[str]) -> str:
    headings = [" ".join(re.findall(r"[\w#]+", _folded(cell))) for cell in header]
    for site, patterns in _TEMPLATES.items():
        if all(any(re.match(pattern, each) for each in headings) for pattern in patterns):
            return site
    return ""


def is_instruction(text: str) -> bool:
    """Quizizz explains its columns in the row under the header."""
    return bool(re.match(r"Text of the question\s+\(required\)", text))


def kind_of(header: Sequence[str], cells: Sequence[str]) -> str:
    """Blooket marks a typed answer to the right of its columns."""
    named = {_folded(heading): cell for heading, cell in zip(header, cells, strict=False)}
    return named.get("question type") or ("typing" if "typing" in map(_folded, cells[8:]) else "")


def answered(
    question: QuizQuestion, kind: str, options: Sequence[str], correct: str
) -> QuizQuestion:
    """`options` has a cell for each column, so that an empty one shifts no number."""
    is_typed = re.match("fill|typing", kind.lower())
    if not (is_typed or re.fullmatch("(?i)|multiple.choice|checkbox", kind)):
        raise kinds.other_kind(kind)
    numbers = {n.removesuffix(".0") for n in re.split(r"[\s,;，、]+", correct) if n}
    places = {str(number): text for number, text in enumerate(options, 1) if text}
    if not numbers <= places.keys():
        cause = f"The correct answer {correct[:40]!r} is not the number of an option."
        raise BadRow(cause, "In this template, 1 means the first option.")
    if is_typed:
        return kinds.short_answer(
            question, [t for n, t in places.items() if n in (numbers or places)]
        )
    return kinds.choice(question, [(text, number in numbers) for number, text in places.items()])


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).lower().rstrip(".")
