"""Judge the set-up from all that a student wrote about one problem."""

from collections.abc import Sequence
from dataclasses import replace

from core.checking.steps import first_wrong_line
from core.course import Law
from core.gate import Move, Setup
from core.judging.assessment import Assessment, Doubt
from core.judging.judge import Judge
from core.judging.law_reference import law_problem
from core.judging.laws import uses_in
from core.judging.reading import read_statements
from core.judging.reference import Reference
from core.maths.parse import parse
from core.maths.show import show
from core.problem import Problem, Source
from core.problems.sheet import bundled_laws
from core.reading.prose import find_maths

MAX_READINGS = 2


def assess(
    problem: Problem,
    work: Sequence[str],
    opened_by_staff: bool,
    earlier_answers: tuple[Problem, ...],
    formulas: Sequence[Law],
    wants_calculation: bool,
) -> Assessment:
    """`work` is the student's messages, the latest last. A tap adds an empty one."""
    sheet = (*formulas, *bundled_laws())
    has_readings = any(len(f.readings) > 1 for text in work for f in find_maths(text))
    assessments = []
    for reading in range(MAX_READINGS if has_readings else 1):
        reference, doubt = _reference(problem, work, earlier_answers, sheet, reading)
        judge = Judge(reference, sheet, reading)
        for text in work[:-1]:
            judge.read(text)
        assessments.append(_with_doubt(judge.read(work[-1], wants_calculation), doubt))
        if assessments[-1].setup is Setup.SOUND:
            break
    # A less usual reading may vouch for a set-up, but never against one.
    best = assessments[-1] if assessments[-1].setup is Setup.SOUND else assessments[0]
    if opened_by_staff and (best.problem.answer or not best.claim):
        best = replace(best, setup=Setup.SOUND, is_new=False, doubt=None)
    if best.doubt is Doubt.NO_REFERENCE and _names_a_law(work, sheet):
        best = replace(best, doubt=Doubt.NO_VALUES)
    return replace(best, wrong_line=_wrong_line(best, work[-1]))


def _reference(
    problem: Problem,
    work: Sequence[str],
    earlier_answers: tuple[Problem, ...],
    sheet: Sequence[Law],
    reading: int,
) -> tuple[Reference, Doubt | None]:
    if problem.source not in (Source.DRAFT, Source.NONE):
        return Reference(problem, earlier_answers), None
    messages = [read_statements(text, reading=reading) for text in work]
    # A late stray value must not unsettle a formula that was already bound.
    for count in range(len(messages), max(len(messages) - 3, 0), -1):
        statements = [statement for message in messages[:count] for statement in message]
        if law := law_problem(problem, statements, sheet):
            draft = Reference(problem)
            if problem.source is Source.NONE or draft.yields(parse(law.answer)):
                return Reference(law), None
            break
    doubt = Doubt.NO_REFERENCE if problem.source is Source.NONE else Doubt.DRAFT_DISAGREES
    return Reference(problem), doubt


def _names_a_law(work: Sequence[str], sheet: Sequence[Law]) -> bool:
    return any(uses_in(statement, sheet) for text in work for statement in read_statements(text))


def _with_doubt(assessment: Assessment, doubt: Doubt | None) -> Assessment:
    """A draft is often wrong, so it never marks a set-up unsound."""
    if doubt is Doubt.DRAFT_DISAGREES and assessment.setup is Setup.UNSOUND:
        is_step = assessment.may_be_step and not assessment.uses_every_given
        return replace(assessment, setup=Setup.UNDECIDED, doubt=None if is_step else doubt)
    if doubt is Doubt.NO_REFERENCE and assessment.setup is Setup.UNDECIDED:
        return replace(assessment, doubt=doubt)
    return assessment


def _wrong_line(assessment: Assessment, text: str) -> int | None:
    reference = assessment.reference
    if assessment.setup is Setup.MISSING or assessment.move is Move.ASKS:
        return None
    if assessment.setup is Setup.UNSOUND and assessment.wrong_line:
        return assessment.wrong_line
    # While the gate is shut, lines are held only against each other, which reveals nothing.
    line = first_wrong_line(text)
    if assessment.setup is not Setup.SOUND:
        return line
    if reference.task and assessment.is_new and assessment.claim is None and "\n" not in text:
        return None  # it follows, if only as one case of several
    if reference.task:
        return first_wrong_line(text, show(reference.task.subject))
    is_claimed = assessment.claim is not None and reference.problem.stated_givens
    return line or (first_wrong_line(text, reference.problem.stated_givens) if is_claimed else None)
