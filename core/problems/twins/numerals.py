"""The numbers of a text that could be other numbers, and the text with others in their places."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf

_NUMERAL = re.compile(
    r"""
    (?:\^|\*\*|_) \s* (?: [-−]?[0-9.]+ | [({] [-−0-9./ ]+ [)}] )  # an exponent or a subscript
    | 10 (?=\s*\^|[⁻⁰¹²³⁴-⁹])                                     # the base of standard form
    | (?<![A-Za-z]) (?:[A-Z][a-z]?[0-9]*|\)[0-9]+)+ (?![a-z])     # a name, or a chemical formula
    | [A-Za-z][0-9.]*[0-9]
    | (?P<digits> [0-9]{1,3}(?:,[0-9]{3})+(?![0-9]) (?:\.[0-9]+)? | [0-9]*\.?[0-9]+ )
      (?P<ordinal> (?:st|nd|rd|th)\b )?
    """,
    re.VERBOSE,
)
_PERCENT = re.compile(r"\s*(?:\\?[%％]|per ?cent)")
_ANGLE = re.compile(r"\s*(?:°(?![CF])|\^\{?\\circ|deg|度)")
_STANDARD_FORM = re.compile(r"\s*(?:[×x*]|\\times)\s*10(?:\s*\^|[⁻⁰¹²³⁴-⁹])")
_ARTICLE = re.compile(r"(?:(?<=[a-z]{2} )|(?<=[.,?!] )|^)([Aa])n? $")
_SAID_WITH_A_VOWEL = re.compile(r"8|1[18](?:[0-9]{3})*(?![0-9])")
RIGHT_ANGLE = 90


@dataclass(frozen=True, slots=True)
class Numeral:
    start: int
    end: int
    digits: str
    is_ordinal: bool
    limits: tuple[float, float]  # that another number in its place must lie strictly between

    @property
    def value(self) -> Fraction:
        return Fraction(self.digits.replace(",", ""))

    @property
    def places(self) -> int:
        return len(self.digits.partition(".")[2])

    @property
    def can_vary(self) -> bool:
        """Not 0, 1, 100 % or a whole number of right angles."""
        return self.limits[0] < self.value < self.limits[1]

    def written(self, value: Fraction) -> str:
        exact = Decimal(value.numerator) / value.denominator
        is_padded = value % 1 or self.digits.endswith("0")  # $4.50 and 32.0°, but not 7.0 hours
        places = max(self.places if is_padded else 0, -int(exact.as_tuple().exponent))
        digits = f"{exact:{',' * (',' in self.digits)}.{places}f}"
        return digits + _ending(int(value)) * self.is_ordinal


def numerals_of(text: str) -> list[Numeral]:
    """Without their signs. Exponents, subscripts and the digits of names are notation."""
    return [
        Numeral(*found.span(), digits, bool(found["ordinal"]), _limits(digits, text, found.end()))
        for found in _NUMERAL.finditer(text)
        if (digits := found["digits"])
    ]


def rewritten(text: str, changes: Mapping[Fraction, Fraction]) -> str:
    """With each number that `changes` has replaced, wherever it stands."""
    for each in reversed(numerals_of(text)):
        if each.value in changes:
            digits = each.written(changes[each.value])
            text = _with_article(text[: each.start], digits) + digits + text[each.end :]
    return text


def _with_article(before: str, digits: str) -> str:
    """A 9 Ω lamp, but an 8 Ω one."""
    return _ARTICLE.sub(r"\1n " if _SAID_WITH_A_VOWEL.match(digits) else r"\1 ", before)


def _limits(digits: str, text: str, end: int) -> tuple[float, float]:
    value = Fraction(digits.replace(",", ""))
    if _ANGLE.match(text, end):
        low = value // RIGHT_ANGLE * RIGHT_ANGLE
        return low, low + RIGHT_ANGLE
    if _PERCENT.match(text, end):
        return (0, 100) if value <= 100 else (100, inf)
    if _STANDARD_FORM.match(text, end):
        return 1, 10
    return (0, 1) if value < 1 else (1, inf)


def _ending(number: int) -> str:
    is_teen = number % 100 // 10 == 1
    return "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
