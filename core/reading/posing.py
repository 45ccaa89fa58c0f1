"""The problem that a message poses, apart from any work that comes with it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from core.goals.identity import identity_in
from core.maths.evaluate import free_symbols
from core.maths.literals import literals_in, numbers, unit_of
from core.maths.shapes import is_stated_value
from core.maths.show import show
from core.maths.solving.task import Task
from core.maths.tree import ONE, Node, is_literal, last_term, terms_of
from core.phrases import says
from core.reading.intents import has_intent
from core.reading.prose import Fragment, find_maths
from core.reading.questions import read_question, read_task
from core.reading.reading import Intent

MIN_STORY_WIDTH = 12
MOST_PIECES = 8
CUE_REACH = 22  # characters
_SENTENCE_END = re.compile(r"(?<=[!?。！？\n])|(?<=\. )")


@dataclass(frozen=True, slots=True)
class Posing:
    """What a message would be, if it were a problem."""

    text: str
    rest: str  # the student's own work, with blanks where the question stood
    task: Task | None = None  # if it is only maths
    is_story: bool = False  # it gives values in words, and asks for something
    has_new_values: bool = False
    wants_a_value: bool = False  # "how many degrees in a pentagon"
    moves_on: bool = False  # it says that it is a new problem
    identity: str = ""  # that it asks to have shown
    is_statement: bool = False  # "the inverse is 2x" names a task, and asks nothing
    works_it_out: bool = False  # as it asks: "first find how many he bakes: 14 × 12 = 168"

    @property
    def is_posed(self) -> bool:
        return bool(self.task or self.is_story or self.wants_a_value or self.identity)


def question_in(text: str, known: Collection[float] = ()) -> Posing:
    """`known` are the numbers of the problem under way, and of the work on it."""
    first, _, work = text.partition("\n")
    if (identity := identity_in(first, find_maths)) and free_symbols(identity):
        moves_on = has_intent(Intent.NEW_PROBLEM, first)
        return Posing(first, f"\n{work}", moves_on=moves_on, identity=show(identity))
    posed = read_question(text) or read_question(_after_moving_on(text))
    task = posed.task if posed else None
    asked = text[: _start_of_work(text)]
    found = find_maths(asked, number_words=True)
    fragments = [each for each in found if not says("cue.idle-before", each.before)]
    values = [value for each in fragments for value in _values_in(each.node)]
    values = [value for value in values if value != ONE or "1" in asked]  # "which one"
    new = [value for value in values if not set(numbers(value)) <= set(known)]
    is_wordy = _width(asked) - sum(_width(f.text) for f in fragments) >= MIN_STORY_WIDTH
    has_units = any(map(unit_of, values))
    only_wonders = has_units and not known and asked.rstrip().endswith(("?", "？"))
    asks = has_intent(Intent.QUESTION, asked) or only_wonders
    is_story = is_wordy and asks and (len(values) > 1 or has_units)
    wants_a_value = says("cue.wants-a-value", asked) and not has_intent(Intent.IDEA, asked)
    if asked != text:
        rest = re.sub(r"[^\n]", " ", asked) + text[len(asked) :]
    else:
        rest = text if _has_work(text) or only_wonders else ""
    return Posing(
        asked.strip(),
        posed.rest if posed else rest,
        task,
        is_story,
        has_new_values=len(new) > 1 or (new == values and has_units),
        wants_a_value=wants_a_value,
        moves_on=_moves_on(text, is_story or bool(task and task.instructed)),
        is_statement=says("cue.states", text) and not asks,
        works_it_out=any(_is_work(each) and not free_symbols(each.node) for each in found),
    )


def tasks_within(text: str) -> list[Task]:
    """Questions of plain maths among other words. None is taken up, as it may be half of one."""
    pieces = _SENTENCE_END.split(text)[:MOST_PIECES]
    for each in find_maths(text)[:MOST_PIECES]:
        lead = re.split("[.!?,。！？，]", each.before)[-1].split()
        pieces += [" ".join([*words, each.text]) for words in (lead, lead[-2:], lead[-1:])]
    tasks = map(read_task, dict.fromkeys(pieces))
    return [task for task in tasks if task and task.instructed]


def _after_moving_on(text: str) -> str:
    """The words that announce a new problem, whatever they are, are no part of it."""
    opening = re.split("[.:,!。：，！]", text)[0]
    announces = has_intent(Intent.NEW_PROBLEM, opening) and not find_maths(opening)
    return " " * (len(opening) + 1) + text[len(opening) + 1 :] if announces else text


def _values_in(node: Node) -> list[Node]:
    if is_stated_value(last_term(node)):
        return [last_term(node)]
    return literals_in(node) if free_symbols(node) else []


def _start_of_work(text: str) -> int:
    """Work begins with the first sum, formula or answer after the sentence that asks."""
    start, has_asked = 0, False
    for sentence in _SENTENCE_END.split(text):
        if has_asked and (_has_work(sentence) or says("cue.offers", sentence)):
            return start
        has_asked = has_asked or has_intent(Intent.QUESTION, sentence)
        start += len(sentence)
    return len(text)


def _has_work(text: str) -> bool:
    return any(map(_is_work, find_maths(text)))


def _is_work(found: Fragment) -> bool:
    """A formula in letters, a sum with its result, or a sum that asks for one."""
    *work, _ = terms_of(found.node)
    is_formula = len(free_symbols(found.node)) > 1 and not numbers(found.node)
    is_worked = len(work) > 1 or any(not (free_symbols(t) or is_stated_value(t)) for t in work)
    return is_formula or is_worked or (found.asks and not is_literal(found.node))


def _moves_on(text: str, has_problem: bool) -> bool:
    """Not "can I ask another question?", nor "8 A, next question please"."""
    if not has_intent(Intent.NEW_PROBLEM, text):
        return False
    maths = find_maths(text)
    opening = text if not maths or maths[0].line > 1 else maths[0].before
    is_brief = not maths and len(text) <= 2 * CUE_REACH
    return has_problem or is_brief or has_intent(Intent.NEW_PROBLEM, opening[:CUE_REACH])


def _width(text: str) -> int:
    """A Chinese character says at least as much as two letters."""
    return sum(1 if letter.isascii() else 2 for letter in text)
