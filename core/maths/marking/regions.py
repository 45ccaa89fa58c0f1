"""Marking inequalities and intervals, as sets."""

from core.maths.computing.arithmetic import Size
from core.maths.computing.units import Dimension, measure
from core.maths.computing.values import Amount
from core.maths.evaluate import free_symbols
from core.maths.marking.amounts import Written, mark_amount
from core.maths.solving.solutions import solution_set
from core.maths.tree import Node, Number, Quantity, Relation, walk
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict, worst


def mark_sets(student: Node, reference: Node, unknown: str) -> Judgement:
    if not free_symbols(student) and isinstance(student, Relation):
        return INCORRECT
    given, wanted = solution_set(student, unknown), solution_set(reference, unknown)
    shapes = [[(s.includes_low, s.includes_high) for s in each] for each in (given, wanted)]
    dimensions = [_dimensions(node) for node in (student, reference)]
    if shapes[0] != shapes[1] or (all(dimensions) and dimensions[0] != dimensions[1]):
        return INCORRECT
    found = worst(
        mark_amount(_end(student, a), _end(reference, b))
        for x, y in zip(given, wanted, strict=True)
        for a, b in ((x.low, y.low), (x.high, y.high))
    )
    if found == CORRECT and dimensions[1] and not dimensions[0]:
        return Judgement(Verdict.CLOSE, Reason.MISSING_UNIT)
    return found


def _dimensions(node: Node) -> set[Dimension]:
    return {measure(p.unit).dimension for p in walk(node) if isinstance(p, Quantity)} - {()}


def _end(statement: Node, size: Size) -> Written:
    """An end point is exact unless it was typed as a decimal."""
    typed = (p for p in walk(statement) if isinstance(p, Number) and p.figures)
    literal = next((number for number in typed if number.value == abs(size)), None)
    return Written(Amount(size), literal, literal.figures if literal else None, has_unit=False)
