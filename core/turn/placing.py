"""Which problem a message is about. Unless it clearly poses another, it is work on this one."""

from collections.abc import Sequence
from dataclasses import replace

from core.cues import Cue
from core.judging.literals import numbers, unit_of
from core.judging.reading import last_term
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.shapes import is_stated_value
from core.maths.show import show
from core.maths.solve import solve
from core.maths.tree import Call, walk
from core.maths.working.following import follows
from core.problem import Problem, Source
from core.reading.prose import find_maths
from core.reading.questions import Kind, Task, read_task
from core.thread import Attempt, Thread, Work
from core.turn.variants import variant_asked

MIN_STORY_WIDTH = 12
CUE_REACH = 22  # characters
MAX_SET_ASIDE = 4
MAX_WORK_MESSAGES = 24
MAX_WORK_LENGTH = 8000


def attempt_started(text: str, current: Attempt | None, offered: Problem | None) -> Attempt | None:
    """The problem outside the key that this message starts, if it starts one."""
    if current is None or _asks_to_move_on(text):
        return _started(text, read_task(text))
    if current.earned:
        return _after_badge(text, current, offered)
    if current.problem.changed and Cue.WHAT_IF.found_in(text):
        variant = variant_asked(current.problem, text)
        return Attempt(variant, is_posed=True) if variant else None
    open_task = read_task(current.problem.text) if current.problem.answer else None
    task = read_task(text)
    if current.is_posed and open_task is None:  # a word problem is open until its badge
        is_algebra = task and task.instructed and task.kind is not Kind.COMPUTE
        has_other_numbers = not _numbers_in([text]) <= _numbers_in(_said(current))
        is_new = is_algebra and has_other_numbers and current.problem.source is Source.NONE
        return _started(text, task) if is_new else None
    is_new = not _belongs(task, open_task, current) if task else tells_a_story(text, _said(current))
    return _started(text, task) if is_new else None


def tells_a_story(text: str, earlier: Sequence[str] = ()) -> bool:
    """It states values in words, beyond those of `earlier` texts, and asks for something."""
    fragments = find_maths(text, number_words=True)
    known = _numbers_in(earlier)
    values = [last_term(f.node) for f in fragments if is_stated_value(last_term(f.node))]
    new = [value for value in values if not known.issuperset(numbers(value))]
    is_wordy = _width(text) - sum(_width(f.text) for f in fragments) >= MIN_STORY_WIDTH
    has_units = any(map(unit_of, new))
    has_values = len(new) > 1 or (new == values and has_units)
    only_wonders = has_units and not earlier and text.rstrip().endswith(("?", "？"))
    return is_wordy and has_values and (Cue.QUESTION.found_in(text) or only_wonders)


def turned_to(thread: Thread, new: Attempt) -> Thread:
    """A new problem starts locked. One that was set aside goes on where it stopped."""
    current, problem = thread.attempt, new.problem
    attempts = [*thread.set_aside, *([current] if current else [])]
    if current and current.problem.source is problem.source is Source.NONE:
        # A formula often comes a message before the problem that it is for.
        has_values = any(letter.isdigit() for work in current.work for letter in work.text)
        new = new if has_values else replace(new, work=current.work)
    others = [a for a in attempts if a.problem.id != problem.id and a.problem.answer]
    return replace(
        thread,
        attempt=next((a for a in attempts if a.problem.id == problem.id), new),
        set_aside=tuple(others[-MAX_SET_ASIDE:]),
        follow_up=None,
    )


def with_work(attempt: Attempt, latest: Work) -> Attempt:
    """So that a turn's cost stays flat, old messages fall away: chatter first."""
    work = [*attempt.work, latest]
    while len(work) > MAX_WORK_MESSAGES or sum(len(w.text) for w in work) > MAX_WORK_LENGTH:
        work.remove(next((w for w in work[:-1] if not w.has_maths), work[0]))
    return replace(attempt, work=tuple(work))


def _asks_to_move_on(text: str) -> bool:
    """Not "can I ask another question?", nor "8 A, next question please"."""
    if not Cue.NEW_PROBLEM.found_in(text):
        return False
    maths = find_maths(text)
    opening = text if not maths or maths[0].line > 1 else maths[0].before
    task = read_task(text)
    is_brief = not maths and len(text) <= 2 * CUE_REACH
    opens_with_it = Cue.NEW_PROBLEM.found_in(opening[:CUE_REACH])
    return is_brief or opens_with_it or bool(task and task.instructed) or tells_a_story(text)


def _started(text: str, task: Task | None) -> Attempt:
    if task is None:
        return Attempt(Problem(text), is_posed=tells_a_story(text))
    try:
        return Attempt(Problem(task.text, Source.EXACT, show(solve(task))), is_posed=True)
    except MathsError:
        return Attempt(Problem(text))


def _after_badge(text: str, solved: Attempt, offered: Problem | None) -> Attempt | None:
    task = read_task(text)
    if task and task.instructed:
        return _started(text, task)
    maths = [fragment.node for fragment in find_maths(text)]
    is_story = tells_a_story(text, _said(solved))
    if maths and Cue.WHAT_IF.found_in(text):
        if variant := variant_asked(solved.problem, text):
            return Attempt(variant, is_posed=True)
        if not (task or is_story):  # with no formula to vary, the story is told again
            return Attempt(Problem(f"{solved.problem.text}\n{text}"), is_posed=True)
    if maths and offered and not is_story:
        return Attempt(offered, is_posed=True)
    has_new_numbers = not _numbers_in([text]) <= _numbers_in(_said(solved))
    has_work = any(not is_stated_value(last_term(node)) or len(numbers(node)) > 1 for node in maths)
    is_new = is_story or (has_new_numbers and (has_work or len(maths) > 1))
    return _started(text, task) if is_new else None


def _belongs(task: Task, open_task: Task | None, current: Attempt) -> bool:
    """Whether maths that could stand alone is a piece of the work under way."""
    if open_task is None:
        written = (f.node for work in current.work for f in find_maths(work.text))
        has_formula = any(len(free_symbols(node)) > 1 for node in written)
        return (task.kind is Kind.COMPUTE and has_formula) or _takes_up(task, current.problem.text)
    if not task.instructed or task.text == open_task.text:
        return True
    if task.kind is Kind.COMPUTE:
        return _numbers_in(_said(current)).issuperset(numbers(task.subject))
    if task.kind is open_task.kind is Kind.SOLVE:
        return follows(open_task.subject, task.subject)
    piece = task.subject.arguments[0] if isinstance(task.subject, Call) else task.subject
    return task.kind is open_task.kind and piece in walk(open_task.subject)


def _takes_up(task: Task, question: str) -> bool:
    """A sum under a question that code could not read must not earn a badge as its own problem."""
    asked = _numbers_in([question])
    if task.instructed or len(asked) < 2 or asked.isdisjoint(numbers(task.subject)):
        return False
    letters = {letter for found in find_maths(question) for letter in free_symbols(found.node)}
    return task.unknowns <= letters


def _width(text: str) -> int:
    """A Chinese character says at least as much as two letters."""
    return sum(1 if letter.isascii() else 2 for letter in text)


def _said(attempt: Attempt) -> list[str]:
    return [attempt.problem.text, *(work.text for work in attempt.work)]


def _numbers_in(texts: Sequence[str]) -> set[float]:
    return {number for text in texts for f in find_maths(text) for number in numbers(f.node)}
