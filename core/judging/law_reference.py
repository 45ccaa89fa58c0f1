"""Make a reference out of the student's own formula, when the formula sheet has it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations, product

from core.course import Law
from core.judging.laws import MAX_BINDINGS, Stated, Use, formula_in, stated_values, uses_of
from core.judging.literals import amount, dimension, face_value, literals_in, same, size, unit_of
from core.judging.reading import Statement, chain
from core.maths.evaluate import free_symbols, without_units
from core.maths.rearrange import rearranged
from core.maths.show import as_node, show
from core.maths.tree import Node, Quantity, Symbol, is_literal
from core.problem import Problem, Source

FIGURES = 12


@dataclass(frozen=True, slots=True)
class Worked:
    use: Use
    target: str
    binding: dict[str, Node]
    expression: Node

    def comes_to(self, value: Node, tolerance: float) -> bool:
        mine = (face_value(self.expression), size(self.expression))
        return any(same(a, b, tolerance) for a in mine for b in (face_value(value), size(value)))


def law_problem(
    problem: Problem, statements: Sequence[Statement], sheet: Sequence[Law]
) -> Problem | None:
    """From the latest formula that is on the sheet and has a value for all letters but one."""
    for index in reversed(range(len(statements))):
        formula = formula_in(statements[index])
        for use in uses_of(formula, sheet) if formula else ():
            if worked := _worked(use, statements, statements[index:]):
                return _as_problem(problem, worked, stated_values(statements))
    return None


def _worked(use: Use, everything: Sequence[Statement], since: Sequence[Statement]) -> Worked | None:
    sums = [t for s in since for t in s.terms if not free_symbols(t) and not is_literal(t)]
    stated: list[Stated] = []
    for statement in everything:  # in the order written, the values inside a sum included
        inside = (v for term in statement.terms if term in sums[-1:] for v in literals_in(term))
        written = [s.value for s in stated]
        stated += [Stated(value) for value in inside if unit_of(value) and value not in written]
        stated += stated_values([statement])
    ways = [
        Worked(use, target, binding, expression)
        for target in _targets(use, stated, since)
        for binding in _bindings(use, target, stated, sums)
        if (expression := use.expression(target, binding)) and size(expression) is not None
    ]
    by_own_sum = (w for term in reversed(sums) for w in ways if w.comes_to(term, 1e-3))
    by_result = (w for w in ways if stated and w.comes_to(stated[-1].value, 1e-3))
    # Values that could go in either way round are settled only by the student's own numbers.
    is_certain = all(
        (
            w.target == ways[0].target
            and all(w.binding[x] == ways[0].binding[x] for x in w.binding if not use.constants(x))
        )
        or same(size(w.expression), size(ways[0].expression))
        for w in ways
    )
    return next(by_own_sum, None) or next(by_result, ways[0] if ways and is_certain else None)


def _targets(use: Use, stated: Sequence[Stated], since: Sequence[Statement]) -> list[str]:
    """The letter given a sum; else one without a value; else the last to get its first value."""
    for statement in reversed(since):
        first, *others = statement.terms
        has_sum = any(not free_symbols(term) and not is_literal(term) for term in others)
        if isinstance(first, Symbol) and has_sum and (letter := use.letter_called(first.name)):
            return [letter]
    letters = [letter for letter in use.letters if not use.constants(letter)]
    letters.sort(key=lambda letter: Symbol(letter) != use.formula.terms[0])
    values = {letter: use.candidates(letter, stated) for letter in letters}
    if unbound := [letter for letter in letters if not values[letter]]:
        return unbound if len(unbound) == 1 else [*unbound, *(x for x in letters if values[x])]
    return [max(letters, key=lambda letter: stated.index(values[letter][0]))]


def _bindings(
    use: Use, target: str, stated: Sequence[Stated], sums: Sequence[Node]
) -> Iterator[dict[str, Node]]:
    inputs = [x for x in use.letters if x != target]
    variables = [x for x in inputs if not use.constants(x)]
    if any(use.candidates(letter, stated) for letter in variables):
        for binding in use.bindings(target, stated):
            yield _with_units(use, binding)
        return
    # No value has a name or a unit, so their places in the student's sum say which is which.
    constants = {x: list(map(without_units, use.constants(x))) for x in inputs if use.constants(x)}
    for term in sums[-3:]:
        orders = permutations(literals_in(term)[:6], len(variables))
        for values, fixed in islice(
            product(orders, product(*constants.values())), MAX_BINDINGS * 5
        ):
            binding = dict(zip([*variables, *constants], [*values, *fixed], strict=True))
            expression = use.expression(target, binding)
            if expression and same(size(expression), size(term), 1e-3):
                yield binding


def _with_units(use: Use, binding: dict[str, Node]) -> dict[str, Node]:
    """A value left bare among values with units takes a like value's unit, or the sheet's."""
    if not any(unit_of(value) for x, value in binding.items() if not use.constants(x)):
        return {letter: without_units(value) for letter, value in binding.items()}

    def unit_for(letter: str, value: Node) -> Node:
        alike = (
            v for v in binding.values() if unit_of(v) and dimension(v) == use.dimension(letter)
        )
        unit = unit_of(next(alike, use.measure(letter)))
        return Quantity(value, unit) if use.dimension(letter) and not unit_of(value) else value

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
