"""Whether one word is a slip of the thumb for another, and not a word of its own."""

import re

from rapidfuzz.distance import OSA

from core.maths.parsing.names import bare_functions

SHORTEST = 3
SHORTEST_WITH_A_WRONG_LETTER = 6
ENDING = 3


def is_typo(typed: str, word: str) -> bool:
    """Doubled letters aside, it has one letter too many, too few, out of order or wrong."""
    if typed[:1] != word[:1] or len(typed) < SHORTEST or not (typed + word).isalpha():
        return False
    if typed in bare_functions():
        return False
    a, b = (re.sub(r"(.)\1", r"\1", each) for each in (typed, word))
    if min(OSA.distance(a, b), OSA.distance(typed, word)) > 1:
        return False
    if len(a) != len(b) or sorted(a) == sorted(b):
        return True
    # One letter tells "lift" from "left" and, in an ending, "ethene" from "ethane".
    is_in_ending = a[-1] == b[-1] == "e" and a[:-ENDING] == b[:-ENDING]
    return len(a) >= SHORTEST_WITH_A_WRONG_LETTER and not is_in_ending
