"""Judges an answer as it was typed against a reference."""

import re
from collections.abc import Iterable

from core.maths.answers import Values, answer_in
from core.maths.compare import compare, unclear
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols
from core.maths.framing import Hedged, stated_in_prose, unframed
from core.maths.normalise import normalise
from core.maths.parse import MAX_LENGTH, read_normalised
from core.maths.pieces import Kind, cut
from core.maths.show import show
from core.maths.tree import Group, Node, Quantity, walk
from core.maths.verdict import Judgement, Reason, Verdict

Readings = tuple[Node, ...]

_JOINING = ("or", "and", "of", "in", "choose")
_SPACED_WORD = re.compile(r"[A-Za-z]{2} | [A-Za-z]{2}|^[A-Za-z]{2,}$")


def check(student: str, reference: str) -> Judgement:
    try:
        wanted = _read(reference, unit_matters=False)[1]
        text, given = _read(student, unit_matters=all(map(_has_units, wanted)))
        judgement = _judge(given, wanted)
        if judgement.verdict is Verdict.INCORRECT and "," in text:
            other = read_normalised(text, decimal_comma=True)
            if other != given and _judge(other, wanted).verdict is Verdict.CORRECT:
                return _ambiguous([given[0], other[0]])
    except MathsError as error:
        return unclear(error)
    except Hedged:
        return Judgement(Verdict.INCORRECT, Reason.HEDGED)
    return judgement


def _read(text: str, *, unit_matters: bool) -> tuple[str, Readings]:
    if len(text) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    text = normalise(text)
    core = unframed(text)
    try:
        found = read_normalised(core)
    except MathsError as error:
        if error.heavy:
            raise
    else:
        if not _has_prose(core):
            return core, found
    core = stated_in_prose(text, unit_matters=unit_matters)
    return core, read_normalised(core)


def _has_prose(text: str) -> bool:
    """Short words parse as products of letters, but "not 5" and "5 men" are not algebra."""
    return any(
        piece.kind is Kind.WORD and piece.text.isascii() and piece.text.lower() not in _JOINING
        for piece in (cut(text) if _SPACED_WORD.search(text) else ())
    )


def _has_units(node: Node) -> bool:
    return any(isinstance(part, Quantity) for part in walk(node))


def _kind(node: Node) -> tuple[bool, bool, object]:
    """What a reading is like: whether it has letters, whether it is several, and its dimension."""
    answer = answer_in(node)
    if not isinstance(answer, Values):
        return not _has_units(node), True, None
    items = answer.items
    if any(map(free_symbols, items)):
        return True, len(items) > 1, None
    if len(items) != 1 or isinstance(items[0], Group):
        return False, True, None
    try:
        value = evaluate(items[0])
    except MathsError:
        return False, False, None
    return False, False, value.dimension if isinstance(value, Amount) else None


def _alike(given: Readings, wanted: Readings) -> tuple[Readings, Readings]:
    """3m is metres beside 300 cm and algebra beside m + 2m; 2,5 is two numbers beside two."""
    kinds = {node: _kind(node) for node in (*given, *wanted)}

    def likeness(pair: tuple[Node, Node]) -> tuple[bool, ...]:
        (letters, several, dimension), other = kinds[pair[0]], kinds[pair[1]]
        return (
            several == other[1],
            _has_units(pair[0]) == _has_units(pair[1]) or not _has_units(pair[0]),
            dimension == other[2] or not _has_units(pair[0]),
            letters == other[0],
        )

    first, second = max(((a, b) for b in wanted for a in given), key=likeness)
    return (
        tuple(node for node in given if kinds[node] == kinds[first]),
        tuple(node for node in wanted if kinds[node] == kinds[second]),
    )


def _judge(given: Readings, wanted: Readings) -> Judgement:
    if len(given) > 1 or len(wanted) > 1:
        given, wanted = _alike(given, wanted)
    judgements = [compare(a, b) for a in given for b in wanted]
    if len({judgement.verdict for judgement in judgements}) > 1:
        # The reference's readings would give its value away.
        return _ambiguous(given if len(given) > 1 else ())
    first = judgements[0]
    if first.verdict is Verdict.INCORRECT and _has_unknown_unit(given[0], wanted[0]):
        return Judgement(Verdict.UNCLEAR, Reason.UNREADABLE)
    return first


def _has_unknown_unit(student: Node, reference: Node) -> bool:
    return _has_units(reference) and _kind(student)[0] and not _kind(reference)[0]


def _ambiguous(readings: Iterable[Node]) -> Judgement:
    return Judgement(Verdict.UNCLEAR, Reason.AMBIGUOUS, tuple(map(show, readings)))
