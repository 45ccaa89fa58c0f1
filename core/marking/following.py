"""From a line to a finding: the goal follows it if it can, and otherwise the trace does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from core.goals.goal import Bearing, values_in
from core.goals.solutions import is_solution
from core.marking.equations import by_its_units, follow_equation, follow_formula, settled
from core.marking.finding import Finding
from core.marking.ledger import Known, with_latest
from core.marking.sources import Numbers
from core.marking.sums import follow_sum, is_result, is_true
from core.marking.values import follow_value
from core.maths.computing.units import PERCENT
from core.maths.errors import MathsError
from core.maths.evaluate import branches, free_symbols
from core.maths.literals import amount, dimension, face_value, literal, same, size, unit_of
from core.maths.literals import numbers as numbers_in
from core.maths.parse import parse
from core.maths.shapes import is_stated_value
from core.maths.show import show
from core.maths.tracing import from_givens, mixed
from core.maths.tree import (
    Constant,
    Group,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    chain,
    children,
    is_equality,
    is_literal,
    replaced,
    substituted,
    terms_of,
)
from core.reading.reading import Line


def findings(line: Line, numbers: Numbers) -> Iterator[Finding]:
    """One for each way to read it, the usual way first."""
    for text in (line.maths, *line.others):
        with suppress(MathsError):
            node = _in_our_letters(parse(text, numbers.plan.goal.unknowns), numbers)
            yield _with_its_results(_follow(node, numbers), node, line, numbers)


def _with_its_results(found: Finding, node: Node, line: Line, numbers: Numbers) -> Finding:
    """A line of working may end on an answer: it is called one, or each root is worked out."""
    goal, last = numbers.plan.goal, terms_of(node)[-1]
    is_offered = line.is_called_final and found.step in (Bearing.HOLDS, Bearing.ASIDE)
    is_whole = is_solution(node) and goal.parts == 1 if goal.targets else free_symbols(last)
    if is_offered and is_whole and goal.problem.answer:
        return replace(found, step=Bearing.STATES, results=(node,))
    cases = [terms_of(each) for each in node.items] if isinstance(node, Group) else []
    are_worked = cases and all(len(case) > 2 and is_literal(case[-1]) for case in cases)
    if found.step is Bearing.FOLLOWS and are_worked:
        return replace(found, results=tuple(case[-1] for case in cases))
    return found


def _follow(node: Node, numbers: Numbers) -> Finding:
    ledger, goal = numbers.ledger, numbers.plan.goal
    earlier = [parse(text, goal.unknowns) for text in ledger.algebra]
    known = [abs(t.value) for t in numbers.plan.numbers] + [abs(k.shown) for k in ledger.known]
    is_key = ledger.is_open and not is_literal(node) and goal.is_key(node)
    step = Bearing.STATES if is_key else goal.follow(node, earlier, known)
    if step is Bearing.STATES:
        found = _values(values_in(node) if goal.targets else (), node, numbers)
        result = node if free_symbols(node) else terms_of(node)[-1]
        return replace(found, step=step, results=(result,), is_given=False)
    if step is Bearing.DRESSED or (
        step is Bearing.RESTATES and (goal.task or not is_equality(node))
    ):
        return Finding(ledger, step)
    if step in (None, Bearing.RESTATES):  # a story's own equation is no step, but may be solved
        found = _traced(node, numbers)
        found = by_its_units(node, found, numbers) if free_symbols(node) else found
        found = replace(found, step=step, firm=()) if step and numbers.plan.is_trusted else found
    else:
        found = Finding(ledger, step, node)
    if step in (Bearing.FOLLOWS, Bearing.HOLDS):
        found = _with_its_numbers(found, node, numbers)
    if step is Bearing.FOLLOWS:
        found = replace(found, ledger=replace(found.ledger, followed=show(node)))
    if found.work and free_symbols(found.work):
        algebra = with_latest(found.ledger.algebra, show(node))
        found = replace(found, ledger=replace(found.ledger, algebra=algebra))
    return found


def _traced(node: Node, numbers: Numbers) -> Finding:
    """A chain may hold a formula, then its sum, then its result: `I = V/R = 24/3 = 8 A`."""
    if (isinstance(node, Group) and node.kind != "vector") or len(branches(node)) > 1:
        return _each(node.items if isinstance(node, Group) else branches(node), numbers)
    if isinstance(node, Relation) and not is_equality(node):
        return _inequality(node, numbers)
    terms = terms_of(node)
    if len(terms) == 2 and is_literal(terms[0]) and not is_literal(terms[1]):
        terms = terms[::-1] if free_symbols(terms[1]) or not is_stated_value(terms[1]) else terms
    lettered = [term for term in terms if free_symbols(term)]
    closed = [term for term in terms if not free_symbols(term)]
    if not closed and len(lettered) == 1:
        return follow_formula(node, numbers)
    if not closed:
        return follow_equation(chain(*lettered[:2]), numbers)
    if not amount(closed[-1]):  # a point or a vector
        return replace(
            _values(values_in(closed[-1]), node, numbers),
            results=tuple(filter(values_in, closed[-1:])),
        )
    # `v² = 2 × 9.8 × 20 = 392` is an equation, and the m/V of `m/V = 135/50 = 2.7` only a label.
    is_label = len(closed) > 1 and len(free_symbols(node)) > 1
    if len(lettered) == 1 and not (isinstance(lettered[0], Symbol) or is_label):
        side = _arithmetic(closed, "", numbers) if len(closed) > 1 else Finding(numbers.ledger)
        found = follow_equation(chain(lettered[0], closed[0]), replace(numbers, ledger=side.ledger))
        return replace(found, is_false=found.is_false or side.is_false)

    formula = (
        follow_equation(chain(*lettered[:2]), numbers) if lettered[1:] else Finding(numbers.ledger)
    )
    letter = lettered[0].name if lettered and isinstance(lettered[0], Symbol) else ""
    found = _arithmetic(closed, letter, replace(numbers, ledger=formula.ledger))
    found = _both(replace(formula, results=()), settled(found, numbers) if letter else found)
    filled = closed[:1] if len(closed) > 1 or not found.results else []  # without its result
    return replace(found, work=chain(*lettered[:2], *filled)) if formula.work else found


def _arithmetic(closed: list[Node], letter: str, numbers: Numbers) -> Finding:
    """A value before the sum or the result only labels it: `10% = 12`, `2 kg = 2 × 1000`."""
    label, (first, *rest) = None, closed
    if len(rest) == 1 and _is_share(first, rest[0], numbers):
        spoken = (*numbers.spoken, *numbers_in(first))
        return follow_value(rest[0], letter, replace(numbers, spoken=spoken, names_a_method=True))
    while rest and is_literal(first):
        label, (first, *rest) = first, rest
    if label and not rest and is_stated_value(first) and same(size(label), size(first)):
        return _converted(label, first, letter, numbers)
    if label:
        numbers = replace(
            numbers, spoken=(*numbers.spoken, *numbers_in(label)), names_a_method=True
        )
    if rest or not is_result(first, numbers):
        return follow_sum([first, *rest], letter, numbers)
    found = follow_value(first, letter, numbers)
    if label and found.is_given and unit_of(label) == PERCENT:  # "80% = 240" finds the 80
        share = follow_value(label, "", replace(numbers, spoken=(100,)))
        found = replace(share, results=()) if share.is_shown else found
    if not (is_literal(first) or found.is_shown or found.is_given):  # a fraction is a sum as well
        return follow_sum([first], letter, numbers)
    return replace(found, is_false=found.is_false or bool(label and not is_true(label, first)))


def _is_share(fraction: Node, value: Node, numbers: Numbers) -> bool:
    """In a story, `3/4 = 63 L` is what a share comes to. `3/24 = 8` divides its numbers."""
    match fraction:
        case Operation("/", Number() as top, Number() as bottom) if not numbers.plan.task:
            stated = (children(q)[-1] for q in numbers.plan.quantities if isinstance(q, Operation))
            is_sum = numbers.has(top) and numbers.has(bottom) and bottom not in stated
            is_amount = is_literal(value) and unit_of(value) != PERCENT
            return is_amount and not is_sum and (size(fraction) or 1) < 1 < (face_value(value) or 0)
    return False


def _converted(old: Node, new: Node, letter: str, numbers: Numbers) -> Finding:
    """`250 mL = 0.25 L` is as well founded as the 250 mL was."""
    found = follow_value(old, "", numbers)
    stated = face_value(new) or 0
    traces = tuple(trace.scaled(stated) for trace in found.traces)
    known = (
        Known(stated, trace, letter, is_bare=not (found.is_shown or found.is_given))
        for trace in traces
        if not trace.strays
    )
    firm = tuple(trace.scaled(stated) for trace in found.firm)
    is_rate = dimension(old) and 1 in (face_value(old), stated)  # 1 km = 1000 m offers nothing
    is_offered = not is_rate or numbers.plan.reached(stated, unit_of(new))
    return Finding(
        found.ledger.knowing(*known),
        results=(new,) if is_offered or not numbers.ledger.is_open else (),
        letter=letter,
        traces=traces,
        firm=firm,
        is_shown=found.is_shown or found.is_given,
        is_true=found.is_given,
    )


def _values(values: Sequence[Node], node: Node, numbers: Numbers) -> Finding:
    found = Finding(numbers.ledger)
    for value in values:
        found = _both(found, follow_value(value, "", replace(numbers, ledger=found.ledger)))
    head = terms_of(node)[0]
    return replace(found, letter=head.name if isinstance(head, Symbol) and head != node else "")


def _each(parts: Sequence[Node], numbers: Numbers) -> Finding:
    """Roots are alternatives, so none is held against the work that the one before it changed."""
    found = Finding(numbers.ledger)
    for part in parts:
        is_root = terms_of(part)[0] == Symbol(found.letter)
        each = _traced(part, replace(numbers, ledger=found.ledger))
        found = _both(found, replace(each, is_false=each.is_false and not is_root))
    return found


def _inequality(node: Relation, numbers: Numbers) -> Finding:
    """It is followed by its boundary."""
    sides = (chain(*node.terms[n : n + 2]) for n in range(len(node.signs)))
    boundary = next(filter(free_symbols, sides), None)
    found = _traced(boundary, numbers) if boundary else Finding(numbers.ledger, work=node)
    return replace(found, results=(), work=node if found.work == boundary else found.work)


def _both(first: Finding, second: Finding) -> Finding:
    return replace(
        second,
        work=second.work or first.work,
        results=(*first.results, *second.results),
        traces=(*second.traces, *first.traces),
        firm=(*second.firm, *first.firm),
        is_false=first.is_false or second.is_false,
        is_shown=first.is_shown or second.is_shown,
        is_given=second.is_given and not first.work and (first.is_given or not first.results),
    )


def _with_its_numbers(found: Finding, node: Node, numbers: Numbers) -> Finding:
    """A line that is true of the problem vouches for its own numbers."""
    givens = list(filter(None, map(from_givens, numbers.plan.quantities)))
    new = (n for n in dict.fromkeys(numbers_in(node)) if n and not numbers.givens(literal(n)))
    known = (
        Known(n, mixed(n, ((n / (g.value or 1), g) for g in givens)), is_bare=True) for n in new
    )
    return replace(found, ledger=found.ledger.knowing(*known))


def _in_our_letters(node: Node, numbers: Numbers) -> Node:
    """A phone turns x into X, and `i` is a current unless the problem is only maths."""
    plan = numbers.plan
    ours = {*plan.goal.unknowns, *(known.letter for known in numbers.ledger.known)}
    ours |= set() if plan.problem.is_drafted else plan.letters.keys()
    if plan.task is None and (free_symbols(node) or {"i", "I"} & ours):
        node = replaced(node, Constant("i"), Symbol("i"))
    used = free_symbols(node)
    slips = (x for x in used - ours if x.swapcase() in ours - used)
    return substituted(node, {x: Symbol(x.swapcase()) for x in slips})
