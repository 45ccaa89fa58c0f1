"""Trace each line of work back to the givens.

Every earlier result of the student's, named or not, right or wrong, is replaced by the expression
that produced it. A set-up in several steps, as a formula or as an equation, so becomes one
expression in the numbers they started from, and a slip in its arithmetic disappears.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from core.judging.literals import (
    dimension,
    face_value,
    literal,
    numbers,
    same,
    size,
    substituted,
    unit_of,
)
from core.judging.reading import chain
from core.maths.computing.units import PERCENT
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols, without_units
from core.maths.rearrange import rearranged
from core.maths.solving.solutions import solution_set
from core.maths.tree import (
    Negation,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    children,
    is_literal,
    map_children,
)

MAX_TRACES = 6
MAX_NUMBERS = 30  # past this, a trace keeps its value and forgets its shape


@dataclass(frozen=True, slots=True)
class Trace:
    expression: Node
    numbers: tuple[float, ...]  # those that the student started from


@dataclass(frozen=True, slots=True)
class Entry:
    """What one statement adds."""

    names: frozenset[str]  # the letters that it gives a value
    traces: tuple[Trace, ...]  # several where a number is both a given and an earlier result


class Ledger:
    def __init__(self, givens: Mapping[str, Node], is_given: Callable[[float], bool]) -> None:
        self._givens = frozenset(givens)
        self._is_given = is_given
        self._letters: dict[str, tuple[Trace, ...]] = {
            name: (Trace(value, numbers(value)),) for name, value in givens.items()
        }
        self._worked: set[str] = set()
        self._results: dict[str, tuple[Trace, ...]] = {}
        self._waiting: list[Relation] = []  # equations that still have several unknowns

    def knows(self, number: float) -> bool:
        return self._is_given(number) or _key(number) in self._results

    def enter(self, work: Sequence[Node], result: Node | None) -> Entry:
        """`work` is a chain's terms up to its stated `result`."""
        formulas = [term for term in work if free_symbols(term)]
        sums = self._last_run([term for term in work if not free_symbols(term)])
        sides = [*formulas, *sums, *([result] if result else [])]
        name = formulas[0].name if formulas and isinstance(formulas[0], Symbol) else None
        if name and result and len(sides) == 2:
            return self._assign(name, result)

        solved = self._solve(chain(*sides[:2])) if formulas and len(sides) > 1 else {}
        worked = [
            term
            for term in (*formulas, *sums)
            if not isinstance(term, Symbol) and free_symbols(term) <= self._letters.keys()
        ]
        traces = [trace for term in worked for trace in self._traces(term)]
        if name and sums and name not in self._givens:
            self._define(name, self._traces(sums[0]))
        if worked:
            self._record(self._traces(sums[0] if sums else worked[0]), result)
        if name and result and name not in self._givens:
            self._define(name, self._traces(result))
        if formulas and not name and solved:  # the sides of an equation are not its solution
            traces = []
        for found in solved.values():
            traces += found
        return Entry(frozenset(solved) | ({name} if name and sums else set()), tuple(traces))

    def _assign(self, name: str, value: Node) -> Entry:
        if name in self._worked:
            self._record(self._letters[name], value)
            return Entry(frozenset({name}), ())
        self._letters[name] = self._traces(value)
        solved = self._settle()
        return Entry(frozenset({name}), tuple(t for found in solved.values() for t in found))

    def _solve(self, equation: Relation) -> dict[str, tuple[Trace, ...]]:
        unknowns = self._unknowns(equation)
        if len(unknowns) > 1:
            equation = self._eliminated(equation)
            self._waiting.append(equation)
            return self._settle()
        return self._solved(equation, *unknowns) | self._settle() if unknowns else {}

    def _unknowns(self, equation: Relation) -> frozenset[str]:
        """The letters with no value yet; failing that, the student's own, to be found afresh."""
        letters = free_symbols(equation)
        own = [name for name in self._letters if name in letters - self._givens]
        subject = equation.terms[0]
        again = [subject.name] if isinstance(subject, Symbol) and subject.name in own else own[-1:]
        return frozenset(letters - self._letters.keys() or again)

    def _eliminated(self, equation: Relation) -> Relation:
        """Substitution, as for simultaneous equations."""
        for earlier in self._waiting:
            shared = (free_symbols(earlier) & free_symbols(equation)) - self._letters.keys()
            for name in sorted(shared):
                if value := rearranged(earlier, name):
                    equation = chain(*(substituted(t, {name: value}) for t in equation.terms))
                    break
                if value := rearranged(equation, name):
                    self._waiting.append(equation)
                    return chain(*(substituted(t, {name: value}) for t in earlier.terms))
        return equation

    def _settle(self) -> dict[str, tuple[Trace, ...]]:
        for equation in reversed(self._waiting):
            unknowns = free_symbols(equation) - self._letters.keys()
            if len(unknowns) <= 1:
                self._waiting.remove(equation)
                return (self._solved(equation, *unknowns) if unknowns else {}) | self._settle()
        return {}

    def _solved(self, equation: Relation, name: str) -> dict[str, tuple[Trace, ...]]:
        if expression := rearranged(equation, name):
            traces = self._traces(expression)
        else:
            traces = tuple(
                Trace(literal(root), trace.numbers)
                for trace in self._traces(equation, unknown=name)[:2]
                for root in _roots(without_units(trace.expression), name)
            )
        if not traces:
            return {}
        # A line with new numbers in it is a step from the line above, slip or not.
        is_step = name in self._worked and not all(map(self.knows, numbers(equation)))
        self._define(name, (*self._letters[name], *traces) if is_step else traces)
        self._record(self._letters[name], None)
        return {name: traces}

    def _define(self, name: str, traces: tuple[Trace, ...]) -> None:
        self._letters.pop(name, None)
        self._letters[name] = traces[:MAX_TRACES]
        self._worked.add(name)

    def _record(self, traces: tuple[Trace, ...], result: Node | None) -> None:
        """Remember what produced a number: the one stated, and the one it really comes to."""
        plain = [Trace(_as_stated(t.expression, result), t.numbers) for t in traces]
        stated = face_value(result) if result else None
        for value in (size(plain[0].expression), stated):
            if value:
                self._results[_key(abs(value))] = tuple(
                    Trace(Negation(t.expression), t.numbers) if value < 0 else t for t in plain
                )

    def _last_run(self, sums: list[Node]) -> list[Node]:
        """In `14 × 9 = 126 ÷ 2`, the sign means "and then"."""
        for index in range(1, len(sums)):
            value = face_value(sums[index - 1])
            starts_with_it = same(value, next(iter(numbers(sums[index])), None), 1e-3)
            if starts_with_it and not same(value, face_value(sums[index]), 1e-3):
                self._record(self._traces(sums[0]), literal(numbers(sums[index])[0]))
                return self._last_run(sums[index:])
        return sums

    def _traces(self, node: Node, unknown: str = "") -> tuple[Trace, ...]:
        if isinstance(node, Symbol) and node.name != unknown:
            return self._letters[node.name]
        if isinstance(node, Number) and (value := size(node)) is not None:
            earlier = self._results.get(_key(value), ())
            return earlier + (
                (Trace(node, (value,)),) if not earlier or self._is_given(value) else ()
            )
        match node:
            case Operation("/", Number(), Number()) if (value := size(node)) and value < 1:
                if earlier := self._results.get(_key(value), ()):  # a result left as a fraction
                    return (Trace(node, numbers(node)), *earlier)
        options = product(*(self._traces(child, unknown) for child in children(node)))
        return tuple(_rebuilt(node, parts) for parts in islice(options, MAX_TRACES))


def _roots(equation: Node, name: str) -> list[float]:
    try:
        return [float(part.low) for part in solution_set(equation, name) if part.is_point]
    except (MathsError, OverflowError):
        return []


def _rebuilt(node: Node, parts: Sequence[Trace]) -> Trace:
    expressions = iter(part.expression for part in parts)
    expression = map_children(node, lambda _: next(expressions))
    started_from = tuple(number for part in parts for number in part.numbers)
    if len(started_from) > MAX_NUMBERS and (value := face_value(expression)) is not None:
        return Trace(literal(value), tuple(dict.fromkeys(started_from))[:MAX_NUMBERS])
    return Trace(expression, started_from)


def _as_stated(expression: Node, result: Node | None) -> Node:
    """The expression as a plain number in its result's unit: 9 V / 30 mA is 300 of Ω, not 0.3."""
    plain = without_units(expression)
    unit = unit_of(result) if result and is_literal(result) else ()
    if not (result and unit) or (dimension(expression) != dimension(result)):
        return plain
    if not dimension(result) and unit != PERCENT:
        return plain
    value, stated = size(plain), face_value(result)
    whole, one = size(expression), size(Quantity(literal(1), unit))
    if not (value and stated and whole and one):
        return plain
    converted = whole / one
    if _distance(value, stated) <= _distance(converted, stated):
        return plain
    return Operation("*", plain, literal(converted / value))


def _distance(a: float, b: float) -> float:
    return abs(math.log(abs(a)) - math.log(abs(b)))


def _key(number: float) -> str:
    return f"{number:.9g}"
