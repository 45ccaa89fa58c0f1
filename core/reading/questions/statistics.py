"""A function of a list, asked for in words: "the mean of 12, 15 and 9"."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from core.maths.errors import MathsError
from core.maths.parse import parse
from core.maths.tree import Call, Node
from core.phrases import phrase, says

# Where the words name several, the first of these is meant.
STATISTICS = ("mean", "median", "stdev", "pstdev", "variance", "pvariance", "gcd", "lcm")
_NUMBER = r"-?\d+(?:[./]\d+)?"
_BETWEEN = r"(?:,? and |[,，、] ?| ?[和與跟及] ?| )"
_LIST = re.compile(rf"(?<![\w.]){_NUMBER}(?:{_BETWEEN}{_NUMBER})+", re.ASCII)
_UNCLEAR = re.compile(r"\d,\d{3}\b|\d \d+/\d")  # 1,200 and 2 1/2 may be one number or two


def as_call(words: str) -> str | None:
    """The same question in symbols, if all its other words are chatter."""
    name = next((name for name in STATISTICS if says(f"statistic.{name}", words)), None)
    if not name or not (found := _LIST.search(words)) or _UNCLEAR.search(words):
        return None
    before, after = (
        phrase("statistic.filler").sub(" ", phrase(f"statistic.{name}").sub(" ", part))
        for part in (words[: found.start()], words[found.end() :])
    )
    rest = phrase("task.chatter").sub("", phrase("instruction.compute").sub("", before + after))
    has_more_numbers = re.search(r"\d", before) or re.match(r"[^\w=?？]*\d|%", after)
    if any(map(str.isalpha, rest)) or has_more_numbers:
        return None
    return f"compute {_call(name, found[0])}"


def data_of(subject: Node) -> tuple[Node, ...]:
    return subject.arguments if isinstance(subject, Call) and subject.function in STATISTICS else ()


def without_data(text: str, data: Sequence[Node]) -> str:
    """The list written out again, in any order, offers none of its values as the answer."""

    def unless_data(found: re.Match[str]) -> str:
        with suppress(MathsError):
            if Counter(data_of(parse(_call("mean", found[0])))) == Counter(data):
                return " "
        return found[0]

    return _LIST.sub(unless_data, text) if data else text


def _call(name: str, listed: str) -> str:
    return f"{name}({', '.join(re.findall(_NUMBER, listed))})"
