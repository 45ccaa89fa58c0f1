"""Whether a text gives away an answer that has a notation of its own: an option, a word, a time."""

import re

from core.goals.choice import Choice
from core.goals.notation import terms_in
from core.goals.words import Words
from core.guard import cues
from core.guard.lesson import Lesson
from core.guard.mentions import visible
from core.guard.spoken import in_symbols
from core.maths.verdict import Verdict
from core.options import LETTERS, split_options
from core.reading.spots import spots_in, stated_in


def names_it(text: str, lesson: Lesson) -> bool:
    text = visible(text)
    if isinstance(lesson.goal, Choice):
        text = cues.with_ordinals_as(LETTERS, text)
        if _singles_out(text, lesson):
            return True
    if isinstance(lesson.goal, Words) and _settles(text, lesson):
        return True
    return any(_spells_out(each, lesson) for each in {text, in_symbols(text)})


def _spells_out(text: str, lesson: Lesson) -> bool:
    """An answer that the problem lists leaks only if it is put forward."""
    goal = lesson.goal
    listed = {spot.value for spot in spots_in(lesson.secret.problem, goal)}
    put_forward = [spot for spot, line in stated_in(text, goal) if not line.is_option]
    return any(
        spot in put_forward or not (spot.is_common or spot.is_maths or spot.value in listed)
        for spot in spots_in(text, goal)
        if spot.value and _is_right(spot.value, lesson)
        if not (spot.value in listed and not spot.is_word)
    )


def _singles_out(text: str, lesson: Lesson) -> bool:
    """It speaks of the right option alone, or of all the others. A question does neither."""

    def named(words: str) -> set[str]:
        return {spot.value for spot in spots_in(words, lesson.goal) if not spot.is_common}

    stem, listed = split_options(lesson.secret.problem, lesson.secret.answer)
    options = set(map(str, listed))
    right = {option for option in options if _is_right(option, lesson)}
    told = " ".join(cues.statements(text))
    if named(told) == options - right and right.isdisjoint(named(text)):
        return len(options) > 2 or cues.has(told, "denial")
    was_raised = any(right <= named(each) for each in (stem, *lesson.student_said[-1:]))
    is_alone = named(told) == right and (named(text) == right and not was_raised)
    return is_alone or any(
        named(clause) == right and cues.has(clause, "singling") for clause in cues.clauses(told)
    )


def _settles(text: str, lesson: Lesson) -> bool:
    """It says a yes-or-no question back as a statement: "91 is not a prime number"."""
    answers = {spot.value for word in ("yes", "no") for spot in spots_in(word, lesson.goal)}
    if not any(_is_right(answer, lesson) for answer in answers):
        return False
    asked = terms_in(cues.without(cues.sentences(lesson.secret.problem or "?")[-1], "denial"))
    return any(
        len(said := terms_in(cues.without(clause, "denial"))) > 1
        and said <= asked
        and 2 * len(said) > len(asked)
        and re.findall(r"\d+", " ".join(sorted(said))) == sorted(filter(str.isdecimal, asked))
        for sentence in cues.statements(text)
        if not cues.has(sentence, "supposing", "prompting")
        for clause in cues.clauses(sentence)
    )


def _is_right(value: str, lesson: Lesson) -> bool:
    return lesson.goal.check(value).verdict is Verdict.CORRECT
