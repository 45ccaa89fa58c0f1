"""The lines of one message, marked in order, each on the work before it."""

from collections.abc import Sequence
from dataclasses import replace

from core.course import Law
from core.gate import Setup
from core.goals.goal import Bearing
from core.marking.finding import Finding
from core.marking.following import findings
from core.marking.ledger import Ledger
from core.marking.marks import Marked, Remark, mark
from core.marking.setups import after
from core.marking.sources import Numbers
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, numbers
from core.maths.parse import parse
from core.maths.tree import is_literal, terms_of
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import Intent, Line, Reading, Role

NOT_WORK = (Role.QUESTION, Role.GIVEN, Role.REJECTED)


def mark_lines(
    reading: Reading, plan: Plan, ledger: Ledger, sheet: Sequence[Law]
) -> tuple[Ledger, list[Marked]]:
    marks: list[Marked] = []
    spoken: tuple[float, ...] = ()
    rivals = _rivals(reading.lines, plan) if plan.goal.targets or not plan.problem.answer else []
    for line in reading.lines:
        context = Numbers(plan, ledger, sheet, spoken, Intent.METHOD in reading.intents)
        spoken += numbers(parse(line.maths, plan.goal.unknowns))
        if line.role in NOT_WORK and not line.is_models:
            continue
        has_slipped = any(each.mark is Mark.WRONG for each in marks)
        each = _best_reading(
            line, context, not has_slipped and Intent.UNFINISHED not in reading.intents
        )
        if each is None or (line.role in NOT_WORK and not _stands_anyway(each)):
            continue
        if line in rivals and each.remark is not Remark.SLIP:
            each = _as_rival(each, ledger)
        if Intent.RETRACTION in reading.intents and _starts_again(each, marks, ledger):
            fresh = Ledger(ledger.basis, guesses=ledger.guesses, loose_ends=ledger.loose_ends)
            return mark_lines(reading, plan, fresh, sheet)
        ledger = after(each, marks, plan, ledger)
        marks.append(each)

    # They may just have shown where the stray number of an earlier sum came from.
    if (puzzle := ledger.puzzle) and marks and puzzle not in reading.lines:
        each = _best_reading(puzzle, Numbers(plan, ledger, sheet), may_be_final=False)
        if each and each.found.firm:
            return replace(after(each, marks, plan, ledger), puzzle=None), [*marks, each]
    return ledger, marks


def _best_reading(line: Line, context: Numbers, may_be_final: bool) -> Marked | None:
    """A less usual way to read a line may speak for it, but never against it."""
    options = []
    for found in findings(line, context):
        is_unproven = line.role is Role.GUESS and not line.is_models
        is_misread = line.is_disputed and (found.is_false or found.step is Bearing.BREAKS)
        if is_unproven or is_misread or (line.is_told and found.is_false):
            step = Bearing.STATES if found.step is Bearing.STATES else None
            found = Finding(context.ledger.guessing(*found.results), step, results=found.results)
        options.append(mark(line, found, context.plan, may_be_final=may_be_final))
        if options[-1].mark is Mark.RIGHT:
            return options[-1]
    parts = context.plan.goal.parts
    return min(
        options, key=lambda m: (m.mark is Mark.WRONG, len(m.found.results) < parts), default=None
    )


def _stands_anyway(each: Marked) -> bool:
    """A model may set a line aside, unless it is right, an answer or a true sum."""
    is_true_sum = each.found.work and each.mark is not Mark.WRONG
    return bool(is_true_sum or each.found.step is Bearing.STATES or each.mark is Mark.RIGHT)


def _starts_again(each: Marked, above: Sequence[Marked], ledger: Ledger) -> bool:
    """They take a sound set-up back, and write another from the givens."""
    is_other_sum = each.found.work and each.found.firm and each.mark is Mark.ADDS_UP
    return bool(is_other_sum) and ledger.setup is Setup.SOUND and bool(ledger.reached) and not above


def _as_rival(each: Marked, before: Ledger) -> Marked:
    """Its result may be used later, but says nothing of where it leads."""
    known = (
        k if k in before.known else replace(k, is_bare=True, is_stated=False)
        for k in each.found.ledger.known
    )
    found = replace(each.found, ledger=replace(before, known=tuple(known)), firm=())
    if not found.work:
        return Marked(
            each.line,
            replace(found, is_shown=False),
            Mark.UNREAD if found.is_stray else Mark.ADDS_UP,
        )
    return Marked(each.line, found, Mark.ADDS_UP, Remark.CHOICE)


def _rivals(lines: Sequence[Line], plan: Plan) -> list[Line]:
    """Options, and sums that try the same numbers in several ways. To pick one is to help."""
    groups: dict[object, dict[object, Line]] = {}
    for line in lines:
        terms = terms_of(parse(line.maths, plan.goal.unknowns))
        sums = [term for term in terms if not (free_symbols(term) or is_literal(term))]
        if (sums or line.is_option) and (line.is_models or line.role is not Role.REJECTED):
            group = line.is_option or tuple(sorted(numbers(sums[0])))
            groups.setdefault(group, {})[face_value(sums[0]) if sums else line.maths] = line
    return [x for group in groups.values() if len(group) > plan.goal.parts for x in group.values()]
