"""How an expression is multiplied out, collected or factorised by hand."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import gcd, isqrt

from core.maths.evaluate import free_symbols
from core.maths.shapes import factors, is_sum
from core.maths.show import show
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, number
from core.maths.tree import (
    TWO,
    Negation,
    Node,
    Operation,
    Symbol,
    children,
)
from core.teaching.examples.arithmetic import combining_powers
from core.teaching.examples.step import (
    WorkedLine,
    added,
    closing,
    numbers_of,
    polynomial,
    power,
    signed_terms,
    step,
    sum_of,
)


def expanding(subject: Node) -> Iterator[WorkedLine]:
    products = _products(subject)
    if len(products) > len(signed_terms(subject)):
        written = " + ".join(map(_in_brackets, products)).replace("+ -", "- ")
        yield WorkedLine(written, "term-by-term")
        yield step("work-out", multiplied_out(subject))
    elif len(letters := free_symbols(subject)) == 1 and len(products) > 1:
        yield from _collecting(products, min(letters))
    else:
        yield from combining_powers(subject)
    if len(products) > len(signed_terms(solve(Task(Kind.EXPAND, subject, free_symbols(subject))))):
        yield closing("collect")


def _in_brackets(term: Node) -> str:
    match term:
        case Negation(inner):
            return f"-{_in_brackets(inner)}"
        case Operation("*", left, right):
            return f"({show(left)})({show(right)})"
    return show(term)


def _collecting(parts: list[Node], x: str) -> Iterator[WorkedLine]:
    alike = defaultdict(list)
    for numbers in (numbers_of(part, x) for part in parts):
        if sum(map(bool, numbers)) != 1:
            return
        alike[len(numbers) - 1].append((numbers[-1], None))
    groups = ((sum_of(alike[n]), power(x, n)) for n in sorted(alike, reverse=True))
    yield step("like-terms", added(Operation("*", a, b) if b else a for a, b in groups))


def multiplied_out(node: Node) -> Node:
    """With its brackets opened, and its like terms not yet collected."""
    return added(map(_tidied, _products(node)))


def _products(node: Node) -> list[Node]:
    match node:
        case Operation("+" | "-"):
            return [each for term in signed_terms(node) for each in _products(term)]
        case Negation(inner):
            return [Negation(each) for each in _products(inner)]
        case Operation("^", base, exponent) if is_sum(base) and exponent == TWO:
            return _products(Operation("*", base, base))
        case Operation("*", left, right):
            return [Operation("*", a, b) for a in _products(left) for b in _products(right)]
    return [node]


def _tidied(term: Node) -> Node:
    letters = free_symbols(term)
    numbers = numbers_of(term, x := min(letters, default="x"))
    if numbers or not children(term):
        return polynomial(numbers, x) if numbers else term
    return solve(Task(Kind.SIMPLIFY, term, letters))


def factorising(subject: Node, x: str) -> Iterator[WorkedLine]:
    """The common factor comes out, and then a quadratic's middle term is split."""
    numbers = numbers_of(subject, x)
    if not numbers or any(each % 1 for each in numbers):
        yield from _common_factor(subject)
        return
    lowest = next(n for n, each in enumerate(numbers) if each)
    shared = Fraction(gcd(*map(int, numbers)))
    numbers = [each / shared for each in numbers[lowest:]]
    outside = sum_of([(shared, power(x, lowest))])

    def written(move: str, inside: Node) -> WorkedLine:
        return step(move, Operation("*", outside, inside) if lowest or shared > 1 else inside)

    if len(numbers) != len("abc"):
        yield from _common_factor(subject)
        return
    yield written("common-factor", polynomial(numbers, x))
    c, b, a = map(int, numbers)
    gap = isqrt(max(b * b - 4 * a * c, 0))
    if gap * gap != b * b - 4 * a * c:
        return
    if not b and a > 0:
        squares = {"p": sum_of([(Fraction(isqrt(a)), Symbol(x))]), "q": number(isqrt(-c))}
        yield written("squares", fill("p^2 - q^2", **squares))
        return
    p, q = Fraction(b + gap, 2), Fraction(b - gap, 2)
    split = [(Fraction(a), power(x, 2)), (p, Symbol(x)), (q, Symbol(x)), (Fraction(c), None)]
    yield written("split", sum_of(split))
    first = Fraction(gcd(a, int(p)))
    bracket = polynomial([p / first, a / first], x)
    front = Operation("*", sum_of([(first, Symbol(x))]), bracket)
    yield written("group", sum_of([(Fraction(1), front), (q * first / a, bracket)]))


def _common_factor(subject: Node) -> Iterator[WorkedLine]:
    letters = free_symbols(subject)
    found = [factor for _, factor in factors(solve(Task(Kind.FACTOR, subject, letters)))]
    if outside := [each for each in found if not any(map(is_sum, (each, *children(each))))]:
        shared = joined("*", outside)
        shares = (Operation("/", term, shared) for term in signed_terms(subject))
        rest = (solve(Task(Kind.SIMPLIFY, each, letters)) for each in shares)
        yield step("common-factor", added(Operation("*", shared, each) for each in rest))


def completing_the_square(subject: Node, x: str) -> Iterator[WorkedLine]:
    if len(numbers := numbers_of(subject, x)) != len("abc"):
        return
    c, b, a = numbers
    half = b / (2 * a)
    square = Operation("^", polynomial([half, Fraction(1)], x), TWO)
    spare = Operation("^", number(abs(half)), TWO)
    yield step("halve", sum_of([(a, square), (-a, spare), (c, None)]))
