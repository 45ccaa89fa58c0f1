"""Which problem a message is about. Unless it clearly poses another, it is work on this one."""

from contextlib import suppress
from dataclasses import dataclass, replace

from core.gate import Setup
from core.goals.goal import Bearing
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import numbers
from core.maths.parse import parse
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.maths.solving.task import Kind, Task
from core.problem import Problem, Source
from core.problems.plan import plan_of
from core.problems.variants import variant_asked
from core.reading.posing import Posing, question_in
from core.reading.reading import Intent, Reading
from core.thread import Attempt, Thread, Work

MAX_SET_ASIDE = 4
MAX_REJECTED = 8  # older ones whose answer the key turned down, in case the key is mended
MAX_WORK_MESSAGES = 24
MAX_WORK_LENGTH = 8000


@dataclass(frozen=True, slots=True)
class Started:
    attempt: Attempt
    rest: str  # of the message, which is work on it
    is_sure: bool = True  # if not, the tutor asks before it leaves the problem under way


def problem_started(
    text: str, reading: Reading, current: Attempt | None, offered: Problem | None
) -> Started | None:
    """The problem outside the key that this message starts, if it starts one."""
    question = question_in(text, numbers_of(current) if current else ())
    if current is None:
        return started(question, text)
    if question.identity and question.identity != current.problem.answer:
        return replace(started(question, text), is_sure=not current.is_open or question.moves_on)
    task = question.task
    is_next_step = current.is_open and task and task.kind is Kind.COMPUTE and not task.instructed
    if question.moves_on and not is_next_step:  # an open problem is left only for another
        return started(question, text) if question.is_posed or not current.is_open else None
    is_result = current.is_open and question.is_statement
    is_own_work = task is not None and (is_result or _belongs(task, reading, current))
    question = replace(question, task=None) if is_own_work else question
    if Intent.WHAT_IF in reading.intents and (variant := _what_if(question, reading, current)):
        return Started(Attempt(variant, is_posed=True), "")
    if current.is_open and not _was_announced(current):
        return _beside_an_open_problem(question, text, reading, current)
    is_asked = question.is_story or (question.task and question.task.instructed)
    if current.earned and offered and reading.lines and not is_asked:
        return Started(Attempt(offered, is_posed=True), text)
    if current.earned:  # a new question is new, whichever numbers it reuses
        has_formula = any(len(free_symbols(parse(line.maths))) > 1 for line in reading.lines)
        is_new = question.is_posed or (has_formula and question.has_new_values)
    else:  # a problem may be told a piece at a time
        is_fresh = question.has_new_values or current.is_open or not numbers_of(current)
        is_new = bool(question.task) or (question.is_posed and is_fresh)
    return started(question, text) if is_new else None


def _beside_an_open_problem(
    question: Posing, text: str, reading: Reading, current: Attempt
) -> Started | None:
    """A sum is work on it. So may a story be, or an equation under a problem in words."""
    task, is_only_maths = question.task, plan_of(current.problem).task is not None
    is_idle = not current.problem.answer and current.ledger.setup is Setup.MISSING
    if task and task.instructed:
        is_own = set(numbers(task.subject)) <= numbers_of(current)
        if not is_only_maths and (is_own or (task.kind is Kind.COMPUTE and task.is_plain)):
            return None
        return replace(started(question, text), is_sure=is_only_maths or not current.problem.answer)
    if question.works_it_out:
        return None
    is_story = question.is_story and question.has_new_values and question.rest != text
    if is_story or (reading.question and (question.is_story or question.wants_a_value)):
        is_sure = is_story and (is_only_maths or is_idle or bool(reading.question))
        return replace(started(question, text), is_sure=is_sure)
    return None


def _what_if(question: Posing, reading: Reading, current: Attempt) -> Problem | None:
    if not (current.earned or current.problem.changed):
        return None
    variant = variant_asked(current.problem, reading)
    if variant or not (current.earned and reading.lines) or question.task or question.is_story:
        return variant
    return Problem(f"{current.problem.text}\n{question.text}")  # the story is told again


def _was_announced(current: Attempt) -> bool:
    """Their last message said that a new problem was coming."""
    last = current.work[-1].reading if len(current.work) > 1 else None
    return bool(last and Intent.NEW_PROBLEM in last.intents and not last.lines)


def started(question: Posing, text: str) -> Started:
    if question.task:
        with suppress(MathsError):
            answer = answer_text(question.task, solve(question.task))
            problem = Problem(question.task.text, Source.EXACT, answer)
            return Started(Attempt(problem, is_posed=True), question.rest)
    if identity := question.identity:
        problem = Problem(question.text, Source.EXACT, identity)
        return Started(Attempt(problem, is_posed=True), question.rest)
    if question.is_story or question.wants_a_value:
        return Started(Attempt(Problem(question.text), is_posed=True), question.rest)
    return Started(Attempt(Problem(text)), text)


def turned_to(thread: Thread, new: Attempt) -> Thread:
    """A new problem starts locked. One that was set aside goes on where it stopped."""
    current, problem = thread.attempt, new.problem
    attempts = [*thread.set_aside, *([current] if current else [])]
    if current and current.problem.source is problem.source is Source.NONE:
        # A formula often comes a message before the problem that it is for.
        has_values = any(letter.isdigit() for work in current.work for letter in work.text)
        new = new if has_values else replace(new, work=current.work)
    others = [a for a in attempts if a.problem.id != problem.id and a.problem.answer]
    older = (a for a in others[:-MAX_SET_ASIDE] if a.problem.source is Source.KEY)
    rejected = [a for a in older if a.last_claim and not a.earned]
    return replace(
        thread,
        attempt=next((a for a in attempts if a.problem.id == problem.id), new),
        set_aside=(*rejected[-MAX_REJECTED:], *others[-MAX_SET_ASIDE:]),
        follow_up=None,
    )


def with_work(attempt: Attempt, latest: Work) -> Attempt:
    """So that a thread's size stays flat, old messages fall away: chatter first."""
    work = [*attempt.work, latest]
    while len(work) > MAX_WORK_MESSAGES or sum(len(w.text) for w in work) > MAX_WORK_LENGTH:
        work.remove(next((w for w in work[:-1] if not w.has_maths), work[0]))
    return replace(attempt, work=tuple(work))


def numbers_of(attempt: Attempt) -> set[float]:
    """Those of the problem, and all that the student has worked out."""
    givens = (number for node in plan_of(attempt.problem).maths for number in numbers(node))
    return {*givens, *(abs(known.shown) for known in attempt.ledger.known)}


def _belongs(task: Task, reading: Reading, current: Attempt) -> bool:
    """Whether maths that could stand alone is a piece of the work under way, or just done."""
    plan, ledger = plan_of(current.problem), current.ledger
    if plan.task and task.text == plan.task.text:
        return True
    if current.earned and task.instructed:
        return False
    algebra = [parse(line, plan.goal.unknowns) for line in ledger.algebra]
    lines = (parse(line.maths, plan.goal.unknowns) for line in reading.lines)
    if any(plan.goal.follow(x, algebra, ()) in (Bearing.FOLLOWS, Bearing.HOLDS) for x in lines):
        return True
    if task.kind is not Kind.COMPUTE:
        is_theirs = any(map(ledger.values_of, task.unknowns)) and not task.instructed
        return is_theirs and not current.earned
    own = set(numbers(task.subject))
    if own <= numbers_of(current) and (current.is_posed or not task.instructed):
        return True
    asked = {number for node in plan.maths for number in numbers(node)}
    takes_it_up = len(asked) > 1 and not (task.instructed or asked.isdisjoint(own))
    has_formula = any(len(free_symbols(line)) > 1 for line in algebra)
    return (takes_it_up or has_formula) and not current.earned
