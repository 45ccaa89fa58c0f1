"""The form that a problem asks for, and whether a claim with the right value is written in it."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from core.maths.computing.units import PERCENT
from core.maths.errors import MathsError
from core.maths.evaluate import branches, free_symbols, without_units
from core.maths.shapes import (
    base_of,
    common_factor,
    factors,
    is_collected,
    is_numeral,
    is_power,
    is_stated_value,
    is_sum,
    most_figures,
    outline,
    terms,
)
from core.maths.solving.finishing import rounded_to
from core.maths.solving.task import Form
from core.maths.tree import (
    INFINITY,
    ONE,
    TWO,
    ZERO,
    Call,
    Group,
    Interval,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    children,
    every,
    is_equality,
    is_literal,
    terms_of,
    walk,
)


@dataclass(frozen=True, slots=True)
class Asked:
    """An accuracy may go with a form: "in standard form, to 3 significant figures"."""

    form: Form = Form.ROUNDED
    figures: int | None = None
    nearest: Node | None = None  # such as 0.01 for two decimal places, or 5 cm


def in_asked_form(asked: Asked, claim: Node, answer: Node) -> bool:
    """For a claim that has the answer's value. The key's own way of writing it always counts."""
    if _spelling(claim) == _spelling(answer):
        return True
    is_rounded = asked.figures or asked.nearest
    if is_rounded and not has_same_numbers(claim, to_asked_accuracy(asked, answer)):
        return False
    return has_form(asked.form, claim, answer)


def to_asked_accuracy(asked: Asked, answer: Node) -> Node:
    """The key's answer, rounded if the teacher left it finer than the problem asks."""
    with suppress(MathsError):
        if asked.figures or asked.nearest:
            return rounded_to(answer, asked.figures, asked.nearest)
    return answer


def has_form(form: Form, claim: Node, answer: Node) -> bool:
    if form is Form.EQUATION:
        return is_equality(claim) and all(_is_expanded(side, ONE) for side in terms_of(claim))
    if form is Form.STANDARD and any(map(free_symbols, every(Operation, answer))):
        return _layout(claim) == _layout(answer) and all(map(is_collected, terms_of(claim)))
    models = _results(answer)
    return all(any(_TESTS[form](each, model) for model in models) for each in _results(claim))


def _results(node: Node) -> list[Node]:
    """What it states, without names and units: each root, or the product of `(x + 1)x = 0`."""
    match node:
        case Relation(sides):
            stated: list[Node] = [s for s in sides if not isinstance(s, Symbol) and s != ZERO]
            stated = stated or [sides[-1]]
            return [r for s in (stated[-1:] if is_equality(node) else stated) for r in _results(s)]
        case Group() | Interval():
            return [result for part in children(node) for result in _results(part)]
    return [] if INFINITY in walk(node) else [without_units(each) for each in branches(node)]


def _spelling(node: Node) -> Hashable:
    """Tells 4.2 × 10⁴ from 42000 and 2 1/2 from 2.5, which are the same tree."""
    results = _results(node)
    styles = {(n, n.is_mixed, n.is_scientific) for r in results for n in every(Number, r)}
    return frozenset((outline(r), is_collected(r)) for r in results), frozenset(styles)


def has_same_numbers(claim: Node, answer: Node) -> bool:
    return _numbers(claim) == _numbers(answer)


def _numbers(node: Node) -> list[Fraction]:
    return sorted(number.value for result in _results(node) for number in every(Number, result))


def _layout(node: Node) -> set[Hashable]:
    """Standard form differs for a line, a circle and a polynomial, so the key shows which."""
    sides = [side for side in terms_of(node) if not isinstance(side, Symbol)]
    return {(free_symbols(side), len(list(terms(side))), _brackets(side)) for side in sides}


def _is_plain_number(value: Node, _model: Node) -> bool:
    return is_literal(value) and not every(Number, value)[0].is_mixed


def _is_decimal(value: Node, model: Node) -> bool:
    is_ordinary = not (_is_percent(value, model) or _is_standard(value, model))
    return is_ordinary and _is_plain_number(value, model)


def _is_fraction(value: Node, model: Node) -> bool:
    return _is_lowest(value, model) and not any(n.is_mixed for n in every(Number, value))


def _is_mixed(value: Node, model: Node) -> bool:
    numbers = [number.value for number in every(Number, value)]
    is_proper = len(numbers) == 1 or numbers == sorted(numbers)
    return is_numeral(value) and is_proper and _is_lowest(value, model)


def _is_percent(value: Node, _model: Node) -> bool:
    return is_numeral(value) and any(each.unit == PERCENT for each in every(Quantity, value))


def _is_standard(value: Node, _model: Node) -> bool:
    match value:
        case Operation("*", _, scale) if is_power(scale):
            return is_stated_value(value)
    return is_literal(value) and every(Number, value)[0].is_scientific


def _is_lowest(value: Node, model: Node) -> bool:
    if free_symbols(value):
        return is_collected(value) and is_short(value, model)
    is_exact = not (most_figures(value) or every(Quantity, value))
    return is_exact and is_simplest_value(value)


def _is_single_fraction(value: Node, model: Node) -> bool:
    is_nested = any(_is_quotient(part) for _, f in factors(value) for part in walk(f))
    is_single = not is_sum(value) and not is_nested
    return is_single and _is_fraction(value, model)


def _is_quotient(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "/"


def _is_single_power(value: Node, model: Node) -> bool:
    """A number's base is no larger than the key's: 16² does not do for 2⁸."""
    (_, power), *others = factors(value)
    if others or not is_power(power) or not all(map(is_collected, children(power))):
        return False
    base, wanted = base_of(power), base_of(next(factors(model))[1])
    if free_symbols(base):
        return outline(base) == outline(wanted) or isinstance(base, Symbol)
    is_small = max(_numbers(base), default=0) <= max(_numbers(wanted), default=0)
    return is_small and is_stated_value(base)


def is_simplest_value(claim: Node) -> bool:
    """Worked out, with no root left below the line."""
    below = (f for _, term in terms(claim) for power, f in factors(term) if power < 0)
    return is_stated_value(claim) and not any(isinstance(factor, Call) for factor in below)


def _is_completed_square(value: Node, _model: Node) -> bool:
    match [f for _, term in terms(value) for _, f in factors(term) if free_symbols(f)]:
        case [Operation("^", inner, exponent)] if exponent == TWO:
            return is_collected(inner) and len(list(terms(value))) <= 2
    return False


def _is_expanded(value: Node, model: Node) -> bool:
    return is_collected(value) and _brackets(value) <= _brackets(model)


def _brackets(node: Node) -> int:
    parts = (factor for _, term in terms(node) for _, factor in factors(term))
    return sum(is_sum(base_of(factor)) for factor in parts)


def _is_factorised(value: Node, model: Node) -> bool:
    """It has as many factors as the key, and none was made by dividing or by taking a root."""
    parts = list(factors(value))
    if is_sum(value) or _count_factors(value) < _count_factors(model):
        return False
    if not free_symbols(value):
        are_whole = all(number.value.denominator == 1 for number in every(Number, value))
        return are_whole and all(p > 0 and isinstance(base_of(f), Number) for p, f in parts)
    sums = [base for _, factor in parts if is_sum(base := base_of(factor))]
    return (
        sum(power > 0 and not free_symbols(factor) for power, factor in parts) < 2
        and all(_is_expanded(each, ONE) and common_factor(each) == 1 for each in sums)
        and len(_beyond_polynomials(value)) <= len(_beyond_polynomials(model))
    )


def _beyond_polynomials(node: Node) -> set[Hashable]:
    """Its divisors, functions and odd powers that hold a letter."""
    found: set[Hashable] = set()
    for part in filter(free_symbols, walk(node)):
        match part:
            case Operation("^", _, Number(times)) if times.denominator == 1:
                continue
            case Operation("/", _, divisor):
                found |= {outline(f) for _, f in factors(divisor) if free_symbols(f)}
            case Call() | Operation("^"):
                found.add(outline(part))
    return found


def _count_factors(node: Node, numbers_count: bool | None = None) -> int:
    numbers_count = not free_symbols(node) if numbers_count is None else numbers_count
    match node:
        case Operation("^", base, Number(times)):
            return _count_factors(base, numbers_count) * int(times)
    parts = [factor for _, factor in factors(node)]
    if parts != [node]:
        return sum(_count_factors(part, numbers_count) for part in parts)
    return node != ONE if numbers_count else bool(free_symbols(node))


def is_short(claim: Node, answer: Node) -> bool:
    if _length(claim) <= _length(answer):
        return True

    from core.maths.solving import algebra  # SymPy takes half a second to import.

    with suppress(MathsError):
        return _length(claim) <= max(map(_length, algebra.simplest_forms(answer)))
    return False


def _length(node: Node) -> int:
    """How many letters and numbers it takes. A term's coefficient is one, however it is written."""
    length = 0
    for _, term in terms(node):
        parts = [factor for _, factor in factors(term)]
        length += any(isinstance(part, Number) for part in parts)
        for part in parts:
            inner = (part,) if is_sum(part) else children(part)
            length += sum(map(_length, inner)) if inner else not isinstance(part, Number)
    return length


# Each is given one result of the claim, and one of the key as a model.
_TESTS: Mapping[Form, Callable[[Node, Node], bool]] = {
    Form.ROUNDED: _is_plain_number,
    Form.DECIMAL: _is_decimal,
    Form.FRACTION: _is_fraction,
    Form.MIXED: _is_mixed,
    Form.PERCENT: _is_percent,
    Form.STANDARD: _is_standard,
    Form.RATIO: has_same_numbers,
    Form.LOWEST_TERMS: _is_lowest,
    Form.SURD: _is_lowest,
    Form.SINGLE_FRACTION: _is_single_fraction,
    Form.SINGLE_POWER: _is_single_power,
    Form.COMPLETED_SQUARE: _is_completed_square,
    Form.EXPANDED: _is_expanded,
    Form.FACTORISED: _is_factorised,
}
