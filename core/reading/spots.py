"""Answers in a notation of their own, such as "C" or 9:55 pm, and the reasons given for them.

The goal spots them. Where each stands in its sentence tells whether it is being put forward.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.goals.goal import Goal
from core.goals.notation import Spot, terms_in
from core.options import split_options
from core.phrases import phrase, says, wordings
from core.reading.intents import CLAUSE_END, is_credited
from core.reading.origins import blank
from core.reading.reading import Intent, Line, Role

MAX_SPOTS = 40
_ONE_NOUN = r"[\u4e00-\u9fff]{1,3}\W*"
NOT_REASONS = {Intent.HINT, Intent.EXAMPLE, Intent.TA, Intent.NEW_PROBLEM, Intent.STUCK}


def spots_in(text: str, goal: Goal) -> list[Spot]:
    """In order. Of two that overlap, the one that the goal gave first stands."""
    kept: list[Spot] = []
    for spot in goal.spot(text):
        if len(kept) < MAX_SPOTS and all(spot.end <= x.start or x.end <= spot.start for x in kept):
            kept.append(spot)
    return sorted(kept, key=lambda spot: spot.start)


def stated_in(text: str, goal: Goal) -> list[tuple[Spot, Line]]:
    """A word that is only mentioned has no line. A STEP may or may not be meant as the answer."""
    spots, stated = spots_in(text, goal), []
    gaps = [text[a.end : b.start] for a, b in pairwise(spots)]
    for index, spot in enumerate(spots):
        beside = [
            (gaps[n], spots[n], spots[n + 1]) for n in (index - 1, index) if 0 <= n < len(gaps)
        ]
        links = [gap for gap, first, second in beside if first.value != second.value]
        is_option = any(phrase("cue.hedge").fullmatch(gap.strip(" ,")) for gap in links)
        is_listed = spot.is_word and any(phrase("cue.lists").fullmatch(gap) for gap in links)
        role = Role.STEP if is_option else None if is_listed else _role(spot, text, goal)
        if role:
            quote, row = text[spot.start : spot.end], text.count("\n", 0, spot.start) + 1
            line = Line(quote, spot.value or quote, role, row=row, is_option=is_option)
            stated.append((spot, line))
    return stated


def without(text: str, spots: Sequence[Spot]) -> str:
    """So that the grammar does not misread them. A sum before one asks for no result."""
    for spot in spots:
        sign = re.search(r"[=≈] ?$", text[: spot.start])
        text = blank(text, sign.start() if sign else spot.start, spot.end)
    return text


def gives_a_reason(text: str, goal: Goal, intents: Sequence[Intent]) -> bool:
    """It says something of its own, beside an answer or about the problem. It may not be true."""
    problem = goal.problem.text
    if NOT_REASONS.intersection(intents) or is_credited(text, text, problem):
        return False
    spots = [spot for spot in spots_in(text, goal) if spot.value]
    said, given = terms_in(without(text, spots)), terms_in(problem)
    own = sum(1 if term.isascii() else 0.5 for term in said - given)
    if says("cue.because", text) or (spots and says("cue.therefore", text)):
        return own > 0 and sum(1 if term.isascii() else 0.5 for term in said) >= 1
    return own >= (2 if spots or not said & given else 1.5) and bool(spots or said & given)


def _role(spot: Spot, text: str, goal: Goal) -> Role | None:
    before = re.split(rf"(?i){CLAUSE_END.pattern}|(?={_joint()})", text[: spot.start])[-1]
    after, *later = re.split(rf"(?i){CLAUSE_END.pattern}|{_joint()}", text[spot.end :], maxsplit=1)
    is_denied = says("cue.negates", before) or (
        says("cue.negates", after) and not says("cue.negates", text[spot.start : spot.end])
    )
    if is_denied and (spot.is_word or says("cue.aside", before)):
        return None
    if is_credited(CLAUSE_END.split(text[: spot.start])[-1], text, goal.problem.text):
        return Role.GUESS

    # In its own clause, a word that is put forward has only the question's words around it.
    asked = terms_in(split_options(goal.problem.text, goal.problem.answer)[0])
    opens, closes = terms_in(before) <= asked, terms_in(after) <= asked
    closes = closes or bool(
        not (before or spot.is_common) and re.fullmatch(_ONE_NOUN, text[spot.end :])
    )
    if spot.is_common and not (opens and closes):
        return None
    is_alone = spot.is_word and not (spot.is_common or terms_in(without(text, [spot])))
    if says("cue.final", before) or says("cue.closing", text[spot.end :]) or is_alone:
        return Role.ANSWER
    if not spot.is_word:
        return Role.STEP
    is_explained = says("cue.because", text[spot.end :][: len(after) + 12]) and bool(later)
    if opens and closes and (says("cue.therefore", before) or is_explained):
        return Role.ANSWER
    return Role.STEP if closes or (opens and before.strip()) else None


def _joint() -> str:
    return rf"(?<![a-z]){wordings('cue.because', 'cue.therefore')}(?![a-z])"
