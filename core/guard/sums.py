"""Finds a false calculation that is stated as true."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.guard import cues
from core.guard.mentions import fragments, visible
from core.guard.numbers import amount_of, decimal, numbers_in, rounds, unit_of
from core.maths.computing.arithmetic import Size, inexact
from core.maths.evaluate import without_units
from core.maths.tree import Node, Relation
from core.reading.prose import Fragment

# Wide enough for π as 3.14, and for a rounded value that is carried on.
TOLERANCE = 0.005


def has_false_sum(text: str, student_said: Sequence[str]) -> bool:
    """The student's own slip may be repeated to them, as long as it is not praised."""
    for sentence in cues.sentences(re.sub(r"\n\s*=", " =", visible(text))):
        for fragment in fragments(sentence):
            is_false = _is_whole(fragment) and all(map(_is_false, fragment.readings))
            if is_false and _is_asserted(fragment, sentence):
                theirs = (f.node for message in student_said for f in fragments(message))
                if cues.has(sentence, "assent") or fragment.node not in theirs:
                    return True
    return False


def _is_asserted(fragment: Fragment, sentence: str) -> bool:
    is_asked = "?" in sentence and not cues.ends(fragment.before, "therefore")
    is_quoted = cues.has(fragment.before, "quoting")
    return not (is_asked or is_quoted or cues.has(sentence, "doubt", "bundle"))


def _is_whole(fragment: Fragment) -> bool:
    """In "half of 6 + 4 = 7" the symbols are only a piece of the calculation."""
    return not (
        cues.ends(fragment.before, "arithmetic") or cues.starts(fragment.after, "arithmetic")
    )


def _is_false(node: Node) -> bool:
    return isinstance(node, Relation) and any(
        sign in "=≈" and _differ(left, right, sign == "≈")
        for (left, right), sign in zip(pairwise(node.terms), node.signs, strict=True)
    )


def _differ(left: Node, right: Node, roughly: bool) -> bool:
    """Units are often left off one side, so the sides agree if their bare numbers do."""
    a, b = amount_of(left), amount_of(right)
    if a is None or b is None:
        return False
    if decimal(left) and decimal(right):
        # "1 box = 12" is a rate, but "1 km = 100 m" is false.
        if not a.dimension or a.dimension != b.dimension:
            return False
        return not _near(a.number_in(b.unit), b.number_in(b.unit), right, roughly)
    if decimal(left) and a.dimension and a.dimension != b.dimension:
        return False  # a formula that looks like a quantity: 0.5mv² = 0.5 × 2 × 3²
    pairs = [(a.size, b.size), (a.number_in(a.unit), b.number_in(b.unit))]
    if a.dimension == b.dimension:
        pairs.append((a.number_in(b.unit), b.number_in(b.unit)))
    bare = amount_of(without_units(left)), amount_of(without_units(right))
    if (
        bare[0]
        and bare[1]
        and not (unit_of(left) and unit_of(right) and a.dimension == b.dimension)
    ):
        pairs.append((bare[0].size, bare[1].size))
    return not any(_near(x, y, right, roughly) or _near(y, x, left, roughly) for x, y in pairs)


def _near(exact: Size, written: Size, node: Node, roughly: bool) -> bool:
    """Whole numbers must match. Anything else may be rounded at the last digit written."""
    gap, size = abs(inexact(exact) - inexact(written)), abs(inexact(exact))
    if roughly or gap <= size * 1e-12:
        return bool(gap <= size * 0.1)
    digits = decimal(node)
    if digits is None or not digits.value:
        return any(number.figures for number in numbers_in(node)) and gap <= size * TOLERANCE
    if not digits.figures:
        return bool(gap <= 0.5 and size >= 10)
    return bool(gap <= size * TOLERANCE or rounds(digits, written, exact, rough=False))
