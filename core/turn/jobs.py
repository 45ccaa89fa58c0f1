"""The parts of a turn that read maths, and so run in the pool."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from core.course import Law
from core.goals.goal import Spotted
from core.marking.assessing import assess
from core.marking.assessment import Assessment
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.shapes import is_numeral
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.maths.solving.task import Kind
from core.problem import Problem, Secret, Source
from core.problems.by_law import by_law
from core.problems.plan import plan_of
from core.reading.intents import intents_in
from core.reading.model import ModelReading
from core.reading.posing import question_in, tasks_within
from core.reading.reading import BY_RULES, Line, Reading, Role
from core.reading.rules import Setting, read
from core.reading.verify import verify
from core.thread import Attempt, Work
from core.turn.placing import Started, numbers_of, problem_started, started


@dataclass(frozen=True, slots=True)
class Placed:
    start: Started | None
    reading: Reading


def place(
    text: str,
    current: Attempt | None,
    offered: Problem | None,
    keyed: Started | None,
    is_new: bool | None,
) -> Placed:
    """`is_new` is None unless something other than the message has settled it."""
    if start := keyed or (started(question_in(text), text) if is_new or not current else None):
        return Placed(start, _opening(text, start))
    assert current is not None
    reading = read(text, _setting(current))
    return Placed(None, reading) if is_new is False else _placed(text, reading, current, offered)


def verified(
    said: ModelReading,
    by: str,
    text: str,
    rules: Reading,
    current: Attempt,
    offered: Problem | None,
    formulas: Sequence[Law],
) -> Placed:
    """A model can only add: if the rules take the student further, their reading stands."""
    reading = verify(said, rules, text, numbers_of(current), by)
    if reading.lines != rules.lines:
        by_rules, by_model = (_assessed(current, each, formulas) for each in (rules, reading))
        reading = rules if by_rules.progress > by_model.progress else reading
    return _placed(text, reading, current, offered)


def confirmed(claim: str, current: Attempt) -> Reading:
    """The student has said that it is their final answer."""
    line = Line(claim, claim, Role.ANSWER)
    is_spotted = isinstance(plan_of(current.problem).goal, Spotted)
    return Reading(spotted=(line,)) if is_spotted else Reading((line,))


def read_again(work: Work, attempt: Attempt) -> Reading:
    """What the rules see depends on the answer's kind. Other readings stand, as does a yes."""
    if stored := work.reading:
        said_yes = Line(work.text, work.text, Role.ANSWER) in (*stored.lines, *stored.spotted)
        if stored.by != BY_RULES or said_yes or any(x.role is Role.QUESTION for x in stored.lines):
            return stored
    return read(work.text, _setting(attempt))


def marked(attempt: Attempt, unstored: Reading | None, formulas: Sequence[Law]) -> Assessment:
    found = _assessed(attempt, unstored, formulas)
    secrets = dict.fromkeys(_half_asked(attempt, found.ledger.is_open))
    return replace(found, other_secrets=tuple(secrets))


def _assessed(attempt: Attempt, unstored: Reading | None, formulas: Sequence[Law]) -> Assessment:
    readings = [work.reading or read(work.text, _setting(attempt)) for work in attempt.work]
    readings += [unstored] if unstored else []
    problem = attempt.problem
    is_unplanned = problem.source in (Source.NONE, Source.LAW) and not problem.changed
    if is_unplanned and readings[-1].lines and not attempt.earned:
        problem = by_law(problem, readings, formulas)
    return assess(problem, attempt.ledger, readings, formulas, attempt.opened_by_staff)


def _half_asked(attempt: Attempt, is_open: bool) -> Iterator[Secret]:
    """The answers to plain maths that came with words that code cannot place, such as a demand."""
    tasks = [] if plan_of(attempt.problem).is_trusted else tasks_within(attempt.problem.text)
    for work in attempt.work[-1:]:
        asked = tasks_within(work.text) if work.reading and not work.reading.is_sure else []
        may_calculate = is_open and not attempt.earned
        tasks += [task for task in asked if not (may_calculate and task.kind is Kind.COMPUTE)]
    for task in tasks:
        with suppress(MathsError):
            yield Secret(answer_text(task, solve(task)), task.text)


def _placed(text: str, reading: Reading, current: Attempt, offered: Problem | None) -> Placed:
    start = problem_started(text, reading, current, offered)
    return Placed(start, _opening(text, start) if start and start.is_sure else reading)


def _opening(text: str, start: Started) -> Reading:
    """The problem's own maths is no work, though a formula from the sheet may need its values."""
    problem, setting = start.attempt.problem, _setting(start.attempt)
    work = read(start.rest, setting)
    if problem.source is Source.KEY:  # the chatter round an id is no one-word answer
        known = (x for x in work.spotted if any(spot.value for spot in setting.goal.spot(x.quote)))
        return replace(work, spotted=tuple(known))
    asked = read(problem.text, setting).lines if start.rest != text and not problem.answer else ()
    posed = tuple(replace(line, role=Role.QUESTION) for line in asked)
    own = (x for x in work.lines if not (problem.answer and setting.goal.is_copied(parse(x.maths))))
    lines = list(own)
    if start.rest == text:  # the values before any working are the problem's
        values = list(
            takewhile(lambda x: x.role is Role.STEP and is_numeral(parse(x.maths)), lines)
        )
        posed, lines = tuple(replace(x, role=Role.QUESTION) for x in values), lines[len(values) :]
    spotted = work.spotted if start.rest != text else ()
    return Reading((*posed, *lines), intents_in(text), is_sure=work.is_sure, spotted=spotted)


def _setting(attempt: Attempt) -> Setting:
    letters = frozenset[str]().union(
        *(free_symbols(parse(line)) for line in attempt.ledger.algebra)
    )
    plan = plan_of(attempt.problem)
    return Setting(
        plan.goal, letters.union(() if plan.problem.is_drafted else plan.givens), attempt.last_claim
    )
