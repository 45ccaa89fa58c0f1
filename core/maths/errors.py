"""What can go wrong in reading or computing. It becomes a sentence only at the edge."""

from typing import Any
from unicodedata import east_asian_width

from core.catalogue import say
from core.maths.parsing.normalise import normalise

Span = tuple[int, int]

EXCERPT_MARGIN = 30
_HEAVY = frozenset({"too-long", "too-deep", "too-large", "too-hard"})


class MathsError(Exception):
    """`code` names a sentence under `maths.`; `span` is a place in the normalised text."""

    def __init__(self, code: str, span: Span | None = None, **slots: Any) -> None:
        super().__init__(code)
        self.code = code
        self.span = span
        self.slots = slots

    @property
    def heavy(self) -> bool:
        """Whether a limit refused the input, which may well be sound maths."""
        return self.code in _HEAVY

    def explain(self, language: str, text: str) -> str:
        sentence = say(language, f"maths.{self.code}", **self.slots)
        if self.slots.get("nearest"):
            sentence += " " + say(language, "maths.nearest", **self.slots)
        if self.span is None:
            return sentence
        start, end = self.span
        line = normalise(text).replace("\n", " ")
        before, place = line[max(0, start - EXCERPT_MARGIN) : start], line[start:end]
        place, after = place[:EXCERPT_MARGIN], line[end : end + EXCERPT_MARGIN]
        carets = " " * _width(before) + "^" * max(1, _width(place))
        return f"{before}{place}{after}\n{carets} {sentence}"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
