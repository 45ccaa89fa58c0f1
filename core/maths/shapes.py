"""How an expression is written, whatever its value: its terms, its factors, how finished it is."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import gcd, isqrt, prod

from core.maths.computing.arithmetic import is_exact
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, evaluate, free_symbols
from core.maths.tree import (
    FLIPPED,
    ZERO,
    Call,
    Constant,
    Group,
    Interval,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Quantity,
    Relation,
    Symbol,
    children,
    every,
    walk,
)

MAX_TRIAL_DIVISOR = 1000


def terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What is added up, each with its sign. A bracket after a minus stays whole."""
    match node:
        case Operation("+", left, right):
            yield from terms(left, sign)
            yield from terms(right, sign)
        case Operation("-", left, right):
            yield from terms(left, sign)
            yield -sign, right
        case _:
            yield sign, node


def factors(node: Node, power: int = 1) -> Iterator[tuple[int, Node]]:
    """What is multiplied (1) and divided by (-1), signs aside."""
    match node:
        case Operation("*" | "/" as operator, left, right):
            yield from factors(left, power)
            yield from factors(right, power if operator == "*" else -power)
        case Negation(inner) | PlusMinus(inner):
            yield from factors(inner, power)
        case _:
            yield power, node


def is_sum(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in "+-"


def is_power(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "^"


def base_of(factor: Node) -> Node:
    return factor.left if isinstance(factor, Operation) and factor.operator == "^" else factor


def outline(node: Node) -> Hashable:
    """Equal for trees that differ only in brackets and in the order of terms, factors or sides."""
    match node:
        case Relation(sides, signs):
            parts = tuple(map(outline, sides))
            flipped = tuple(FLIPPED.get(sign, sign) for sign in reversed(signs))
            return frozenset({(parts, signs), (parts[::-1], flipped)})
        case Group("list" | "or" | "set", items):
            return frozenset(map(outline, items))
        case Operation("+" | "-" | "*" | "/") | Negation():
            return frozenset(Counter(_term_outline(*term) for term in terms(node)).items())
        case Operation(_, base, exponent):
            return "^", outline(base), outline(exponent)
        case Call(name, arguments):
            return name, *map(outline, arguments)
    return node


def _term_outline(sign: int, term: Node) -> Hashable:
    parts = Counter((power, outline(factor)) for power, factor in factors(term))
    divisors = (p.right for p in every(Operation, term) if p.operator == "/")
    # Turning the 4/9 of 2/3 ÷ 4/9 upside down is a step, and no mere change of order.
    by_fraction = any(isinstance(d, Operation) and d.operator == "/" for d in divisors)
    return sign * (-1) ** _minus_signs(term), by_fraction, frozenset(parts.items())


def _minus_signs(term: Node) -> int:
    match term:
        case Negation(inner):
            return 1 + _minus_signs(inner)
        case Operation("*" | "/", left, right):
            return _minus_signs(left) + _minus_signs(right)
    return 0


def is_rational(node: Node) -> bool:
    if free_symbols(node):
        return False
    try:
        value = evaluate(node)
    except MathsError:
        return False
    return isinstance(value, Amount) and is_exact(value.size)


def is_collected(node: Node) -> bool:
    """Whether nothing is left to work out, cancel or add up, short of opening brackets."""
    parts = [term for _, term in terms(node)]
    kinds = [_kind_of_term(term) for term in parts]
    if len(set(kinds)) < len(kinds) or (len(parts) > 1 and ZERO in parts):
        return False
    signs_cancel = any((sign < 0) + _minus_signs(term) > 1 for sign, term in terms(node))
    return not signs_cancel and all(map(_is_tidy_term, parts))


def _kind_of_term(term: Node) -> Hashable:
    return frozenset((p, outline(f)) for p, f in factors(term) if not isinstance(f, Number))


def _is_tidy_term(term: Node) -> bool:
    parts = list(factors(term))
    above, below = (
        [f.value for power, f in parts if power == side and isinstance(f, Number)]
        for side in (1, -1)
    )
    others = [factor for _, factor in parts if not isinstance(factor, Number)]
    bases = [_kind_of_factor(factor) for factor in others]
    if len(above) > 1 or len(below) > 1 or len(set(bases)) < len(bases) or 1 in below:
        return False
    if 0 in above and len(parts) > 1:
        return False
    if (
        above
        and below
        and (any(n.denominator > 1 for n in above + below) or gcd(*map(int, above + below)) > 1)
    ):
        return False
    return _shared_factor(parts) == 1 and all(map(_is_tidy_factor, others))


def _shared_factor(parts: Sequence[tuple[int, Node]]) -> int:
    """The 2 of (10x + 14)/12."""
    above, below = (
        prod(common_factor(factor) for power, factor in parts if power == side) for side in (1, -1)
    )
    return gcd(above, below)


def _kind_of_factor(factor: Node) -> Hashable:
    """Powers of one base belong together, and so do square roots of numbers."""
    match factor:
        case Call("sqrt", (Number(),)):
            return "√"
    return outline(base_of(factor))


def _is_tidy_factor(factor: Node) -> bool:
    match factor:
        case Symbol() | Constant():
            return True
        case Call("sqrt", (Number(n),)):
            roots = range(2, min(isqrt(int(n)), MAX_TRIAL_DIVISOR) + 1)
            return n.denominator == 1 and n > 1 and all(n % (root * root) for root in roots)
        case Operation(
            "^", Constant("i") | Operation("*" | "/" | "^") | Negation() | Call("sqrt"), _
        ):
            return False
        case Operation("+" | "-"):
            return is_collected(factor)
    return not is_rational(factor) and all(map(is_collected, children(factor)))


def common_factor(node: Node) -> int:
    """The whole number that divides the coefficient of every term."""
    coefficients = (
        next((f.value for power, f in factors(term) if power > 0 and isinstance(f, Number)), 1)
        for _, term in terms(node)
    )
    return gcd(*(int(n) if n.denominator == 1 else 1 for n in coefficients))


def is_numeral(node: Node) -> bool:
    """One written number or fraction, its sign and unit aside."""
    match node:
        case Negation(inner) | Quantity(inner) | Operation("/", inner, Number()):
            return is_numeral(inner)
    return isinstance(node, Number)


def is_stated_value(node: Node) -> bool:
    """A finished numeric result (`3/4`, `2√3`), not a calculation still to do (`6/8`, `7^2`)."""
    match node:
        case Number() | Constant():
            return True
        case Negation(inner) | PlusMinus(inner) if not (is_sum(inner) or _minus_signs(inner)):
            return is_stated_value(inner)
        case Quantity(inner):
            return is_stated_value(inner)
        case Group() | Interval():
            return all(map(is_stated_value, children(node)))
        case Relation():
            return False
        case Operation("*", Number() | Negation(Number()) as mantissa, scale) if _is_power_of_ten(
            scale
        ):
            return all(1 <= n.value < 10 for n in every(Number, mantissa))
        case Operation("^", _, Negation()) if _is_power_of_ten(node):
            return True
        case Operation("*" | "/" as operator, left, Quantity(right)) if not every(Quantity, left):
            # The unit of "3/4 cup" belongs to the whole number.
            return is_stated_value(Operation(operator, left, right))
    return _is_surd(node) and is_collected(node)


def _is_power_of_ten(node: Node) -> bool:
    match node:
        case Quantity(inner):
            return _is_power_of_ten(inner)
        case Operation("^", Number(10), Number() | Negation(Number())):
            return True
    return False


def _is_surd(node: Node) -> bool:
    """Made of numbers, constants, roots and logarithms, with no brackets left to open."""
    match node:
        case Operation("/", above, Number(below)) if is_sum(above):
            return _is_surd(above) and below.denominator == 1 == gcd(
                common_factor(above), int(below)
            )
    return all(_is_atom(factor) for _, term in terms(node) for _, factor in factors(term))


def _is_atom(node: Node) -> bool:
    match node:
        case Call("sqrt" | "cbrt" | "ln", (Number(),)) | Call("root", (Number(), Number())):
            return True
        case Operation("^", Constant(), Number() | Negation(Number())):
            return True
    return isinstance(node, Number | Constant)


def most_figures(node: Node) -> int:
    """The significant figures of its longest decimal, or 0 if it has none."""
    return max((number.figures or 0 for number in every(Number, node)), default=0)


def has_decimals(node: Node) -> bool:
    """Whether its result should be a decimal, as that of a measurement is."""
    return bool(most_figures(node) or every(Quantity, node))


def is_linear(node: Node, varying: Sequence[Node]) -> bool:
    """Whether the `varying` parts are only scaled and added."""

    def is_fixed(part: Node) -> bool:
        return not any(each in varying for each in walk(part))

    match node:
        case _ if node in varying or is_fixed(node):
            return True
        case Negation() | Operation("+" | "-"):
            return all(is_linear(part, varying) for part in children(node))
        case Operation("*" | "/", inner, factor) if is_fixed(factor):
            return is_linear(inner, varying)
        case Operation("*", factor, inner) if is_fixed(factor):
            return is_linear(inner, varying)
    return False


def without_minus(term: Node) -> Node | None:
    """`2x` for `-2x`, and None for a term that starts with no minus."""
    match term:
        case Negation(inner):
            return inner
        case Operation("*" | "/" as operator, left, right) if positive := without_minus(left):
            return Operation(operator, positive, right)
    return None
