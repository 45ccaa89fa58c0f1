"""The sums that a student may have done in the head: one operation on numbers that they have."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, permutations, product
from statistics import NormalDist

from core.maths.literals import same
from core.maths.tracing import Trace, mixed

Operation = Callable[..., float]

FACTORS = (2, 3, 3.6, 7, 12, 24, 60)
WHOLES = (1, 90, 100, 180, 273, 360)
LARGEST_POWER = 12

BY_A_FACTOR: tuple[Operation, ...] = (
    lambda a, b: a * b,
    lambda a, b: a / b,
    lambda a, b: a * b / 100,
)
OF_TWO: tuple[Operation, ...] = (
    *BY_A_FACTOR,
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: a**b if b < LARGEST_POWER else 0,
    lambda a, b: math.log(a, b) if same(b ** round(math.log(a, b)), a, 1e-3) else 0,
)
OF_ONE: tuple[Operation, ...] = (
    lambda a: a**2,
    lambda a: a**3,
    math.sqrt,
    lambda a: 1 / a,
    lambda a: a * math.pi,
    math.degrees,
    lambda a: math.log10(a) if is_power_of_ten(float(f"{a:.3g}")) else 0,
    NormalDist().cdf,  # looked up in a table
)
FROM_A_WHOLE: tuple[Operation, ...] = (
    lambda whole, a: whole + a,
    lambda whole, a: whole - a if a < whole or whole < 2 else 0,
)
# Two operations that are felt as one. They count only for a result that is stated by itself.
COMPOUND: tuple[Operation, ...] = (
    lambda a, b: a + a * b / 100,
    lambda a, b: a - a * b / 100,
    lambda a, b: (a - b) ** 2,
    lambda a, b: a * b**2,
)


@dataclass(frozen=True, slots=True)
class Sum:
    operation: Operation
    operands: tuple[Trace, ...]
    value: float

    @property
    def trace(self) -> Trace:
        values = [operand.value for operand in self.operands]

        def slope(index: int) -> float:
            step = (values[index] or 1) * 1e-5
            up, down = (
                _value(self.operation, [*values[:index], values[index] + by, *values[index + 1 :]])
                for by in (step, -step)
            )
            return (up - down) / (2 * step)

        return mixed(self.value, ((slope(n), operand) for n, operand in enumerate(self.operands)))


def sums_of(
    givens: Sequence[Trace], own: Sequence[Trace], spoken: Sequence[float]
) -> Iterator[Sum]:
    """`spoken` are numbers that the student has just named, as in "times by 4"."""
    known = [*givens, *own]
    named = (number for number in spoken if number == round(number) <= 100)
    factors = [Trace(c, leaps=(c,)) for c in dict.fromkeys((*FACTORS, *named))]
    shares = [Trace(c, leaps=(c,)) for c in spoken[-1:]]  # "80% = 240", and then "10% = 30"
    wholes = [Trace(c, leaps=(c,)) for c in WHOLES]
    rows = (givens, list({trace.value: trace for trace in own}.values()))
    runs = (row[a:b] for row in rows for a, b in combinations(range(len(row) + 1), 2) if b - a > 2)
    for operation, operands in (
        *product((*OF_TWO, *COMPOUND), permutations(known, 2)),
        *product(OF_ONE, zip(known)),
        *product(BY_A_FACTOR, product(known, factors)),
        *product([lambda a, share, b: a / share * b], product(givens, own[-1:], shares)),
        *product(FROM_A_WHOLE, product(wholes, known)),
        *product([lambda *run: sum(run)], map(tuple, runs)),
    ):
        if value := _value(operation, [operand.value for operand in operands]):
            yield Sum(operation, operands, value)


def is_power_of_ten(number: float) -> bool:
    return number > 0 and not same(number, 1) and same(10.0 ** round(math.log10(number)), number)


def _value(operation: Operation, values: Sequence[float]) -> float:
    """Zero if it has none."""
    with suppress(ArithmeticError, ValueError):
        value = operation(*values)
        return 0 if isinstance(value, complex) or abs(value) > 1e100 else float(value)
    return 0
