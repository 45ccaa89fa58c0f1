"""What is true of a problem: its givens, the results on the way, and the goal."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import combinations

from core.goals.goal import Goal
from core.goals.kinds import goal_for
from core.goals.tolerance import is_within
from core.maths.asked import to_asked_accuracy
from core.maths.comparing.amounts import ENOUGH_FIGURES
from core.maths.evaluate import free_symbols
from core.maths.literals import (
    amount,
    face_value,
    literal,
    literals_in,
    numbers,
    same,
    size,
    unit_of,
)
from core.maths.parse import parse
from core.maths.rearrange import rearranged
from core.maths.shapes import is_linear, is_stated_value, is_sum
from core.maths.solving.task import Task
from core.maths.tracing import Trace, from_givens, given, name_of, solved, traced
from core.maths.tree import (
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    Unit,
    chain,
    children,
    every,
    is_literal,
    last_term,
    substituted,
    terms_of,
    walk,
)
from core.options import split_options
from core.problem import Problem, Source
from core.reading.forms import form_asked, form_named
from core.reading.prose import find_maths, numerals_in
from core.reading.questions import read_task
from core.reading.stances import is_idle

TOLERANCE = 1e-3
MAX_SIMULTANEOUS = 3


@dataclass(frozen=True, slots=True)
class Fact:
    name: str
    meaning: str
    trace: Trace


@lru_cache(maxsize=256)
def plan_of(problem: Problem) -> "Plan":
    return Plan(problem)


@dataclass(frozen=True)
class Plan:
    problem: Problem

    @property
    def is_trusted(self) -> bool:
        """Whether it can show a line to be wrong, as a draft cannot."""
        return self.problem.source not in (Source.DRAFT, Source.NONE)

    @cached_property
    def task(self) -> Task | None:
        problem = self.problem
        if problem.task or (problem.source in (Source.KEY, Source.EXACT) and not problem.solution):
            return read_task(problem.task or split_options(problem.text, problem.answer)[0])
        return None

    @cached_property
    def goal(self) -> Goal:
        worked = substituted(self.formula, self.givens) if self.formula else None
        unknowns = self.task.unknowns if self.task else frozenset()
        find = partial(find_maths, variables=unknowns, number_words=True)
        asked = None if self.task else form_asked(self.problem.text)
        asked = form_named(self.problem.form) if self.problem.form else asked
        return goal_for(self.problem, find, self.task, worked, asked)

    @property
    def maths(self) -> tuple[Node, ...]:
        return self.goal.maths

    # The givens

    @cached_property
    def givens(self) -> dict[str, Node]:
        """Those that have a letter."""
        earned = (terms_of(parse(part)) for part in self.problem.earlier)
        named = {t[0].name: t[-1] for t in earned if isinstance(t[0], Symbol)}
        return named | {name: parse(value) for name, value in self.problem.givens.items()}

    @cached_property
    def quantities(self) -> tuple[Node, ...]:
        """Every value that the problem states, in order."""
        stated = [last_term(parse(part)) for part in self.problem.earlier]
        if self.problem.source is not Source.LAW and not self.problem.changed:
            stated += [value for node in self.maths for value in _values_in(node)]
        if self.problem.source is Source.DRAFT:  # the student wrote the text, perhaps with a guess
            stated = [v for v in stated if not self.reached(face_value(v) or 0, unit_of(v))]
        faces = [face_value(value) for value in stated]
        return (*stated, *(v for v in self.givens.values() if face_value(v) not in faces))

    @cached_property
    def numbers(self) -> tuple[Trace, ...]:
        """What a student starts from: each quantity as written, in order, and then converted."""
        plain = [trace for value in self.quantities if (trace := _as_given(value))]
        inside = [given(n) for v in self.quantities if not is_literal(v) for n in numbers(v)]
        converted = [
            trace.scaled(other)
            for value in self.quantities
            if (trace := _as_given(value))
            for other in _conversions(value)
            if not same(other, trace.value)
        ]
        seen = {trace.value for trace in (*plain, *inside)}
        others = [given(n) for n in (*self._numerals, *self._looked_up) if n not in seen]
        return (*plain, *inside, *converted, *others)

    @cached_property
    def _numerals(self) -> tuple[float, ...]:
        """Those that are no maths count too: "the 30th term", 8:25."""
        is_stated = (
            self.problem.source in (Source.KEY, Source.EXACT) or self.problem.source is Source.NONE
        )
        return numerals_in(self.goal.problem.text) if is_stated and not self.problem.changed else ()

    @cached_property
    def _looked_up(self) -> list[float]:
        """A task may bring numbers from a table, which students round: 16 for oxygen's 15.999."""
        brought = numbers(self.task.subject) if self.task and self.task.also else ()
        return [round(n, places) for n in brought if n != round(n) for places in (0, 1)]

    @cached_property
    def needed(self) -> frozenset[str]:
        """The givens that the answer rests on. With no formula, all that are in digits."""
        if self.route:
            return frozenset(self.route.leans)
        stated = (f for f in find_maths(self.goal.problem.text) if not is_idle(f, after=f.after))
        written = {name_of(n) for each in stated for n in numbers(each.node)}
        return frozenset(g for trace in self.numbers for g in trace.leans if g in written)

    # The way to the answer

    @cached_property
    def equations(self) -> tuple[Relation, ...]:
        letters = frozenset({*self.problem.givens, *self.problem.meanings})
        letters &= letters if self.problem.is_drafted else {"e", "i"}
        lines = (
            parse(line, letters) for line in self.problem.solution.splitlines() if line.strip()
        )
        return tuple(chain(*terms_of(line)[:2]) for line in lines if len(terms_of(line)) > 1)

    @cached_property
    def formulas(self) -> dict[str, Node]:
        """Each letter that one line of the solution finds by itself."""
        found: dict[str, Node] = {}
        for equation in self.equations:
            new = free_symbols(equation) - self.problem.givens.keys() - found.keys()
            subject = equation.terms[0]
            for name in {subject.name} & new if isinstance(subject, Symbol) else ():
                found[name] = equation.terms[1]
            if len(new) == 1 and (formula := rearranged(equation, min(new))):
                found[min(new)] = formula
        return found

    @cached_property
    def asked(self) -> str:
        return self.problem.asked or next(reversed(self.formulas), "")

    @cached_property
    def formula(self) -> Node | None:
        """The whole solution as one expression in the givens, if it is one."""
        found: dict[str, Node] = {}
        for name, formula in self.formulas.items():
            found[name] = substituted(formula, found)
        whole = found.get(self.asked)
        return whole if whole and free_symbols(whole) <= self.givens.keys() else None

    @cached_property
    def letters(self) -> dict[str, Trace]:
        """Every letter's value. A teacher's formula may take the givens as written, or in SI."""
        as_written = {x: trace for x, value in self.givens.items() if (trace := _as_given(value))}
        found = work_out(self.equations, as_written)
        if self.problem.is_drafted or (
            self.asked in found and self.reached(found[self.asked].value)
        ):
            return found
        in_si = {x: trace.scaled(size(self.givens[x]) or 0) for x, trace in as_written.items()}
        return work_out(self.equations, in_si)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """The results on the way, in order, and the answer last."""
        meanings = self.problem.meanings
        found = (name for name in self.letters if name not in self.problem.givens)
        return tuple(Fact(name, meanings.get(name, ""), self.letters[name]) for name in found)

    @cached_property
    def route(self) -> Trace | None:
        """The answer, as the plan's formula makes it from the givens."""
        route = self.letters.get(self.asked)
        return route if route and self.reached(route.value) else None

    @cached_property
    def parts(self) -> tuple[Trace, ...]:
        """Every value on the way that is not the answer."""
        sides = [side for equation in self.equations for side in equation.terms]
        unknowns = self.letters.keys() - self.givens.keys()
        gathered = (each for equation in self.equations for each in _gathered(equation, unknowns))
        pieces = (*_parts(sides, self.letters), *gathered)
        found = [traced(x, self.letters) for x in pieces if free_symbols(x) <= self.letters.keys()]
        found += map(from_givens, _on_the_way(self.task, self._numerals) if self.task else ())
        traces = (*(fact.trace for fact in self.facts), *filter(None, found))
        return tuple(trace for trace in traces if not self.reached(trace.value))

    @cached_property
    def constants(self) -> tuple[float, ...]:
        return tuple(number for equation in self.equations for number in numbers(equation))

    def reached(self, value: float, unit: Unit = ()) -> frozenset[int]:
        """Which of the goal's targets a number is. It may be in their unit, in SI, or in `unit`."""
        readings = [value, size(Quantity(literal(value), unit)) if unit else None]
        if self.goal.asked:  # it may still have to be rounded as the problem asks
            readings.append(face_value(to_asked_accuracy(self.goal.asked, literal(value))))
        also = self.task.also if self.task else ()
        return frozenset(
            index
            for index, target in (*enumerate(self.goal.targets), *((0, each) for each in also))
            for number in readings
            if number is not None and _is_target(number, target, self.goal.margin)
        )


def work_out(equations: tuple[Relation, ...], givens: Mapping[str, Trace]) -> dict[str, Trace]:
    """Solve each line as soon as it can be solved. Things that are measured are positive."""
    known, waiting = dict(givens), equations
    groups = (list(g) for n in range(1, MAX_SIMULTANEOUS + 1) for g in combinations(waiting, n))
    for group in groups:
        unknowns = frozenset[str]().union(*map(free_symbols, group)) - known.keys()
        if len(unknowns) == len(group) and (solutions := solved(group, known)):
            known |= max(solutions, key=lambda each: min(t.value for t in each.values()) > 0)
            return work_out(tuple(each for each in waiting if each not in group), known)
    return known


def _values_in(node: Node) -> Iterator[Node]:
    """The exponent of x² is notation, and no given."""
    is_compound = is_sum(node) and all(isinstance(part, Quantity) for part in children(node))
    if is_literal(node) or (is_stated_value(node) and amount(node)) or is_compound:
        yield node
    elif isinstance(node, Operation) and node.operator == "^" and is_literal(node.right):
        yield from _values_in(node.left) if free_symbols(node) else literals_in(node)
    else:
        yield from (value for child in children(node) for value in _values_in(child))


def _as_given(value: Node) -> Trace | None:
    trace, face = from_givens(value), face_value(value)
    return trace.scaled(face) if trace and face is not None else None


def _conversions(value: Node) -> Iterator[float]:
    """35 % is also 0.35, and 2 h 15 min is 2.25 or 135."""
    if (measured := amount(value)) and (si := size(value)) is not None:
        yield si
        for part in every(Quantity, value):
            if (unit := amount(part)) and unit.dimension == measured.dimension:
                yield float(measured.number_in(part.unit))


def _on_the_way(task: Task, stated: Sequence[float]) -> Iterator[Node]:
    """A task in words brings numbers of its own, which students round: 16 for oxygen's 15.999."""
    milestones = [parse(text.partition("=")[2], task.unknowns) for text in task.milestones]
    yield from (each for each in milestones if not free_symbols(each))
    yield from _parts([task.subject, *milestones], {})
    for number in set(numbers(task.subject) if task.is_set_up else ()).difference(stated):
        yield from (literal(round(number, places)) for places in (9, 1, 0))


def _parts(nodes: list[Node], letters: Mapping[str, Trace]) -> Iterator[Node]:
    for part in (part for node in nodes for part in walk(node)):
        is_worked = children(part) and not is_literal(part) and not isinstance(part, Relation)
        if is_worked and free_symbols(part) <= letters.keys():
            yield part


def _gathered(equation: Relation, unknowns: Set[str]) -> Iterator[Node]:
    """x + (2x + 10) + (3x - 16) is written straight down as 6x - 6."""
    for side in (*equation.terms, Operation("-", *equation.terms[:2])):
        letters = [Symbol(name) for name in free_symbols(side) & unknowns]
        if len(letters) == 1 and every(Symbol, side).count(letters[0]) > 1:
            at = [substituted(side, {letters[0].name: literal(x)}) for x in (1, 0)]
            yield from (Operation("-", *at), at[1]) if is_linear(side, letters) else ()


def _is_target(number: float, target: Node, margin: float | None) -> bool:
    """A key is often rounded, but one whole number is never near enough to another."""
    figures = _figures_of(target) if is_literal(target) else 0

    def is_near(wanted: float) -> bool:
        if same(number, round(number)) and same(wanted, round(wanted)):
            return round(number) == round(wanted)
        is_rounded = figures > 1 and same(float(f"{number:.{figures}g}"), wanted)
        return is_rounded or same(number, wanted, TOLERANCE)

    if margin and is_within(literal(number), target, margin):
        return True
    return any(is_near(each) for each in (face_value(target), size(target)) if each is not None)


def _figures_of(key: Node) -> int:
    """A whole number may have been rounded too, if it is long enough: 129, for 128.68."""
    digits = len(f"{abs(face_value(key) or 0):.0f}")
    return every(Number, key)[0].figures or (digits if digits >= ENOUGH_FIGURES else 0)
