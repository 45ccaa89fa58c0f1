"""Reads a question that is only maths: an instruction, its subject, and chatter around them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from core.maths.comparing.sampling import equivalent
from core.maths.computing.units import units_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.forms import is_retyped
from core.maths.parse import readings
from core.maths.parsing.normalise import normalise
from core.maths.shapes import is_stated_value
from core.maths.solve import solve
from core.maths.solving.task import CALCULUS_KINDS, Kind, Task
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    Node,
    Operation,
    Quantity,
    Relation,
    Symbol,
    every,
    is_equality,
)
from core.phrases import phrase, says
from core.reading.prose import Fragment, find_maths
from core.reading.questions.statistics import as_call
from core.reading.questions.subjects import LEIBNIZ, Question, task_in

__all__ = ["Kind", "Task", "read_task"]

MAX_LENGTH = 4000
# This many numbers in the prose, due dates and the like aside, are the givens of a story.
GIVENS_OF_A_STORY = 2
_COEFFICIENT = re.compile(r"(?<![\w.^/)√])(?<!\d )(?<!\^-)\d+/\d+(?= ?[a-z(])")
_CLAUSE_END = re.compile(r"[,.;:!?。\n]")


@lru_cache(maxsize=256)
def read_task(text: str) -> Task | None:
    """None for a story, a named law, a bare value, and whatever cannot be solved."""
    if len(text) > MAX_LENGTH:
        return None
    with suppress(MathsError):
        text = as_call(normalise(text)) or text
        question = _question(text, find_maths(text)) or _question(text, _sums_in_words(text))
        if question and (task := task_in(question)) and not _is_story(question, task):
            return task if _is_asked(task, solve(task)) else None
    return None


def _sums_in_words(text: str) -> tuple[Fragment, ...]:
    """Such as "twelve times seven". Numbers in words that stand alone are only prose."""
    return tuple(f for f in find_maths(text, number_words=True) if not is_stated_value(f.node))


def _is_asked(task: Task, answer: Node) -> bool:
    """With no instruction, an identity or a contradiction is a line of someone's work."""
    if answer in (EMPTY_SET, ALL_REALS) and not task.instructed:
        return False
    return not is_retyped(task, answer)


def _question(text: str, fragments: tuple[Fragment, ...]) -> Question | None:
    words = normalise(text)
    kind = next((kind for kind in Kind if says(f"instruction.{kind}", words)), None)
    pieces = [f for f in fragments if not (is_stated_value(f.node) or LEIBNIZ.fullmatch(f.text))]
    if kind not in (None, Kind.COMPUTE):
        pieces = [_as_algebra(fragment) for fragment in pieces]
    if kind not in CALCULUS_KINDS.values():
        pieces = [_with_fractions_as_coefficients(fragment) for fragment in pieces]
    asked = [f for f in fragments if f.asks or _follows_instruction(f)]
    if says("task.unsupported", words) or not (pieces := pieces or asked):
        return None
    if asked and not any(free_symbols(piece.node) for piece in pieces) and asked[0] in pieces:
        # A date or a range of pages may come first, and look like a calculation.
        pieces = pieces[pieces.index(asked[0]) :]
    return None if _is_ambiguous(pieces[0]) else Question(words, kind, fragments, tuple(pieces))


def _follows_instruction(fragment: Fragment) -> bool:
    clause = _CLAUSE_END.split(fragment.before.rstrip(": "))[-1] + " " + fragment.after[:6]
    return any(says(f"instruction.{kind}", clause) for kind in Kind)


def _as_algebra(fragment: Fragment) -> Fragment:
    """In "simplify 3m + 2m", m is no metre."""
    plain = tuple(reading for reading in fragment.readings if not units_in(reading))
    return replace(fragment, readings=plain or fragment.readings)


def _with_fractions_as_coefficients(fragment: Fragment) -> Fragment:
    """At school 1/2x + 3 = 7 means half of x, unless letters stand below the line elsewhere."""
    text = _COEFFICIENT.sub(r"(\g<0>)", fragment.text)
    if text == fragment.text or not free_symbols(fragment.node):
        return fragment
    found = readings(text, free_symbols(fragment.node))
    below = (part.right for part in every(Operation, found[0]) if part.operator == "/")
    return fragment if any(map(free_symbols, below)) else replace(fragment, readings=found)


def _is_ambiguous(fragment: Fragment) -> bool:
    """6/2(1+2) is two problems, and a badge must not pick one."""
    usual, *others = fragment.readings  # a choice of units or degrees is shown in the title
    return any(
        type(other) is type(usual)
        and len(every(Quantity, other)) == len(every(Quantity, usual))
        and not equivalent(usual, other)
        for other in others
    )


def _is_story(question: Question, task: Task) -> bool:
    if says("task.story", question.words):
        return True
    if question.kind not in (None, Kind.COMPUTE):
        return False
    first = question.pieces[0]
    names_law = any(_is_formula(piece.node) for piece in question.pieces)
    if says("task.setting", question.words) or (names_law and task.kind is Kind.COMPUTE):
        return True
    if _count_givens(question.fragments, first) >= GIVENS_OF_A_STORY:
        return True
    return task.kind is Kind.COMPUTE and not _follows_instruction(first) and _in_sentence(first)


def _is_formula(node: Node) -> bool:
    is_named = isinstance(node, Relation) and isinstance(node.terms[0], Symbol)
    return is_named and is_equality(node) and len(free_symbols(node)) > 1


def _count_givens(fragments: Sequence[Fragment], subject: Fragment) -> int:
    """Numbers after the subject may be the student's results, so only those before it count."""
    earlier = [f for f in fragments if f.line <= subject.line]
    earlier = earlier[: next(n for n, f in enumerate(earlier) if f.text == subject.text)]
    return sum(
        not (says("task.stray-before", f.before) or says("task.stray-after", f.after))
        for f in earlier
    )


def _in_sentence(fragment: Fragment) -> bool:
    """Whether its clause says more than chatter does, as in "see pages 10-12"."""
    if free_symbols(fragment.node):
        return False
    clause = f"{_CLAUSE_END.split(fragment.before)[-1]} {_CLAUSE_END.split(fragment.after)[0]}"
    rest = phrase("task.chatter").sub("", phrase("instruction.compute").sub("", clause))
    return any(character.isalpha() for character in rest)
