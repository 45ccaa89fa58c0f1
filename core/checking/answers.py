"""Judges an answer as it was typed against a reference."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.maths.compare import compare, unclear
from core.maths.comparing.answers import Assignments, Values, answer_in
from core.maths.computing.units import Dimension
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols, without_units
from core.maths.parse import MAX_LENGTH, read_normalised
from core.maths.parsing.normalise import normalise
from core.maths.show import show
from core.maths.tree import Group, Node, Quantity, every
from core.maths.verdict import Judgement, Reason, Verdict
from core.reading.framing import Hedged, offers_nothing, stated_in_prose, unframed
from core.reading.scanning.pieces import Kind, cut

Readings = tuple[Node, ...]

_JOINING = ("or", "and", "of", "in", "choose", "mod")
_SPACED_WORD = re.compile(r"[A-Za-z]{2} | [A-Za-z]{2}|^[A-Za-z]{2,}$")


class _Nature(NamedTuple):
    several: bool
    has_letters: bool
    has_units: bool
    dimension: Dimension | None = None


def check(student: str, reference: str) -> Judgement:
    """Never raises: what cannot be read or worked out is unclear."""
    try:
        text, wanted = _read(reference, ())
        if re.search(r"\d,\d{3}(?!\d)", text):
            # In a reference, 1,200 is never the two numbers 1 and 200.
            wanted = tuple(n for n in wanted if _nature(n).several == _nature(wanted[0]).several)
        text, given = _read(student, wanted)
        if offers_nothing(student, unit_matters=bool(every(Quantity, wanted[0]))):
            raise MathsError("empty")
        if text.isalpha() and len(free_symbols(given[0])) > 1 and not free_symbols(wanted[0]):
            raise MathsError("unknown-name", name=text)
        judgement = _judge(given, wanted)
        if judgement.verdict is Verdict.INCORRECT or judgement.reason is Reason.TOO_HEAVY:
            for other in _charitable_readings(text):
                if other != given and _judge(other, wanted).verdict is Verdict.CORRECT:
                    return _ambiguous([given[0], other[0]])
    except MathsError as error:
        return unclear(error)
    except Hedged:
        return Judgement(Verdict.UNCLEAR, Reason.HEDGED)
    return judgement


def _read(text: str, wanted: Readings) -> tuple[str, Readings]:
    if len(text) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    if "分" in text and wanted and _nature(wanted[0]).dimension == (("s", 1),):
        # Alone, 分 may be marks or cents. Where a time is wanted, it is minutes.
        text = re.sub("(?<=[\\d一二兩三四五六七八九十百]) ?分(?![鐘之])", "分鐘", text)
    if wanted and _nature(wanted[0]).dimension == (("m", 1),):
        text = re.sub(
            r"^([\d.]+)(?:(['′’])|[\"″”])$", lambda m: m[1] + (" ft" if m[2] else " inch"), text
        )
    text = normalise(text)
    core = unframed(text)
    if wanted and isinstance(wanted[0], Group) and wanted[0].kind == "vector":
        core = re.sub(r"^[A-Z]'? ?(?=\([^()]+,[^()]+\)$)", "", core)  # the name of a point
    try:
        found = read_normalised(core)
    except MathsError as error:
        if error.heavy:
            raise
    else:
        if not _has_prose(core):
            return core, found
    nature = _nature(wanted[0]) if wanted else _Nature(False, False, False)
    core = stated_in_prose(text, unit_matters=nature.has_units, several=nature.several)
    return core, read_normalised(core)


def _has_prose(text: str) -> bool:
    """Short words parse as products of letters, but "not 5" and "5 men" are not algebra."""
    return any(
        piece.kind is Kind.WORD and piece.text.isascii() and piece.text.lower() not in _JOINING
        for piece in (cut(text) if _SPACED_WORD.search(text) else ())
    )


def _charitable_readings(text: str) -> Iterator[Readings]:
    """Too unusual to spoil a right answer, but worth asking about before marking one wrong."""
    if re.search(r"\d,\d", text):
        yield read_normalised(text, decimal_comma=True)
    if re.fullmatch(r"-?\d+(?:,\d+){2,}", text):
        yield read_normalised(text.replace(",", ""))
    if re.fullmatch(r"-?[\d.]+!", text):
        yield read_normalised(text[:-1])


def _nature(node: Node) -> _Nature:
    answer = answer_in(node)
    has_units = without_units(node) != node
    if not isinstance(answer, Values):
        return _Nature(isinstance(answer, Assignments), not has_units, has_units)
    several = len(answer.items) != 1 or isinstance(answer.items[0], Group)
    has_letters = any(map(free_symbols, answer.items))
    if several or has_letters or not has_units:
        return _Nature(several, has_letters, has_units)
    try:
        value = evaluate(answer.items[0])
    except MathsError:
        return _Nature(False, False, True)
    return _Nature(False, False, True, value.dimension if isinstance(value, Amount) else None)


def _alike(given: Readings, wanted: Readings) -> tuple[Readings, Readings]:
    """3m is metres beside 300 cm and algebra beside m + 2m; 2,5 is two numbers beside two."""
    natures = {node: _nature(node) for node in (*given, *wanted)}

    def likeness(pair: tuple[Node, Node]) -> tuple[bool, ...]:
        student, reference = natures[pair[0]], natures[pair[1]]
        return (
            student.several == reference.several,
            reference.has_units or not student.has_units,
            student.has_units or not _is_miscased(pair[1], wanted),
            student.has_letters == reference.has_letters,
            student.dimension == reference.dimension,
        )

    first, second = max(((a, b) for b in wanted for a in given), key=likeness)
    return (
        tuple(node for node in given if natures[node] == natures[first]),
        tuple(node for node in wanted if natures[node] == natures[second]),
    )


def _is_miscased(reading: Node, wanted: Readings) -> bool:
    """A teacher's 4a is algebra, though a student's may be amperes."""
    letters = frozenset().union(*map(free_symbols, wanted)) - free_symbols(reading)
    units = [quantity.unit[0][0] for quantity in every(Quantity, reading)]
    return bool(letters and units) and not letters & set("".join(units))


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
    if not free_symbols(student) or not _nature(student).has_letters:
        return False
    return _nature(reference).dimension is not None


def _ambiguous(readings: Iterable[Node]) -> Judgement:
    return Judgement(Verdict.UNCLEAR, Reason.AMBIGUOUS, tuple(map(show, readings)))
