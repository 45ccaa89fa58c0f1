"""Whether a letter is a unit, a constant or an unknown, judged by the company it keeps."""

import re
from enum import Enum

from core.maths.computing.units import table, units_in
from core.maths.parsing.lexer import Lexer, Token
from core.maths.tree import (
    Constant,
    Group,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    every,
    walk,
)

# As units these are rare or misspelt; as unknowns they are common.
_USUALLY_ALGEBRA = re.compile(
    r" ?(?:[tnkcf]|ha|cc|mn|nc|(?!ft)[A-Za-z]*[^ms\W]\^.*|m[^m]\^.*"
    r"|[a-z](?:(?:[ *]| ?· ?)[A-Za-z](?:\^\S+)?)+)"  # nobody measures in g t² or m g h
)


class Preference(Enum):
    """For each reading to make, in order: whether doubtful units are algebra in it."""

    UNITS_ONLY = (False,)
    UNITS_FIRST = (False, True)
    ALGEBRA_FIRST = (True, False)
    ALGEBRA_ONLY = (True,)


def prefer(with_units: Node, lexer: Lexer) -> Preference:
    doubtful = lexer.doubtful_units
    if not doubtful:
        return Preference.UNITS_ONLY
    attached = [typed for typed in doubtful if typed[0] != " "]
    known = [typed for typed in attached if set(re.findall("[A-Za-z]", typed)) <= lexer.variables]
    units = sum(token.type == "UNIT" for token in lexer.tokens)
    if units > len(doubtful) and not _adds_unlike(with_units):
        return Preference.UNITS_ONLY
    match with_units:
        case Relation((Symbol(name), Quantity(Number(), unit))) if name == unit[0][0]:
            return Preference.UNITS_ONLY
    if known or _is_algebra(with_units, bool(attached)):
        return Preference.ALGEBRA_ONLY
    if all(_USUALLY_ALGEBRA.fullmatch(typed) for typed in doubtful):
        is_spelt_as_unit = not attached and all(typed[1:] in table() for typed in doubtful)
        return Preference.UNITS_FIRST if is_spelt_as_unit else Preference.ALGEBRA_FIRST
    return Preference.UNITS_FIRST if attached else Preference.UNITS_ONLY


def _adds_unlike(node: Node) -> bool:
    return any(
        part.operator in "+-"
        and bool(units_in(part.left)) != bool(units_in(part.right))
        and not every(Symbol, part)
        for part in every(Operation, node)
    )


def _is_algebra(node: Node, attached: bool) -> bool:
    match node:
        case Group("list" | "or", items):
            return any(_is_algebra(item, attached) for item in items)
        case Relation((Quantity() as left, right)) if attached and not every(Quantity, right):
            return isinstance(left.magnitude, Number) and not isinstance(right, Symbol)
        case Relation(terms):
            sides = [term for term in terms if not isinstance(term, Symbol)]
            # Only formulas are quoted in a chain such as I = V/R = 12V/4.
            if len(terms) == 2 and attached and any(every(Symbol, side) for side in sides):
                return True
            return any(_is_algebra(side, attached) for side in sides)
    if not every(Quantity, node):
        return False
    in_exponent = any(
        p.operator == "^" and every(Quantity, p.right) for p in every(Operation, node)
    )
    has_letters = bool(every(Symbol, node)) or Constant("e") in walk(node)
    return has_letters or in_exponent or _adds_unlike(node) or (attached and _sums_kinds(node))


def _sums_kinds(node: Node) -> bool:
    """3a + 2c and 2h^2 + h cannot be sums of quantities."""
    kinds = {quantity.unit for quantity in every(Quantity, node)}
    return len(kinds) > 1 and isinstance(node, Operation) and node.operator in "+-"


def constants_among(tokens: list[Token], variables: frozenset[str]) -> str:
    """Which of e and i stand for numbers."""
    letters = {token.value for token in tokens if token.type == "LETTER"}
    if not letters & {"e", "i"}:
        return ""
    symbols = set(variables)
    if len(tokens) > 2 and tokens[1].value == "=" and len(letters) > 1:
        symbols.add(str(tokens[0].value))
    if tokens[0].value == "i" and len(tokens) > 2 and tokens[1].value == "=":
        symbols.add("i")
    is_circuit = "e" not in letters and letters & set("vVrRpPqQ")
    if is_circuit or {"i", "j"} <= letters:
        symbols.add("i")
    return "".join(letter for letter in "ei" if letter not in symbols)
