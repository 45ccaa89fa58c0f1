"""Reads a question that code can solve. One word that it cannot place, and it reads none of it.

`stretches` finds the maths, `phrasing` names the words, `clauses` sets chatter and the student's
own work aside, and `filling` finds the row of the table that uses all that is left.
"""

from dataclasses import dataclass
from functools import lru_cache

from core.maths.parsing.normalise import normalise
from core.maths.shapes import is_numeral
from core.maths.solve import solve as answer_to
from core.maths.solving.finishing import answer_text
from core.maths.solving.task import Kind, Task
from core.reading.origins import Origins, blank
from core.reading.questions.clauses import Clause, candidates, clauses_of, leaves_only_work
from core.reading.questions.filling import Filled, task_in
from core.reading.questions.phrasing import PartOfSpeech, phrases_in, respelt
from core.reading.questions.stretches import parted

__all__ = ["Kind", "Posed", "Solution", "Task", "read_question", "read_task", "solve"]

MAX_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Posed:
    task: Task
    rest: str  # the message with spaces for the question


@dataclass(frozen=True, slots=True)
class Solution:
    problem: str  # as it was read
    answer: str


def solve(question: str) -> Solution | None:
    """None unless code can account for every word of the question, and work it out."""
    task = read_task(question)
    return Solution(task.text, answer_text(task, answer_to(task))) if task else None


def read_task(text: str) -> Task | None:
    """None for a story, a named law, a bare value, and whatever cannot be solved."""
    posed = read_question(text)
    return posed.task if posed else None


@lru_cache(maxsize=256)
def read_question(text: str) -> Posed | None:
    if len(text) > MAX_LENGTH:
        return None
    as_typed, in_digits = (normalise(parted(text), number_words=each) for each in (False, True))
    if (posed := _posed(text, respelt(as_typed))) or in_digits == as_typed:
        return posed
    # Numbers in words come second, as most are only prose: "this one", "what is a half".
    posed = _posed(text, respelt(in_digits))
    return None if posed and posed.task.is_plain and is_numeral(posed.task.subject) else posed


def _posed(text: str, words: str) -> Posed | None:
    """The likeliest reading decides. A shorter one would be half of it."""
    clauses = clauses_of(words, phrases_in(words))
    for question, following in candidates(clauses):
        if filled := task_in(words, [each for clause in question for each in clause.phrases]):
            if not leaves_only_work(filled.task, following) or _is_in_a_story(filled, clauses):
                return None
            return Posed(filled.task, _rest(text, words, question, filled))
    return None


def _is_in_a_story(filled: Filled, clauses: list[Clause]) -> bool:
    """A sum that nobody asks for may be work on whatever the other words say."""
    is_bare_sum = filled.task.kind is Kind.COMPUTE and not filled.task.instructed
    return is_bare_sum and any(clause.has(PartOfSpeech.UNKNOWN) for clause in clauses)


def _rest(text: str, words: str, question: list[Clause], filled: Filled) -> str:
    origins, rest = Origins(text, words), text
    for start, end in (span for clause in question for span in clause.spans()):
        if filled.claim and start <= filled.claim[0] < end:
            rest = blank(rest, *origins.span(start, filled.claim[0]))
            start = filled.claim[1]
        rest = blank(rest, *origins.span(start, end)) if start < end else rest
    return rest
