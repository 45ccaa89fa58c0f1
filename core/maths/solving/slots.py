"""What a question may give, and how each such thing is read from its text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from core.maths.chemistry import read_reaction, read_species
from core.maths.comparing.sampling import equivalent
from core.maths.computing.units import PERCENT, units_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.parse import parse, readings
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import is_numeral
from core.maths.solving.task import SIMPLEST_FORMS, Form
from core.maths.tree import (
    Call,
    Group,
    Interval,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    Unit,
    every,
    is_equality,
)

MAX_COUNT = 1000
_COEFFICIENT = re.compile(r"(?<![\w.^/)√])(?<!\d )(?<!\^-)\d+/\d+(?= ?[a-z(])")
# dy/dx and f(x + 1) would be read as products of letters.
_NO_PRODUCT = re.compile(r"(?<![a-z])(?:d[a-z](?:/|\}\{)d[a-z]|[fg]'* ?\{?\((?![a-z]\) ?=))|'")
_PRIME = r"[a-zA-Z]'{1,2}(\([a-z]\))?|d[a-z]/d[a-z]|\\frac\{d[a-z]\}\{d[a-z]\}"
_DEFINITION = re.compile(r"(?:([A-Za-z])\(([a-zθ])\)|([A-Za-z])) ?= ?([^=]+)")


@dataclass(frozen=True, slots=True)
class Slot:
    read: Callable[[str], Any]  # raises MathsError for text of another shape
    example: str
    is_many: bool = False
    needs_label: bool = False  # only the words round it can tell it from other maths


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    letter: str
    body: Node


def require(holds: object) -> None:
    """The question is not of the shape that is being tried."""
    if not holds:
        raise MathsError("cannot-solve")


def _only_reading(found: tuple[Node, ...]) -> Node:
    """6/2(1+2) is two problems, and a badge must not pick one."""
    usual, *others = found  # a choice of units or degrees is shown in the title
    count = len(every(Quantity, usual))
    alike = (o for o in others if type(o) is type(usual) and len(every(Quantity, o)) == count)
    require(all(equivalent(usual, other) for other in alike))
    return usual


def _unitless(text: str) -> tuple[Node, ...]:
    """In "simplify 3m + 2m", m is no metre."""
    found = readings(text)
    if units_in(found[0]) and "=" in text:
        found += readings(text, frozenset(re.findall(r"\b[a-z]\b", text)))
    return tuple(reading for reading in found if not units_in(reading)) or found


def algebra(text: str) -> Node:
    """At school 1/2x + 3 = 7 means half of x, unless letters stand below the line elsewhere."""
    require(not _NO_PRODUCT.search(text))
    found = _unitless(text)
    if (held := _COEFFICIENT.sub(r"(\g<0>)", text)) != text and free_symbols(found[0]):
        as_coefficients = _unitless(held)
        below = (p.right for p in every(Operation, as_coefficients[0]) if p.operator == "/")
        found = found if any(map(free_symbols, below)) else as_coefficients
    return _only_reading(found)


def _is_expression(node: Node) -> bool:
    return not every(Relation, node) and not (isinstance(node, Group) and node.kind != "vector")


def _calculation(text: str) -> Node:
    node = _only_reading(readings(text))
    require(_is_expression(node) and not free_symbols(node))
    return node


def _number(text: str) -> Node:
    node = _calculation(text)
    require(not every(Group, node) and not every(Interval, node))
    return node


def _numeral(text: str) -> Node:
    node = _number(text)
    require(is_numeral(node) and not re.search(r"\d,\d{3}", text))  # 1,200 may be two numbers
    return node


def _count(text: str) -> Number:
    node = parse(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", text))
    is_whole = isinstance(node, Number) and node.value.denominator == 1
    require(is_whole and every(Number, node)[0].value <= MAX_COUNT)
    return every(Number, node)[0]


def _quantity(text: str) -> Node:
    node = _number(text)
    require(every(Quantity, node))
    return node


def _rate(text: str) -> Node:
    node = _number(text)
    require(isinstance(node, Quantity) and node.unit == PERCENT)
    return node


def _unit(text: str) -> Unit:
    node = parse(f"1 {text}")
    require(isinstance(node, Quantity) and node.magnitude == Number(Fraction(1)) and text != "a")
    return every(Quantity, node)[0].unit


def _expression(text: str) -> Node:
    node = algebra(text)
    require(_is_expression(node))
    return node


def _operand(text: str) -> Node:
    node = _only_reading(readings(text))
    return _expression(text) if free_symbols(node) else _calculation(text)


def _calculus(text: str) -> Call:
    node = _only_reading(_unitless(text))
    require(isinstance(node, Call) and node.function in CALCULUS)
    return every(Call, node)[0]


def _definition(text: str) -> Function:
    if not (found := _DEFINITION.fullmatch(text)):
        raise MathsError("cannot-solve")
    body, name = _only_reading(_unitless(found[4])), found[1] or found[3]
    letters = free_symbols(body)
    require(_is_expression(body) and name not in letters and (letters or found[1]))
    is_declared = found[2] and (found[2] in letters or len(letters) != 1)
    return Function(name, found[2] if is_declared else _usual_letter(letters), body)


def _function(text: str) -> Function:
    if "=" in text:
        return _definition(text)
    found = re.fullmatch(r"(.+?) ?(?:(?<!/)d([a-zθ]))?", text)
    assert found
    body = _only_reading(_unitless(found[1]))
    require(_is_expression(body) and free_symbols(body))
    return Function("y", found[2] or _usual_letter(free_symbols(body)), body)


def _usual_letter(letters: frozenset[str]) -> str:
    return min(letters) if len(letters) == 1 else "x"


def _statement(text: str) -> Node:
    node = algebra(text)
    parts = node.items if isinstance(node, Group) else (node,)
    require(free_symbols(node) and all(isinstance(part, Relation) for part in parts))
    require(not any(is_equality(r) and len(r.terms) > 2 for r in every(Relation, node)))
    return node


def _equation(text: str) -> Node:
    node = _statement(text)
    require(is_equality(node))
    return node


def _condition(text: str) -> Node:
    """Such as x > 0, or [0, 2π) with the unknown left unnamed."""
    node = algebra(text)
    is_range = isinstance(node, Relation) and not is_equality(node)
    require(isinstance(node, Interval) or (is_range and len(every(Symbol, node)) == 1))
    require(isinstance(node, Interval) or any(isinstance(t, Symbol) for t in _sides(node)))
    return node


def _sides(node: Node) -> tuple[Node, ...]:
    return node.terms if isinstance(node, Relation) else ()


def _value(text: str) -> tuple[str, Node]:
    if not (found := re.fullmatch(r"([^\W\d]\w{0,2}) ?= ?([^=]+)", text)):
        raise MathsError("cannot-solve")
    return _letter(found[1]), _calculation(found[2])


def _letter(text: str) -> str:
    node = parse(text, frozenset({text}))
    require(isinstance(node, Symbol))
    return every(Symbol, node)[0].name


def _bound(text: str) -> Node:
    text = re.sub(r"(?i)inf(?:inity)?", "∞", text)
    return _number(re.sub(r"^[a-zθ] ?= ?", "", text))


def _point(text: str) -> tuple[Node, ...]:
    node = algebra(re.sub(r"^[A-Z] ?=? ?(?=\()", "", text))
    require(isinstance(node, Group) and node.kind == "vector" and not free_symbols(node))
    return tuple(map(_coordinate, every(Group, node)[0].items))


def _coordinate(node: Node) -> Node:
    require(not every(Group, node))
    return node


def _ratio(text: str) -> tuple[Node, ...]:
    require(":" in text)
    return tuple(_number(share) for share in text.split(":"))


def _matching(pattern: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        require(re.fullmatch(pattern, text))
        return text

    return read


def _form(text: str) -> Form:
    require(text in ("decimal", "fraction", "mixed", "percent", "standard", *SIMPLEST_FORMS))
    return Form(text)


def _labelled(read: Callable[[str], Any], example: str) -> Slot:
    return Slot(read, example, needs_label=True)


SLOTS: Mapping[str, Slot] = {
    "calculation": Slot(_calculation, "17 * 23"),
    "expression": Slot(_expression, "2(x + 3) - x"),
    "calculus": Slot(_calculus, "integrate(x^2, x, 0, 3)"),
    "function": Slot(_function, "f(x) = x^2 - 6x"),
    "definitions": Slot(_definition, "f(x) = 2x + 1", is_many=True),
    "application": Slot(_matching(r"[^=<>]+"), "f(g(3))"),
    "prime": Slot(_matching(_PRIME), "dy/dx"),
    "inverse": Slot(_matching(r"[a-z]\^[{(]?-1[})]?(\([a-z]\))?"), "f^-1(x)"),
    "statement": Slot(_statement, "2x + 3 = 11"),
    "equation": Slot(_equation, "2x + y = 7"),
    "equations": Slot(_equation, "x + y = 9", is_many=True),
    "condition": Slot(_condition, "0 <= x < 360"),
    "values": Slot(_value, "x = 3", is_many=True),
    "letter": Slot(_letter, "x"),
    "letters": Slot(_letter, "x", is_many=True),
    "numbers": Slot(_numeral, "12", is_many=True),
    "roots": Slot(_number, "-3", is_many=True),
    "operands": Slot(_operand, "x + 1", is_many=True),
    "point": Slot(_point, "(1, 2)"),
    "points": Slot(_point, "(1, 2)", is_many=True),
    "ratio": Slot(_ratio, "2:3"),
    "quantity": Slot(_quantity, "72 km/h"),
    "amount": Slot(_number, "240"),
    "rate": Slot(_rate, "15%"),
    "distribution": Slot(_matching(r"[A-Z] ?~ ?(N|B|Bin)\(.+\)"), "X ~ B(10, 0.3)"),
    "event": Slot(_matching(r"P\(.+\)"), "P(X < 3)"),
    "formula": Slot(read_species, "Ca(OH)2"),
    "reaction": Slot(read_reaction, "H2 + O2 -> H2O"),
    "solution": Slot(_matching(r".*\d.*(mol|M).*"), "0.01 mol/L HCl"),
    "first": _labelled(_operand, "12"),
    "second": _labelled(_operand, "3"),
    "low": _labelled(_bound, "0"),
    "high": _labelled(_bound, "3"),
    "target": _labelled(_bound, "0"),
    "shape": _labelled(
        _matching(r"[a-z]? ?\([a-z] ?[-+] ?[a-z]\)\^\{?2\}? ?[-+] ?[a-z]"), "(x + a)^2 + b"
    ),
    "variable": _labelled(_letter, "t"),
    "positive": _labelled(_letter, "x"),
    "unit": _labelled(_unit, "m/s"),
    "slope": _labelled(_number, "3"),
    "order": _labelled(_count, "2"),
    "count": _labelled(_count, "20"),
    "among": _labelled(_count, "30"),
    "word": _labelled(_matching("[A-Za-z]{2,20}"), "BANANA"),
    "start": _labelled(_number, "5"),
    "difference": _labelled(_number, "4"),
    "multiplier": _labelled(_number, "3"),
    "progression": _labelled(_matching("arithmetic|geometric"), "geometric"),
    "mean": _labelled(_number, "50"),
    "deviation": _labelled(_number, "4"),
    "masses": Slot(_matching(r"[A-Z][a-z]? ?[=: ] ?\d+(\.\d+)?"), "O = 16", is_many=True),
    "places": _labelled(_count, "2"),
    "figures": _labelled(_count, "3"),
    "nearest": _labelled(_number, "100"),
    "form": _labelled(_form, "fraction"),
}
