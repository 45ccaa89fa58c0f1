"""Marks for answers in a notation of their own. The goal follows and checks them; no trace does."""

from collections.abc import Sequence
from dataclasses import replace

from core.gate import Setup
from core.goals.goal import Bearing, Needs
from core.marking.finding import Finding
from core.marking.ledger import Ledger
from core.marking.marks import BY_STEP, Claim, Marked, Remark
from core.maths.verdict import Verdict
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import Intent, Reading, Role


def mark_spotted(reading: Reading, plan: Plan, ledger: Ledger) -> tuple[Ledger, list[Marked]]:
    if _explains(reading, plan):
        ledger = replace(ledger, setup=Setup.NOT_NEEDED)
    known = [abs(t.value) for t in plan.numbers] + [abs(k.shown) for k in ledger.known]
    marks = []
    for line in reading.spotted:
        step = plan.goal.follow_spot(line.maths, known, ledger.is_open)
        step = step if line.role is Role.STEP or step is Bearing.RESTATES else Bearing.STATES
        mark, remark = BY_STEP.get(step, (Mark.UNREAD, Remark.CHOICE if line.is_option else None))
        if line.role is Role.GUESS:
            ledger = replace(ledger, setup=Setup.MISSING)
        elif step is Bearing.HOLDS and not ledger.is_open:
            ledger = replace(ledger, setup=Setup.NOT_NEEDED)
        marks.append(Marked(line, Finding(ledger, step), mark, remark))
    is_beside_work = len(marks) + len(reading.lines) > 1
    return ledger, [m for m in marks if not (m.remark is Remark.RESTATES and is_beside_work)]


def spotted_claim(
    marks: Sequence[Marked], reading: Reading, plan: Plan, ledger: Ledger
) -> Claim | None:
    """The last that is surely put forward, or else a letter, or the last. A doubt can only help."""
    stated = [each for each in marks if each.found.step is Bearing.STATES and not each.remark]
    if not stated:
        return None
    chosen = max(
        reversed(stated), key=lambda m: (m.line.role is not Role.STEP, len(m.line.quote) == 1)
    )
    is_alone = reading.is_sure and not (reading.lines or reading.intents)
    is_sure = chosen.line.role is not Role.STEP or is_alone or not ledger.is_open
    is_right = is_sure or plan.goal.check(chosen.line.maths).verdict is Verdict.CORRECT
    return Claim(chosen.line.maths, (chosen,), is_sure or is_right)


def _explains(reading: Reading, plan: Plan) -> bool:
    """A reason does for a verbal question. Elsewhere a method must come with its numbers."""
    has_method = Intent.METHOD in reading.intents and any(
        line.role is not Role.QUESTION for line in reading.lines
    )
    if plan.goal.needs is Needs.A_REASON:
        return has_method or Intent.REASON in reading.intents
    return plan.goal.needs is Needs.A_STEP and has_method
