"""One line of a worked solution, and the ways of writing maths that every method shares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from core.maths.computing.units import DEGREE
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, literal, same, size
from core.maths.shapes import has_decimals, is_numeral, is_sum, terms, without_minus
from core.maths.show import show
from core.maths.solving.topics.setting_up import coefficients, fill, number
from core.maths.tree import (
    ZERO,
    Call,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    chain,
    children,
    rewrite,
)
from core.problems.twins.choosing import MOST_PLACES, as_fraction, untidiness

FIGURES = 5

Term = tuple[Fraction, Node | None]  # a number, and what it multiplies


@dataclass(frozen=True, slots=True)
class WorkedLine:
    maths: str
    move: str  # what was done, as a name under `why.` in the catalogue
    meaning: str = ""  # what it finds, for a move whose words name that


def step(move: str, maths: Node) -> WorkedLine:
    return WorkedLine(show(maths), move)


def closing(move: str) -> WorkedLine:
    """A reason for the line with the answer, which is not the method's to write."""
    return WorkedLine("", move)


def with_result(node: Node, result: Node, *before: Node) -> str:
    """As in 7/2 = 3.5, or 7/3 ≈ 2.3333."""
    line = chain(*before, node, result)
    is_exact = same(size(node), size(result)) or same(face_value(node), face_value(result))
    return show(line if is_exact else replace(line, signs=(*line.signs[:-1], "≈")))


def value(result: float, *, as_decimal: bool = True) -> Node:
    """Exact where that is short, and otherwise to a few figures."""
    places = untidiness(result)
    if places <= MOST_PLACES and (as_decimal or not places):
        return literal(result)
    if places <= MOST_PLACES + 1 and abs(as_fraction(result)) < 100:
        return number(as_fraction(result))
    return rounded(result)


def rounded(result: float) -> Node:
    """A decimal that soon ends is left whole."""
    is_short = same(result, float(f"{result:.{FIGURES + 2}g}"), 1e-12)
    return literal(result if is_short else float(f"{result:.{FIGURES}g}"))


def in_degrees(angle: float) -> Node:
    written = Quantity(rounded(abs(angle)), DEGREE)
    return Negation(written) if angle < 0 else written


def in_factorials(node: Node) -> Node | None:
    match node:
        case Call("binomial", (Number(n), Number(k))):
            return fill("n!/(k!*m!)", n=number(n), k=number(k), m=number(n - k))
    return None


def sum_of(parts: Iterable[Term]) -> Node:
    """As it is written: x - 3, and never 1x + -3."""
    whole: Node | None = None
    for times, what in (part for part in parts if part[0]):
        factor = number(abs(times) if whole else times)
        if what is None:
            term = factor
        elif abs(times) == 1:
            term = what if whole or times > 0 else Negation(what)
        else:
            term = Operation("*", factor, what)
        whole = Operation("+" if times > 0 else "-", whole, term) if whole else term
    return whole or ZERO


def power(letter: str, exponent: int) -> Node | None:
    raised = Operation("^", Symbol(letter), number(exponent))
    return raised if exponent > 1 else Symbol(letter) if exponent else None


def polynomial(numbers: list[Fraction], letter: str) -> Node:
    return sum_of((each, power(letter, n)) for n, each in reversed(list(enumerate(numbers))))


def numbers_of(node: Node, letter: str) -> list[Fraction]:
    """A polynomial's coefficients, from the constant up. Empty for anything else."""
    found = coefficients(node, letter) if free_symbols(node) else [node]
    sizes = [size(each) for each in reversed(found)]
    exact = [as_fraction(x) for x in sizes if x is not None and untidiness(x) <= MOST_PLACES + 1]
    return exact if len(exact) == len(sizes) else []


def signed_terms(node: Node) -> list[Node]:
    return [term if sign > 0 else Negation(term) for sign, term in terms(node)]


def added(parts: Iterable[Node]) -> Node:
    whole, *rest = parts
    for part in rest:
        positive = without_minus(part)
        whole = Operation("-", whole, positive) if positive else Operation("+", whole, part)
    return whole


def stages(node: Node) -> Iterator[Node]:
    """The sum again and again, each time with its innermost operations done."""
    as_decimal = has_decimals(node)

    def done(part: Node) -> Node | None:
        inside = [term for _, term in terms(part)] if is_sum(part) else children(part)
        if not isinstance(part, Operation | Call) or not all(map(is_numeral, inside)):
            return None
        result = size(part)
        is_tidy = result is not None and untidiness(result) <= MOST_PLACES + 1
        return value(result or 0, as_decimal=as_decimal) if is_tidy else part

    while (simpler := rewrite(node, done)) != node:
        yield (node := simpler)


def working_out(node: Node) -> Iterator[WorkedLine]:
    return (step("work-out", each) for each in stages(node))
