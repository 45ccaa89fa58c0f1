"""How a marked line changes the set-up, and which lines are loose ends."""

from collections.abc import Sequence
from dataclasses import replace

from core.gate import Setup
from core.goals.goal import Bearing, Needs
from core.marking.ledger import Ledger
from core.marking.marks import Marked, Remark, has_answers_name
from core.maths.evaluate import free_symbols
from core.maths.literals import numbers, same
from core.maths.show import show
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import Role

TURNS_ROUND = (Remark.MISSES, Remark.BREAKS)
NO_STEP = (Remark.RESTATES, Remark.STRAY, Remark.CARRIES)


def after(each: Marked, above: Sequence[Marked], plan: Plan, before: Ledger) -> Ledger:
    """`above` are the lines before it in the same message."""
    ledger = _with_loose_end(each, before)
    if each.line.is_told:  # it is never calculated, nor shown back in symbols
        ledger = replace(ledger, sums=before.sums, open_sum=before.open_sum)
    work = show(each.found.work) if each.found.work and not each.line.is_told else ""
    reached = tuple(sorted({*ledger.reached, *each.reached}))
    ledger = replace(
        ledger, reached=reached, parted="" if each.mark is Mark.RIGHT else ledger.parted or work
    )
    setup = _setup(each, above, plan, ledger)
    if setup is Setup.SOUND and _is_sound(each, above, plan, ledger):
        has_sum = ledger.open_sum != before.open_sum or ledger.open_sum in work or not work
        return replace(
            ledger,
            setup=setup,
            shown="" if _carries_a_slip(each, before) else work or ledger.shown,
            open_sum=ledger.open_sum * has_sum,
            puzzle=None,
        )
    if setup is Setup.UNSOUND and each.remark in TURNS_ROUND:
        return replace(ledger, setup=setup, shown=work or ledger.shown, reached=())
    return replace(ledger, setup=setup)


def _setup(each: Marked, above: Sequence[Marked], plan: Plan, ledger: Ledger) -> Setup:
    """Only a new set-up that misses replaces a sound one. A slip does not."""
    found, setup = each.found, ledger.setup
    is_step = each.remark not in NO_STEP and not found.is_given
    if (
        plan.goal.needs is not Needs.A_SETUP
    ):  # but an answer that was somebody else's does need some
        if each.line.role is Role.GUESS and not each.line.is_models:
            return Setup.MISSING
        return Setup.NOT_NEEDED if is_step and _is_enough(each, plan) else setup
    is_step = is_step and (
        not found.is_bare or (each.mark is Mark.RIGHT and not has_answers_name(found, plan))
    )
    if _is_sound(each, above, plan, ledger):
        return Setup.SOUND
    if each.remark in TURNS_ROUND:
        starts_again = found.work and not plan.task and not any(line.reached for line in above)
        return Setup.UNSOUND if starts_again or setup is not Setup.SOUND else setup
    mends = setup is Setup.UNSOUND and found.work and all(m.mark is not Mark.WRONG for m in above)
    return Setup.UNDECIDED if is_step and (setup is Setup.MISSING or mends) else setup


def _is_enough(each: Marked, plan: Plan) -> bool:
    """Where any step will do, it must still be made from the problem's numbers."""
    found = each.found
    if plan.goal.needs is Needs.NOTHING or found.step in (Bearing.FOLLOWS, Bearing.HOLDS):
        return bool(found.work) or (each.mark is Mark.RIGHT and found.step is None)
    is_formula = found.work and free_symbols(found.work)
    is_drawn = any(t.leans and (found.work or not t.strays) for t in found.traces)
    is_only_a_number = found.is_bare and not (each.line.before or each.line.after)
    return (
        bool(is_formula or is_drawn) and found.step is not Bearing.STATES and not is_only_a_number
    )


def _is_sound(each: Marked, above: Sequence[Marked], plan: Plan, ledger: Ledger) -> bool:
    if each.found.step is Bearing.FOLLOWS:  # not the best of several, under one that breaks
        return each.mark is Mark.RIGHT and all(m.remark is not Remark.BREAKS for m in above)
    return bool(each.reached) and plan.goal.is_reached(ledger.reached)


def _carries_a_slip(each: Marked, before: Ledger) -> bool:
    """Such a line is a sound set-up, but no line to put on a badge."""
    used = numbers(each.found.work) if each.found.work else ()
    return any(k.shown in used and not same(k.shown, k.trace.value, 0.05) for k in before.known)


def _with_loose_end(each: Marked, before: Ledger) -> Ledger:
    """A sum with a number from nowhere, or one that drops the last and tries its givens again."""
    found, ledger = each.found, each.found.ledger
    is_stray = each.remark is Remark.STRAY and bool(found.work or found.step is Bearing.DRESSED)
    last = next((known for known in reversed(before.known) if not known.is_bare), None)
    is_retried = False
    if last and found.work and found.firm and each.mark is Mark.ADDS_UP and not found.is_known:
        builds_on_it = any(same(abs(last.shown), n, 0.01) for n in numbers(found.work))
        is_retried = (
            not (builds_on_it or free_symbols(found.work))
            and found.firm[0].leans.keys() <= last.trace.leans.keys()
        )
    return replace(
        ledger,
        loose_ends=ledger.loose_ends + (is_retried or is_stray or each.remark is Remark.CHOICE),
        puzzle=each.line if is_stray and found.work else ledger.puzzle,
    )
