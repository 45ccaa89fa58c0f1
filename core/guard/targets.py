"""An answer as the things that would give it away, and whether a mention is one of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from math import gcd

from core.guard import cues
from core.guard.mentions import Mention, fragments
from core.guard.numbers import amount_of, decimal, fraction, numbers_in, rounds, unit_of
from core.maths.computing.arithmetic import Size, is_exact, same
from core.maths.computing.units import DEGREE
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, branches, free_symbols
from core.maths.parse import parse
from core.maths.tree import Group, Interval, Node, Relation, Symbol, children

AXES = "xyz"
TEMPERATURE = (("K", 1),)
_WORD = re.compile("[A-Za-z]{3}")


class Told(Enum):
    """How a value must be put to give anything away."""

    ANYHOW = auto()
    BY_NAME = auto()  # a coordinate: "y is -2"
    AS_BOUND = auto()  # the end of a range: "at least 5"


@dataclass(frozen=True, slots=True)
class SecretValue:
    """A number or a quantity: the whole answer, one root or one coordinate."""

    node: Node
    amount: Amount
    name: str | None = None
    told: Told = Told.ANYHOW


@dataclass(frozen=True, slots=True)
class SecretForm:
    """An expression, an equation, a range or a point."""

    node: Node


Target = SecretValue | SecretForm


@lru_cache(maxsize=256)
def targets(answer: str) -> tuple[Target, ...]:
    found = fragments(answer)
    nodes = [fragment.node for fragment in found]
    if not (found and _WORD.match(found[-1].after)):  # the "old" of "14 years old" is no product
        with suppress(MathsError):
            nodes = [parse(answer)]
    return tuple(target for node in nodes for each in branches(node) for target in _split(each))


def _split(node: Node, name: str | None = None) -> Iterator[Target]:
    match node:
        case Group("vector", items):
            yield SecretForm(node)
            for axis, item in zip(AXES, items, strict=False):
                if amount := amount_of(item):
                    yield SecretValue(item, amount, axis, Told.BY_NAME)
        case Group(_, items):
            for item in items:
                yield from _split(item, name)
        case Relation((first, *_, last), signs) if set(signs) <= {"=", "≈", "∈"}:
            if free_symbols(last) or not isinstance(first, Symbol):
                yield SecretForm(node)
            if isinstance(first, Symbol):
                yield from _split(last, first.name)
        case Relation() | Interval():
            yield SecretForm(node)
            for end in children(node):
                if amount := amount_of(end):
                    yield SecretValue(end, amount, told=Told.AS_BOUND)
        case _:
            amount = amount_of(node)
            yield SecretValue(node, amount, name) if amount else SecretForm(node)


def states(mention: Mention, value: SecretValue, givens: frozenset[Size]) -> bool:
    """Whether the mention is the value, with no arithmetic left for the student to do."""
    return (
        mention.amount is not None
        and _is_finished(mention.node, value, givens)
        and any(_agree(mention, value, *pair) for pair in _readings(mention, mention.amount, value))
    )


def _is_finished(node: Node, value: SecretValue, givens: frozenset[Size]) -> bool:
    if decimal(node):
        return True
    written = [number.value for number in numbers_in(node)]
    given = [number in givens for number in written]
    exact = value.amount.number_in(value.amount.unit if value.amount.dimension else ())
    if parts := fraction(node):
        is_reduced = gcd(*parts) == 1 and parts[1] > 1
        if is_exact(exact) and exact.denominator == 1:
            return is_reduced  # 1/2 h for 30 min, but not 24/3 for 8
        return bool(fraction(value.node)) or not (all(given) if is_reduced else any(given))
    # With π or a root in it, a finished value is no longer than the answer.
    amount = amount_of(node)
    is_surd = amount is not None and not is_exact(amount.size)
    is_short = len(written) <= max(len(numbers_in(value.node)), 1 if value.amount.dimension else 2)
    return node == value.node or (is_surd and is_short and not (given and all(given)))


def _readings(mention: Mention, amount: Amount, value: SecretValue) -> Iterator[tuple[Size, Size]]:
    """The number as written, beside each number that the answer could be in that unit."""
    unit, answer = unit_of(mention.node), value.amount
    written = amount.number_in(amount.unit)
    if amount.dimension == answer.dimension and (
        not unit or not answer.unit or _alike(amount, answer)
    ):
        yield written, answer.number_in(amount.unit)
    is_temperature = unit == DEGREE and answer.dimension == TEMPERATURE  # "25 degrees"
    # The rest of a rate may be in the words around it: "in a second she runs 7.7 m".
    is_part = unit[:1] == answer.unit[:1] and dict(unit).keys() <= dict(answer.unit).keys()
    if not unit or not answer.unit or is_temperature or is_part:
        yield written, answer.number_in(answer.unit)
    if not unit and mention.name:
        yield written, answer.size


def _alike(first: Amount, second: Amount) -> bool:
    """Percentages and angles have no dimension, and are still different kinds."""
    return ("%" in dict(first.unit)) == ("%" in dict(second.unit))


def _agree(mention: Mention, value: SecretValue, written: Size, exact: Size) -> bool:
    if same(written, exact):
        return True
    rough = cues.ends(mention.before, "roughly") or bool(
        value.amount.unit and unit_of(mention.node)
    )
    if (digits := decimal(mention.node)) and rounds(digits, written, exact, rough):
        return True
    # The key may itself be rounded: 7.6923 gives 7.69 away.
    key = decimal(value.node)
    return key is not None and (key.figures or 0) > 2 and rounds(key, exact, written, rough=False)
