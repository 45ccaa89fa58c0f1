"""Naming the misconception behind a wrong line. The teacher's come first, and then `table.toml`.

Only a line that is marked wrong, or a sum made from the givens, is looked at. So a name tells a
guesser nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.catalogue import catalogue, say
from core.guard import Watch, objection
from core.marking.assessment import Assessment
from core.marking.marks import Remark
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, numbers, same
from core.maths.parse import parse
from core.maths.tree import is_literal, last_term
from core.messages import Mark
from core.problems.plan import Plan, plan_of
from core.reading.reading import Line, Reading, Role
from core.teaching.misconceptions.in_head import is_from_the_givens
from core.teaching.misconceptions.likeness import ROUNDED
from core.teaching.misconceptions.routes import against_the_plan, sum_in
from core.teaching.misconceptions.table import is_broad
from core.teaching.misconceptions.teachers import is_made
from core.teaching.misconceptions.trial import Trial, kind_shown
from core.teaching.misconceptions.working import from_above, within
from core.thread import Attempt, Suspicion

__all__ = ["Misconception", "name_of", "recognise", "suspect", "was_a_step"]

LINES_BACK = 8
MOST_GIVENS, MOST_SUMS = 4, 2
WORK = (Role.STEP, Role.ANSWER, Role.TO_CALCULATE)


@dataclass(frozen=True, slots=True)
class Misconception:
    kind: str  # what the class report counts: a key of the table, or a teacher's name for it
    name: str  # this and the question are empty if they would give an answer away
    question: str
    suspicion: Suspicion | None = None  # if the line is true, and may yet be a step


def recognise(
    assessment: Assessment, attempt: Attempt, reading: Reading, language: str, watch: Watch
) -> Misconception | None:
    """Behind the first wrong line of the message that has this reading."""
    quote = next((each.quote for each in assessment.marks if each.mark is Mark.WRONG), "")
    return _behind(quote, assessment, _lines(attempt, reading), language, watch)


def suspect(
    assessment: Assessment, attempt: Attempt, reading: Reading, language: str, watch: Watch
) -> Misconception | None:
    """Behind a true sum that is one faulty rule from the answer. Each is raised only once."""
    plan, lines = plan_of(assessment.problem), _lines(attempt, reading)
    if not (assessment.own_sum and plan.is_trusted):
        return None
    line = next(line for line in reversed(lines) if line.quote == assessment.own_sum)
    written = parse(line.maths, plan.goal.unknowns)
    if assessment.remark is Remark.STRAY and not is_from_the_givens(sum_in(written, plan), plan):
        return None
    if not plan.task and _is_long(lines, plan):
        return None
    found = _behind(line.quote, assessment, lines, language, watch)
    if found is None or found.kind in (each.kind for each in attempt.suspicions):
        return None
    return replace(found, suspicion=Suspicion(found.kind, face_value(last_term(written)) or 0))


def was_a_step(suspicion: Suspicion, assessment: Assessment, reading: Reading) -> bool:
    """Whether this message reaches the answer from that sum's result, and not by another sum."""
    is_astray = assessment.has_wrong_line or assessment.own_sum
    if is_astray or not (assessment.ledger.reached and assessment.marks):
        return False
    unknowns = plan_of(assessment.problem).goal.unknowns
    used = (n for line in reading.lines for n in numbers(parse(line.maths, unknowns)))
    return not assessment.work or any(same(abs(suspicion.result), n, ROUNDED) for n in used)


def _is_long(lines: Sequence[Line], plan: Plan) -> bool:
    """In long working, some rule takes a right step to the answer by chance."""
    worked = (parse(line.maths, plan.goal.unknowns) for line in lines if line.role in WORK)
    sums = {
        each
        for node in worked
        if not (free_symbols(each := sum_in(node, plan)) or is_literal(each))
    }
    return len(plan.quantities) > MOST_GIVENS or len(sums) > MOST_SUMS


def _lines(attempt: Attempt, reading: Reading) -> list[Line]:
    earlier = (work.reading for work in attempt.work if work.reading and work.reading != reading)
    return [line for each in (*earlier, reading) for line in (*each.lines, *each.spotted)]


def _behind(
    quote: str, assessment: Assessment, lines: Sequence[Line], language: str, watch: Watch
) -> Misconception | None:
    place = max((n for n, line in enumerate(lines) if line.quote == quote), default=None)
    if place is None:
        return None
    line, problem = lines[place], assessment.problem
    goal = plan_of(problem).goal
    listed = () if problem.changed else problem.mistakes  # which are for the teacher's numbers
    if own := next((each for each in listed if is_made(each, line.maths, goal)), None):
        kind, question = own.name or f"{problem.title}: {own.answer}", own.ask
    elif found := _from_the_table(line, lines[:place], assessment):
        kind, question = found, say(language, f"misconception.{found}")
    else:
        return None
    words = (name_of(kind, language), question)
    name, question = ("" if objection(text, watch) else text for text in words)
    return Misconception(kind, name, question)


def name_of(kind: str, language: str) -> str:
    """Of any kind of mistake. A teacher's own stays as they wrote it."""
    key = f"mistake.{kind}"
    return say(language, key) if key in catalogue(language) else kind


def _from_the_table(line: Line, above: Sequence[Line], assessment: Assessment) -> str | None:
    plan = plan_of(assessment.problem)
    is_wrong = any(m.quote == line.quote and m.mark is Mark.WRONG for m in assessment.marks)
    is_story = not plan.task or plan.task.is_set_up

    def rounds() -> Iterator[list[Trial]]:
        worked = [each for each in above if each.role in WORK][-LINES_BACK:]
        *earlier, wrong = (parse(each.maths, plan.goal.unknowns) for each in (*worked, line))
        if is_wrong:
            yield from within(wrong)
        if is_wrong or not is_story:
            yield from from_above(wrong, earlier, plan)
        # Any sum can be made false, and so could be used to test a guess.
        if assessment.remark is not Remark.SLIP and is_story:
            yield from against_the_plan(wrong, earlier, plan)

    try:
        kind = kind_shown(rounds())
    except MathsError:  # an answer in a notation of its own is no maths
        return None
    # A sum that has yet to use a given is most likely a step, and a broad rule fits it by chance.
    return kind if is_wrong or assessment.has_every_given or not (kind and is_broad(kind)) else None
