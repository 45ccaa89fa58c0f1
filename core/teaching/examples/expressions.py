"""How a sum is worked out, and an expression rewritten, by hand."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, isqrt, lcm

from core.maths.evaluate import free_symbols
from core.maths.shapes import factors, is_sum, terms
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, number
from core.maths.tree import (
    TWO,
    Call,
    Negation,
    Node,
    Number,
    Operation,
    Symbol,
    children,
)
from core.teaching.examples.step import (
    Step,
    added,
    numbers_of,
    polynomial,
    power,
    signed_terms,
    stages,
    step,
    sum_of,
)


def calculating(subject: Node) -> Iterator[Step]:
    match subject:
        case Operation("/", Number(above), Number(below)) if above % 1 == below % 1 == 0:
            shared = gcd(int(above), int(below))
            parts = {"a": number(above / shared), "b": number(below / shared)}
            yield step("cancel", fill("(a*k)/(b*k)", k=number(shared), **parts))
        case Call("mean", values) if len(values) > 1:
            subject = Operation("/", joined("+", values), number(len(values)))
            yield step("mean", subject)
        case Call("median", values) if all(isinstance(each, Number) for each in values):
            in_order = sorted(
                values, key=lambda each: each.value if isinstance(each, Number) else 0
            )
            yield step("in-order", Call("median", tuple(in_order)))
            middle = in_order[(len(values) - 1) // 2 : len(values) // 2 + 1]
            subject = Operation("/", joined("+", middle), TWO) if middle[1:] else middle[0]
            yield step("middle", subject)
        case _:
            yield from _of_fractions(subject)
    yield from (step("work-out", each) for each in stages(subject))


def _of_fractions(subject: Node) -> Iterator[Step]:
    parts = [(sign, _fraction(term)) for sign, term in terms(subject)]
    known = [(sign * each[0], each[1]) for sign, each in parts if each]
    below = lcm(*(each for _, each in known))
    if len(known) == len(parts) > 1 and below > 1:
        tops = [number(above * below // each) for above, each in known]
        yield step("common", added(Operation("/", top, number(below)) for top in tops))
        yield step("tops", Operation("/", added(tops), number(below)))
    match subject:
        case Operation("*" | "/" as operator, left, right):
            pair = _fraction(left), _fraction(right)
        case _:
            return
    if pair[0] and pair[1] and pair[0][1] * pair[1][1] > 1:
        (a, b), (c, d) = pair[0], pair[1] if operator == "*" else pair[1][::-1]
        named = dict(zip("abcd", map(number, (a, b, c, d)), strict=True))
        if operator == "/":
            yield step("invert", fill("(a/b)*(c/d)", **named))
        yield step("across", fill("(a*c)/(b*d)", **named))
        yield step("work-out", Operation("/", number(a * c), number(b * d)))


def _fraction(node: Node) -> tuple[int, int] | None:
    match node:
        case Number(value, None):
            return value.as_integer_ratio()
        case Operation("/", Number(above, None), Number(below, None)):
            return (int(above), int(below)) if above % 1 == below % 1 == 0 else None
    return None


def expanding(subject: Node) -> Iterator[Step]:
    yield step("term-by-term", added(_products(subject)))
    yield step("expand", multiplied_out(subject))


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


def factorising(subject: Node, x: str) -> Iterator[Step]:
    """The common factor comes out, and then a quadratic's middle term is split."""
    numbers = numbers_of(subject, x)
    if not numbers or any(each % 1 for each in numbers):
        yield from _common_factor(subject)
        return
    lowest = next(n for n, each in enumerate(numbers) if each)
    shared = Fraction(gcd(*map(int, numbers)))
    numbers = [each / shared for each in numbers[lowest:]]
    outside = sum_of([(shared, power(x, lowest))])

    def written(move: str, inside: Node) -> Step:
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


def _common_factor(subject: Node) -> Iterator[Step]:
    letters = free_symbols(subject)
    found = [factor for _, factor in factors(solve(Task(Kind.FACTOR, subject, letters)))]
    if outside := [each for each in found if not any(map(is_sum, (each, *children(each))))]:
        shared = joined("*", outside)
        shares = (Operation("/", term, shared) for term in signed_terms(subject))
        rest = (solve(Task(Kind.SIMPLIFY, each, letters)) for each in shares)
        yield step("common-factor", added(Operation("*", shared, each) for each in rest))


def completing_the_square(subject: Node, x: str) -> Iterator[Step]:
    c, b, a = numbers_of(subject, x)
    half = b / (2 * a)
    square = Operation("^", polynomial([half, Fraction(1)], x), TWO)
    spare = Operation("^", number(abs(half)), TWO)
    yield step("halve", sum_of([(a, square), (-a, spare), (c, None)]))
