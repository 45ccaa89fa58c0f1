"""Make a plan out of the student's own formula, when the formula sheet has it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from core.course import Law
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import amount, dimension, face_value, literals_in, same, size, unit_of
from core.maths.parse import parse
from core.maths.rearrange import rearranged
from core.maths.show import as_node, show
from core.maths.tree import Node, Quantity, Symbol, chain, is_literal, terms_of
from core.problem import Problem, Source
from core.problems.laws import Stated, Use, stated_values, uses_in
from core.problems.sheet import bundled_laws
from core.reading.reading import Line, Reading, Role

FIGURES = 12
TOLERANCE = 1e-3
SUMS_READ = 3
MESSAGES_TRIED = 3
MAX_SPARE = 6


@dataclass(frozen=True, slots=True)
class Worked:
    use: Use
    target: str
    binding: dict[str, Node]
    expression: Node

    def comes_to(self, value: Node) -> bool:
        mine = (face_value(self.expression), size(self.expression))
        return any(same(a, b, TOLERANCE) for a in mine for b in (face_value(value), size(value)))

    def is_like(self, other: "Worked") -> bool:
        """They come to the same, or differ only in how exact a constant is."""
        return same(size(self.expression), size(other.expression)) or (
            self.target == other.target
            and all(self.use.constants(x) or v == other.binding[x] for x, v in self.binding.items())
        )


@dataclass(frozen=True, slots=True)
class LawSum:
    """Arithmetic that the student wrote. `9² + 40² = c²` is the sum √(9² + 40²), for c."""

    expression: Node
    letter: str = ""


def by_law(problem: Problem, readings: Sequence[Reading], formulas: Sequence[Law]) -> Problem:
    """A late stray value must not unsettle a formula that was already bound."""
    bare, sheet = Problem(problem.text), (*formulas, *bundled_laws())
    for count in range(len(readings), max(len(readings) - MESSAGES_TRIED, 0), -1):
        lines = [x for each in readings[:count] for x in each.lines if x.role is not Role.REJECTED]
        for reading in (lines, [replace(x, maths=x.others[0]) if x.others else x for x in lines]):
            if found := _from_latest_formula(bare, reading, sheet):
                return found
    return problem


def _from_latest_formula(
    problem: Problem, statements: Sequence[Line], sheet: Sequence[Law]
) -> Problem | None:
    """From the latest formula that is on the sheet and has a value for all letters but one."""
    for index in reversed(range(len(statements))):
        for use in uses_in(parse(statements[index].maths), sheet):
            sums = [each for statement in statements[index:] for each in _sums_in(statement, use)]
            stated = _values_in(statements, sums)
            for targets in _targets(use, stated, sums):
                if worked := _worked(use, targets, stated, sums):
                    return _as_problem(problem, worked, stated_values(statements))
    return None


def _sums_in(statement: Line, use: Use) -> Iterator[LawSum]:
    terms = terms_of(parse(statement.maths))
    first, line = terms[0], chain(*terms[:2])
    if not isinstance(first, Symbol) and len(line.terms) == 2 and len(free_symbols(line)) == 1:
        [letter] = free_symbols(line)
        solved = rearranged(line, letter) if use.letter_called(letter) else None
        if solved and not is_literal(solved):
            yield LawSum(solved, letter)
        return
    for term in terms:
        if not (free_symbols(term) or is_literal(term)):
            yield LawSum(term, first.name if isinstance(first, Symbol) else "")


def _values_in(statements: Sequence[Line], sums: Sequence[LawSum]) -> list[Stated]:
    """In the order written, with those inside the latest sum that have a unit."""
    stated: list[Stated] = []
    latest = [each.expression for each in sums[-1:]]
    for statement in statements:
        terms = terms_of(parse(statement.maths))
        inside = (v for term in terms if term in latest for v in literals_in(term))
        written = [s.value for s in stated]
        stated += [Stated(value) for value in inside if unit_of(value) and value not in written]
        stated += stated_values([statement])
    return stated


def _targets(use: Use, stated: Sequence[Stated], sums: Sequence[LawSum]) -> Iterator[list[str]]:
    """The letters that may be asked for, the likeliest first."""
    if sums and (letter := use.letter_called(sums[-1].letter)):
        yield [letter]
    letters = [letter for letter in use.letters if not use.constants(letter)]
    letters.sort(key=lambda letter: Symbol(letter) != use.formula.terms[0])
    firsts = {x: values[0] for x in letters if (values := use.candidates(x, stated))}
    unbound = [letter for letter in letters if letter not in firsts]
    if newest := max(firsts, key=lambda letter: stated.index(firsts[letter]), default=None):
        value = face_value(firsts[newest].value)
        if not unbound or any(same(face_value(s.expression), value, TOLERANCE) for s in sums):
            yield [newest]
    yield unbound if len(unbound) < 2 else [*unbound, *firsts]


def _worked(
    use: Use, targets: Sequence[str], stated: Sequence[Stated], sums: Sequence[LawSum]
) -> Worked | None:
    """Values that could go in more than one way are settled only by the student's own numbers."""
    kinds = {use.dimension(letter) for letter in use.letters} - {None}
    given = [s for s in stated if s.is_bare]
    taken = [
        face_value(s.value)
        for s in given
        if dimension(s.value) in kinds or use.letter_called(s.name)
    ]

    def ways_with(numbers: Iterable[Node]) -> Iterator[Worked]:
        spare = [n for n in numbers if not unit_of(n) and face_value(n) not in taken]
        for target in targets:
            for values in use.bindings(target, stated, spare[:MAX_SPARE]):
                binding = _with_units(use, values)
                if (expression := use.expression(target, binding)) and size(expression) is not None:
                    yield Worked(use, target, binding, expression)

    ways = list(ways_with(()))
    own = [each.expression for each in sums[::-1][:SUMS_READ]]
    if not ways:  # some letter lacks a value, so a bare number must be it
        bare = [s.value for s in given]
        tried = ((term, pool) for term in own for pool in (literals_in(term), bare))
        return next((w for term, pool in tried for w in ways_with(pool) if w.comes_to(term)), None)
    by_own_numbers = (
        w for term in (*own, *(s.value for s in stated[-1:])) for w in ways if w.comes_to(term)
    )
    is_certain = all(way.is_like(ways[0]) for way in ways)
    return next(by_own_numbers, ways[0] if is_certain else None)


def _with_units(use: Use, binding: dict[str, Node]) -> dict[str, Node]:
    """A value left bare among values with units takes a like value's unit, or the sheet's."""
    if not any(unit_of(value) for x, value in binding.items() if not use.constants(x)):
        return {letter: without_units(value) for letter, value in binding.items()}

    def unit_for(letter: str, value: Node) -> Node:
        alike = (
            v for v in binding.values() if unit_of(v) and dimension(v) == use.dimension(letter)
        )
        unit = unit_of(next(alike, use.measure(letter)))
        return Quantity(value, unit) if use.dimension(letter) and not dimension(value) else value

    return {letter: unit_for(letter, value) for letter, value in binding.items()}


def _as_problem(problem: Problem, worked: Worked, stated: Sequence[Stated]) -> Problem | None:
    use, target = worked.use, worked.target
    value, solved = amount(worked.expression), rearranged(use.formula, target)
    if value is None or solved is None:
        return None
    answer = as_node(value, figures=FIGURES)
    claimed = stated[-1].value if stated else answer
    if unit_of(claimed) and use.dimension(target) and not value.dimension:
        # Bare numbers could be in any unit of the right kind.
        fits = dimension(claimed) == use.dimension(target)
        answer = Quantity(answer, unit_of(claimed if fits else use.measure(target)))
    return replace(
        problem,
        source=Source.LAW,
        answer=show(answer),
        givens={letter: show(given) for letter, given in worked.binding.items()},
        solution=show(chain(Symbol(target), solved)),
        law_names=use.law.names,
    )
