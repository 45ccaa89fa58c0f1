"""Numbers in digits: separators, decimal commas, scientific notation and mixed numbers."""

import re
from fractions import Fraction

from core.maths.errors import MathsError
from core.maths.parsing.doubts import Ambiguity, Choices
from core.maths.tree import Number

MAX_DIGITS = 1000

_PLAIN = re.compile(r"\d+(?:\.\d+)?|\.\d+", re.ASCII)
GROUPED = re.compile(r"[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?:\.\d+)?(?!\d|,\d)", re.ASCII)
_DECIMAL_COMMA = re.compile(r"(?<!\d,)(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+),\d+(?![,.]?\d)", re.ASCII)
_EXPONENT = re.compile(
    r" ?[eE]([-+]?\d+)(?!\.\d)"
    r"| ?[xX×*·] ?10 ?\^ ?(?:[({] ?([-+]?\d+) ?[)}]|([-+]?\d++)(?!\.\d))(?![\^!])",
    re.ASCII,
)
_CYCLE = re.compile(r"(\d*\.\d{0,6}?)(?:(\d)\2{2,}|(\d{2,6}?)\3+)", re.ASCII)
_PROPER_PART = re.compile(r" (\d+)/(\d++)(?![\^/]|\.\d)| ?\\frac\{(\d+)\}\{(\d+)\}", re.ASCII)


def read_number(
    text: str, start: int, choices: Choices, *, in_list: bool, alone: bool
) -> tuple[Number, int] | None:
    """The number at `start` and its end. One that stands `alone` takes no exponent or fraction."""
    if not (found := _PLAIN.match(text, start)):
        return None
    digits, end = found[0], found.end()
    if text[end : end + 1] in (",", " ", ".") and text[end + 1 : end + 2].isdigit():
        digits, end = _with_separators(text, start, choices, in_list) or (digits, end)
    value = Fraction(digits) if "." in digits else Fraction(int(digits))
    figures = len(digits.replace(".", "").lstrip("0")) or 1
    if (power := _EXPONENT.match(text, end)) and (power[1] or not alone):
        exponent = int(power[power.lastindex or 0])
        if abs(exponent) > MAX_DIGITS:
            raise MathsError("too-large", (start, power.end()))
        scaled = value * Fraction(10) ** exponent
        return Number(scaled, figures, is_scientific=1 <= value < 10), power.end()
    if "." in digits and text.startswith("…", end):
        return Number(_recurring(digits) or value, figures, is_cut=True), end + 1
    if "." in digits:
        return Number(value, figures), end
    if not alone and (part := _PROPER_PART.match(text, end)):
        numerator, denominator = (int(group) for group in part.groups() if group)
        if numerator < denominator:
            return Number(value + Fraction(numerator, denominator), is_mixed=True), part.end()
    return Number(value), end


def _recurring(digits: str) -> Fraction | None:
    """0.333… and 0.2727… show their cycle, and 3.1622… does not."""
    if not (found := _CYCLE.fullmatch(digits)):
        return None
    fixed, cycle = found[1], found[2] or found[3]
    places = len(fixed.partition(".")[2])
    return Fraction(fixed + "0") + Fraction(int(cycle), int("9" * len(cycle)) * 10**places)


def _with_separators(
    text: str, start: int, choices: Choices, in_list: bool
) -> tuple[str, int] | None:
    if grouped := GROUPED.match(text, start):
        if grouped[1] == ",":
            is_point = in_list and text[start - 1] in "([" and text[grouped.end() :][:1] in ")]"
            if _may_be_list(grouped[0]) and is_point != choices.other_way(Ambiguity.COMMA):
                return None
            is_single = grouped[0].count(",") == 1 and "." not in grouped[0]
            if is_single and choices.other_way(Ambiguity.THOUSANDS):
                return grouped[0].replace(",", "."), grouped.end()
        return grouped[0].replace(grouped[1], ""), grouped.end()
    if in_list or not (decimal := _DECIMAL_COMMA.match(text, start)):
        return None
    # Roots are listed as x=2,3 more often than a value of x has a decimal comma.
    are_roots = text[:start].replace(" ", "").endswith(("x=", "x=-")) and decimal[0][0] != "0"
    if _may_be_list(decimal[0]) and are_roots != choices.other_way(Ambiguity.COMMA):
        return None
    return decimal[0].replace(".", "").replace(",", "."), decimal.end()


def _may_be_list(written: str) -> bool:
    return not re.search(r",0\d", written)
