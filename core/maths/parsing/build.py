"""The grammar's parse tree becomes our tree."""

from dataclasses import dataclass, replace
from typing import Any

from lark import Tree

from core.maths.errors import MathsError
from core.maths.parsing.doubts import Choices
from core.maths.parsing.grouping import Factor, FunctionName, Grouping, Item, UnitMark, signed
from core.maths.parsing.lexer import Token
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    INFINITY,
    ONE,
    TWO,
    Call,
    Constant,
    Group,
    Interval,
    Node,
    Number,
    Operation,
    PlusMinus,
    Relation,
    Symbol,
    walk,
)

_FIXED: dict[str, Node] = {"π": Constant("π"), "∞": INFINITY, "∅": EMPTY_SET, "ℝ": ALL_REALS}


@dataclass(slots=True)
class Builder:
    constants: str  # which of e and i are not symbols here
    choices: Choices

    def node(self, parsed: Any) -> Node:
        if isinstance(parsed, Token):
            return self._leaf(parsed)
        match parsed.data, parsed.children:
            case "sum", [first, *rest]:
                total = self.node(first)
                for sign, term in zip(rest[::2], rest[1::2], strict=True):
                    if sign.value in "+-":
                        total = Operation(sign.value, total, self.node(term))
                    else:
                        either = PlusMinus(self.node(term))
                        total = Operation("-" if sign.value == "∓" else "+", total, either)
                return total
            case "term", parts:
                parts = _with_divisors_whole(parts)
                runs = [self._run(part) for part in parts[::2]]
                return Grouping(self.choices).term(runs, [sign.value for sign in parts[1::2]])
            case "run" | "function", _:
                return Grouping(self.choices).term([self._run(parsed)], [])
            case "sign", [sign, operand]:
                return signed(sign.value, self.node(operand))
            case "relation", parts:
                signs = tuple(sign.value for sign in parts[1::2])
                return Relation(tuple(map(self.node, parts[::2])), signs)
            case "membership", [_, members]:
                return _as_interval(self.node(members))
            case "listing", parts:
                return Group("list", tuple(map(self.node, parts)))
            case "alternatives", parts:
                return Group("or", tuple(map(self.node, parts)))
            case "brackets", [opening, inside, closing]:
                items = () if inside is None else _items(self.node(inside))
                return _bracketed(opening, items, closing)
            case "group", [inside]:
                return self.node(inside)
            case "power", [base, exponent]:
                return Operation("^", self.node(base), self.node(exponent))
            case _:
                return self._call(parsed)

    def _call(self, parsed: Any) -> Node:
        match parsed.data, parsed.children:
            case "call", [name, brackets]:
                inside = brackets.children[1]
                arguments = () if inside is None else _items(self.node(inside))
                return Grouping(self.choices).call(name.value, arguments)
            case "fraction", [above, below]:
                return Operation("/", self.node(above), self.node(below))
            case "root", [_, radicand]:
                return Call("sqrt", (self.node(radicand),))
            case "indexed_root", [index, radicand]:
                return Call("root", (self.node(radicand), self.node(index)))
            case "choose", [n, letter, r]:
                name = {"P": "permutations", "mod": "mod"}.get(letter.value, "binomial")
                return Call(name, (self.node(n), self.node(r)))
            case "derivative", [operator, operand]:
                return _derivative(self.node(operand), Symbol(operator.value[-1]))
            case "integral", [low, high, integrand, differential]:
                bounds = () if low is None else (self.node(low), self.node(high))
                body = ONE if integrand is None else self.node(integrand)
                return Call("integrate", (body, Symbol(differential.value), *bounds))
            case "limit", [approach, operand]:
                letter, target, side = approach.children
                sides = (signed(side.value, ONE),) if side else ()
                arguments = (self.node(operand), Symbol(letter.value), self.node(target), *sides)
                return Call("limit", arguments)
            case "summation", [index, _, first, last, term]:
                body = Builder(self.constants.replace(index.value, ""), self.choices).node(term)
                ends = self.node(first), self.node(last)
                return Call("summation", (body, Symbol(index.value), *ends))
            case name, arguments:
                return Call(
                    "abs" if name == "absolute" else str(name), tuple(map(self.node, arguments))
                )

    def _leaf(self, token: Token) -> Node:
        if isinstance(token.value, Number):
            return token.value
        if not isinstance(token.value, str):
            raise MathsError("incomplete", (token.start, token.end))
        if token.value in _FIXED:
            return _FIXED[token.value]
        if token.value in self.constants:
            return Constant("e" if token.value == "e" else "i")
        return Symbol(token.value)

    def _run(self, parsed: Any) -> list[Item]:
        if isinstance(parsed, Tree) and parsed.data == "sign":
            sign, operand = parsed.children
            assert isinstance(sign, Token)
            return [str(sign.value), *self._run(operand)]
        parts = parsed.children if isinstance(parsed, Tree) and parsed.data == "run" else [parsed]
        return [self._item(part) for part in parts]

    def _item(self, parsed: Any) -> Item:
        first = last = parsed
        while isinstance(first, Tree):
            first = next(child for child in first.children if child is not None)
        if isinstance(parsed, Token):
            if isinstance(parsed.value, tuple):
                return UnitMark(parsed.value)
            return Factor(self._leaf(parsed), parsed.spaced, first, bare=True)
        if parsed.data == "function":
            name, base, power = parsed.children
            return FunctionName(
                name.value, base and self.node(base), power and self.node(power), name
            )
        while isinstance(last, Tree) and last.data in ("power", "root", "sign"):
            last = last.children[-1]
        enclosed = parsed.data in ("brackets", "group", "absolute", "fraction", "binomial")
        if parsed.data == "power" and isinstance(parsed.children[0], Tree):
            enclosed = True
        if parsed.data == "indexed_root":  # its first token is the index, and no stray number
            first = replace(first, type="ROOT")
        open_ended = isinstance(last, Token)
        return Factor(self.node(parsed), first.spaced, first, not enclosed, open_ended)


def _with_divisors_whole(parts: list[Any]) -> list[Any]:
    """A fraction after a looser division sign is one number: 2/3 ÷ 4/9, 2/3 / 4/9."""
    for at in range(1, len(parts) - 2, 2):
        if _looseness(parts[at]) > _looseness(parts[at + 2]) > 0:
            fraction = Tree("group", [Tree("term", parts[at + 1 : at + 4])])
            return _with_divisors_whole([*parts[: at + 1], fraction, *parts[at + 4 :]])
    return parts


def _looseness(sign: Token) -> int:
    return 3 if sign.value == "÷" else 1 + sign.spaced if sign.value == "/" else 0


def _items(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Group) and node.kind == "list" else (node,)


def _derivative(body: Node, variable: Symbol) -> Call:
    match body:
        case Call("diff", (inner, by)) if by == variable:
            return Call("diff", (inner, variable, TWO))
    return Call("diff", (body, variable))


def _as_interval(node: Node) -> Node:
    match node:
        case Group("vector", (low, high)):
            return Interval(low, high, False, False)
    return node


def _bracketed(opening: Token, items: tuple[Node, ...], closing: Token) -> Node:
    """Two values in brackets are an interval if a bracket is square or an end is infinite."""
    pair = f"{opening.value}{closing.value}"
    if pair[0] == "⦃":
        return Group("set", items)
    nested = any(isinstance(item, Group | Interval) for item in items)
    if len(items) == 2 and not nested and pair in ("()", "[]", "(]", "[)"):
        endless = any(INFINITY in walk(item) for item in items)
        if pair != "()" or endless:
            return Interval(items[0], items[1], pair[0] == "[", pair[1] == "]")
    if not items or pair not in ("()", "[]", "<>", "⟨⟩", "⌊⌋", "⌈⌉"):
        raise MathsError("unexpected", (closing.start, closing.end), text=closing.value)
    if pair in ("⌊⌋", "⌈⌉"):
        return Call("floor" if pair == "⌊⌋" else "ceil", items)
    rows = (Group("vector", (i.low, i.high)) if isinstance(i, Interval) else i for i in items)
    return (
        items[0]
        if len(items) == 1 and not (nested and pair == "[]")
        else Group("vector", tuple(rows))
    )
