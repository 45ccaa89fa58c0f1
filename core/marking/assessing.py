"""Mark a message line by line, and tell the gate how the set-up now stands."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from core.course import Law
from core.gate import Move, Setup
from core.goals.goal import Needs
from core.marking.assessment import Assessment
from core.marking.claims import claim_in
from core.marking.ledger import Ledger
from core.marking.marks import Claim, Marked, Remark, uses_every_given
from core.marking.message import mark_lines
from core.marking.parts import is_part, with_parts
from core.marking.spotted import mark_spotted, spotted_claim
from core.maths.show import show
from core.maths.verdict import Verdict
from core.messages import LineMark, Mark
from core.problem import Problem, Source
from core.problems.plan import Plan, plan_of
from core.problems.sheet import bundled_laws
from core.reading.reading import Intent, Reading, Role

FREE_LOOSE_ENDS = 3
BY_VERDICT = {
    Verdict.CORRECT: Mark.RIGHT,
    Verdict.CLOSE: Mark.ADDS_UP,
    Verdict.INCORRECT: Mark.WRONG,
    Verdict.UNCLEAR: Mark.UNREAD,
}


def assess(
    problem: Problem,
    ledger: Ledger,
    readings: Sequence[Reading],
    formulas: Sequence[Law],
    is_opened_by_staff: bool,
) -> Assessment:
    """`readings` ends on this message's. Earlier ones are marked again only under a new plan."""
    plan, sheet = plan_of(problem), (*formulas, *bundled_laws())
    basis = sha256(repr(replace(problem, hints=())).encode()).hexdigest()[:16]
    if ledger.basis != basis:
        ledger = Ledger(
            basis, Setup.NOT_NEEDED if plan.goal.needs is Needs.NOTHING else Setup.MISSING
        )
        for reading in readings[:-1]:
            ledger = _assess(reading, plan, ledger, sheet).ledger
    if is_opened_by_staff and problem.answer:
        ledger = replace(ledger, setup=Setup.SOUND)
    found = _assess(readings[-1], plan, ledger, sheet)
    if is_opened_by_staff and (problem.answer or not found.claim):
        return replace(found, ledger=replace(found.ledger, setup=Setup.SOUND))
    return found


def _assess(reading: Reading, plan: Plan, before: Ledger, sheet: Sequence[Law]) -> Assessment:
    ledger, marks = mark_lines(reading, plan, before, sheet)
    ledger, spotted = mark_spotted(reading, plan, ledger)
    claim = spotted_claim(spotted, reading, plan, ledger) or claim_in(marks, reading, plan, ledger)
    marks = sorted([*marks, *spotted], key=lambda each: each.line.row) if spotted else marks
    sure = claim if claim and claim.is_sure else None
    ledger, marks = (_checked if ledger.is_open else _unchecked)(sure, marks, plan, ledger)
    move = _move(reading, marks, sure, plan)
    if move is Move.WORKS and not marks and ledger.setup is Setup.MISSING:  # a method in words
        ledger = replace(ledger, setup=Setup.UNDECIDED)

    shown = [each for each in marks if not each.is_mention] or marks
    named = next((each for each in shown if each.mark is Mark.WRONG), shown[-1] if shown else None)
    works = [each.found.work for each in marks if each.found.work and not each.line.is_told]
    typed = [each.line.quote for each in sure.lines if not each.found.work] if sure else []
    is_loose = ledger.loose_ends > max(before.loose_ends, FREE_LOOSE_ENDS)
    own = _own_sum(marks)
    return Assessment(
        plan.problem,
        ledger,
        move,
        tuple(LineMark(each.line.quote, each.mark) for each in shown),
        named.remark if named else None,
        named.line.row if named and named.mark is Mark.WRONG else None,
        claim=sure.value if sure and move is Move.CLAIMS else "",
        claim_as_typed=typed[0] if len(typed) == 1 else "",
        unsure_claim=claim.value if claim and not sure else "",
        work=show(works[-1]) if works else "",
        own_sum=own.line.quote if own else "",
        has_every_given=bool(own and uses_every_given(own.found, plan)),
        is_one_too_many=is_loose and not ledger.is_open,
        wants_second_draft=not ledger.is_open
        and any(_parts_from_draft(m, plan) for m in shown[-1:]),
    )


def _own_sum(marks: Sequence[Marked]) -> Marked | None:
    last = next((each for each in reversed(marks) if each.found.work), None)
    if not last or last.mark is not Mark.ADDS_UP or last.reached or last.found.is_known:
        return None
    return last if last.remark is Remark.STRAY or (last.found.firm and not last.remark) else None


def _move(reading: Reading, marks: Sequence[Marked], claim: Claim | None, plan: Plan) -> Move:
    asks = [each.line.role is Role.TO_CALCULATE for each in marks]
    if claim and not asks[-1]:
        return Move.CLAIMS
    if any(asks) or Intent.STUCK in reading.intents:
        return Move.IS_STUCK
    is_posing = any(line.role is Role.QUESTION for line in reading.lines)
    in_words = Intent.METHOD in reading.intents and Intent.IDEA not in reading.intents
    has_work = any(not each.is_mention for each in marks) or Intent.REASON in reading.intents
    return Move.WORKS if has_work or (in_words and plan.quantities and not is_posing) else Move.ASKS


def _checked(
    claim: Claim | None, marks: list[Marked], plan: Plan, ledger: Ledger
) -> tuple[Ledger, list[Marked]]:
    """Once the set-up is sound, an answer and each of its parts may be held against the goal."""
    if plan.goal.parts > 1:
        parts = [
            m for m in marks if m.mark is not Mark.WRONG and not m.is_mention and is_part(m, plan)
        ]
        marks = [replace(m, mark=Mark.RIGHT, remark=None) if m in parts else m for m in marks]
        ledger = with_parts(ledger, parts)
    if claim is None:
        return ledger, marks
    mark = BY_VERDICT[plan.goal.check(claim.value).verdict]
    lines = [each.line for each in claim.lines]
    return ledger, [
        replace(each, mark=mark, remark=None, found=replace(each.found, is_given=False))
        if each.line in lines and not (each.mark is Mark.WRONG and mark is not Mark.RIGHT)
        else each
        for each in marks
    ]


def _unchecked(
    claim: Claim | None, marks: list[Marked], plan: Plan, ledger: Ledger
) -> tuple[Ledger, list[Marked]]:
    """Before that, a bare answer is a guess. It is remembered, so that it is never built on."""
    guesses = [
        m
        for m in (claim.lines if claim else ())
        if (m.found.is_bare or (plan.goal.parts > 1 and not (m.found.work or m.reached)))
        and m.mark is not Mark.WRONG
    ]
    ledger = ledger.guessing(*(value for each in guesses for value in each.found.results))
    if plan.goal.parts > 1:  # part (a) may be worked to its end before part (b) is begun
        parts = (m for m in marks if m.mark is Mark.RIGHT and m.reached and is_part(m, plan))
        ledger = with_parts(ledger, parts)
    return ledger, [
        replace(each, mark=Mark.UNREAD, remark=Remark.GUESS) if each in guesses else each
        for each in marks
    ]


def _parts_from_draft(each: Marked, plan: Plan) -> bool:
    is_whole = (
        each.mark is Mark.ADDS_UP and each.found.results and uses_every_given(each.found, plan)
    )
    return plan.problem.source is Source.DRAFT and bool(each.remark is Remark.DISAGREES or is_whole)
