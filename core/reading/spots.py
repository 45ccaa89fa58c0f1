"""Answers in a notation of their own, such as "C" or 9:55 pm, and the reasons given for them.

The goal spots them. Where each stands in its sentence tells whether it is being put forward.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from core.goals.goal import Goal
from core.goals.notation import Spot, terms_in
from core.options import split_options
from core.phrases import phrase, says, wordings
from core.reading.intents import CLAUSE_END, is_credited
from core.reading.origins import blank
from core.reading.reading import Intent, Line, Role

MAX_STATED = 12
NOT_REASONS = {
    Intent.HINT,
    Intent.EXAMPLE,
    Intent.TA,
    Intent.DISPUTE,
    Intent.NEW_PROBLEM,
    Intent.STUCK,
}
_ONE_NOUN = r"[\u4e00-\u9fff]{1,3}\W*"


def spots_in(text: str, goal: Goal) -> list[Spot]:
    """In order. Of two that overlap, the one that the goal gave first stands."""
    kept, taken = [], set[int]()
    for spot in goal.spot(text):
        if taken.isdisjoint(places := range(spot.start, spot.end)):
            kept.append(spot)
            taken.update(places)
    return sorted(kept, key=lambda spot: spot.start)


def stated_in(text: str, goal: Goal) -> list[tuple[Spot, Line]]:
    """A word that is only mentioned has no line. A STEP may or may not be meant as the answer."""
    spots = spots_in(text, goal)[-MAX_STATED:]
    options, listed = set[Spot](), set[Spot]()
    for first, second in pairwise(spots):
        gap = text[first.end : second.start]
        if first.value != second.value and phrase("cue.hedge").fullmatch(gap.strip(" ,")):
            options |= {first, second}
        elif first.value != second.value and first.is_word and phrase("cue.lists").fullmatch(gap):
            listed |= {first, second}
    stated = []
    for spot in spots:
        role = Role.STEP if spot in options else _role(spot, spots, text, goal)
        if role and spot not in listed - options:
            quote, row = text[spot.start : spot.end], text.count("\n", 0, spot.start) + 1
            line = Line(quote, spot.value or quote, role, row=row, is_option=spot in options)
            stated.append((spot, line))
    return stated


def without(text: str, spots: Sequence[Spot]) -> str:
    """So that the grammar does not misread them. A sum before one asks for no result."""
    for spot in spots:
        sign = re.search(r"[=≈] ?$", text[max(0, spot.start - 2) : spot.start])
        text = blank(text, spot.start - len(sign[0] if sign else ""), spot.end)
    return text


def gives_a_reason(text: str, goal: Goal, intents: Sequence[Intent]) -> bool:
    """It says something of its own, beside an answer or about the problem. It may not be true."""
    problem = goal.problem.text
    if NOT_REASONS.intersection(intents) or is_credited(text, text, problem):
        return False
    spots = [spot for spot in spots_in(text, goal) if spot.value]
    said, given = terms_in(without(text, spots)), terms_in(problem)
    if says("cue.because", text) or (spots and says("cue.therefore", text)):
        return bool(said - given) and _words(said) >= 1
    compares = len({spot.value for spot in spots}) > 1
    return bool(spots or said & given) and _words(said - given) + compares > 1


def _words(terms: Collection[str]) -> float:
    """A Chinese word is about two characters."""
    return sum(1 if term.isascii() else 0.5 for term in terms)


def _role(spot: Spot, spots: Sequence[Spot], text: str, goal: Goal) -> Role | None:
    before, after = _clause_around(spot, spots, text)
    if _is_set_aside(spot, text[spot.start : spot.end], before, after):
        return None
    if is_credited(CLAUSE_END.split(text[: spot.start])[-1], text, goal.problem.text):
        return Role.GUESS

    # In its own clause, a word that is put forward has only the question's words around it.
    asked = terms_in(split_options(goal.problem.text, goal.problem.answer)[0])
    rest = text[spot.end :]
    has_a_noun = not (before or spot.is_common) and re.fullmatch(_ONE_NOUN, rest)
    opens, closes = terms_in(before) <= asked, terms_in(after) <= asked or bool(has_a_noun)
    if spot.is_common and not (opens and closes):
        return None
    if says("cue.final", before) or says("cue.closing", rest):
        return Role.ANSWER
    if not spot.is_word:
        return Role.STEP
    is_alone = not (spot.is_common or terms_in(without(text, [spot])))
    is_argued = says("cue.therefore", before) or phrase("cue.because").match(rest, len(after))
    if is_alone or (opens and closes and is_argued):
        return Role.ANSWER
    return Role.STEP if closes or (opens and before.strip()) else None


def _clause_around(spot: Spot, spots: Sequence[Spot], text: str) -> tuple[str, str]:
    """The "not" of "isosceles not scalene" belongs to the next spot."""
    joint = rf"(?<![a-z]){wordings('cue.because', 'cue.therefore')}(?![a-z])"
    before = re.split(rf"(?i){CLAUSE_END.pattern}|(?={joint})", text[: spot.start])[-1]
    after = re.split(rf"(?i){CLAUSE_END.pattern}|{joint}", text[spot.end :], maxsplit=1)[0]
    gaps = (text[spot.end : other.start] for other in spots if other.start >= spot.end)
    return before, "" if phrase("cue.negates").fullmatch(next(gaps, "").strip()) else after


def _is_set_aside(spot: Spot, quote: str, before: str, after: str) -> bool:
    """It is denied, or asked about: "not B", "B is too big, so not", "what is velocity?"."""
    if not spot.is_word:
        return says("cue.aside", before)
    is_denied = says("cue.negates", after) and not says("cue.negates", quote)
    return is_denied or says("cue.negates", before) or says("cue.wonders", f"{before} {after}")
