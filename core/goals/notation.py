"""What the kinds of answer share in reading their own notation: the 餘 of 9 餘 2, the C of "so C".

Its words are under `notation.` in `words/*/cues.toml`. They say what a value is, and never what
the student means by it: that is for the reader.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from core.maths.parsing.markup import plain
from core.maths.show import show
from core.maths.tree import Node
from core.options import Option
from core.phrases import phrase, wordings

STEM = 5
# Alone: not the A of "5 A", nor the c of "c = 2" or "P(c)".
_LETTER = (
    r"(?<![A-Za-z\d'’^*/+=×÷°.(-])(?<![\d+*/×÷-] )\(?([A-Ha-h])\)?"
    r"(?![A-Za-z\d'’(²³]|\.[a-z]| ?[-+*/=^<>×÷] ?[\d(]|[-+*/=^<>×÷])"
    r"|(?<![\w)])\(([1-8])\)(?! ?[-+*/=^(])|([①-⑧])"
)


class Found(Protocol):
    """A stretch of maths, and the words on each side of it."""

    @property
    def node(self) -> Node: ...
    @property
    def text(self) -> str: ...
    @property
    def before(self) -> str: ...
    @property
    def after(self) -> str: ...


Finder = Callable[[str], Sequence[Found]]


@dataclass(frozen=True, slots=True)
class Spot:
    start: int
    end: int
    value: str
    is_word: bool = False  # a sentence may only mention it
    is_common: bool = False  # it has everyday uses too, as "a" and "no" do
    is_maths: bool = False  # the value is, and is marked as any line is

    def as_maths(self, node: Node) -> "Spot":
        return replace(self, value=show(node), is_maths=True)


def spelt(name: str) -> str:
    """A pattern for the notation's word in any language."""
    return f"(?i:{wordings(f'notation.{name}')})"


def has(name: str, text: str) -> bool:
    return phrase(f"notation.{name}").search(text) is not None


def terms_in(text: str) -> set[str]:
    """The words, numbers and Chinese characters that say something, each cut to its stem."""
    telling = phrase("notation.empty").sub(" ", text.casefold().replace("’", "'"))
    found = re.findall(r"[a-z]{2,}|\d+|[^\W\da-z_]", telling)
    return {term.removesuffix("s")[:STEM] for term in found}


def as_typed(text: str) -> str:
    """A pattern for a text, whatever its case and spacing."""
    letters = re.sub(r"[\s$]|[.。]$", "", plain(text))
    return rf"(?<![A-Za-z\d])(?i:{'[ $]{0,3}'.join(map(re.escape, letters))})(?![A-Za-z\d]|\.\d)"


def letters_in(text: str, options: Sequence[Option]) -> Iterator[tuple[Spot, Option]]:
    """An option's letter, with its text if that follows. The A of "a vector" is no letter."""
    by_letter = {option.letter: option for option in options}
    for found in re.finditer(_LETTER, text) if options else ():
        letter = unicodedata.normalize("NFKC", found[found.lastindex or 0])
        if option := by_letter.get(letter.upper()):
            rest = text[found.end() :]
            named = re.match(rf"[ :.,=-]*\(?{as_typed(option.text)}\)?", rest)
            is_article = found[0] in "Aa" and re.match(rf" (?!{spelt('after-a')}\b)\w", rest)
            if named or not is_article:
                end = found.end() + (named.end() if named else 0)
                is_common = letter.islower() and not named
                yield Spot(found.start(), end, str(option), True, is_common), option
