"""Whether two values may stand either side of "=" in a student's working.

Working is looser than an answer: units come and go, and results are rounded on the way.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from core.maths.compare import compare
from core.maths.comparing.amounts import ENOUGH_FIGURES, TOLERANCE
from core.maths.computing.arithmetic import (
    Size,
    as_fraction,
    inexact,
    is_complex,
    is_exact,
    is_infinite,
    rounded,
)
from core.maths.computing.units import DEGREE, PERCENT, measure, units_in
from core.maths.computing.values import scalar
from core.maths.computing.writing import as_node, exact_literal
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, without_units
from core.maths.parsing.names import INVERSES, TRIGONOMETRIC
from core.maths.shapes import is_stated_value, most_figures
from core.maths.solving.solutions import in_si
from core.maths.tree import (
    ONE,
    Call,
    Node,
    Number,
    Operation,
    Quantity,
    Unit,
    calls,
    children,
    map_children,
    walk,
)
from core.maths.verdict import Verdict

# How far a calculation drifts when it uses a value of three figures, such as 1.41 for √2.
DRIFT = Fraction(1, 200)
FIGURES = 12
BYTES: Unit = (("kB", 1),)
BINARY_KILO = Fraction(1024, 1000)  # many are taught that 1 GB = 1024 MB
# Formulas themselves have these, so they do not show that a unit was left out.
_COEFFICIENTS = (Fraction(1, 2), Fraction(1), Fraction(2))


def agree(
    first: Node, second: Node, *, roughly: bool = False, units: frozenset[Unit] = frozenset()
) -> bool:
    """What cannot be evaluated agrees. A bare number may be in SI or in any of `units`."""
    verdict = compare(second, first).verdict
    if verdict in (Verdict.CORRECT, Verdict.CLOSE):
        return True
    try:
        return any(_match(a, b, roughly) for a, b in _readings(first, second, units, verdict))
    except MathsError:
        return verdict is Verdict.UNCLEAR


def literal(size: Size) -> Node:
    return exact_literal(size) if is_exact(size) else as_node(Amount(size), figures=FIGURES)


def is_near(a: Size, b: Size, tolerance: Fraction) -> bool:
    return bool(abs(inexact(a) - inexact(b)) <= abs(inexact(a)) * inexact(tolerance) < float("inf"))


def has_rounded_value(node: Node) -> bool:
    return most_figures(node) >= ENOUGH_FIGURES


def in_degrees(node: Node) -> Node:
    """As a calculator in degree mode takes it: every angle is a bare number of degrees."""
    match node := map_children(node, in_degrees):
        case Quantity(magnitude, unit) if unit == DEGREE:
            return magnitude
        case Call(name, (angle,)) if name in TRIGONOMETRIC:
            return Call(name, (Quantity(angle, DEGREE),))
        case Call(name) if name in INVERSES:
            return Operation("/", node, Quantity(ONE, DEGREE))
    return node


def _readings(
    first: Node, second: Node, units: frozenset[Unit], verdict: Verdict
) -> Iterator[tuple[Node, Node]]:
    if verdict is not Verdict.UNCLEAR:
        yield first, second
    if calls(INVERSES, first) or calls(INVERSES, second):
        yield in_degrees(first), in_degrees(second)
    if isinstance(second, Quantity) and second.unit == PERCENT and _is_in_percent(first):
        yield first, second.magnitude
    if verdict is Verdict.UNCLEAR or _omits_units(first) or _omits_units(second):
        for a in _numbers(first, units):
            yield from ((a, b) for b in _numbers(second, units))


def _is_in_percent(node: Node) -> bool:
    """45/250 × 100 = 18%."""
    return Number(Fraction(100)) in walk(node) or (isinstance(node, Number) and node.value > 1)


def _omits_units(node: Node) -> bool:
    def has_bare_number(part: Node) -> bool:
        match part:
            case Quantity():
                return False
            case Operation("^", base, _):
                return has_bare_number(base)
            case Number(value):
                return value not in _COEFFICIENTS
        return any(map(has_bare_number, children(part)))

    return not units_in(node) or has_bare_number(node)


def _numbers(node: Node, units: frozenset[Unit]) -> Iterator[Node]:
    """The numbers that an expression with units may stand for."""
    yield without_units(node)
    if units_in(node):
        yield _measured(scalar(evaluate(in_si(node))).size)
        with suppress(MathsError):
            amount = scalar(evaluate(node))
            alike = (unit for unit in units if measure(unit).dimension == amount.dimension)
            yield from (_measured(amount.number_in(unit)) for unit in alike)


def _measured(size: Size) -> Node:
    if is_complex(size) or is_infinite(size):
        return literal(size)
    return exact_literal(as_fraction(size), FIGURES)


def _match(first: Node, second: Node, roughly: bool) -> bool:
    pairs = [(second, first)]
    if is_stated_value(first) and most_figures(first):  # either side may be the rounded one
        pairs.append((first, second))
    if any(compare(*pair).verdict in (Verdict.CORRECT, Verdict.CLOSE) for pair in pairs):
        return True
    a, b = scalar(evaluate(first)), scalar(evaluate(second))
    if a.dimension != b.dimension:
        return False
    if a.dimension == BYTES and a.unit != b.unit and is_exact(a.size):
        sizes = (a.size * BINARY_KILO**power for power in range(-3, 4))
        return b.size in sizes
    if not is_stated_value(second) and has_rounded_value(second) and not _ends(a.size):
        return is_near(a.size, b.size, DRIFT)
    is_converted = isinstance(first, Number) and first.figures == FIGURES and not _is_whole(a.size)
    if is_converted and is_near(a.size, b.size, TOLERANCE):
        return True
    return roughly and _rounds_to(a.number_in(b.unit), b.number_in(b.unit))


def _ends(size: Size) -> bool:
    """Whether it is a short decimal, which nobody needs to round."""
    return is_exact(size) and rounded(size, 6) == size


def _is_whole(size: Size) -> bool:
    return is_exact(size) and size.denominator == 1


def _rounds_to(size: Size, shown: Size) -> bool:
    if is_complex(size) or not is_exact(shown):
        return False
    return any(rounded(as_fraction(size), n) == shown for n in range(1, FIGURES))
