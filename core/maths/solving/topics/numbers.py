"""Calculations, percentages, ratios and statistics."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from core.maths.computing.arithmetic import is_exact
from core.maths.computing.units import PERCENT, units_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.shapes import is_numeral
from core.maths.solving.slots import require
from core.maths.solving.task import Form, Kind, Task
from core.maths.solving.topics.setting_up import (
    fill,
    joined,
    named,
    number,
    set_up,
    size,
    value_of,
    worked,
)
from core.maths.tree import Call, Group, Node, Number, Operation, Operator, Quantity, Unit, every

STATISTICS = ("mean", "median", "stdev", "pstdev", "variance", "pvariance", "gcd", "lcm")
FROM_A_TOTAL = ("mean", "stdev", "pstdev", "variance", "pvariance")


def compute(calculation: Node) -> Task:
    require(every(Number, calculation))
    if isinstance(calculation, Call) and calculation.function in FROM_A_TOTAL:
        with suppress(MathsError):  # as it was stored, a statistic still takes its steps
            return statistic(calculation.function, calculation.arguments)
    return Task(Kind.COMPUTE, calculation)


def convert(quantity: Node, unit: Unit) -> Task:
    return Task(Kind.COMPUTE, quantity, unit=unit)


def combine(operator: Operator, operands: Sequence[Node]) -> Task:
    require(len(operands) > 1)
    subject = joined(operator, operands)
    if letters := free_symbols(subject):
        return Task(Kind.EXPAND if operator == "*" else Kind.SIMPLIFY, subject, letters)
    return compute(subject)


def combine_two(operator: Operator, first: Node, second: Node) -> Task:
    return combine(operator, (first, second))


def logarithm(base: Node, amount: Node) -> Task:
    require(not free_symbols(base))
    return compute(Call("log", (amount, base)))


def change_by_percent(operator: Operator, amount: Node, rate: Node) -> Task:
    change, multiplier = fill("a*r", a=amount, r=rate), fill(f"1 {operator} r", r=rate)
    subject = Operation("*", amount, multiplier)
    return set_up(Kind.COMPUTE, subject, named(change=change, multiplier=multiplier))


def as_percent(part: Node, whole: Node) -> Task:
    share = Operation("/", part, whole)
    return replace(set_up(Kind.COMPUTE, share, named(share=share)), form=Form.PERCENT)


def percent_change(sign: int, old: Node, new: Node) -> Task:
    """A decrease, whose `sign` is -1, is given as a positive percentage."""
    change = Operation("-", *((old, new) if sign < 0 else (new, old)))
    require(not sign or size(change) > 0)
    task = set_up(Kind.COMPUTE, Operation("/", change, old), named(change=change))
    fall = Quantity(worked(fill("-100*c/a", c=change, a=old)), PERCENT)
    return replace(task, form=Form.PERCENT, also=(fall,) if size(change) < 0 else ())


def whole_of(part: Node, rate: Node) -> Task:
    return replace(set_up(Kind.COMPUTE, Operation("/", part, rate)), needs_work=True)


def share(amount: Node, ratio: Sequence[Node]) -> Task:
    parts = joined("+", ratio)
    one = Operation("/", amount, parts)
    shares = tuple(Operation("*", one, each) for each in ratio)
    task = set_up(Kind.COMPUTE, Group("list", shares), named(parts=parts, part=one))
    return replace(task, answer=Group("list", tuple(map(worked, shares))))


def simplify_ratio(ratio: Sequence[Node]) -> Task:
    sizes = [size(each) for each in ratio]
    require(all(is_exact(each) and each > 0 for each in sizes))
    require(len({bool(units_in(each)) for each in ratio}) == 1)
    common = Fraction(gcd(*(n.numerator for n in sizes)), lcm(*(n.denominator for n in sizes)))
    lowest = [number(each / common) for each in sizes]
    task = set_up(Kind.SIMPLIFY, _quotients(ratio))
    return replace(task, form=Form.RATIO, answer=_quotients(lowest))


def _quotients(ratio: Sequence[Node]) -> Node:
    """As the grammar reads a ratio: 6:8:10 is (6/10, 8/10)."""
    *parts, last = ratio
    quotients = tuple(Operation("/", part, last) for part in parts)
    return Group("vector", quotients) if len(quotients) > 1 else quotients[0]


def statistic(name: str, data: Sequence[Node]) -> Task:
    require(len(data) > 1 and all(map(is_numeral, data)))
    total, count = joined("+", data), number(len(data))
    milestones: tuple[str, ...] = ()
    if name in FROM_A_TOTAL:
        milestones = named(total=total, n=count)
    if milestones and name != "mean":
        mean = worked(Operation("/", total, count))
        squares = joined("+", (fill("(a - m)^2", a=each, m=mean) for each in data))
        milestones += named(mean=mean, squares=worked(squares))
    return Task(Kind.COMPUTE, Call(name, tuple(data)), milestones=milestones, needs_work=True)


def spread(data: Sequence[Node]) -> Task:
    require(len(data) > 1)
    return value_of(Operation("-", max(data, key=size), min(data, key=size)))
