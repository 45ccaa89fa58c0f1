"""A teacher's own margin for a number: "2%", "0.5" in the answer's unit, or "5 cm"."""

from core.maths.computing.units import PERCENT
from core.maths.errors import MathsError
from core.maths.literals import amount, dimension, face_value, size, unit_of
from core.maths.parse import parse
from core.maths.tree import Node


def margin_of(tolerance: str, answer: Node) -> float:
    """In the answer's unit."""
    margin = parse(tolerance.lstrip("±+/- "))
    if unit_of(margin) == PERCENT:
        return abs((size(margin) or 0) * (face_value(answer) or 0))
    if (value := _in_unit_of(answer, margin)) is None:
        raise MathsError("unexpected", text=tolerance)
    return abs(value)


def is_within(value: Node, answer: Node, margin: float) -> bool:
    given, wanted = _in_unit_of(answer, value), face_value(answer)
    return given is not None and wanted is not None and abs(given - wanted) <= margin * (1 + 1e-9)


def _in_unit_of(answer: Node, value: Node) -> float | None:
    measured = amount(value)
    if not (measured and unit_of(value) and unit_of(answer)):
        return face_value(value)
    is_alike = dimension(value) == dimension(answer)
    return float(measured.number_in(unit_of(answer)).real) if is_alike else None
