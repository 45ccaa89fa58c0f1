"""Following a formula or an equation in the student's own letters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations, product

from core.goals.goal import Bearing
from core.marking.finding import Finding, best, is_firm, ways_to_build
from core.marking.ledger import Known, Ledger, with_latest
from core.marking.sources import Numbers
from core.marking.sums import follow_sum
from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import dimension, literal, same, size
from core.maths.literals import numbers as numbers_in
from core.maths.parse import parse
from core.maths.shapes import has_decimals
from core.maths.show import show
from core.maths.tracing import Trace, solved, traced
from core.maths.tree import Group, Node, Relation, Symbol, every, substituted, terms_of
from core.problems.laws import is_misremembered, worked_by_the_sheet

MAX_WAYS = 8
MAX_WAITING = 4
MAX_NAMINGS = 120
DRIFT = 5e-3


def follow_equation(equation: Relation, numbers: Numbers) -> Finding:
    """An inequality comes here as its boundary."""
    ledger, plan = numbers.ledger, numbers.plan
    given = _given_letters(equation, numbers)
    own = [x for x in sorted(free_symbols(equation) - given.keys()) if ledger.values_of(x)]
    if free_symbols(equation) - given.keys() - set(own):
        return settled(Finding(ledger, work=equation), numbers, equation)

    # Every letter has a value, so the line follows from their earlier work, or replaces it.
    subject = equation.terms[0]
    letter = subject.name if isinstance(subject, Symbol) and subject.name in own else ""
    letter = letter or next((k.letter for k in reversed(ledger.known) if k.letter in own), "")
    rest = replace(ledger, known=tuple(k for k in ledger.known if k.letter != letter or not letter))
    fresh = _solve([equation], replace(numbers, ledger=rest)) if letter else None
    values = {name: trace.value for name, trace in given.items()}
    for chosen in islice(product(*map(ledger.values_of, own)), MAX_NAMINGS):
        if _holds(equation, values | {known.letter: known.shown for known in chosen}):
            return _follows(equation, letter, fresh, numbers)
    if not (fresh and fresh.firm):
        may_be_false = not equivalent(*equation.terms[:2])  # even where their value gives 0/0
        return Finding(
            ledger, work=equation, is_false=may_be_false and (bool(own) or plan.is_trusted)
        )
    was_sound = any(plan.reached(k.trace.value) for k in ledger.values_of(letter))
    is_slip = was_sound and bool(ledger.reached) and not isinstance(subject, Symbol)
    return Finding(ledger, work=equation, is_false=True) if is_slip else fresh


def follow_formula(formula: Node, numbers: Numbers) -> Finding:
    """An expression with no equals sign, such as `V/R` or "dad is 4x"."""
    letters = _letters(formula, numbers)
    if not free_symbols(formula) <= letters.keys():
        return Finding(numbers.ledger, work=formula)
    shape, ways = ways_to_build(formula, numbers)
    traces = best(filter(None, (traced(shape, letters | way) for way in ways)), numbers.plan)
    ledger = numbers.ledger.knowing(*(Known(t.value, t, is_stated=False) for t in traces))
    firm = tuple(trace for trace in traces if is_firm(trace, numbers.plan))
    return Finding(ledger, work=formula, traces=traces, firm=firm)


def by_its_units(formula: Node, found: Finding, numbers: Numbers) -> Finding:
    """A formula must measure what it says. On the sheet, its letters find their values by unit."""
    plan, (subject, *rest) = numbers.plan, terms_of(formula)
    if plan.is_trusted and rest and subject == Symbol(plan.asked) and not plan.problem.is_drafted:
        filled = substituted(rest[0], plan.givens)
        if (
            plan.goal.worked
            and not numbers_in(rest[0])
            and dimension(filled) not in (None, dimension(plan.goal.worked))
        ):
            return replace(found, step=Bearing.BREAKS)
    if any(plan.reached(trace.value) for trace in found.firm):
        return found
    is_measured = any(map(dimension, plan.goal.targets)) and not numbers_in(formula)
    if plan.is_trusted and is_measured and is_misremembered(formula, numbers.sheet):
        return replace(found, step=Bearing.BREAKS)
    for filled in worked_by_the_sheet(formula, plan.quantities, plan.goal.targets, numbers.sheet):
        worked = follow_sum([filled], "", replace(numbers, ledger=found.ledger))
        if any(plan.reached(trace.value) for trace in worked.firm):
            ledger = replace(found.ledger, known=worked.ledger.known)
            return replace(
                found, ledger=ledger, traces=(*found.traces, *worked.traces), firm=worked.firm
            )
    return found


def settled(found: Finding, numbers: Numbers, new: Relation | None = None) -> Finding:
    """With whatever can be solved, now that there is one more equation or value."""
    texts = with_latest(found.ledger.waiting, *([show(new)] if new else []))[-MAX_WAITING:]
    found = replace(found, ledger=replace(found.ledger, waiting=texts))
    waiting = {text: _equation(text, new) for text in texts}
    for count in range(1, len(texts) + 1):
        for chosen in combinations(reversed(texts), count):
            ledger = replace(found.ledger, waiting=tuple(t for t in texts if t not in chosen))
            solution = _solve([waiting[text] for text in chosen], replace(numbers, ledger=ledger))
            if solution:
                found = replace(
                    found,
                    ledger=solution.ledger,
                    letter=found.letter or solution.letter,
                    traces=(*found.traces, *solution.traces),
                    firm=(*found.firm, *solution.firm),
                )
                return settled(found, numbers)
    return replace(found, is_true=_fits_the_facts(new, numbers)) if new else found


def _solve(equations: Sequence[Relation], numbers: Numbers) -> Finding | None:
    whole, plan = Group("list", tuple(equations)), numbers.plan
    letters = _letters(whole, numbers)
    unknowns = sorted(free_symbols(whole) - letters.keys())
    if len(unknowns) != len(equations):
        return None
    shape, ways = ways_to_build(whole, numbers)
    found: dict[tuple[str, int], list[Trace]] = {}
    for way in islice(ways, MAX_WAYS):
        for index, solution in enumerate(solved(every(Relation, shape), letters | way)):
            for name, trace in solution.items():
                found.setdefault((name, index), []).append(trace)
    known = [
        Known(traces[0].value, trace, name, is_stated=False)
        for (name, _), traces in found.items()
        for trace in reversed(best(traces, plan))
    ]
    if not known:
        return None
    ledger = _with_its_numbers(numbers.ledger.knowing(*known), whole, known[-1].trace, numbers)
    traces = tuple(each.trace for each in reversed(known))
    firm = tuple(trace for trace in traces if is_firm(trace, plan))
    return Finding(ledger, work=equations[0], letter=unknowns[0], traces=traces, firm=firm)


def _follows(equation: Relation, letter: str, fresh: Finding | None, numbers: Numbers) -> Finding:
    ledger, plan = numbers.ledger, numbers.plan
    if fresh and fresh.firm and not any(is_firm(k.trace, plan) for k in ledger.values_of(letter)):
        return fresh
    traces = tuple(known.trace for known in reversed(ledger.values_of(letter))) if letter else ()
    if traces:
        ledger = _with_its_numbers(ledger, equation, traces[0], numbers)
    firm = tuple(trace for trace in traces if is_firm(trace, plan))
    return Finding(
        ledger, work=equation, letter=letter, traces=traces, firm=firm, is_true=not letter
    )


def _with_its_numbers(ledger: Ledger, equation: Node, root: Trace, numbers: Numbers) -> Ledger:
    """The 126 of `28h = 126` is theirs to use from here on."""
    new = (n for n in dict.fromkeys(numbers_in(equation)) if n and not numbers.givens(literal(n)))
    traces = ((n, numbers.ways_to(literal(n), is_added=True)[0]) for n in new)
    return ledger.knowing(*(Known(n, root.scaled(n) if t.strays else t) for n, t in traces))


def _letters(node: Node, numbers: Numbers) -> dict[str, Trace]:
    """Of a letter with several roots, the one that could be a length."""
    own = sorted((k for k in numbers.ledger.known if k.letter), key=lambda k: k.shown > 0)
    return {known.letter: known.trace for known in own} | _given_letters(node, numbers)


def _given_letters(node: Node, numbers: Numbers) -> dict[str, Trace]:
    """A draft's letters are private, so they count only in a formula made wholly of them."""
    plan, used = numbers.plan, free_symbols(node)
    if plan.problem.is_drafted and not (len(used) > 1 and used <= plan.letters.keys()):
        return {}
    return {name: plan.letters[name] for name in plan.givens if name in plan.letters}


def _fits_the_facts(equation: Relation, numbers: Numbers) -> bool:
    """Under some naming of the student's letters."""
    plan, letters = numbers.plan, sorted(free_symbols(equation))
    values = {name: trace.value for name, trace in plan.letters.items()}
    if values.keys() >= set(letters) and _holds(equation, values):
        return True
    if any(numbers.ways_to(literal(n), is_added=False)[0].strays for n in numbers_in(equation)):
        return False
    namings: Iterator[tuple[float, ...]] = permutations(
        (f.trace.value for f in plan.facts), len(letters)
    )
    return any(
        _holds(equation, dict(zip(letters, naming, strict=True)))
        for naming in islice(namings, MAX_NAMINGS)
    )


def _holds(equation: Relation, values: Mapping[str, float]) -> bool:
    filled = substituted(without_units(equation), {x: literal(v) for x, v in values.items()})
    left, right = (size(side) for side in every(Relation, filled)[0].terms)
    if left is None or right is None:
        return False
    return same(left, right, DRIFT if has_decimals(equation) else 1e-7) or abs(left - right) < 1e-7


def _equation(text: str, new: Relation | None) -> Relation:
    if new and show(new) == text:
        return new
    return every(Relation, parse(text, frozenset(filter(str.isalpha, text))))[0]
