"""A tree as LaTeX."""

import re

from core.maths.computing.units import RADIAN
from core.maths.reading.names import could_be_degrees
from core.maths.show import Level, digits, level, show, show_unit, side_by_side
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
)

_COMMANDS = {
    "π": r"\pi ", "∞": r"\infty ", "≈": r"\approx ", "≠": r"\ne ", "≤": r"\le ", "≥": r"\ge ",
    "Ω": r"\Omega ", "μ": r"\mu ", "Δ": r"\Delta ", "θ": r"\theta ", "ρ": r"\rho ",
    "λ": r"\lambda ", "%": r"\%", "°": r"^{\circ}", "·": r"\cdot ",
}  # fmt: skip
_BUILT_IN = {"sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "ln", "log", "exp"}


def _spell(text: str) -> str:
    return "".join(_COMMANDS.get(character, character) for character in text).strip()


def _held(node: Node, at_least: Level) -> str:
    is_fraction = isinstance(node, Operation) and node.operator == "/"
    if level(node) >= at_least or (is_fraction and at_least < Level.POWER):
        return typeset(node)
    return rf"\left({typeset(node)}\right)"


def typeset(node: Node) -> str:
    match node:
        case Number():
            written = re.sub(r"e(.+)", r" \\times 10^{\1}", digits(node))
            return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", written)
        case Symbol(name) | Constant(name):
            return _spell(re.sub(r"_(\w+)$|(\d+)$", lambda m: f"_{{{m[1] or m[2]}}}", name))
        case Quantity(magnitude, unit):
            written = re.sub("[⁻⁰¹²³⁴-⁹]+", _exponent, show_unit(unit))
            written = _spell(written) if written in "°%" else rf"\,\mathrm{{{_spell(written)}}}"
            is_plain = level(magnitude) > Level.PRODUCT
            return (
                typeset(magnitude) if is_plain else rf"\left({typeset(magnitude)}\right)"
            ) + written
        case Negation(operand):
            return "-" + _held(operand, Level.PRODUCT)
        case PlusMinus(operand):
            return r"\pm " + _held(operand, Level.PRODUCT)
        case Operation():
            return _operation(node)
        case Call():
            return _call(node)
        case Relation(terms, signs):
            rest = (f" {_spell(s)} {typeset(t)}" for s, t in zip(signs, terms[1:], strict=True))
            return typeset(terms[0]) + "".join(rest)
        case Interval(low, high, includes_low, includes_high):
            return f"{'(['[includes_low]}{typeset(low)}, {typeset(high)}{')]'[includes_high]}"
        case Group():
            return _group(node)


def _exponent(found: re.Match[str]) -> str:
    return f"^{{{found[0].translate(str.maketrans('⁻⁰¹²³⁴⁵⁶⁷⁸⁹', '-0123456789'))}}}"


def _operation(node: Operation) -> str:
    left, right = node.left, node.right
    match node.operator:
        case "+" if isinstance(right, PlusMinus):
            return f"{typeset(left)} {typeset(right)}"
        case "+" | "-":
            return f"{typeset(left)} {node.operator} {_held(right, Level.PRODUCT)}"
        case "/":
            return rf"\frac{{{typeset(left)}}}{{{typeset(right)}}}"
        case "^":
            return f"{_held(left, Level.ATOM)}^{{{typeset(right)}}}"
    first, second = _held(left, Level.PRODUCT), _held(right, Level.QUANTITY)
    bare = side_by_side(show(left), show(right)) and not second.startswith(r"\frac")
    return first + second if bare else rf"{first} \times {second}"


def _call(call: Call) -> str:
    name, written = call.function, [typeset(argument) for argument in call.arguments]
    match name, written:
        case _, [_] if could_be_degrees(name, call.arguments[0]):
            written = [typeset(Quantity(call.arguments[0], RADIAN))]
        case "sqrt", [radicand]:
            return rf"\sqrt{{{radicand}}}"
        case "root", [radicand, index]:
            return rf"\sqrt[{index}]{{{radicand}}}"
        case "abs", [inner]:
            return rf"\left|{inner}\right|"
        case "factorial", [_]:
            return _held(call.arguments[0], Level.ATOM) + "!"
        case "binomial", [n, r]:
            return rf"\binom{{{n}}}{{{r}}}"
        case "log", [inner, base]:
            return rf"\log_{{{base}}}\left({inner}\right)"
        case "diff", [body, variable]:
            return rf"\frac{{d}}{{d{variable}}}\left({body}\right)"
        case "integrate", [body, variable, *bounds] if len(bounds) in (0, 2):
            limits = "_{{{}}}^{{{}}}".format(*bounds) if bounds else ""
            return rf"\int{limits} {body}\,d{variable}"
        case "summation", [body, index, first, last]:
            return rf"\sum_{{{index}={first}}}^{{{last}}}\left({body}\right)"
        case "limit", [body, variable, target]:
            return rf"\lim_{{{variable} \to {target}}}\left({body}\right)"
    command = f"\\{name}" if name in _BUILT_IN else rf"\operatorname{{{name}}}"
    return rf"{command}\left({', '.join(written)}\right)"


def _group(group: Group) -> str:
    written = [typeset(item) for item in group.items]
    rows = [item for item in group.items if isinstance(item, Group)]
    match group.kind:
        case "vector" if len(rows) == len(written):
            cells = r" \\ ".join(" & ".join(map(typeset, row.items)) for row in rows)
            return rf"\begin{{pmatrix}}{cells}\end{{pmatrix}}"
        case "vector":
            return rf"\left({', '.join(written)}\right)"
        case "set":
            return rf"\{{{', '.join(written)}\}}"
        case "or":
            return r" \text{ or } ".join(written)
    return ", ".join(written)
