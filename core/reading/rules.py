"""Reads a message with the grammar and a few stock phrases. It needs no model."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from core.goals.goal import Goal, Needs
from core.goals.notation import terms_in
from core.maths.computing.units import PERCENT
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import dimension, numbers, same, size, unit_of
from core.maths.parse import parse, readings
from core.maths.shapes import is_numeral
from core.maths.show import show
from core.maths.tree import (
    Node,
    Quantity,
    Relation,
    Sign,
    Symbol,
    chain,
    every,
    is_literal,
    last_term,
    terms_of,
)
from core.phrases import phrase, says, wordings
from core.reading.intents import CLAUSE_END, has_intent, intents_in, is_credited, is_only_a_request
from core.reading.prose import Fragment, find_maths, plain
from core.reading.reading import Intent, Line, Reading, Role
from core.reading.spots import gives_a_reason, spots_in, stated_in, without
from core.reading.stances import is_called_final, is_idle, is_ruled_out, runs_on, words_around

MAX_LINES = 40
MAX_LABEL = 24
MAX_TOGETHER = 10
SHORTEST_LIST = 3  # two values side by side may well be a step and its result
MAX_UNIT_MESSAGE = 40
_WORD = re.compile(r"[^\W\d_]")
_PROBLEM_ID = re.compile(r"[A-Za-z]{2,}-[A-Za-z]*\d+")
_LETTER = r"(?<![A-Za-z'’])([A-Za-z])(?: |(?![A-Za-z]))"
SIGNS_IN_WORDS: dict[Sign, str] = {
    "=": "cue.is",
    "≤": "cue.is-at-most",
    "≥": "cue.is-at-least",
    "<": "cue.is-less",
    ">": "cue.is-more",
}
_FRAMES = ("answer.lead", "answer.tail", "cue.final", "cue.closing", "cue.hedge", "working.joins")
_WHOLE_MESSAGES = {Intent.YES, Intent.NO}


@dataclass(frozen=True, slots=True)
class Setting:
    """What a reader needs to know of the lesson so far."""

    goal: Goal
    letters: frozenset[str] = frozenset()  # those that the student has been using
    last_claim: str = ""


def read(text: str, setting: Setting) -> Reading:
    """The problem's own notation is taken out first, and the grammar reads what is left."""
    goal, words = setting.goal, plain(text)
    stated = stated_in(words, goal)
    taken = [spot for spot, _ in stated if spot.is_word and spot.value]
    taken += [spot for spot in spots_in(words, goal) if not spot.is_word]
    reading = _read_maths(without(words, taken) if taken else text, setting)
    intents = intents_in(text)
    is_own = all(line.role is not Role.GUESS for _, line in stated)
    if goal.needs is Needs.A_REASON and is_own and gives_a_reason(words, goal, intents):
        intents += (Intent.REASON,)
    is_alone = bool(stated) and not terms_in(without(words, taken))
    is_whole = is_only_a_request(text) or bool(_WHOLE_MESSAGES.intersection(intents))
    is_sure = is_alone or reading.is_sure or is_whole
    has_aim = bool(set(intents) - {Intent.QUESTION, Intent.METHOD})  # "hint" is no one-word answer
    lines = (*reading.lines, *(line for spot, line in stated if spot.is_maths))
    spotted = (line for spot, line in stated if not spot.is_maths and (spot.value or not has_aim))
    return Reading(lines, intents, is_sure=is_sure, spotted=tuple(spotted))


def _read_maths(text: str, setting: Setting) -> Reading:
    goal = setting.goal
    if completed := _with_its_unit(text, setting):
        return Reading((Line(text, completed, Role.ANSWER),))
    fragments = _linked(find_maths(text, goal.unknowns, number_words=True)[:MAX_LINES])
    fragments = _together(fragments, goal)
    labels = goal.labels(fragments)
    rows, options = plain(text).split("\n"), _options(fragments)
    in_digits = {number for each in find_maths(text) for number in numbers(each.node)}
    lines: list[Line] = []
    for index, fragment in enumerate(fragments):
        before, after = words_around(fragments, index, rows)
        if says("cue.retraction", before) and lines and not is_numeral(fragment.node):
            lines[-1] = replace(lines[-1], role=Role.REJECTED)
        role = _role(fragment, before, after, text, goal.problem.text)
        if is_numeral(fragment.node) and in_digits.isdisjoint(numbers(fragment.node)):
            is_last = fragment is fragments[-1] and len(after.split()) < 3
            role = role if is_last and numbers(fragment.node) != (1,) else Role.GIVEN  # "this one"
        if role:
            line = _line(fragment, text, setting, lines[-1] if lines else None)
            lines.append(replace(line, role=role, label=labels[index], is_option=index in options))
    return Reading(tuple(lines), is_sure=_is_all_maths(fragments, rows))


def _role(fragment: Fragment, before: str, after: str, text: str, problem: str) -> Role | None:
    """None for a number that is no part of the work: "page 12", "I have 2 questions"."""
    node, clause = fragment.node, CLAUSE_END.split(before)[-1]
    is_value = is_numeral(node)
    is_worked = any(not (free_symbols(t) or is_literal(t)) for t in terms_of(node)[:-1])
    if (
        _PROBLEM_ID.fullmatch(fragment.text)
        or is_idle(fragment, before, after)
        or runs_on(fragment)
    ):
        return None
    is_a_count = is_literal(node) and size(node) in (1, 2, 3) and after[:1].isalpha()
    if is_a_count and has_intent(Intent.IDEA, text) and not is_called_final(before, after):
        return Role.GIVEN  # "whats a difference of 2 squares"
    if is_ruled_out(fragment, before):
        return Role.REJECTED
    if fragment.asks:
        return Role.TO_CALCULATE
    if not is_worked and is_credited(clause, text, problem):
        return Role.GUESS
    if is_called_final(before, after):
        return Role.ANSWER
    return Role.GIVEN if is_value and says("working.operand", before) else Role.STEP


def _linked(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Where words stand for a sign: "10% is 14", "x is at least 6", "x is between 2 and 5"."""
    linked: list[Fragment] = []
    for each in fragments:
        above = linked[-1] if linked and linked[-1].line == each.line else None
        node = _joined(above, each) if above and is_numeral(each.node) else None
        if above and node:
            each = replace(each, text=show(node), readings=(node,), before=linked.pop().before)
        for sign, key in SIGNS_IN_WORDS.items() if is_numeral(each.node) else ():
            if said := re.search(rf"{_LETTER}{wordings(key)}$", each.before):
                node = Relation((Symbol(said[1]), each.node), (sign,))
                each = replace(each, readings=(node,), before=each.before[: said.start()])
                break
        linked.append(each)
    return linked


def _together(fragments: list[Fragment], goal: Goal) -> list[Fragment]:
    """Where the goal takes neighbours for one thing, such as a list in order."""
    for start, end in combinations(range(len(fragments) + 1), 2):
        run = fragments[start:end]
        if 1 < len(run) <= MAX_TOGETHER and (node := goal.together([each.node for each in run])):
            one = replace(run[0], text=show(node), readings=(node,), after=run[-1].after)
            return [*fragments[:start], one, *_together(fragments[end:], goal)]
    return fragments


def _joined(first: Fragment, second: Fragment) -> Node | None:
    low, high = first.node, second.node
    if is_literal(low) and phrase("cue.is").fullmatch(second.before) and _is_share(low, high):
        return chain(low, high)
    said = re.search(rf"{_LETTER}{wordings('cue.is-between')}$", first.before)
    if said and is_numeral(low) and phrase("cue.and").fullmatch(second.before):
        sign: Sign = "≤" if phrase("cue.inclusive").match(second.after) else "<"
        return Relation((low, Symbol(said[1]), high), (sign, sign))
    return None


def _is_share(first: Node, second: Node) -> bool:
    return unit_of(first) == PERCENT or same(size(first), size(second))


def _options(fragments: Sequence[Fragment]) -> set[int]:
    """Those joined by an "or", and values in a list."""
    found: set[int] = set()
    run: list[int] = []
    for index, each in enumerate(fragments):
        is_value = is_numeral(each.node)
        if index and _is_hedge(each.before) and is_value == is_numeral(fragments[index - 1].node):
            found |= {index - 1, index}
        is_next = is_value and not _WORD.search(each.before)
        run = [*run, index] if is_next else [index] * is_value
        found.update(run if len(run) >= SHORTEST_LIST else ())
    return found


def _line(fragment: Fragment, text: str, setting: Setting, above: Line | None) -> Line:
    nodes = list(_readings(fragment, setting.letters))
    if (
        above
        and above.role is not Role.GIVEN
        and fragment.continues
        and not _WORD.search(fragment.before)
    ):
        head, *_ = earlier = terms_of(parse(above.maths, setting.goal.unknowns))
        links = dict.fromkeys([head, earlier[-1]] if isinstance(head, Symbol) else earlier[-1:])
        nodes = [chain(*links, *terms_of(node)) for node in nodes]
    usual, *others = dict.fromkeys(map(show, nodes))
    return Line(
        fragment.text if fragment.text in text else _row(text, fragment.line),
        usual,
        row=fragment.line,
        others=tuple(others),
        before=fragment.before[-MAX_LABEL:],
        after=fragment.after[:MAX_LABEL],
    )


def _readings(fragment: Fragment, letters: frozenset[str]) -> Iterator[Node]:
    """A result's unit is never taken for an unknown, except in an equation such as `12 = 4m`."""
    *work, result = terms_of(fragment.node)
    found = list(fragment.readings)
    if letters and any(every(Quantity, term) for term in work):  # the h of 28h may be their letter
        with suppress(MathsError):
            in_letters = [node for node in _with_letters(fragment, letters) if free_symbols(node)]
            found = [*in_letters, *found] if is_literal(work[0]) else [*found, *in_letters]
    keeps_unit = is_literal(result) and not any(map(is_literal, work))
    yield from (node for node in found if not (keeps_unit and free_symbols(last_term(node))))


def _with_letters(fragment: Fragment, letters: frozenset[str]) -> list[Node]:
    *work, result = terms_of(fragment.node)
    if len(work) < 2:
        return list(readings(fragment.text, letters))
    formulas = readings(fragment.text.rpartition("=")[0], letters)  # apart from the result's unit
    return [chain(*terms_of(formula), result) for formula in formulas]


def _is_hedge(words: str) -> bool:
    return says("cue.hedge", words) and len(re.findall(r"[A-Za-z']+|[^\W\d_]{1,2}", words)) <= 3


def _is_all_maths(fragments: Sequence[Fragment], rows: list[str]) -> bool:
    with_maths = {fragment.line for fragment in fragments}
    prose = [row for number, row in enumerate(rows, 1) if number not in with_maths]
    words = " ".join([*prose, *(f"{f.before} {f.after}" for f in fragments)])
    for key in _FRAMES if fragments else ():
        words = phrase(key).sub(" ", words)
    return not _WORD.search(words)


def _row(text: str, number: int) -> str:
    rows = text.split("\n")
    return rows[min(number, len(rows)) - 1].strip()


def _with_its_unit(text: str, setting: Setting) -> str | None:
    """After "8", a message such as "oh, amps" makes "8 A"."""
    words = re.sub(r"[^\w°%/²³]+$", "", text.strip())
    wanted = any(map(unit_of, setting.goal.targets))
    is_bare = re.fullmatch(r"-?[\d.]+", setting.last_claim)
    if (
        not (is_bare and wanted)
        or len(words) > MAX_UNIT_MESSAGE
        or re.search(r"(?<!\^)\d|=", words)
    ):
        return None
    # "a" is more often an article than an ampere, so a lone small letter must end the message.
    endings = (words[start.start() :] for start in re.finditer(r"(?<![A-Za-z])\S", words))
    for unit in (*endings, *(word for word in words.split() if not re.fullmatch("[a-z]", word))):
        with suppress(MathsError):
            value = parse(f"{setting.last_claim} {unit}")
            is_alike = dimension(value) == dimension(setting.goal.targets[0])
            if is_literal(value) and unit_of(value) and (unit == words or is_alike):
                return show(value)
    return None
