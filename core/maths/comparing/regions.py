"""Marking inequalities and intervals, as sets."""

from core.maths.comparing.amounts import Written, mark_amount
from core.maths.computing.arithmetic import Size
from core.maths.computing.units import Dimension, measure, units_in
from core.maths.computing.values import Amount
from core.maths.evaluate import free_symbols
from core.maths.shapes import most_figures
from core.maths.solving.solutions import solution_set
from core.maths.tree import Node, Number, Relation, every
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
    return {measure(unit).dimension for unit in units_in(node)}


def _end(statement: Node, size: Size) -> Written:
    """An end point is exact unless it was typed as a decimal."""
    typed = (number for number in every(Number, statement) if number.figures)
    literal = next((number for number in typed if number.value == abs(size)), None)
    return Written(Amount(size), literal, most_figures(literal) if literal else 0, has_unit=False)
