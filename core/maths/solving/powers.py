"""A product of powers as one power, by the laws of indices."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from core.maths.comparing.sampling import equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.shapes import factors, is_stated_value
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.tree import ONE, TWO, Call, Negation, Node, Number, Operation, Symbol, product

MAX_BASE = 10_000


def single_power(node: Node) -> Node | None:
    """None unless the bases are powers of one base, or the exponents are all the same."""
    as_given = list(_powers(node, ONE))
    if not all(free_symbols(base) or is_stated_value(base) for base, _ in as_given):
        return None
    for powers in (as_given, [_in_smallest_base(*power) for power in as_given]):
        if len({base for base, _ in powers}) == 1:
            total = reduce(lambda a, b: Operation("+", a, b), (times for _, times in powers))
            return _if_same(node, powers[0][0], total)
    if len({exponent for _, exponent in as_given}) == 1:
        return _if_same(node, product(base for base, _ in as_given), as_given[0][1])
    return None


def _if_same(node: Node, base: Node, exponent: Node) -> Node | None:
    """The laws know nothing of minus signs, so their result is tested."""
    with suppress(MathsError):
        power = Operation("^", _simplified(base), _simplified(exponent))
        return power if equivalent(power, node, positive=True) else None
    return None


def _powers(node: Node, exponent: Node) -> Iterator[tuple[Node, Node]]:
    match node:
        case Operation("^", base, times):
            yield from _powers(base, Operation("*", times, exponent))
        case Call("sqrt", (base,)):
            yield from _powers(base, Operation("/", exponent, TWO))
        case Operation("*" | "/"):
            for side, factor in factors(node):
                yield from _powers(factor, exponent if side > 0 else Negation(exponent))
        case _ if node != ONE:
            yield node, exponent


def _in_smallest_base(base: Node, exponent: Node) -> tuple[Node, Node]:
    """8ⁿ is 2³ⁿ."""
    if isinstance(base, Number) and 1 < base.value <= MAX_BASE:
        for times in range(int(base.value).bit_length(), 1, -1):
            if (root := round(float(base.value) ** (1 / times))) ** times == base.value:
                return Number(Fraction(root)), Operation("*", Number(Fraction(times)), exponent)
    return base, exponent


def _simplified(node: Node) -> Node:
    if isinstance(node, Number | Symbol):
        return node
    return solve(Task(Kind.SIMPLIFY, node, free_symbols(node)))
