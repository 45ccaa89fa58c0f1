"""Judges an answer as it was typed against a reference."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from core.goals.balance import Balance
from core.goals.clock import Clock
from core.goals.remainder import Remainder
from core.maths.compare import compare, unclear
from core.maths.comparing.answers import Assignments, Values, answer_in
from core.maths.computing.units import Dimension
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols, without_units
from core.maths.parse import MAX_LENGTH
from core.maths.show import show
from core.maths.tree import Group, Node, Quantity, every
from core.maths.verdict import Judgement, Reason, Verdict
from core.problem import Problem
from core.reading.framing import Expected, Hedged, read_answer
from core.reading.prose import find_maths, plain
from core.reading.spots import stated_in

Readings = tuple[Node, ...]


NOTATIONS = (Clock, Remainder, Balance)


class _Nature(NamedTuple):
    several: bool
    has_letters: bool
    has_units: bool
    dimension: Dimension | None = None


def check(student: str, reference: str) -> Judgement:
    """Never raises: what cannot be read or worked out is unclear."""
    try:
        if judgement := _in_its_notation(student, reference):
            return judgement
        key = read_answer(reference)
        wanted = key.readings
        if key.has_thousands:  # in a reference, 1,200 is never the two numbers 1 and 200
            wanted = tuple(n for n in wanted if _nature(n).several == _nature(wanted[0]).several)
        offer = read_answer(student, _expected(wanted[0]))
        given = offer.readings
        judgement = _judge(given, wanted)
        if judgement.verdict is Verdict.INCORRECT or judgement.reason is Reason.TOO_HEAVY:
            for other in offer.charitable():
                if other != given and _judge(other, wanted).verdict is Verdict.CORRECT:
                    return _ambiguous([given[0], other[0]])
    except MathsError as error:
        return unclear(error)
    except Hedged:
        return Judgement(Verdict.UNCLEAR, Reason.HEDGED)
    return judgement


def _in_its_notation(student: str, reference: str) -> Judgement | None:
    """None unless the reference is a time, a remainder or a chemical equation."""
    for kind in NOTATIONS if len(student + reference) <= 2 * MAX_LENGTH else ():
        goal = kind(Problem("", answer=reference), find_maths)
        with suppress(MathsError):
            if goal.fits:
                values = {line.maths for _, line in stated_in(plain(student), goal)}
                if len(values) == 1:
                    return goal.check(values.pop())
                return Judgement(Verdict.UNCLEAR, Reason.HEDGED if values else Reason.UNREADABLE)
    return None


def _expected(reference: Node) -> Expected:
    nature = _nature(reference)
    return Expected(reference, nature.several, nature.has_units, nature.dimension)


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
