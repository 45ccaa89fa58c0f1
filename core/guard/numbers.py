"""When a tree is a finished number, and when a written number stands for a value."""

from mpmath import mp

from core.maths.computing import arithmetic
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols
from core.maths.parsing.names import CALCULUS
from core.maths.tree import Call, Negation, Node, Number, Operation, Quantity, Unit, children, walk

MIN_FIGURES = 2
MAX_FIGURES = 30


def amount_of(node: Node) -> Amount | None:
    """Its value, if it is plain arithmetic that has one."""
    if free_symbols(node) or has_calculus(node):
        return None
    try:
        value = evaluate(node)
    except MathsError:
        return None
    return value if isinstance(value, Amount) else None


def has_calculus(node: Node) -> bool:
    return any(isinstance(part, Call) and part.function in CALCULUS for part in walk(node))


def numbers_in(node: Node) -> list[Number]:
    return [part for part in walk(node) if isinstance(part, Number)]


def bases(node: Node) -> tuple[Node, ...]:
    """Its children, less an exponent, which is only notation."""
    is_power = isinstance(node, Operation) and node.operator == "^"
    return children(node)[: 1 if is_power else None]


def operands(node: Node) -> list[arithmetic.Size]:
    """Its numbers in the order written, without exponents."""
    if isinstance(node, Number):
        return [node.value]
    return [number for part in bases(node) for number in operands(part)]


def magnitude(node: Node) -> Node:
    """Without its sign and its unit."""
    match node:
        case Negation(inner) | Quantity(inner):
            return magnitude(inner)
    return node


def unit_of(node: Node) -> Unit:
    return next((part.unit for part in walk(node) if isinstance(part, Quantity)), ())


def decimal(node: Node) -> Number | None:
    """The digits of a number that is written out: -3.2 m, or 3.2 × 10⁵."""
    match magnitude(node):
        case Number() as digits:
            return digits
        case Operation("*", first, scale) if _is_power_of_ten(magnitude(scale)):
            return decimal(first)
        case Operation("+", Quantity(Number(), larger), Quantity(Number() as digits, smaller)):
            return digits if larger != smaller else None  # 2 h 30 min
    return None


def _is_power_of_ten(node: Node) -> bool:
    match node:
        case Operation("^", Number(base), exponent):
            return base == 10 and isinstance(magnitude(exponent), Number)
    return False


def fraction(node: Node) -> tuple[int, int] | None:
    match magnitude(node):
        case Operation("/", above, Number(below, None)):
            match magnitude(above):
                case Number(top, None) if top.denominator == below.denominator == 1:
                    return int(top), int(below)
    return None


def rounds(digits: Number, written: arithmetic.Size, exact: arithmetic.Size, rough: bool) -> bool:
    """Whether `written`, which has these digits, is `exact` rounded or cut short.

    The zeros that end a whole number are figures, unless the number is offered as `rough`.
    """
    if not written or arithmetic.is_complex(written) or arithmetic.is_complex(exact):
        return False
    figures = digits.figures or _place(digits.value) + 1
    if rough and not digits.figures:
        leading = round(digits.value / 10 ** max(0, figures - MAX_FIGURES))
        figures = max(len(str(leading).rstrip("0")), min(figures, MIN_FIGURES))
    step = mp.mpf(10) ** (_place(written) + 1 - figures) * (1 if written > 0 else -1)
    dropped = (arithmetic.inexact(exact) - arithmetic.inexact(written)) / step
    return figures >= MIN_FIGURES and bool(-0.5001 < dropped < (0.9999 if digits.figures else 0.5))


def _place(number: arithmetic.Size) -> int:
    """The power of ten of its first digit."""
    return int(mp.floor(mp.log10(abs(arithmetic.inexact(number))) + 1e-12))
