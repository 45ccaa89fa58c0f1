"""Following a value that comes with no sum: "so 21", `x = 9`."""

from dataclasses import replace

from core.marking.finding import Finding, best, is_firm
from core.marking.ledger import Ledger
from core.marking.sources import FREE_GUESSES, Numbers, is_written_as
from core.marking.sums import remembered
from core.maths.computing.units import PERCENT
from core.maths.literals import dimension, face_value, same, size, unit_of
from core.maths.tracing import Trace, given
from core.maths.tree import Node
from core.problems.plan import Plan

DEGREES_IN_A_RADIAN = 57.29578
ROUGHLY = 0.02


def follow_value(value: Node, letter: str, numbers: Numbers) -> Finding:
    ledger, plan, stated = numbers.ledger, numbers.plan, face_value(value) or 0.0
    found = Finding(ledger, results=(value,), letter=letter)
    own = _own(value, ledger)
    givens = [] if _measures_another_thing(value, plan) else numbers.givens(value, signed=True)
    implied = [known.shown for known in ledger.values_of(letter) if letter and not known.is_stated]
    is_implied = any(_is_alike(root, value) for root in implied)
    if implied and not (givens or is_implied):
        return replace(found, is_false=True)

    in_head = [] if own else numbers.in_head(value, is_stated=True)
    shown = own or [way for way, operands in in_head if _is_shown(operands, numbers)]
    shown = shown or _rounded(stated, ledger)
    arrives = any(plan.reached(trace.value) for trace in shown if is_firm(trace, plan))
    if givens and not (is_implied or (arrives and not ledger.is_open)):
        known = remembered(stated, givens, value, letter) if letter else []
        return replace(found, ledger=ledger.knowing(*known), traces=tuple(givens), is_given=True)

    others = [*numbers.parts(value), *numbers.own(value), *(way for way, _ in in_head)]
    traces = best([*shown, *numbers.constants(stated), *others], plan)
    if not traces:  # it may be something that they know, such as the 52 cards of a pack
        known = (
            remembered(stated, [Trace(stated, leaps=(stated,))], value, letter) if letter else []
        )
        ledger = ledger.guessing(value).knowing(*(replace(each, is_bare=True) for each in known))
        return replace(found, ledger=ledger)

    if not shown and plan.reached(stated, unit_of(value)):  # or later sums could be built from it
        return replace(found, traces=traces)
    known = remembered(stated, traces, value, letter)
    return replace(
        found,
        ledger=ledger.knowing(*(replace(each, is_bare=not shown) for each in known)),
        traces=traces,
        firm=tuple(trace for trace in best(shown, plan) if is_firm(trace, plan)),
        is_shown=bool(shown),
    )


def _measures_another_thing(value: Node, plan: Plan) -> bool:
    """4 A is not the problem's 4 Ω."""
    kinds = [dimension(q) for q in plan.quantities if same(face_value(q), face_value(value))]
    return bool(dimension(value) and kinds) and all(kinds) and dimension(value) not in kinds


def _own(value: Node, ledger: Ledger) -> list[Trace]:
    """What their own work comes to, as it stands or in the unit that they now give it."""
    stated, si = face_value(value) or 0, size(value) if unit_of(value) else None
    scales = [1.0, *([stated / si] if si and not same(si, stated) else [])]
    return [
        known.trace.scaled(known.trace.value * scale)
        for scale in scales
        for known in reversed(ledger.known)
        if not known.is_bare and known.shown * stated >= 0
        if known.trace != given(known.shown)
        if is_written_as(known.shown * scale, value) or _is_percentage(known.shown * scale, value)
    ]


def _is_percentage(exact: float, value: Node) -> bool:
    """One is usually rounded to a whole number."""
    return unit_of(value) == PERCENT and round(exact) == face_value(value)


def _is_alike(root: float, value: Node) -> bool:
    """Rounding and a change of unit aside."""
    stated = face_value(value) or 0
    if not same(root, round(root)) and abs(root - stated) < 1:
        return True
    scales = (1, DEGREES_IN_A_RADIAN, 3.6, 60, 100, 1000)
    converted = (root * scale**power for scale in scales for power in (1, -1))
    return any(
        same(each, number, 1e-9 if each == round(each) else ROUGHLY)
        for each in converted
        for number in (stated, size(value))
    )


def _is_shown(operands: tuple[Trace, ...], numbers: Numbers) -> bool:
    """A step done in the head counts if it builds on their own work, or they say how it went."""
    if len(numbers.ledger.guesses) > FREE_GUESSES:
        return False

    results = [k.shown for k in numbers.ledger.known if k.is_stated and k.trace != given(k.shown)]
    spoken = numbers.spoken if numbers.names_a_method else ()
    builds = ((each.leans and each.value in results) or each.value in spoken for each in operands)
    return not operands or any(builds)


def _rounded(stated: float, ledger: Ledger) -> list[Trace]:
    """5.3 buses are 6."""
    recent = (k for k in ledger.known[-8:] if not (k.is_bare or same(k.shown, round(k.shown))))
    is_whole = stated == round(stated)
    return [k.trace.scaled(stated) for k in recent if is_whole and abs(k.shown - stated) < 1]
