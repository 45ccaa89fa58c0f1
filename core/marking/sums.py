"""Following arithmetic: `24/3`, or `4 × 6 = 24 apples`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.goals.goal import Needs
from core.marking.finding import Finding, best, is_firm, ways_to_build
from core.marking.ledger import Known, with_latest
from core.marking.sources import Numbers
from core.maths.computing.units import units_in
from core.maths.evaluate import without_units
from core.maths.literals import amount, dimension, face_value, literal, same, size, unit_of
from core.maths.literals import numbers as numbers_in
from core.maths.parse import parse
from core.maths.shapes import is_numeral, is_power, is_stated_value
from core.maths.show import show
from core.maths.tracing import Trace, name_of, traced
from core.maths.tree import ZERO, Node, Number, Operation, children, every, is_literal, walk
from core.maths.working.agreement import agree

ROUNDING = 0.05  # a result further than this from its sum was converted, and not rounded


def follow_sum(terms: Sequence[Node], letter: str, numbers: Numbers) -> Finding:
    """`terms` are the links of a chain with no letters in it, and the first is not one number."""
    for index in range(1, len(terms) - 1):
        if _carries_on(terms[index - 1], terms[index]):
            earlier = follow_sum(
                [*terms[:index], literal(numbers_in(terms[index])[0])], "", numbers
            )
            return follow_sum(terms[index:], letter, replace(numbers, ledger=earlier.ledger))

    plan, work = numbers.plan, terms[0]
    is_worked = len(terms) > 1 and (is_stated_value(terms[-1]) or is_numeral(terms[-1]))
    result = terms[-1] if is_worked or is_result(terms[-1], numbers) else None
    is_false = not all(is_true(a, b) for a, b in pairwise(terms))
    shape, ways = ways_to_build(work, numbers)
    traces = best(filter(None, (traced(shape, way) for way in ways)), plan)
    if not traces:
        return Finding(numbers.ledger, results=(result,) if result else (), is_false=is_false)

    traces = tuple(
        replace(t, strays=(0,)) if _wastes_a_given(work, t, numbers) else t for t in traces
    )
    factor = _conversion(work, result, numbers, is_false)
    traces = tuple(trace.scaled(trace.value * factor) for trace in traces)
    if result and (whole := _rounded(traces, result, numbers)):
        traces, is_false = whole, False
    shown = face_value(result) if result else (face_value(work) or 0) * factor
    known = remembered(shown or 0, traces, result or work, letter, is_stated=result is not None)
    if result and not is_literal(result):  # the 10 and the 35 of 2/7 = 10/35
        inside = (n for n in numbers_in(result) if n > 1 and not numbers.givens(literal(n)))
        known += [Known(n, _own_account(n, traces[0], numbers), is_bare=True) for n in inside]
    firm = tuple(trace for trace in traces if is_firm(trace, plan))
    if work == result and all(trace.leaps or trace.strays for trace in traces):  # "1/9"
        known = [replace(each, is_bare=True) for each in known]
        return Finding(
            numbers.ledger.knowing(*known), results=(work,), letter=letter, traces=traces
        )
    ledger = numbers.ledger.knowing(*known)
    written = [show(term) for term in terms if term != result or term == work]
    return Finding(
        replace(ledger, sums=with_latest(ledger.sums, *written), open_sum=written[-1]),
        work=work,
        results=(result,) if result else (),
        letter=letter,
        traces=traces,
        firm=firm,
        is_false=is_false,
        skips=not all(numbers.has(literal(n)) or numbers.is_constant(n) for n in numbers_in(work)),
        is_known=result is not None and _is_known(result, numbers),
        is_redone=show(work) in numbers.ledger.sums,
    )


def is_result(node: Node, numbers: Numbers) -> bool:
    """`100/13` is a sum still to do, unless it has a unit or the answer may be written so."""
    goal = numbers.plan.goal
    is_plain_power = is_power(node) and all(map(is_literal, children(node)))
    if is_literal(node) or (is_plain_power and any(map(is_power, goal.targets))):
        return not goal.is_copied(node) or is_literal(node)
    if goal.task and goal.needs is Needs.NOTHING:
        return is_stated_value(node) or (
            is_numeral(node) and all(n == round(n) for n in numbers_in(node))
        )
    is_written_so = unit_of(node) or goal.task or not all(map(is_literal, goal.targets))
    inside = map(literal, numbers_in(node))
    is_own_sum = all(numbers.own(each) or numbers.givens(each) for each in inside)
    return is_stated_value(node) and bool(is_written_so or not is_own_sum)


def _wastes_a_given(work: Node, trace: Trace, numbers: Numbers) -> bool:
    """It brings one in only to multiply it by nothing."""
    nothings = (
        part for part in every(Operation, work) if part.operator == "*" and ZERO in children(part)
    )
    idle = (n for part in nothings for n in numbers_in(part) if n and numbers.givens(literal(n)))
    return any(name_of(number) not in trace.leans for number in idle)


def _own_account(number: float, whole: Trace, numbers: Numbers) -> Trace:
    way = next((way for way, _ in numbers.in_head(literal(number))), None)
    return (
        way
        if way and (whole.strays or way.leans.keys() <= whole.leans.keys())
        else whole.scaled(number)
    )


def _is_known(result: Node, numbers: Numbers) -> bool:
    """A sum that leads back to a given, or to a piece of an earlier sum, is a check."""
    pieces = (part for text in numbers.ledger.sums[-3:] for part in walk(parse(text)))
    is_piece = any(same(face_value(part), face_value(result)) for part in pieces)
    return is_piece or bool(numbers.own(result) or numbers.givens(result))


def is_true(left: Node, right: Node) -> bool:
    """Two plain values only correspond, as in `10% = 12`, unless they measure the same thing."""
    is_measured = dimension(left) and dimension(left) == dimension(right)
    if is_literal(left) and is_literal(right) and not is_measured:
        return True
    if agree(left, right, units=units_in(left) | units_in(right)) or _is_rounded(left, right):
        return True
    return not is_measured and agree(without_units(left), without_units(right))


def remembered(
    shown: float, traces: Sequence[Trace], value: Node, letter: str, *, is_stated: bool = True
) -> list[Known]:
    """As written and, if it has a unit, in SI too, which is what a formula takes its letter for."""
    si = size(value) if unit_of(value) and is_literal(value) else None
    scales = [1.0] if not (si and shown) or same(si, shown) else [1.0, si / shown]
    return [
        Known(
            shown * scale,
            t.scaled(t.value * scale),
            letter * (scale == scales[-1]),
            is_stated,
        )
        for scale in scales
        for t in reversed(traces)
    ]


def _carries_on(before: Node, term: Node) -> bool:
    """In `14 × 9 = 126 ÷ 2`, the sign means "and then"."""
    value = face_value(before)
    starts_with_it = same(value, next(iter(numbers_in(term)), None), 1e-3)
    return starts_with_it and not same(value, face_value(term), 1e-3)


def _is_rounded(left: Node, right: Node) -> bool:
    """To the decimal places shown, or cut short there: 2/3 = 0.66."""
    exact, written = face_value(left), face_value(right)
    figures = every(Number, right)[0].figures if is_literal(right) else None
    if not (exact and written and figures):
        return False
    place = 10 ** (math.floor(math.log10(abs(written))) - figures + 1)
    is_long = not same(float(f"{exact:.6g}"), exact)
    return is_long and abs(exact - written) < place


def _conversion(work: Node, result: Node | None, numbers: Numbers, is_false: bool) -> float:
    """What turns the sum's bare numbers into its result's unit: 9 V / 30 mA is 300 Ω, not 0.3."""
    plain, measured = size(without_units(work)), amount(work)
    goal = next(iter(numbers.plan.goal.targets), None)
    wanted = result if result and unit_of(result) else goal if units_in(work) else None
    options = [plain]
    if wanted and measured and unit_of(wanted) and dimension(wanted) == dimension(work):
        options.insert(0, float(measured.number_in(unit_of(wanted)).real))
    stated = face_value(result) if result else None
    if not plain or not stated:
        return (options[0] or 0) / plain if plain else 1
    nearest = min(options, key=lambda value: abs(math.log(abs((value or 1e-99) / stated))))
    return (nearest or 0) / plain if is_false or same(nearest, stated, ROUNDING) else stated / plain


def _rounded(traces: Sequence[Trace], result: Node, numbers: Numbers) -> tuple[Trace, ...]:
    """130/48 = 3, where coaches come whole."""
    stated, plan = face_value(result) or 0, numbers.plan
    is_next_whole = stated == round(stated) and 0 < abs(traces[0].value - stated) < 1
    if not is_next_whole or same(traces[0].value, round(traces[0].value)) or plan.task:
        return ()
    is_answer = plan.reached(stated) and any(is_firm(trace, plan) for trace in traces)
    return tuple(trace.scaled(stated) for trace in traces) if is_answer else ()
