"""Units and numbers that only label a calculation, and take no part in it."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from core.maths.computing.arithmetic import same
from core.maths.computing.units import PERCENT, measure, units_in
from core.maths.computing.values import Amount, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols, without_units
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import factors, is_sum, most_figures
from core.maths.tree import (
    Call,
    Node,
    Number,
    Operation,
    Operator,
    Quantity,
    Relation,
    calls,
    is_equality,
)
from core.maths.working.agreement import is_near
from core.reading.scanning.runs import CONNECTIVE

ROUNDING = Fraction(1, 50)
MAX_ORDINAL = 12

_CALENDAR = {"day", "week", "month", "year"}
_HOUSEHOLD = {"min", "h", "mi", "mph", "yd", "ft", "inch", "lb", "oz", "gal", "cal", "GB", "MB"}
_SCALES: tuple[tuple[Operator, int], ...] = (("/", 100), ("*", 100), ("*", 12), ("/", 12))
_PREPOSITION = re.compile(r"(?i)for|of|in|on|at|after|per|with|from|over")


def is_working(node: Node) -> bool:
    return isinstance(node, Operation | Call) and not free_symbols(node)


def adds_up(node: Node) -> bool:
    """Whether it is a chain of sums that come out the same, with or without their units."""
    return (
        isinstance(node, Relation)
        and is_equality(node)
        and all(_match(*link) for link in pairwise(node.terms))
    )


def without_labels(chain: Relation, labelled: bool) -> Relation:
    """As in 5 days × 3 h = 15 h, 2 h × 60 = 120 min, 25 - 5 = 20%."""
    chain = _with_unit_of_result(_with_share_of_whole(chain))
    working, result = chain.terms[0], chain.terms[-1]
    if not is_working(working) or without_units(working) == working or _equal(working, result):
        return chain
    match working:
        case Operation("*" | "/", Quantity() as converted, Number()):
            labelled = labelled or _equal(converted, result)
    symbols = {symbol for term in chain.terms for unit in units_in(term) for symbol, _ in unit}
    is_everyday = symbols & _CALENDAR or (symbols & _HOUSEHOLD and _omits_per(working, result))
    bare = replace(chain, terms=(*map(without_units, chain.terms[:-1]), result))
    return bare if labelled or is_everyday else chain


def rescaled(chain: Relation) -> Relation | None:
    """With the 100 or 12 that "cents" or "dozen" on one side stands for, if that makes it true."""
    scaled = (
        Operation(operator, chain.terms[0], Number(Fraction(size))) for operator, size in _SCALES
    )
    return next(
        filter(adds_up, (replace(chain, terms=(s, *chain.terms[1:])) for s in scaled)), None
    )


def is_heading(chain: Relation, word_before: str) -> bool:
    """Whether its first number says what the rest is for: "Day 2 = 15", "cost of 3 kg = 3 × 4"."""
    head, second, result = chain.terms[0], chain.terms[1], chain.terms[-1]
    number = head.magnitude if isinstance(head, Quantity) else head
    if not isinstance(number, Number) or not is_equality(chain) or free_symbols(chain):
        return False
    if _match(head, second):
        return False
    is_object = bool(_PREPOSITION.fullmatch(word_before))
    if isinstance(head, Quantity):
        a, b = _amount(head), _amount(result)
        converts = a and b and a.dimension and a.dimension == b.dimension
        return not converts and (is_object or (len(chain.terms) > 2 and is_working(second)))
    is_ordinal = number.value in range(1, MAX_ORDINAL + 1) and not number.figures
    return is_object or (is_ordinal and bool(word_before) and not CONNECTIVE.fullmatch(word_before))


def _omits_per(working: Node, result: Node) -> bool:
    """The rate in 4 mi × 15 min = 60 min has lost its "per mile", and 90 min / 30 min counts."""
    if is_sum(working) or not isinstance(result, Quantity) or not (amount := _amount(working)):
        return False
    has_bare_factor = any(isinstance(factor, Number) for _, factor in factors(working))
    is_unlike = amount.dimension != measure(result.unit).dimension
    return (
        not amount.dimension or result.unit in units_in(working) or (has_bare_factor and is_unlike)
    )


def _with_unit_of_result(chain: Relation) -> Relation:
    """The bare working of 90/300 × 100 = 30% and 2 kg = 2 × 1000 = 2000 g is in the last unit."""
    first, result = chain.terms[0], chain.terms[-1]
    if not isinstance(result, Quantity):
        return chain
    if not (is_working(first) if result.unit == PERCENT else _is_converted(first, result)):
        return chain
    terms = (Quantity(t, result.unit) if _equal(t, result.magnitude) else t for t in chain.terms)
    return replace(chain, terms=tuple(terms))


def _is_converted(first: Node, result: Quantity) -> bool:
    return isinstance(first, Quantity) and first.unit != result.unit and _equal(first, result)


def _with_share_of_whole(chain: Relation) -> Relation:
    """As on a calculator, 80 - 25% = 60 takes off 25% of the 80."""
    match chain.terms:
        case (Operation("+" | "-", whole, Quantity(_, unit) as share) as change, result, *_):
            meant = replace(change, right=Operation("*", share, whole))
            if unit == PERCENT and not _equal(change, result) and _equal(meant, result):
                return replace(chain, terms=(meant, *chain.terms[1:]))
    return chain


def _amount(node: Node) -> Amount | None:
    try:
        return None if calls(CALCULUS, node) else scalar(evaluate(node))
    except MathsError:
        return None


def _equal(first: Node, second: Node, tolerance: Fraction = Fraction(0)) -> bool:
    a, b = _amount(first), _amount(second)
    if not (a and b and a.dimension == b.dimension):
        return False
    return same(a.size, b.size) or bool(tolerance and is_near(a.size, b.size, tolerance))


def _match(first: Node, second: Node) -> bool:
    tolerance = ROUNDING if most_figures(second) else Fraction(0)
    bare = without_units(first), without_units(second)
    return _equal(first, second, tolerance) or _equal(*bare, tolerance)
