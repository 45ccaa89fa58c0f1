"""Equivalence, decided by trying seeded values across signs and scales."""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations

from mpmath import mp

from core.maths.computing import values
from core.maths.computing.arithmetic import inexact, is_exact, is_infinite, less, negligible, same
from core.maths.computing.values import Amount, Value
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator, branches, free_symbols
from core.maths.solving.solutions import Stretch, same_set, solution_set
from core.maths.tree import (
    FLIPPED,
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    is_equality,
    walk,
)

Point = Mapping[str, Amount]

TRIES = 64
ENOUGH_FOR_RATIONAL = 4
ENOUGH = 16
FEWEST = 3
MAX_EXACT_POWER = 100  # a higher one is worked out with rounding, which can hide a term
# Far from zero, identities such as cosh² - sinh² = 1 cancel hundreds of digits.
SECOND_OPINION_DIGITS = 1100
HUGE_DIGITS = 15
_OUTSIDE_DOMAIN = ("undefined", "division-by-zero", "needs-whole-number", "too-large")


@cache
def _draws() -> list[list[Fraction]]:
    source = random.Random(0)
    return [[Fraction(source.randint(1010, 9990), 10007) for _ in range(7)] for _ in range(TRIES)]


def points(*nodes: Node, positive: bool = False) -> Iterator[Point]:
    """Values for the nodes' letters: small, moderate, and beyond any number written in them."""
    names = sorted(frozenset().union(*map(free_symbols, nodes)))
    parts = [part for node in nodes for part in walk(node)]
    far = 4 * max([10, *(int(part.value) for part in parts if isinstance(part, Number))])
    counts = any(_counts(part) for part in parts)
    scales = (4, 1, far * 10, 12, 2, far, Fraction(1, 50), 7)
    for number, draws in enumerate(_draws()):
        point = {}
        for place, name in enumerate(names):
            size = draws[place % 7] * (1 + place // 7)
            size *= scales[(number // 2 + place * (number % 16 > 7)) % len(scales)]
            # All positive, all negative, then mixed.
            negative = number % 2 if number < 8 else (draws[place % 7].numerator + number) % 2
            if counts:
                size, negative = Fraction(int(draws[place % 7] * 12) + 1), False
            point[name] = Amount(-size if negative and not positive else size)
        yield point


def _counts(node: Node) -> bool:
    """Whether this makes sense only for whole numbers: n! or (-1)^n."""
    match node:
        case Call("factorial" | "binomial" | "permutations"):
            return bool(free_symbols(node))
        case Operation("^", Negation(Number()), exponent):
            return bool(free_symbols(exponent))
    return False


def _is_rational(node: Node) -> bool:
    return not any(
        isinstance(part, Call)
        or (
            isinstance(part, Operation) and part.operator == "^" and not _is_small_whole(part.right)
        )
        for part in walk(node)
    )


def _is_small_whole(node: Node) -> bool:
    return (
        isinstance(node, Number) and node.value.denominator == 1 and node.value <= MAX_EXACT_POWER
    )


def same_value(a: Value, b: Value) -> bool:
    if isinstance(a, Amount) and isinstance(b, Amount):
        return a.dimension == b.dimension and same(a.size, b.size)
    if isinstance(a, Amount) or isinstance(b, Amount) or type(a) is not type(b):
        return False
    return len(a.items) == len(b.items) and all(map(same_value, a.items, b.items))


def _is_exact(value: Value) -> bool:
    return is_exact(value.size) if isinstance(value, Amount) else all(map(_is_exact, value.items))


def same_expression(a: Node, b: Node, *, positive: bool = False) -> bool:
    """Whether they agree wherever both are defined. Raises MathsError if that is nowhere."""
    real = Constant("i") not in (*walk(a), *walk(b))
    rational = _is_rational(a) and _is_rational(b)
    has_letters = bool(free_symbols(a) | free_symbols(b))
    needed = 1 if not has_letters else ENOUGH_FOR_RATIONAL if rational else ENOUGH
    agreed: list[tuple[Evaluator, Value]] = []
    failure = MathsError("undefined")
    for point in points(a, b, positive=positive):
        evaluator = Evaluator(point, real and has_letters)
        try:
            first, second = evaluator.value(a), evaluator.value(b)
            if not same_value(first, second):
                if rational or not agreed:
                    return False
                with mp.workdps(SECOND_OPINION_DIGITS):
                    if not same_value(evaluator.value(a), evaluator.value(b)):
                        return False
        except MathsError as error:
            if error.code not in _OUTSIDE_DOMAIN or not has_letters:
                raise
            failure = error
            continue
        agreed.append((evaluator, first))
        if len(agreed) == needed:
            break
    if len(agreed) < min(needed, FEWEST):
        raise failure
    is_always_huge = has_letters and all(_is_huge(value) for _, value in agreed)
    return not is_always_huge or _agree_in_small_terms(a, b, agreed[0][0])


def _is_huge(value: Value) -> bool:
    if not isinstance(value, Amount) or is_exact(value.size) or is_infinite(value.size):
        return False
    return negligible(1, value.size, HUGE_DIGITS)


def _agree_in_small_terms(a: Node, b: Node, evaluator: Evaluator) -> bool:
    """At the usual precision, the 1 of (x - a)^5999 + 1 is lost in rounding."""
    with mp.workdps(SECOND_OPINION_DIGITS):
        gap = values.scalar(evaluator.value(Operation("-", a, b)))
        return negligible(inexact(gap.size), 1, HUGE_DIGITS)


def _gap(relation: Relation) -> Node:
    return Operation("-", relation.terms[0], relation.terms[-1])


def _drowns_a_letter(node: Node, point: Point) -> bool:
    """Whether a letter is lost in rounding error here, as y is beside x^5999."""
    value = Evaluator(point, real=True).value(node)
    letters = free_symbols(node)
    if len(letters) < 2 or _is_exact(value):
        return False
    for letter in letters:
        with suppress(MathsError):
            moved = {**point, letter: Amount(point[letter].size * 2)}
            if same_value(value, Evaluator(moved, real=True).value(node)):
                return True
    return False


def _constant_ratio(a: Relation, b: Relation, positive: bool) -> Amount | None:
    """The factor by which both sides of `b` were multiplied to give `a`, if it is constant."""
    ratios: list[Value] = []
    for point in points(a, b, positive=positive):
        evaluator = Evaluator(point, real=True)
        try:
            if _drowns_a_letter(_gap(a), point) or _drowns_a_letter(_gap(b), point):
                continue
            ratios.append(values.divide(evaluator.value(_gap(a)), evaluator.value(_gap(b))))
        except MathsError as error:
            if error.code not in _OUTSIDE_DOMAIN:
                return None
        if ratios and not same_value(ratios[0], ratios[-1]):
            return None
        if len(ratios) == (ENOUGH_FOR_RATIONAL if _is_rational(a) and _is_rational(b) else ENOUGH):
            break
    first = ratios[0] if len(ratios) >= FEWEST else None
    return first if isinstance(first, Amount) and first.size else None


def same_relation(a: Relation, b: Relation, *, positive: bool = False) -> bool:
    """Whether two equations, or two inequalities, rearrange into each other."""
    if len(branches(a)) == len(branches(b)) == len(a.signs) == len(b.signs) == 1:
        ratio = _constant_ratio(a, b, positive)
        if ratio is not None:
            (sign,) = b.signs
            flips = sign in FLIPPED and less(ratio.size, Fraction(0))
            return a.signs == (FLIPPED[sign] if flips else sign,) or all(map(is_equality, (a, b)))
    letters = free_symbols(a)
    return bool(letters) and letters == free_symbols(b) and _same_solutions(a, b, positive)


@lru_cache(maxsize=256)  # the question reader tries one line in several slots
def _same_solutions(a: Relation, b: Relation, positive: bool) -> bool:
    """Solves both for each letter in turn, with values for the others."""
    letters, confirmed = sorted(free_symbols(a)), False
    for unknown in letters:
        found = 0
        for _, point in zip(range(ENOUGH), points(a, b, positive=positive), strict=False):
            try:
                first, second = (
                    _solve(relation, unknown, point, positive, len(letters) == 1)
                    for relation in (a, b)
                )
            except MathsError as error:
                if len(letters) == 1:
                    raise
                if error.code in _OUTSIDE_DOMAIN:
                    continue
                break
            if not same_set(first, second):
                return False
            found += bool(first)
            if len(letters) == 1 or found == ENOUGH_FOR_RATIONAL:
                confirmed = confirmed or bool(first)
                break
    return confirmed


def _solve(
    relation: Relation, unknown: str, point: Point, positive: bool, use_sympy: bool
) -> tuple[Stretch, ...]:
    found = solution_set(relation, unknown, point, use_sympy=use_sympy)
    return tuple(s for s in found if not positive or less(Fraction(0), s.high))


def equivalent(a: Node, b: Node, *, positive: bool = False) -> bool:
    """Expressions that agree, or equations that rearrange into each other. Never raises.

    With `positive`, letters stand for positive numbers only, as they do in most formulas.
    """
    try:
        if isinstance(a, Relation) and isinstance(b, Relation):
            return same_relation(a, b, positive=positive)
        first, second = branches(a), branches(b)
        return len(first) == len(second) and any(
            all(same_expression(x, y, positive=positive) for x, y in zip(first, order, strict=True))
            for order in permutations(second)
        )
    except MathsError:
        return False
