"""The lettered options that end a multiple-choice question."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

LETTERS = "ABCDEFGH"
MAX_MARKS = 40
_MARK = re.compile(
    r"(?m)(?:(?<![^\s?？。:：,，;；])|(?<![A-Za-z])(?=[(（\[]))[(（\[]?([A-Ha-hＡ-Ｈ])([)）\].:：、])"
    r"|^([A-H])( )|[(（]([1-8])([)）])|([①-⑧])()"
)


@dataclass(frozen=True, slots=True)
class Option:
    letter: str
    text: str

    def __str__(self) -> str:
        return f"{self.letter}) {self.text}"


class _Mark(NamedTuple):
    start: int
    end: int
    letter: str
    style: str  # the sign after the letter


def lettered(texts: Sequence[str]) -> tuple[Option, ...]:
    """A teacher may have lettered them already."""
    bare = (re.sub(rf"^[(（]?{x}[)）.:] +", "", t) for x, t in zip(LETTERS, texts, strict=False))
    return tuple(map(Option, LETTERS, bare))


def split_options(text: str, answer: str | None = None) -> tuple[str, tuple[Option, ...]]:
    """The question, and its options. (a) and (1) begin parts, unless `answer` is one of them."""
    marks = [_Mark(*found.span(), *_named(found)) for found in _MARK.finditer(text)][:MAX_MARKS]
    runs = [_run(marks[start:]) for start, mark in enumerate(marks) if mark.letter in "Aa1"]
    run = max(reversed(runs), key=len, default=[])
    ends = [*(mark.start for mark in run[1:]), len(text)]
    options = tuple(
        Option(mark.letter.upper(), text[mark.end : end].strip(" \n\t,;，；"))
        for mark, end in zip(run, ends, strict=False)
    )
    if len(options) < 2 or not all(option.text for option in options):
        return text, ()
    is_sure = run[0].letter == "A" and run[0].style != " "
    return (
        (text[: run[0].start], options)
        if is_sure or option_named(answer or "", options)
        else (text, ())
    )


def option_named(answer: str, options: Sequence[Option]) -> Option | None:
    """By its text, by its letter, or by both. A bare number is never an option's number."""
    for option in options:
        if _folded(option.text) == _folded(answer):
            return option
    for option in options:
        letter = re.escape(option.letter)
        named = re.fullmatch(rf"(?is)(?:option|選)?[(\[]?{letter}(?:[)\].:](.*))?", _folded(answer))
        is_marked = option.letter.isalpha() or not answer.strip().isdecimal()
        if named and is_marked and _folded(option.text).startswith((named[1] or "")[:3]):
            return option
    return None


def _named(found: re.Match[str]) -> tuple[str, str]:
    letter, style = (unicodedata.normalize("NFKC", x) for x in found.groups() if x is not None)
    return letter, style


def _run(marks: list[_Mark]) -> list[_Mark]:
    """The first mark, and those that go on from it in the same style."""
    run = marks[:1]
    for mark in marks:
        if ord(mark.letter) == ord(run[-1].letter) + 1 and mark.style == run[0].style:
            run.append(mark)
    return run


def _folded(text: str) -> str:
    return re.sub(r"[\s$]|[.。]$", "", unicodedata.normalize("NFKC", text).casefold())
