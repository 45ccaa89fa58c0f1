"""Where an expression in one unknown may be zero, or may stop being defined."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from core.maths.computing.arithmetic import Size, is_complex, tidy
from core.maths.computing.calculus import refuse_heavy
from core.maths.computing.values import Value, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator
from core.maths.reading.names import CALCULUS, TRIGONOMETRIC
from core.maths.solving.polynomials import as_ratio, real_roots
from core.maths.tree import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Operator,
    PlusMinus,
    Quantity,
    Symbol,
    rewrite,
    walk,
)

MAX_CASE_SPLITS = 4
MAX_NODES = 150
ZERO, ONE, TWO, TEN = (Number(Fraction(n)) for n in (0, 1, 2, 10))
_UNDO: Mapping[str, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}


def isolate(side: Node, other: Node, unknown: str) -> Node | None:
    """What the unknown equals in `side = other`, by undoing each operation. It may hold a ±."""

    def has(node: Node) -> bool:
        return Symbol(unknown) in walk(node)

    if has(other):
        return None if has(side) else isolate(other, side, unknown)
    match side:
        case Symbol():
            return other
        case Negation(inner):
            other = Negation(other)
        case Quantity(inner, unit):
            other = Operation("/", other, Quantity(ONE, unit))
        case Operation(operator, inner, known) if not has(known):
            if operator == "^":
                other = Call("root", (other, known))
                is_even = isinstance(known, Number) and known.value % 2 == 0
                other = PlusMinus(other) if is_even else other
            else:
                other = Operation(_UNDO[operator], other, known)
        case Operation("^", known, inner) if not has(known):
            other = Call("log", (other, known))
        case Operation(operator, known, inner) if not has(known):
            undone = Operation(_UNDO[operator], other, known)
            other = undone if operator in "+*" else Operation(operator, known, other)
        case Call("sqrt" | "cbrt" | "root" as name, (inner, *index)) if not any(map(has, index)):
            degree = index[0] if index else Number(Fraction(2 + (name == "cbrt")))
            other = Operation("^", other, degree)
        case Call("ln" | "log" as name, (inner, *base)) if not any(map(has, base)):
            other = Operation(
                "^", base[0] if base else Constant("e") if name == "ln" else TEN, other
            )
        case Call("log", (known, inner)) if not has(known):
            other = Call("root", (known, other))
        case Call("exp", (inner,)):
            other = Call("ln", (other,))
        case Call("abs", (inner,)):
            other = PlusMinus(other)
        case _:
            return None
    return isolate(inner, other, unknown)


def _replace(node: Node, old: Node, new: Node) -> Node:
    return rewrite(node, lambda part: new if part == old else None)


def _all_signs(node: Node) -> Iterator[Node]:
    choice = next((part for part in walk(node) if isinstance(part, PlusMinus)), None)
    if choice is None:
        yield node
        return
    for option in (choice.operand, Negation(choice.operand)):
        yield from _all_signs(_replace(node, choice, option))


@dataclass(frozen=True, slots=True)
class Zeros:
    unknown: str
    bindings: Mapping[str, Value]
    use_sympy: bool = True

    def critical(self, expression: Node) -> list[Size]:
        """A superset of the points where the expression can change sign or become undefined."""
        parts = list(walk(expression))
        if len(parts) > MAX_NODES:
            raise MathsError("too-hard")
        edges: list[Node] = [expression]
        for part in parts:
            match part:
                case Call(name) if name in TRIGONOMETRIC | CALCULUS and self._has(part):
                    raise MathsError("cannot-solve")
                case Operation("/", _, edge) | Call("sqrt" | "root" | "ln" | "log", (edge, *_)):
                    edges.append(edge)
                case Operation("^", edge, exponent):
                    if not (isinstance(exponent, Number) and exponent.value.denominator == 1):
                        edges.append(edge)
                case Call("abs", (edge,)):
                    edges.append(edge)
        return [point for edge in edges if self._has(edge) for point in self._zeros(edge, 0)]

    def _has(self, node: Node) -> bool:
        return Symbol(self.unknown) in walk(node)

    def _constant(self, node: Node) -> Size:
        return scalar(Evaluator(self.bindings).value(node)).size

    def _real(self, candidates: list[Node]) -> list[Size]:
        found = []
        for candidate in candidates:
            try:
                found.append(tidy(self._constant(candidate)))
            except MathsError as error:
                if error.code not in ("undefined", "division-by-zero"):
                    raise
        return [size for size in found if not is_complex(size)]

    def _zeros(self, expression: Node, splits: int) -> list[Size]:
        if sum(part == Symbol(self.unknown) for part in walk(expression)) == 1 and (
            solved := isolate(expression, ZERO, self.unknown)
        ):
            return self._real(list(_all_signs(solved)))
        if ratio := as_ratio(expression, self.unknown, self._constant):
            return real_roots(ratio[0])
        if splits < MAX_CASE_SPLITS and (cases := self._cases(expression)):
            return [point for case in cases for point in self._zeros(case, splits + 1)]
        if not self.use_sympy:
            raise MathsError("cannot-solve")
        refuse_heavy("solve", expression)

        from core.maths.computing import symbolic  # SymPy takes half a second to import.

        return self._real(symbolic.real_roots(expression, self.unknown))

    def _cases(self, expression: Node) -> list[Node]:
        """Simpler expressions whose zeros include those of this one."""
        match expression:
            case Operation("-", inner, Number(0)) | Operation("/", inner, _) | Negation(inner):
                return [inner]
            case Operation("*", left, right):
                return [factor for factor in (left, right) if self._has(factor)]
            case Operation("-", Call(name, (a,)), Call(other, (b,))) if name == other != "abs":
                if name in ("ln", "log", "exp", "sqrt", "cbrt"):
                    return [Operation("-", a, b)]
        for part in walk(expression):
            match part:
                case Call("abs", (inner,)) if self._has(inner):
                    return [_replace(expression, part, each) for each in (inner, Negation(inner))]
                case Call("sqrt", (inner,)) if self._has(inner) and _is_linear_in(expression, part):
                    # From a + b√r = 0 follows a² = b²r.
                    a = _replace(expression, part, ZERO)
                    b = Operation("-", _replace(expression, part, ONE), a)
                    squared = Operation("*", Operation("^", b, TWO), inner)
                    if not any(isinstance(p, Call) and self._has(p) for p in walk(a)):
                        return [Operation("-", Operation("^", a, TWO), squared)]
        return []


def _is_linear_in(node: Node, part: Node) -> bool:
    match node:
        case _ if node == part or part not in walk(node):
            return True
        case Negation(inner):
            return _is_linear_in(inner, part)
        case Operation("+" | "-", left, right):
            return _is_linear_in(left, part) and _is_linear_in(right, part)
        case Operation("*" | "/", inner, factor) if part not in walk(factor):
            return _is_linear_in(inner, part)
        case Operation("*", factor, inner) if part not in walk(factor):
            return _is_linear_in(inner, part)
    return False
