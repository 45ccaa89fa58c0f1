"""A tree becomes text that reads back as the same value."""

import re
from decimal import Decimal, localcontext
from enum import IntEnum

from core.maths.computing.units import symbol_for
from core.maths.computing.writing import as_node
from core.maths.errors import MathsError
from core.maths.parse import parse
from core.maths.parsing.names import CALCULUS, INVERSES, could_be_degrees
from core.maths.tree import (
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
    Unit,
    every,
    is_literal,
)

__all__ = ["as_node", "show", "show_unit"]

_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_OPERATORS = CALCULUS | {"summation"}
_FRACTION = re.compile(r"-?(?:\d+ )?\d+/\d+")
_LETTER = r"[a-df-zπθ][²³⁴-⁹]?"
_TIME_OF_DAY = re.compile(r"\d[ap]m\b")
_TERM = re.compile(rf"(?<![\w./^√)])(?<![×÷/] )[\d.]+(?:{_LETTER})?(?: × {_LETTER}(?![\w(^']))+")


class Level(IntEnum):
    """How tightly something holds together."""

    STATEMENT = 0
    SUM = 1
    PRODUCT = 2
    QUANTITY = 3
    POWER = 4
    ATOM = 5


def _digits(number: Number) -> str:
    """As a whole number, a decimal, `1.6e-19` or, failing those, a fraction."""
    value = number.value
    if number.is_mixed and value > 1 and value % 1:
        return f"{value // 1} {value % 1}"
    if value.denominator == 1 and number.figures is None:
        return str(value)
    if 10 ** value.denominator.bit_length() % value.denominator:
        return str(value)
    with localcontext(prec=value.numerator.bit_length() + value.denominator.bit_length() + 2):
        exact = (Decimal(value.numerator) / value.denominator).normalize()
    figures = max(number.figures or 0, len(exact.as_tuple().digits))
    if number.is_scientific or (value and not -5 < exact.adjusted() < max(figures, 7)):
        return f"{exact:.{figures - 1}e}".replace("e+", "e")
    return f"{exact:.{max(0, figures - 1 - exact.adjusted())}f}"


def _level(node: Node) -> Level:
    match node:
        case Relation() | Group("list" | "or"):
            return Level.STATEMENT
        case Operation("+" | "-") | Negation() | PlusMinus():
            return Level.SUM
        case Call(name) if name in _OPERATORS:  # it takes in every factor that follows
            return Level.SUM
        case Operation("*" | "/"):
            return Level.PRODUCT
        case Number() if "/" in _digits(node):
            return Level.QUANTITY if " " in _digits(node) else Level.PRODUCT
        case Quantity():
            return Level.QUANTITY
        case Number() if "e" in _digits(node):
            return Level.POWER
        case Operation("^") | Call("sqrt" | "factorial") | Call("log", (_, _)):
            return Level.POWER
        case Call(name) if name in INVERSES:
            return Level.POWER
    return Level.ATOM


def show_unit(unit: Unit) -> str:
    def powers(parts: list[tuple[str, int]]) -> str:
        return "·".join(s + (str(p).translate(_SUPERSCRIPT) if p != 1 else "") for s, p in parts)

    above = [(symbol, power) for symbol, power in unit if power > 0]
    below = [(symbol, -power) for symbol, power in unit if power < 0]
    if not above or not below:
        return powers(list(unit))
    return f"{powers(above)}/" + (f"({powers(below)})" if len(below) > 1 else powers(below))


def _held(node: Node, at_least: Level) -> str:
    return _written(node) if _level(node) >= at_least else f"({_written(node)})"


def show(node: Node) -> str:
    """With 3a for 3 × a, unless that would be read as something else, such as three amperes."""
    text = _written(node)
    tight = _TERM.sub(lambda term: term[0].replace(" × ", ""), text)
    return tight if tight == text or _reads_alike(tight, text) else text


def _reads_alike(first: str, second: str) -> bool:
    try:
        return parse(first) == parse(second) and not _TIME_OF_DAY.search(first)
    except MathsError:
        return False


def _written(node: Node) -> str:
    match node:
        case Number():
            return _digits(node)
        case Symbol(name) | Constant(name):
            return name
        case Quantity(magnitude, unit):
            written = show_unit(unit)
            is_plain = isinstance(magnitude, Number | Constant | Call) or re.fullmatch(
                r"[\d.]+(?:π|√\d+)", _written(magnitude)
            )
            number = _written(magnitude) if is_plain and "/" not in _written(magnitude) else None
            return (number or f"({_written(magnitude)})") + " " * (written not in "°%") + written
        case Negation(operand):
            return "-" + _held(operand, Level.PRODUCT)
        case PlusMinus(operand):
            return "±" + _held(operand, Level.PRODUCT)
        case Operation():
            return _operation(node)
        case Call():
            return _calculus(node) or _call(node)
        case Relation(terms, signs):
            rest = (f" {s} {_held(t, Level.SUM)}" for s, t in zip(signs, terms[1:], strict=True))
            return _held(terms[0], Level.SUM) + "".join(rest)
        case Interval(low, high, includes_low, includes_high):
            return f"{'(['[includes_low]}{_written(low)}, {_written(high)}{')]'[includes_high]}"
        case Group("or", items):
            return (" ∪ " if isinstance(items[0], Interval) else " or ").join(map(_written, items))
        case Group("set", items):
            return f"{{{', '.join(map(_written, items))}}}" if items else "∅"
        case Group("vector", items) if isinstance(items[0], Group):
            rows = (
                f"[{_written(row)[1:-1]}]" if isinstance(row, Group) else _written(row)
                for row in items
            )
            return f"[{', '.join(rows)}]"
        case Group(kind, items):
            listed = ", ".join(map(_written, items))
            return f"({listed})" if kind == "vector" else listed


def _operation(node: Operation) -> str:
    left, right = node.left, node.right
    match node.operator:
        case "+" if isinstance(right, PlusMinus):
            return f"{_held(left, Level.SUM)} ± {_held(right.operand, Level.PRODUCT)}"
        case "+" | "-":
            return f"{_held(left, Level.SUM)} {node.operator} {_held(right, Level.PRODUCT)}"
        case "^":
            base, exponent = _held(left, Level.ATOM), _written(right)
            if re.fullmatch(r"-?\d+", exponent):
                return base + exponent.translate(_SUPERSCRIPT)
            return f"{base}^{exponent}" if isinstance(right, Symbol) else f"{base}^({exponent})"
    signed = isinstance(left, Negation) and _level(left.operand) >= Level.PRODUCT
    first = _written(left) if signed else _held(left, Level.PRODUCT)
    second = _held(right, Level.QUANTITY)
    is_fraction = _FRACTION.fullmatch(plain := _written(right))
    if node.operator == "/" and (is_fraction or _FRACTION.fullmatch(first) or "÷" in first):
        return f"{first} ÷ {plain if is_fraction else _held(right, Level.POWER)}"
    if node.operator == "*":
        return first + second if _side_by_side(first, second) else f"{first} × {second}"
    has_units = [bool(every(Quantity, side)) for side in (left, right)]
    if (isinstance(right, Quantity) and not has_units[0]) or (has_units[0] and second.isalpha()):
        second = f"({second})"
    if re.search(r"\^\w+$", first):
        first = f"({first})"
    return f"{first} / {second}" if any(has_units) else f"{first}/{second}"


def _side_by_side(first: str, second: str) -> bool:
    """Whether a product can go without its sign and not be mistaken for a unit or a name."""
    if not re.fullmatch(r"-?[\d.]*[xyz]?[²³]?|(?:-?[\d.]*\([^()]*\)[²³]?)+", first):
        return False
    if second[0] == "(":
        return "," not in second and not re.match(r"\([\d./-]*\)|.*\d [^-+×]", second)
    letters = re.match(r"[^\W\d²³]*", second)
    word = letters[0] if letters else ""
    is_letter = len(word) == 1 and word not in "eE" and not symbol_for(word)
    is_letter = is_letter and not re.match(r".[\d_]| ", second) and " " not in second
    return (is_letter and (first[-1] != word)) or second[0] == "√"


def _call(call: Call) -> str:
    match call.function, call.arguments:
        case "sqrt", (Number(value) as radicand,) if value.denominator == 1:
            return "√" + _held(radicand, Level.ATOM)
        case "sqrt", (radicand,):
            return f"√({_written(radicand)})"
        case "abs", (inner,) if "|" not in _written(inner):
            return f"|{_written(inner)}|"
        case "factorial", (inner,):
            return _held(inner, Level.ATOM) + "!"
        case "log", (inner, base) if _written(base).isdecimal():
            return f"log{_written(base).translate(_SUBSCRIPT)}({_written(inner)})"
        case name, (ratio,) if name in INVERSES:
            return f"{name[1:]}⁻¹({_written(ratio)})"
        case name, (angle,) if could_be_degrees(name, angle):
            return f"{name}({_held(angle, Level.ATOM)} rad)"
    return f"{call.function}({', '.join(map(_written, call.arguments))})"


def _calculus(call: Call) -> str | None:
    """In the notation of a textbook, wherever that can be read back."""
    match call.arguments:
        case body, Symbol(x), *rest if re.fullmatch("[a-zθ]", x):
            held = _held(body, Level.POWER)
        case _:
            return None
    match call.function, rest:
        case "diff", []:
            return f"d/d{x} {held}"
        case "diff", [Number(2)] if x.isascii():
            return f"d²/d{x}² {held}"
        case "integrate", []:
            return f"∫ {held} d{x}"
        case "integrate", [low, high]:
            return f"∫{_bounds(_written(low), _written(high))} {held} d{x}"
        case "limit", [target]:
            return f"lim({x}→{_written(target)}) {held}"
        case "limit", [target, side] if is_literal(target):
            return f"lim({x}→{_written(target)}{'⁻' if isinstance(side, Negation) else '⁺'}) {held}"
        case "summation", [first, last]:
            return f"∑{_bounds(f'{x}={_written(first)}', _written(last))} {held}"
    return None


def _bounds(low: str, high: str) -> str:
    if re.fullmatch("[0-9]+", low + high):
        return low.translate(_SUBSCRIPT) + high.translate(_SUPERSCRIPT)
    return f"_{{{low}}}^{{{high}}}"
