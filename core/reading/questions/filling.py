"""The row of the table that uses every instruction and every piece of maths in a question."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from core.maths.computing.units import units_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.forms import is_retyped
from core.maths.parse import parse
from core.maths.shapes import is_stated_value
from core.maths.solve import solve
from core.maths.solving.slots import SLOTS
from core.maths.solving.table import BARE, ROWS, Row, make_task
from core.maths.solving.task import SIMPLEST_FORMS, Form, Kind, Task
from core.maths.tree import ALL_REALS, EMPTY_SET
from core.phrases import phrase
from core.reading.questions.phrasing import PartOfSpeech, Phrase

# These go with any other instruction. Alone, the first that is there is meant.
WEAK = ("simplify", "compute")
# These may be followed by the student's result: "is 19 × 21 = 389 right?"
CLAIMED = ("calculation", "expression", "application", "calculus", "event")
LISTS = ("numbers", "operands", "roots")
# In these forms the grammar reads the answer as the very number that the question gives.
SAME_NUMBER = (Form.STANDARD, Form.MIXED)


@dataclass(frozen=True, slots=True)
class Filled:
    task: Task
    claim: tuple[int, int] | None  # where the student's "= …" stands


def task_in(text: str, phrases: Sequence[Phrase]) -> Filled | None:
    labelled: dict[str, list[str]] = {}
    for slot, typed in dict.fromkeys(given for each in phrases for given in each.givens):
        labelled.setdefault(slot, []).append(typed)
    named = {each.ask for each in phrases if each.ask}
    forms = labelled.get("form", [])
    if any(form in SIMPLEST_FORMS for form in forms):
        named.add("simplify")
    if len(forms) > 1 and Form.LOWEST_TERMS in forms:  # "as a fraction in its lowest terms"
        forms.remove(Form.LOWEST_TERMS)
    asks = named - {*WEAK} or {next((ask for ask in WEAK if ask in named), BARE)}
    pieces = _without_repeated_letters(
        [each for each in phrases if each.part is PartOfSpeech.MATHS]
    )
    for row in ROWS:
        if asks <= {*row.asks.split()} and labelled.keys() <= {*row.accepted}:
            with suppress(MathsError):
                if filled := _fill(row, text, labelled, pieces, asks):
                    return filled
    return None


def _without_repeated_letters(pieces: Sequence[Phrase]) -> list[Phrase]:
    first = {each.text: each for each in reversed(pieces)}
    return [each for each in pieces if not each.text.isalpha() or first[each.text] is each]


def _fill(
    row: Row, text: str, labelled: dict[str, list[str]], pieces: list[Phrase], asks: set[str]
) -> Filled | None:
    givens, left, claim = dict(labelled), list(pieces), None
    for name in row.accepted:
        slot = SLOTS[name]
        if slot.needs_label or (name in givens and not slot.is_many):
            continue
        taken = list(_fitting(name, left, asks))[: None if slot.is_many else 1]
        if name in LISTS and not _is_list(text, [piece for piece, _ in taken], row):
            return None
        for piece, typed in taken:
            left.remove(piece)
            givens[name] = [
                *givens.get(name, ()),
                *(_numbers(typed) if name == "numbers" else [typed]),
            ]
            if piece.text.startswith(typed) and typed != piece.text:
                claim = piece.start + len(typed), piece.end
    if left or not givens.keys() >= {*row.required}:
        return None
    task = replace(make_task(row.name, givens), instructed=asks != {BARE} or "letter" in givens)
    return Filled(task, claim) if _is_a_question(task, row) else None


def _fitting(name: str, pieces: Sequence[Phrase], asks: set[str]) -> Iterator[tuple[Phrase, str]]:
    for piece in pieces:
        with suppress(MathsError):
            typed = _subject(piece.text, asks) if name in CLAIMED else piece.text
            for each in _numbers(typed) if name == "numbers" else [typed]:
                SLOTS[name].read(each)
            yield piece, typed


def _subject(typed: str, asks: set[str]) -> str:
    """Of `y = 2(x + 1)` the right side, and of `19 × 21 = 389` the left."""
    depths = accumulate((each in "({") - (each in ")}") for each in typed)
    at = next((n for n, depth in enumerate(depths) if typed[n] == "=" and not depth), 0)
    left, right = typed[:at].strip(), typed[at + 1 :].strip()
    if not left:
        return typed
    if re.fullmatch(r"[a-zA-Z]\([\d-]+\)|P\(.*\)", left):
        return left
    is_rewriting = asks.isdisjoint({BARE, "compute", "solve"})
    if re.fullmatch(r"[a-zA-Z](\([a-z]\))?", left):
        return right if is_rewriting else typed
    subject, result = parse(left), parse(right)
    if free_symbols(subject):
        is_claim = is_rewriting and bool(free_symbols(result) or right == "0")
    else:
        # 24/3 = 8 A is work on some other problem.
        is_claim = not free_symbols(result) and bool(units_in(subject) or not units_in(result))
    return left if is_claim else typed


def _numbers(typed: str) -> list[str]:
    """Several may be written with only spaces between them, unless 2 1/2 could be one."""
    return typed.split() if re.fullmatch(r"-?[\d.]+(?: -?[\d.]+)+", typed) else [typed]


def _is_list(text: str, pieces: Sequence[Phrase], row: Row) -> bool:
    """Only a sequence may go on after its last number."""
    gaps = (text[a.end : b.start] for a, b in pairwise(pieces))
    goes_on = pieces and re.match(r" ?,? ?(\.\.|[…⋯])", text[pieces[-1].end :])
    is_whole = not goes_on or "progression" in row.accepted
    return is_whole and all(phrase("task.between").fullmatch(gap.strip()) for gap in gaps)


def _is_a_question(task: Task, row: Row) -> bool:
    """With no instruction, a bare value, a formula or an identity is a line of someone's work."""
    answer = solve(task)
    if is_retyped(task, answer):
        return task.form in SAME_NUMBER or (task.is_set_up and task.kind is not Kind.SOLVE)
    if task.instructed or task.form or task.unit or task.is_set_up:
        return True
    has_capitals = row.name == "system" and not all(map(str.islower, task.unknowns))
    return not (answer in (EMPTY_SET, ALL_REALS) or is_stated_value(task.subject) or has_capitals)
