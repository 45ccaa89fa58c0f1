"""Where a number in a student's work came from.

It is their own result, a given, a part of the plan's formula, a constant, or one operation on
numbers that they have, done in the head. Anything else is a stray, and the tutor asks about it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from core.course import Law
from core.marking.in_head import COMPOUND, Sum, is_power_of_ten, sums_of
from core.marking.ledger import Ledger
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, literal, same, size
from core.maths.parse import parse
from core.maths.shapes import terms
from core.maths.tracing import Trace, given, in_letters, traced
from core.maths.tree import Node, Number, Relation, every, is_literal, last_term, substituted
from core.problems.plan import Plan
from core.problems.sheet import constant_values

# Any of these may multiply or divide. So may a count: "the 3 of them", 7 days, 12 months.
LARGEST_COUNT = 12
MEASURES = (14, 16, 24, 30, 36, 52, 60, 128, 180, 360, 365, 2000, 3600, 5280)
CONVERSIONS = (*MEASURES, 0.05, 0.25, 0.5, 2.54, 3.14, 3.6, 22.4)
# Only these may be added or taken away: wholes, angles and temperatures.
OFFSETS = (1, 2, 14, 32, 90, 100, 180, 273, 273.15, 360)
FREE_GUESSES = 3
MAX_OPERANDS = 16
MAX_IN_HEAD = 3

Way = tuple[Trace, tuple[Trace, ...]]  # a result, and its operands


@dataclass(frozen=True)
class Numbers:
    """Those that one line may draw on."""

    plan: Plan
    ledger: Ledger
    sheet: Sequence[Law] = ()
    spoken: tuple[float, ...] = ()  # earlier in the same message: "times by 4 to get 28"
    names_a_method: bool = False

    def ways_to(self, number: Node, *, is_added: bool, total: float | None = None) -> list[Trace]:
        """Never empty, and the plainest first. `total` is what the sum that holds it comes to."""
        value = face_value(number) or 0.0
        is_padded = total is not None and same(value, abs(total))  # the 78 of 120 - 120 + 78
        ways = [*self.own(number, bare=not is_padded), *self.givens(number), *self.parts(number)]
        if value in (0, *self.plan.constants):
            ways.append(Trace(value))
        elif self.is_constant(value, is_added=is_added):
            ways.append(Trace(value, leaps=(value,)))
        if not (is_padded or value in (0, 1)):
            ways += [way.with_leap(value) for way, _ in self.in_head(number)[:MAX_IN_HEAD]]
            ways += [] if self.plan.needed else [given(value)]  # all are the student's to bring
        return ways or [Trace(value, strays=(value,))]

    def has(self, number: Node) -> bool:
        return bool(self.own(number) or self.givens(number) or self.parts(number))

    def is_constant(self, value: float, *, is_added: bool = False) -> bool:
        """A value that the student brought from outside counts, while they have brought few."""
        if is_added:
            return value in OFFSETS
        brought = self.ledger.guesses if len(self.ledger.guesses) <= FREE_GUESSES else ()
        is_count = value == round(value) and value <= LARGEST_COUNT
        known = (*CONVERSIONS, *constant_values(), *brought)
        return is_count or is_power_of_ten(value) or value in known

    def constants(self, value: float) -> list[Trace]:
        return [Trace(value, leaps=(value,))] if value in (0, *OFFSETS, *CONVERSIONS) else []

    def own(self, number: Node, *, bare: bool = True) -> list[Trace]:
        known = (each for each in reversed(self.ledger.known) if bare or not each.is_bare)
        found = (each for each in known if is_written_as(each.shown, number))
        return [_signed(k.trace.settled(), k.shown, number) for k in found]

    def givens(self, number: Node, *, signed: bool = False) -> list[Trace]:
        sign = (face_value(number) or 0) if signed else 0
        return _matching([t for t in self.plan.numbers if t.value * sign >= 0], number)[:2]

    def parts(self, number: Node) -> list[Trace]:
        return _matching(self.plan.parts, number)[:2]

    def in_head(self, number: Node, *, is_stated: bool = False) -> list[Way]:
        """Each way that one operation gives it, the widest first. If stated, it may be rounded."""
        value = face_value(number) or 0
        near = (each for each in self._sums if abs(abs(each.value) - abs(value)) <= abs(value) / 10)
        found = [
            (each.trace.scaled(value), each.operands)
            for each in near
            if (is_stated and is_written_as(each.value, number))
            or (same(abs(each.value), abs(value)) and each.operation not in COMPOUND)
        ]
        for known in self._operands:  # the 3 of 3 × 10⁸, or the 0.25 of 250 mL
            if known.value and is_power_of_ten(value / known.value):
                found.append((known.scaled(value).with_leap(10), (known,)))
        found += self._by_substituting(number) if self.ledger.algebra or not found else ()
        return sorted(found, key=lambda way: (len(way[0].strays), -_width(way[0])))

    @cached_property
    def _results(self) -> list[Trace]:
        stated = [known for known in self.ledger.known if known.is_stated][-MAX_OPERANDS:]
        return [known.trace.scaled(known.shown).settled() for known in stated]

    @cached_property
    def _operands(self) -> list[Trace]:
        return [*self.plan.numbers[:MAX_OPERANDS], *self._results]

    @cached_property
    def _sums(self) -> list[Sum]:
        return list(sums_of(self.plan.numbers[:MAX_OPERANDS], self._results, self.spoken))

    def _by_substituting(self, number: Node) -> Iterator[Way]:
        """A known number put into a formula, or a term. If that is theirs, so is the step."""
        own = [last_term(parse(text)) for text in self.ledger.algebra[-3:]]
        operands = {each.value: each for each in self._operands}.values()
        for formula in (*own, *map(last_term, self.plan.maths)):
            pieces = () if every(Relation, formula) else (formula, *(t for _, t in terms(formula)))
            for piece, known in product(dict.fromkeys(pieces), operands):
                found = (
                    self._put_in(piece, known, number) if len(free_symbols(piece)) == 1 else None
                )
                if found:
                    yield found, () if formula in own else (known,)

    def _put_in(self, piece: Node, known: Trace, number: Node) -> Trace | None:
        (letter,) = free_symbols(piece)
        value = size(substituted(piece, {letter: literal(known.value)}))
        if not value or same(value, known.value) or not is_written_as(value, number):
            return None
        shape, written = in_letters(piece)
        ways = {x: [*self.givens(n), *self.own(n), Trace(size(n) or 0)] for x, n in written.items()}
        found = traced(shape, {x: each[0] for x, each in ways.items()} | {letter: known})
        return _signed(found, value, number) if found else None


def is_written_as(value: float, number: Node) -> bool:
    """Signs aside, the number is the value, or the value rounded to a few figures."""
    written = abs(face_value(number) or 0)
    if same(abs(value), written):
        return True
    figures = every(Number, number)[0].figures if is_literal(number) else None
    if written >= 100 and not figures and not same(value, round(value)):
        return round(abs(value)) == written
    return bool(figures and figures > 1) and same(float(f"{abs(value):.{figures}g}"), written)


def _matching(traces: Sequence[Trace], number: Node) -> list[Trace]:
    found = [_signed(t, t.value, number) for t in traces if is_written_as(t.value, number)]
    return [trace for index, trace in enumerate(found) if trace not in found[:index]]


def _signed(trace: Trace, shown: float, number: Node) -> Trace:
    return trace if shown * (face_value(number) or 0) >= 0 else trace.scaled(-trace.value)


def _width(trace: Trace) -> float:
    return len(trace.leans) - 1.1 * len(trace.leaps)
