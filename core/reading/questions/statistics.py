"""The list of numbers in a task such as "the mean of 12, 15 and 9"."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from core.maths.errors import MathsError
from core.maths.parse import parse
from core.maths.tree import Call, Node

STATISTICS = ("mean", "median", "stdev", "pstdev", "variance", "pvariance", "gcd", "lcm")
_NUMBER = r"-?\d+(?:[./]\d+)?"
_BETWEEN = r"(?:,? and |[,，、] ?| ?[和與跟及] ?| )"
_LIST = re.compile(rf"(?<![\w.]){_NUMBER}(?:{_BETWEEN}{_NUMBER})+", re.ASCII)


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
