"""Whether what a rule made is what the student wrote.

Hundreds are tried for one line, and no verdict rests on it, so a few points settle each.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from zlib import crc32

from core.maths.errors import MathsError
from core.maths.evaluate import Amount, Evaluator, branches, free_symbols
from core.maths.literals import same
from core.maths.shapes import most_figures
from core.maths.tree import FLIPPED, Constant, Node, Operation, Relation, every, is_literal

SCALES = (Fraction(53, 10), Fraction(7, 10), Fraction(121, 10))
EXACT, ROUNDED = 1e-9, 2.5e-3

Fixed = tuple[str, float] | None  # a letter that has a value of its own


def reads_as(made: Node, written: Node) -> bool:
    """The same value, or in a relation the same value on each side."""
    if not (isinstance(made, Relation) and isinstance(written, Relation)):
        return _same_value(made, written)
    turned = tuple(FLIPPED.get(sign, sign) for sign in reversed(made.signs))
    return any(
        signs == written.signs and all(map(_same_value, sides, written.terms))
        for sides, signs in ((made.terms, made.signs), (made.terms[::-1], turned))
    )


def leads_to(made: Node, written: Node) -> bool:
    """Whether right steps would take the one relation to the other."""
    if isinstance(made, Relation) and isinstance(written, Relation) and _is_scaled(made, written):
        return True
    options, tolerance = every(Relation, made), ROUNDED if most_figures(written) > 1 else 1e-7
    if any(each.signs != ("=",) for each in (*options, *every(Relation, written))):
        return False
    roots = [(scale, root) for scale in SCALES[:2] for root in _roots(written, scale)]
    return bool(roots) and all(
        root and any(_holds(each, scale, root, tolerance) for each in options)
        for scale, root in roots
    )


def _same_value(made: Node, written: Node) -> bool:
    if not (free_symbols(written) or free_symbols(made)):
        return _is_near(made, written)
    agreed = 0
    for scale in SCALES:
        a, b = _at(made, scale), _at(written, scale)
        if a is not None and b is not None:
            if not math.isclose(a, b, rel_tol=EXACT, abs_tol=EXACT**2):
                return False
            agreed += 1
    return agreed > 1


def _is_near(made: Node, written: Node) -> bool:
    """A student rounds, but one whole number is never near enough to another."""
    value, stated, figures = _at(made, SCALES[0]), _at(written, SCALES[0]), most_figures(written)
    if value is None or not stated or same(value, round(value)):
        return same(value, stated)
    if not is_literal(written):  # a sum is only as rough as its decimals
        return same(value, stated, ROUNDED if figures > 2 else EXACT)
    if figures < 2:
        return same(value, stated, ROUNDED) and abs(value - stated) < 1
    last_place = 10.0 ** (math.floor(math.log10(abs(stated))) - figures + 1)
    is_rounded = abs(value - stated) <= last_place * (0.5 + EXACT)
    return is_rounded or same(value, stated, ROUNDED if every(Constant, made) else EXACT)


def _is_scaled(made: Relation, written: Relation) -> bool:
    if len(made.signs) != 1 or len(written.signs) != 1:
        return False
    gaps = ((_at(_gap(made), scale), _at(_gap(written), scale)) for scale in SCALES)
    ratios = [a / b for a, b in gaps if a and b]
    if len(ratios) < len(SCALES) or not all(same(ratio, ratios[0]) for ratio in ratios):
        return False
    (sign,) = made.signs
    return written.signs == (FLIPPED.get(sign, sign) if ratios[0] < 0 else sign,)


@lru_cache(maxsize=64)
def _roots(written: Node, scale: Fraction) -> list[Fixed]:
    """One for each of its equations, or None for one that is linear in no letter."""
    equations = (each for branch in branches(written) for each in every(Relation, branch))
    return [next(_linear_roots(_gap(each), scale), None) for each in equations]


def _linear_roots(gap: Node, scale: Fraction) -> Iterator[Fixed]:
    for letter in sorted(free_symbols(gap)):
        a, b, c = (_at(gap, scale, (letter, x)) for x in (1, 2, 5))
        if a is not None and b is not None and a != b and same(c, a + 4 * (b - a)):
            yield letter, 1 - a / (b - a)


def _holds(equation: Relation, scale: Fraction, root: Fixed, tolerance: float) -> bool:
    left, right = (_at(side, scale, root) for side in equation.terms)
    is_met = (
        left is not None and right is not None and abs(left - right) <= tolerance * (1 + abs(right))
    )
    return is_met and _at(_gap(equation), scale) != 0  # as an identity is by anything


def _gap(relation: Relation) -> Node:
    return Operation("-", *relation.terms[:2])


@lru_cache(maxsize=1024)
def _at(node: Node, scale: Fraction, fixed: Fixed = None) -> float | None:
    """A letter has the same value in either case, since a phone turns x into X."""
    point = {
        name: Amount(scale + Fraction(crc32(f"{name.lower()}{scale}".encode()) % 997, 1009))
        for name in free_symbols(node)
    }
    try:
        point |= {fixed[0]: Amount(Fraction(fixed[1]))} if fixed else {}
        found = Evaluator(point, real=True).value(node)
        value = float(found.size) if isinstance(found, Amount) else math.inf
    except (MathsError, OverflowError, TypeError):  # the last two: beyond a float, or complex
        return None
    return value if math.isfinite(value) else None
