"""How a sum with no letters in it is worked out by hand."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import floor, gcd, lcm, log10

from core.maths.computing.units import PERCENT
from core.maths.evaluate import evaluate
from core.maths.literals import face_value, size, unit_of
from core.maths.shapes import factors, has_decimals, is_numeral, terms
from core.maths.show import as_node, show
from core.maths.solving.topics.setting_up import fill, joined, number
from core.maths.tree import (
    ONE,
    Call,
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    Unit,
    children,
    equated,
    every,
    rewrite,
)
from core.teaching.examples.statistics import summarising
from core.teaching.examples.step import (
    WorkedLine,
    added,
    closing,
    in_factorials,
    rounded,
    step,
    value,
    with_result,
    working_out,
)

TIMES_TABLES = 12
MOST_TRIED = 100
ROOTS = {"sqrt": 2, "cbrt": 3}


def calculating(subject: Node) -> Iterator[WorkedLine]:
    """By the first special method that suits it, and otherwise from the inside out."""
    methods = (
        _cancelling,
        _adding_fractions,
        _multiplying_fractions,
        combining_powers,
        _in_parts,
        _taking_roots,
        _unabbreviated,
        summarising,
    )
    for method in methods:
        if steps := list(method(subject)):
            yield from steps
            return
    yield from working_out(subject)


def converting(quantity: Node, unit: Unit) -> Iterator[WorkedLine]:
    """By how many of the smaller unit make the larger."""
    units = sorted((unit_of(quantity), unit), key=lambda each: size(Quantity(ONE, each)) or 0)
    large = Quantity(ONE, units[1])
    many, face = as_node(evaluate(large), units[0], 6), face_value(quantity)
    if all(units) and face and isinstance(many, Quantity):
        operator, move = ("/", "to-larger") if unit == units[1] else ("*", "to-smaller")
        change = fill(f"a {operator} b", a=value(face), b=many.magnitude)
        yield WorkedLine(show(change), move, show(equated(large, many)))


def combining_powers(subject: Node) -> Iterator[WorkedLine]:
    """Plain numbers go together, and so do the powers of each base."""
    exponents: dict[Node, list[Node]] = defaultdict(list)
    plain: dict[int, list[Node]] = {1: [], -1: []}
    for side, factor in factors(subject):
        match factor:
            case Operation("^", base, exponent):
                exponents[base].append(exponent if side > 0 else Negation(exponent))
            case Number(exact) if factor.is_scientific and exact:
                tens = floor(log10(exact))
                plain[side].append(value(float(exact / Fraction(10) ** tens)))
                exponents[number(10)].append(number(side * tens))
            case Symbol():
                exponents[factor].append(number(side))
            case _:
                plain[side].append(factor)
    signs = len(every(Negation, subject)) - sum(
        len(every(Negation, f)) for _, f in factors(subject)
    )
    if any(len(each) > 1 for each in exponents.values()):
        front = (
            [joined("/", (joined("*", each or [ONE]) for each in plain.values()))]
            if plain[-1]
            else plain[1]
        )
        whole = joined(
            "*", [*front, *(Operation("^", b, added(each)) for b, each in exponents.items())]
        )
        yield step("indices", signed := Negation(whole) if signs % 2 else whole)
        yield from working_out(signed)


def _unabbreviated(subject: Node) -> Iterator[WorkedLine]:
    def hundredths(part: Node) -> Node | None:
        is_percent = isinstance(part, Quantity) and part.unit == PERCENT
        return Operation("/", children(part)[0], number(100)) if is_percent else None

    for move, rule in (("as-hundredths", hundredths), ("choose", in_factorials)):
        if (in_full := rewrite(subject, rule)) != subject:
            yield step(move, in_full)
            return


def _cancelling(subject: Node) -> Iterator[WorkedLine]:
    match subject:
        case Operation("/", top, bottom) if (a := _whole(top)) and (b := _whole(bottom)):
            shared = gcd(a, b) * (-1 if b < 0 else 1)
            if shared not in (1, b):
                parts = {"a": number(a // shared), "b": number(b // shared), "k": number(shared)}
                yield step("cancel", fill("(a*k)/(b*k)", **parts))


def _adding_fractions(subject: Node) -> Iterator[WorkedLine]:
    parts = [(sign, _fraction(term)) for sign, term in terms(subject)]
    known = [(sign * each[0], each[1]) for sign, each in parts if each]
    below = lcm(*(each for _, each in known))
    if len(known) == len(parts) > 1 and below > 1:
        tops = [number(above * below // each) for above, each in known]
        yield step("common", added(Operation("/", top, number(below)) for top in tops))
        yield step("tops", Operation("/", added(tops), number(below)))
    elif has_decimals(subject) and len(parts) > 1 and all(is_numeral(t) for _, t in terms(subject)):
        for _, term in terms(subject):
            if isinstance(term, Operation):
                yield WorkedLine(with_result(term, rounded(size(term) or 0)), "as-decimal")
                yield closing("work-out")


def _multiplying_fractions(subject: Node) -> Iterator[WorkedLine]:
    match subject:
        case Operation("/", Operation("*", left, Number() as above), Number() as below):
            subject = Operation("*", left, Operation("/", above, below))  # as a/b × c/d is read
    match subject:
        case Operation("*" | "/" as operator, left, right):
            first, second = _fraction(left), _fraction(right)
            if first and second and first[1] * second[1] > 1:
                (a, b), (c, d) = first, second if operator == "*" else second[::-1]
                named = dict(zip("abcd", map(number, (a, b, c, d)), strict=True))
                if operator == "/":
                    yield step("invert", fill("(a/b)*(c/d)", **named))
                yield step("across", product := Operation("/", number(a * c), number(b * d)))
                yield from _cancelling(product)


def _in_parts(subject: Node) -> Iterator[WorkedLine]:
    match subject:
        case Operation("*", Number(a, None), Number(b, None)) if a % 1 == b % 1 == 0:
            for split, other in ((b, a), (a, b)):
                places = [int(d) * 10**n for n, d in enumerate(str(split)[::-1]) if d != "0"]
                if split > TIMES_TABLES and len(places) > 1:
                    parts = added(Operation("*", number(other), number(p)) for p in places[::-1])
                    yield step("in-parts", parts)
                    yield from working_out(parts)
                    return


def _taking_roots(subject: Node) -> Iterator[WorkedLine]:
    match subject:
        case Call("sqrt" | "cbrt" | "root" as name, (Number(inside), *index)):
            degree = ROOTS.get(name) or _whole(index[0]) or 1
            whole = max(n for n in range(1, MOST_TRIED) if n == 1 or inside % n**degree == 0)
            if 1 < whole**degree < inside and degree > 1:
                parts = fill(
                    "a^n*b", a=number(whole), n=number(degree), b=number(inside / whole**degree)
                )
                yield step(
                    "root-factor",
                    Call("cbrt", (parts,)) if degree == 3 else Call(name, (parts, *index)),
                )
                yield closing("root-out")


def _whole(node: Node) -> int | None:
    match node:
        case Number(whole, None) if whole % 1 == 0:
            return int(whole)
        case Negation(inner) if positive := _whole(inner):
            return -positive
    return None


def _fraction(node: Node) -> tuple[int, int] | None:
    match node:
        case Number(exact, None) if exact % 1 == 0 or node.is_mixed:
            return exact.as_integer_ratio()
        case Operation("/", top, bottom) if (above := _whole(top)) and (below := _whole(bottom)):
            return above, below
    return None
