"""Naming the misconception behind a wrong line. The teacher's come first, and then `table.toml`.

Only a line that is already marked wrong is looked at, so a name tells a guesser nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.catalogue import catalogue, say
from core.guard import Watch, objection
from core.marking.assessment import Assessment
from core.marking.marks import Remark
from core.maths.errors import MathsError
from core.maths.parse import parse
from core.messages import Mark
from core.problems.plan import plan_of
from core.reading.reading import Line, Reading, Role
from core.teaching.misconceptions.routes import against_the_plan
from core.teaching.misconceptions.teachers import is_made
from core.teaching.misconceptions.trial import Trial, kind_shown
from core.teaching.misconceptions.working import from_above, within
from core.thread import Attempt

__all__ = ["Misconception", "name_of", "recognise"]

LINES_BACK = 8
WORK = (Role.STEP, Role.ANSWER, Role.TO_CALCULATE)


@dataclass(frozen=True, slots=True)
class Misconception:
    kind: str  # what the class report counts: a key of the table, or a teacher's name for it
    name: str  # this and the question are empty if they would give an answer away
    question: str


def recognise(
    assessment: Assessment, attempt: Attempt, reading: Reading, language: str, watch: Watch
) -> Misconception | None:
    """Behind the first wrong line of the message that has this reading."""
    earlier = (work.reading for work in attempt.work if work.reading and work.reading != reading)
    lines = [line for each in (*earlier, reading) for line in (*each.lines, *each.spotted)]
    quote = next((each.quote for each in assessment.marks if each.mark is Mark.WRONG), None)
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
    return Misconception(kind, *("" if objection(text, watch) else text for text in words))


def name_of(kind: str, language: str) -> str:
    """Of any kind of mistake. A teacher's own stays as they wrote it."""
    key = f"mistake.{kind}"
    return say(language, key) if key in catalogue(language) else kind


def _from_the_table(line: Line, above: Sequence[Line], assessment: Assessment) -> str | None:
    plan = plan_of(assessment.problem)

    def rounds() -> Iterator[list[Trial]]:
        worked = [each for each in above if each.role in WORK][-LINES_BACK:]
        *earlier, wrong = (parse(each.maths, plan.goal.unknowns) for each in (*worked, line))
        yield from within(wrong)
        yield from from_above(wrong, earlier, plan)
        # Any sum can be made false, and so could be used to test a guess.
        if assessment.remark is not Remark.SLIP and (not plan.task or plan.task.is_set_up):
            yield from against_the_plan(wrong, earlier, plan)

    try:
        return kind_shown(rounds())
    except MathsError:  # an answer in a notation of its own is no maths
        return None
