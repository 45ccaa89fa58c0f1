"""Hold a traced expression against a problem's reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import count, islice, product

from core.judging.ledger import Trace
from core.judging.literals import (
    amount,
    dimension,
    face_value,
    literal,
    literals_in,
    numbers,
    same,
    size,
    substituted,
    unit_of,
)
from core.judging.reading import chain, last_term, terms_of
from core.maths.compare import compare
from core.maths.computing.units import PERCENT
from core.maths.evaluate import free_symbols, without_units
from core.maths.forms import judge_answer
from core.maths.parse import parse
from core.maths.rearrange import rearranged
from core.maths.tree import (
    Group,
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    Unit,
    children,
    is_literal,
    rewrite,
    walk,
)
from core.maths.verdict import Judgement, Verdict
from core.problem import Problem, Source
from core.reading.prose import find_maths
from core.reading.questions import Kind, Task, read_task
from core.reading.questions.statistics import data_of

TOLERANCE = 1e-3
MAX_WAYS_TO_VARY = 200
EVERYDAY_OFFSETS = (1, 32, 90, 100, 180, 273, 273.15, 360)  # wholes, angles and temperatures
EVERYDAY_FACTORS = (2, 60)


class Fit(Enum):
    SOUND = auto()
    BROKEN = auto()  # wrong whatever it is offered as
    OTHER = auto()  # real work that yields something else: a step, unless offered as the answer
    PARTIAL = auto()  # cannot be judged yet
    NONE = auto()  # no work at all: a value, or numbers from nowhere


@dataclass(frozen=True)
class Reference:
    problem: Problem
    earlier_answers: tuple[Problem, ...] = ()  # earned parts of the same question

    @cached_property
    def task(self) -> Task | None:
        only_maths = self.problem.source in (Source.KEY, Source.EXACT) and not self.problem.solution
        return read_task(self.problem.text) if only_maths else None

    @cached_property
    def unknowns(self) -> frozenset[str]:
        return self.task.unknowns if self.task else frozenset()

    @cached_property
    def data(self) -> tuple[Node, ...]:
        """The list whose mean, median or the like is asked for."""
        return data_of(self.task.subject) if self.task else ()

    @cached_property
    def answer(self) -> Node | None:
        if not self.problem.answer:
            return None
        answer = parse(self.problem.answer, self.unknowns)
        is_named_value = isinstance(terms_of(answer)[0], Symbol) and amount(last_term(answer))
        return last_term(answer) if is_named_value and not self.task else answer

    @cached_property
    def values(self) -> tuple[Node, ...]:
        """The numbers in the answer: one, or each root."""
        parts = self.answer.items if isinstance(self.answer, Group) else [self.answer]
        return tuple(v for part in parts if part and amount(v := last_term(part)))

    @cached_property
    def needs_setup(self) -> bool:
        """A bare computation has none to show, nor has a problem whose answer is an expression."""
        if self.task:
            return self.task.kind is Kind.SOLVE
        return self.answer is None or bool(self.values)

    @cached_property
    def givens(self) -> dict[str, Node]:
        earned = {
            asked: last_term(parse(part.answer))
            for part in self.earlier_answers
            if (asked := Reference(part).asked)
        }
        return earned | {name: parse(value) for name, value in self.problem.givens.items()}

    @cached_property
    def quantities(self) -> tuple[Node, ...]:
        """Every value that the problem states."""
        earned = [last_term(parse(part.answer)) for part in self.earlier_answers]
        if self.problem.source is Source.LAW or self.problem.changed:
            inside = (v for g in self.givens.values() if not is_literal(g) for v in literals_in(g))
            return (*self.givens.values(), *inside, *earned)
        text = find_maths(self.problem.text, self.unknowns, number_words=True)
        stated = [value for fragment in text for value in literals_in(fragment.node)]
        stated += [f.node for f in text if size(f.node) is not None and f.node not in stated]
        stated += [literal(len(self.data))] if self.data else []
        if self.problem.source is Source.DRAFT:  # the student wrote the text, perhaps with a guess
            stated = [v for v in stated if not self._is_answer(face_value(v))]
        return (*self.givens.values(), *stated, *earned)

    @cached_property
    def lines(self) -> dict[str, Node]:
        """Each letter that the solution finds, with its formula. The last is asked for."""
        found: dict[str, Node] = {}
        for line in filter(str.strip, self.problem.solution.splitlines()):
            equation = chain(
                *terms_of(parse(line, frozenset(self.problem.givens) & {"e", "i"}))[:2]
            )
            for name in free_symbols(equation) - self.problem.givens.keys() - found.keys():
                if expression := rearranged(equation, name):
                    found[name] = expression
        return found

    @cached_property
    def asked(self) -> str | None:
        return next(reversed(self.lines), None)

    @cached_property
    def formula(self) -> Node | None:
        """The whole solution as one expression in the givens."""
        found: dict[str, Node] = {}
        for name, expression in self.lines.items():
            found[name] = substituted(expression, found)
        return found[self.asked] if self.asked else None

    @cached_property
    def _given_numbers(self) -> tuple[float, ...]:
        """As written, or converted in one's head: 35 % is 35 and 0.35."""
        values = (f(quantity) for quantity in self.quantities for f in (face_value, size))
        return tuple(abs(value) for value in values if value is not None)

    def is_given(self, number: float | None) -> bool:
        return number is not None and any(same(abs(number), g) for g in self._given_numbers)

    def all_given_in(self, expression: Node) -> bool:
        written = numbers(expression)
        return all(any(_shows(given, n) for n in written) for given in self.givens.values())

    def has_answer_unit(self, value: Node) -> bool:
        if not (unit_of(value) and self.values and unit_of(self.values[0])):
            return False
        return dimension(value) == dimension(self.values[0])

    def has_other_unit(self, value: Node) -> bool:
        both_have_units = bool(unit_of(value) and self.values and unit_of(self.values[0]))
        return both_have_units and not self.has_answer_unit(value)

    def is_on_the_way(self, expression: Node) -> bool:
        """It is one of the solution's own intermediate results."""
        parts = list(walk(substituted(self.formula, self.givens)))[1:] if self.formula else []
        value = face_value(expression)
        return any(same(value, face_value(part)) for part in parts if not is_literal(part))

    def is_unconverted(self, expression: Node) -> bool:
        """It is the solution with each given in its own unit: 180/2.5, where 20 m/s is the key."""
        filled = substituted(self.formula, self.givens) if self.formula else None
        return filled is not None and same(face_value(expression), face_value(filled), TOLERANCE)

    def fit(self, trace: Trace, claim: Node | None) -> Fit:
        has_givens = self.problem.givens or find_maths(self.problem.text)
        if has_givens and not any(map(self.is_given, trace.numbers)):
            return Fit.NONE
        constants = numbers(self.formula) if self.formula else ()
        others = [n for n in trace.numbers if not self.is_given(n)]
        if self._is_dressed_guess(trace.expression, [n for n in others if n not in constants]):
            return Fit.NONE
        if not self.yields(trace.expression, claim):
            return Fit.OTHER
        if any(self._is_answer(n) and n not in constants for n in others):
            return Fit.NONE
        return Fit.SOUND if others or self._holds_when_varied(trace) else Fit.BROKEN

    def yields(self, expression: Node, claim: Node | None = None) -> bool:
        return self.answer_from(expression, claim) is not None

    def answer_from(self, expression: Node, claim: Node | None = None) -> Node | None:
        """The value of `expression` in the answer's unit, if it is the answer.

        Students leave units out of a sum, so its number may be in the answer's unit, in SI, or
        in the unit that they claim.
        """
        plain = size(without_units(expression))
        for answer in self.values:
            unit, shown = unit_of(answer), face_value(answer)
            readings = [plain]
            if unit:
                measured = [Quantity(literal(plain), unit_of(claim))] if plain and claim else []
                sizes = [
                    size(node)
                    for node in (expression, *measured)
                    if dimension(node) == dimension(answer)
                ]
                readings += [_in_unit(value, unit) for value in (*sizes, plain)]
            elif dimension(expression):
                readings.append(size(expression))
            elif plain and claim and unit_of(claim) == PERCENT:
                readings += [plain * 100, plain / 100]
            rounded_to_whole = claim is not None and same(face_value(claim), shown)
            for value in readings:
                if value is not None and _agrees(value, answer, rounded_to_whole):
                    return Quantity(literal(value), unit) if unit else literal(value)
        return None

    def judge(self, claim: Node) -> Judgement:
        assert self.answer is not None
        if self.task:
            return judge_answer(self.task, claim, self.answer)
        claims = list(self._as_meant(claim))
        judgements = [compare(each, self.answer) for each in claims]
        best = min(judgements, key=lambda judgement: list(Verdict).index(judgement.verdict))
        if best.verdict is Verdict.INCORRECT and (exact := self._unrounded(claim)):
            better = (compare(each, exact) for each in claims)
            return next((j for j in better if j.verdict is Verdict.CORRECT), best)
        return best

    def _unrounded(self, claim: Node) -> Node | None:
        """The value of the key's own solution, for an exact claim or a coarsely rounded key."""
        if not (self.formula and self.answer and self.problem.source is Source.KEY):
            return None
        exact = substituted(self.formula, self.givens)
        is_alike = amount(exact) and dimension(exact) == dimension(self.answer)
        key_will_do = is_literal(claim) and same(size(exact), size(self.answer), TOLERANCE)
        return exact if is_alike and not key_will_do else None

    def _as_meant(self, claim: Node) -> Iterator[Node]:
        """Where the key gives no unit, the claim's is a label: "33 hours" for 33."""
        yield claim
        value = face_value(claim)
        if unit_of(claim) and value is not None and not any(map(unit_of, self.values)):
            yield rewrite(claim, lambda n: n.magnitude if isinstance(n, Quantity) else None)

    def _is_dressed_guess(self, expression: Node, others: Sequence[float]) -> bool:
        """Told by its shape alone, so that a right guess and a wrong one fare alike.

        It comes to one of its own numbers (120 - 120 + 78), or adds a number from nowhere: anywhere
        if the key has a formula to show that (24 - 16), and otherwise to one given alone.
        """
        value = face_value(expression)
        if not is_literal(expression) and any(same(value, number) for number in others):
            return True
        sums = [p for p in walk(expression) if isinstance(p, Operation) and p.operator in "+-"]
        added = [face_value(side) for part in sums for side in children(part) if is_literal(side)]
        foreign = [
            n for n in others if n not in EVERYDAY_OFFSETS and any(same(n, a) for a in added)
        ]
        if self.formula:
            return not all(self.is_on_the_way(literal(n)) for n in foreign)
        is_lone_sum = len(added) == len(numbers(expression)) == 2 and not self.task
        return is_lone_sum and not all(map(self._is_one_step_away, foreign))

    def _is_one_step_away(self, number: float) -> bool:
        """Such a number may have been worked out in the head: the 36 that is 15% of 240."""
        pairs = product(self._given_numbers, (*self._given_numbers, *EVERYDAY_FACTORS))
        steps = (step for a, b in pairs if b for step in (a + b, abs(a - b), a * b, a / b))
        return any(same(number, step, TOLERANCE) for step in steps)

    def _is_answer(self, number: float | None) -> bool:
        shown = [abs(v) for answer in self.values for f in (face_value, size) if (v := f(answer))]
        return number is not None and any(same(abs(number), value) for value in shown)

    def _holds_when_varied(self, trace: Trace) -> bool:
        """2 + 2 gives the area of a 2 m square, but not once its sides are changed."""
        written = numbers(trace.expression)
        if not self.formula or written != trace.numbers:  # an equation's root has no shape
            return True
        # Equal givens vary together, so that s² is a fair formula for a square.
        values = list(dict.fromkeys(self.givens[name] for name in self.problem.givens))
        factors = {n: 1.37 + 0.23 * values.index(self.givens[n]) for n in self.problem.givens}
        varied = {
            name: _scaled(self.givens[name], *[factor] * len(numbers(self.givens[name])))
            for name, factor in factors.items()
        }
        wanted = _growth(substituted(self.formula, self.givens), substituted(self.formula, varied))
        choices = [
            {factor for name, factor in factors.items() if _shows(self.givens[name], number)}
            for number in written
        ]
        if not (wanted and all(choices)):  # it leans on a number that the formula does not name
            return True
        # A number that equals a given may also be a constant: the 2 of mv²/2 when m is 2 kg.
        for way in islice(product(*([*choice, 1.0] for choice in choices)), MAX_WAYS_TO_VARY):
            growth = _growth(trace.expression, _scaled(trace.expression, *way))
            if any(same(a, b, 1e-6) for a in growth for b in wanted):
                return True
        return False


def _agrees(value: float, answer: Node, rounded_to_whole: bool) -> bool:
    shown = face_value(answer)
    figures = [part.figures for part in walk(answer) if isinstance(part, Number)]
    if shown is None:
        return False
    if is_literal(answer) and figures == [None]:
        if same(value, round(value)):
            return same(value, shown)
        # 3.75 loads of washing take 4.
        return same(value, shown, TOLERANCE) or (rounded_to_whole and abs(value - shown) < 1)
    if is_literal(answer) and figures[0] and figures[0] > 1:
        return same(value, shown, TOLERANCE) or same(float(f"{value:.{figures[0]}g}"), shown)
    return same(value, shown, TOLERANCE)


def _in_unit(si: float | None, unit: Unit) -> float | None:
    zero, one = (size(Quantity(literal(n), unit)) for n in (0, 1))
    return None if si is None or zero is None or one is None else (si - zero) / (one - zero)


def _shows(given: Node, number: float) -> bool:
    return any(same(abs(value), number) for value in (face_value(given), size(given)) if value)


def _scaled(node: Node, *factors: float) -> Node:
    """Each number times its factor; numbers beyond the last factor stay as they are."""
    position = count()

    def scale(part: Node) -> Node | None:
        if isinstance(part, Number) and (index := next(position)) < len(factors):
            return literal(float(part.value) * factors[index])
        return None

    return rewrite(node, scale)


def _growth(before: Node, after: Node) -> list[float]:
    """A ratio, since a sum without units may be on another scale than the formula's."""
    pairs = [(size(before), size(after)), (face_value(before), face_value(after))]
    return [new / old for old, new in pairs if old and new is not None]
