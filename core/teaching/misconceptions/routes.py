"""Trials on a sum that misses the answer: from the plan's formula to it, and from it back."""

from collections.abc import Iterator, Sequence

from core.maths.computing.units import PERCENT, units_in
from core.maths.evaluate import free_symbols
from core.maths.literals import (
    dimension,
    face_value,
    literal,
    literals_in,
    numbers,
    same,
    size,
    unit_of,
)
from core.maths.parse import parse
from core.maths.shapes import is_stated_value
from core.maths.tree import (
    Node,
    Number,
    Operation,
    Quantity,
    Symbol,
    every,
    is_literal,
    last_term,
    rewrite,
    substituted,
    terms_of,
)
from core.problems.plan import Plan
from core.teaching.misconceptions.conversions import at_a_rate
from core.teaching.misconceptions.in_head import spelt_out
from core.teaching.misconceptions.likeness import reads_as
from core.teaching.misconceptions.plain import plain
from core.teaching.misconceptions.table import Reach
from core.teaching.misconceptions.trial import Trial

LINES_BACK = 6


def against_the_plan(line: Node, earlier: Sequence[Node], plan: Plan) -> Iterator[list[Trial]]:
    formula = plan.task.subject if plan.task and plan.task.is_set_up else plan.goal.worked
    work = _unfolded(sum_in(line, plan), earlier[-LINES_BACK:], plan)
    if free_symbols(work) or not plan.goal.targets:
        return
    in_view = (work, line, *plan.quantities, *plan.goal.targets)
    is_percentage = any(q.unit == PERCENT for node in in_view for q in every(Quantity, node))
    is_percentage |= 100 in numbers(work) and 100 not in map(face_value, plan.quantities)
    scopes = (Reach.FORMULA, Reach.PERCENTAGE) if is_percentage else _scopes(plan)
    wanted = [each for target in _aims(line, plan) for each in _readings(target, is_percentage)]
    # A value alone is never undone, or a guess would show how it stands to the answer.
    givens = {abs(trace.value) for trace in plan.numbers}
    is_own_sum = not is_literal(work) and not givens.isdisjoint(numbers(work))
    if is_own_sum and (value := face_value(work)) and _lacks_only_units(work, plan):
        yield at_a_rate(value, (face_value(plan.goal.targets[0]) or 0) / value, work)
    sums = dict.fromkeys([work, spelt_out(work, plan)]) if is_own_sum else {}
    trials = [Trial(each, wanted, scopes, is_undone=True) for each in sums]
    if formula is not None and not free_symbols(formula):
        stated = [work, *_readings(last_term(line), is_percentage)]
        is_as_written = any(reads_as(plain(formula), plain(each)) for each in wanted)
        formula = formula if is_as_written else _in_si(formula)
        trials.append(Trial(formula, stated, (*scopes, Reach.LINE) if plan.task else scopes))
    yield trials


def _scopes(plan: Plan) -> tuple[Reach, ...]:
    kinds = [dimension(each) for value in plan.quantities for each in literals_in(value)]
    holds = {
        Reach.COMPARISON: len(set(kinds)) < len(kinds),
        Reach.SHAPE: set(filter(None, kinds)) <= {dimension(parse("1 m"))},
    }
    return (Reach.FORMULA, Reach.AMOUNTS, *filter(holds.get, holds))


def sum_in(line: Node, plan: Plan) -> Node:
    """Its first sum, or else its formula with the givens put in."""
    links = terms_of(line)
    closed = next((link for link in links if not free_symbols(link)), None)
    return closed or substituted(links[-1], plan.givens)


def _unfolded(work: Node, earlier: Sequence[Node], plan: Plan) -> Node:
    """With each earlier result replaced by its sum, where that sum was done rightly."""
    givens = set(map(face_value, plan.quantities))
    for line in reversed(earlier):
        source, result = sum_in(line, plan), last_term(line)
        value = face_value(result)
        if value in givens or is_literal(source) or not reads_as(plain(source), plain(result)):
            continue
        is_restated = is_stated_value(work) and same(face_value(work), value)
        work = source if is_restated else _put(work, value, source)
    return work


def _put(work: Node, value: float | None, source: Node) -> Node:
    def swap(part: Node) -> Node | None:
        if isinstance(part, Operation) and part.operator == "^":  # an index is no result
            return Operation("^", rewrite(part.left, swap), part.right)
        return (
            source
            if isinstance(part, Number | Quantity) and same(face_value(part), value)
            else None
        )

    return rewrite(work, swap)


def _aims(line: Node, plan: Plan) -> list[Node]:
    """The answer, and the result on the way whose letter the line has."""
    named = (fact for fact in plan.facts if Symbol(fact.name) == terms_of(line)[0])
    return [*plan.goal.targets, *(literal(fact.trace.value) for fact in named)]


def _readings(value: Node, is_percentage: bool) -> list[Node]:
    """As written and in SI. A percentage may be 25 or 0.25."""
    face = face_value(value)
    rates = [literal(face), literal(face / 100)] if face and is_percentage else []
    return [value, _in_si(value), *rates]


def _in_si(node: Node) -> Node:
    def converted(part: Node) -> Node | None:
        is_measured = isinstance(part, Quantity) and (dimension(part) or part is node)
        return literal(size(part) or 0) if is_measured else None

    return rewrite(node, converted)


def _lacks_only_units(work: Node, plan: Plan) -> bool:
    """Whether the sum is right once each given in it has its unit back."""
    measured = plain(work)
    for given in plan.quantities:
        measured = _put(measured, face_value(given), given) if dimension(given) else measured
    if not units_in(measured):
        return False
    value, answer = _in_si(measured), plan.goal.targets[0]
    # A key with no unit is in one of the problem's.
    units = {((symbol, 1),) for q in plan.quantities for unit in units_in(q) for symbol, _ in unit}
    meant = (Quantity(answer, unit) for unit in (() if unit_of(answer) else units))
    answers = [answer, *(each for each in meant if dimension(each) == dimension(measured))]
    return any(reads_as(value, _in_si(each)) for each in answers)
