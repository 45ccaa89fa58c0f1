"""A change of unit, written as the sum that it is."""

from core.maths.literals import dimension, face_value, literal, size, unit_of
from core.maths.tree import ONE, Node, Operation, Quantity, Symbol, Unit, replaced
from core.teaching.misconceptions.likeness import reads_as
from core.teaching.misconceptions.table import Reach
from core.teaching.misconceptions.trial import Trial

VALUE = Symbol("x")


def conversion(value: Node, unit: Unit, written: Node) -> list[Trial]:
    old, new = Quantity(ONE, unit_of(value)), Quantity(ONE, unit)
    rate = size(Operation("/", old, new)) if dimension(old) == dimension(new) else None
    power, *others = {power for _, power in (*old.unit, *unit)}
    return at_a_rate(face_value(value), rate, written, 1 if others else power)


def at_a_rate(
    value: float | None, rate: float | None, written: Node, power: int = 1
) -> list[Trial]:
    """3 m² into cm² is x × 100², where x is 3."""
    if not (value and rate and rate > 0):
        return []
    factor = literal(max(rate, 1 / rate) ** (1 / power))
    factor = factor if power == 1 else Operation("^", factor, literal(power))

    def is_like(made: Node, end: Node) -> bool:
        return reads_as(replaced(made, VALUE, literal(value)), end)

    start = Operation("*" if rate > 1 else "/", VALUE, factor)
    return [Trial(start, [written], (Reach.CONVERSION,), is_like=is_like)]
