"""How things written side by side are grouped: 2 sin x cos x, 1/2x, √5x, 12 V / 4 Ω."""

from dataclasses import dataclass, replace
from functools import reduce

from core.maths.computing.units import DEGREE, PERCENT, measure
from core.maths.errors import MathsError
from core.maths.parsing.doubts import Ambiguity, Choices
from core.maths.parsing.lexer import Token
from core.maths.parsing.names import INVERTIBLE, TRIGONOMETRIC, could_be_degrees
from core.maths.tree import (
    ONE,
    Call,
    Constant,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Quantity,
    Symbol,
    Unit,
    every,
    product,
    walk,
)


@dataclass(frozen=True, slots=True)
class Factor:
    node: Node
    spaced: bool
    first: Token
    bare: bool  # it does not start with a bracket
    open_ended: bool = False  # a root or a power with no bracket to end it


@dataclass(frozen=True, slots=True)
class FunctionName:
    """A function whose argument has no brackets, or that has a base or a power."""

    name: str
    base: Node | None
    power: Node | None
    token: Token


@dataclass(frozen=True, slots=True)
class UnitMark:
    unit: Unit


Item = Factor | FunctionName | UnitMark | str  # a string is a leading sign


def signed(sign: str, operand: Node) -> Node:
    if sign == "+":
        return operand
    if sign == "-":
        return Negation(operand)
    return PlusMinus(operand) if sign == "±" else Negation(PlusMinus(operand))


def _times(sign: str, left: Node, right: Node) -> Node:
    """Between two vectors, · and × are different products."""
    match left, right:
        case Group("vector", (entry, *_)), Group("vector") if sign != "*":
            if not isinstance(entry, Group):
                return Call("dot" if sign == "·" else "cross", (left, right))
    return Operation("*", left, right)


def _is_letter(item: Item) -> bool:
    return isinstance(item, Factor) and item.bare and item.first.type == "LETTER"


def _is_power(factor: Factor) -> bool:
    return isinstance(factor.node, Operation) and factor.node.operator == "^"


@dataclass(slots=True)
class Grouping:
    choices: Choices

    def term(self, runs: list[list[Item]], operators: list[str]) -> Node:
        if unit := self._unit_of_whole(runs, operators):
            return Quantity(self.term([*runs[:-1], runs[-1][:-1]], operators), unit)
        total = self._run(runs[0])
        for operator, before, run in zip(operators, runs, runs[1:], strict=False):
            if operator == "÷" and len(run) > 1 and all(map(_is_letter, run[1:])):
                total = Operation("/", total, self._run(run))  # all of the 4xy in 12x²y ÷ 4xy
            elif operator in "/÷":
                total = self._divide(total, before, run)
            else:
                total = _times(operator, total, self._run(run))
        return total

    def call(self, name: str, arguments: tuple[Node, ...]) -> Node:
        if len(arguments) == 1 and could_be_degrees(name, arguments[0]):
            large = any(number.value > 6 for number in every(Number, arguments[0]))
            if large != self.choices.other_way(Ambiguity.ANGLE):
                return Call(name, (Quantity(arguments[0], DEGREE),))
        return Call("log" if name == "lg" else name, arguments)

    def _unit_of_whole(self, runs: list[list[Item]], operators: list[str]) -> Unit:
        """In 3/4 kg the only unit usually belongs to the fraction, not to its divisor."""
        if not operators or operators[-1] not in "/÷" or not isinstance(runs[-1][-1], UnitMark):
            return ()
        others = (item for run in [*runs[:-1], runs[-1][:-1]] for item in run)
        for item in others:
            parts = walk(item.node) if isinstance(item, Factor) else ()
            if isinstance(item, UnitMark | FunctionName) or any(
                isinstance(part, Quantity | Symbol) for part in parts
            ):
                return ()
        unit, divisor = runs[-1][-1].unit, runs[-1][0]
        if unit == PERCENT and not (len(runs) == 2 and operators == ["/"]):
            return ()
        is_decimal = isinstance(divisor, Factor) and getattr(divisor.node, "figures", None)
        usual = not is_decimal and unit != PERCENT
        if not measure(unit).dimension:
            return unit if usual else ()
        return unit if usual != self.choices.other_way(Ambiguity.UNIT_OF_DIVISOR) else ()

    def _divide(self, total: Node, before: list[Item], run: list[Item]) -> Node:
        if (reached := self._reach_over_slash(total, before, run)) is not None:
            return reached
        if not all(isinstance(item, Factor | FunctionName) for item in run):
            return Operation("/", total, self._run(run))
        first, *rest = self._factors(run)
        if rest:
            numeric = isinstance(first.node, Number) and all(
                isinstance(item, str) or (isinstance(item, Factor) and item.first.type == "NUMBER")
                for item in before
            )
            if rest[0].spaced and isinstance(first.node, Number) and numeric:
                apart = True
            else:
                apart = numeric != self.choices.other_way(Ambiguity.DIVISOR)
            if apart:
                return product([Operation("/", total, first.node), *(f.node for f in rest)])
        return Operation("/", total, product([first.node, *(f.node for f in rest)]))

    def _reach_over_slash(self, total: Node, before: list[Item], run: list[Item]) -> Node | None:
        """8^1/3 and sin π/6 may mean that the divisor is inside."""
        match before, run, total:
            case [*start, Factor(Operation("^", base, power), open_ended=True) as last], [
                Factor(Number() as n)
            ], _ if power in (ONE, Negation(ONE)) and self._run(before) == total:
                if not self.choices.other_way(Ambiguity.REACH):
                    root = Operation("^", base, Operation("/", power, n))
                    return self._run([*start, replace(last, node=root)])
            case [*start, FunctionName(name) as head, Factor(bare=True) as last], [
                Factor(Number() as n)
            ], _ if name in TRIGONOMETRIC and _is_letter(last) and self._run(before) == total:
                if last.node == Constant("π") or self.choices.other_way(Ambiguity.REACH):
                    inside = replace(last, node=Operation("/", last.node, n))
                    return self._run([*start, head, inside])
        return None

    def _run(self, run: list[Item]) -> Node:
        if isinstance(run[0], str):
            return signed(run[0], self._run(run[1:]))
        if len(run) == 1 and isinstance(run[0], Factor):
            return run[0].node
        quantities: list[Quantity] = []
        pending: list[Item] = []
        for item in run:
            if not isinstance(item, UnitMark):
                pending.append(item)
            elif not pending or not isinstance(last := pending[-1], Factor):
                raise MathsError("incomplete")
            elif item.unit == DEGREE and any(isinstance(other, FunctionName) for other in pending):
                pending[-1] = replace(last, node=Quantity(last.node, DEGREE), open_ended=False)
            else:
                magnitude = product([factor.node for factor in self._factors(pending)])
                quantities.append(Quantity(magnitude, item.unit))
                pending = []
        if len(quantities) > 1 and not pending:
            return _compound(quantities)
        if quantities and pending and isinstance(stray := pending[0], Factor):
            _refuse_stray_number(stray)
        return product([*quantities, *(factor.node for factor in self._factors(pending))])

    def _factors(self, items: list[Item]) -> list[Factor]:
        factors: list[Factor] = []
        while items:
            item, items = items[0], items[1:]
            if isinstance(item, FunctionName):
                item, items = self._apply(item, items)
            assert isinstance(item, Factor)
            if factors:
                _refuse_stray_number(item, after=factors[-1])
            if item.open_ended:
                item, items = self._reach(item, items)
            factors.append(item)
        return factors

    def _apply(self, function: FunctionName, items: list[Item]) -> tuple[Factor, list[Item]]:
        if not items:
            raise MathsError("incomplete", (function.token.start, function.token.end))
        if isinstance(items[0], FunctionName):
            inner, rest = self._apply(items[0], items[1:])
            argument = inner.node
        else:
            taken = 1
            if isinstance(items[0], Factor) and items[0].bare:
                while taken < len(items) and _continues_argument(items[taken]):
                    taken += 1
            argument, rest = self._run(items[:taken]), items[taken:]
        name, power = function.name, function.power
        if power == Negation(ONE) and name in INVERTIBLE:
            name, power = "a" + name, None
        node = self.call(name, (argument, function.base) if function.base else (argument,))
        node = Operation("^", node, power) if power else node
        return Factor(node, function.token.spaced, function.token, bare=True), rest

    def _reach(self, item: Factor, items: list[Item]) -> tuple[Factor, list[Item]]:
        """√2x and e^3x may take in the letters that follow."""
        letters: list[Node] = []
        for following in items:
            if not isinstance(following, Factor) or following.spaced or not _is_letter(following):
                break
            if not isinstance(following.node, Symbol | Constant):
                break
            letters.append(following.node)
        rest = items[len(letters) :]
        match item.node:
            case Call("sqrt", (radicand,)) if letters and letters != [Constant("i")]:
                if self.choices.other_way(Ambiguity.REACH):
                    return replace(item, node=Call("sqrt", (product([radicand, *letters]),))), rest
            case Operation("^", Number() | Constant("e") as base, power) if letters:
                if isinstance(base, Constant) != self.choices.other_way(Ambiguity.REACH):
                    return replace(
                        item, node=Operation("^", base, product([power, *letters]))
                    ), rest
        return item, items


def _continues_argument(item: Item) -> bool:
    """sin 2x takes the x; sin x e^x leaves the e^x."""
    if not isinstance(item, Factor) or not _is_letter(item):
        return False
    is_exponential = isinstance(item.node, Operation) and item.node.left == Constant("e")
    return not is_exponential and (not item.spaced or isinstance(item.node, Symbol))


def _refuse_stray_number(item: Factor, after: Factor | None = None) -> None:
    """Two numbers side by side are not a product, though (x+1)2, x 2^x and 3!2! are."""
    match item.node, after:
        case Call("factorial"), Factor(Call("factorial")):
            return
    if item.bare and item.first.type == "NUMBER":
        is_factor = after and (_is_letter(after) or isinstance(after.node, Call))
        may_follow = is_factor and (_is_power(item) or item.open_ended)
        are_powers = after and _is_power(after) and _is_power(item)
        if not (after and not after.bare) and not may_follow and not are_powers:
            raise MathsError("missing-operator", (item.first.start, item.first.end))


def _compound(quantities: list[Quantity]) -> Node:
    """1 h 30 min is a sum."""
    measures = [measure(quantity.unit) for quantity in quantities]
    scales = [each.scale for each in measures]
    if len({each.dimension for each in measures}) > 1 or scales != sorted(set(scales))[::-1]:
        raise MathsError("missing-operator")
    parts: list[Node] = [*quantities]
    return reduce(lambda left, right: Operation("+", left, right), parts)
