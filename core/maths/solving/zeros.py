"""Where an expression in one unknown may be zero, or may stop being defined."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from core.maths.computing.arithmetic import Size, is_complex, tidy
from core.maths.computing.calculus import refuse_heavy
from core.maths.computing.values import Value, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator
from core.maths.parsing.names import CALCULUS, TRIGONOMETRIC
from core.maths.rearrange import isolate
from core.maths.shapes import is_linear
from core.maths.solving.polynomials import as_ratio, real_roots
from core.maths.tree import (
    ONE,
    TWO,
    ZERO,
    Call,
    Negation,
    Node,
    Number,
    Operation,
    PlusMinus,
    Symbol,
    calls,
    every,
    product,
    replaced,
    rewrite,
    walk,
)

MAX_CASE_SPLITS = 4
MAX_NODES = 150
_TEN = Number(Fraction(10))


def _all_signs(node: Node) -> Iterator[Node]:
    choice = next(iter(every(PlusMinus, node)), None)
    if choice is None:
        yield node
        return
    for option in (choice.operand, Negation(choice.operand)):
        yield from _all_signs(replaced(node, choice, option))


def _logarithm(node: Node) -> Node:
    match node:
        case Operation("*" | "/" as operator, left, right):
            return Operation("+" if operator == "*" else "-", _logarithm(left), _logarithm(right))
        case Operation("^", base, power):
            return Operation("*", power, _logarithm(base))
    return Call("ln", (node,))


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

    def _real(self, candidates: tuple[Node, ...]) -> list[Size]:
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
            return self._real(tuple(_all_signs(solved)))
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
            case Operation("-", a, b) if self._is_exponential(a) and self._is_exponential(b):
                return [Operation("-", _logarithm(a), _logarithm(b))]
        for part in walk(expression):
            match part:
                case Call("abs", (inner,)) if self._has(inner):
                    return [replaced(expression, part, each) for each in (inner, Negation(inner))]
                case Call("sqrt", (inner,)) if self._has(inner) and is_linear(expression, [part]):
                    # From a + b√r = 0 follows a² = b²r.
                    a = replaced(expression, part, ZERO)
                    b = Operation("-", replaced(expression, part, ONE), a)
                    squared = Operation("*", Operation("^", b, TWO), inner)
                    if not any(map(self._has, every(Call, a))):
                        return [Operation("-", Operation("^", a, TWO), squared)]
        return self._without_logs(expression)

    def _is_exponential(self, node: Node) -> bool:
        """A product of powers of positive numbers, such as 8ˣ × 4²ˣ⁻¹."""
        match node:
            case Operation("*" | "/", left, right):
                return self._is_exponential(left) and self._is_exponential(right)
            case Operation("^", base, _):
                return not self._has(base) and self._is_exponential(base)
        return isinstance(node, Number) and node.value > 0

    def _without_logs(self, expression: Node) -> list[Node]:
        """From a + k log u + m log v = 0 follows uᵏvᵐ = 10⁻ᵃ."""
        logs = list(dict.fromkeys(calls({"log"}, expression)))
        bases = {log.arguments[1:] or (_TEN,) for log in logs}

        def with_only(one: Node | None) -> Node:
            return rewrite(expression, lambda p: (ONE if p == one else ZERO) if p in logs else None)

        if len(bases) != 1 or not is_linear(expression, logs) or self._has(rest := with_only(None)):
            return []
        times = (Operation("-", with_only(log), rest) for log in logs)
        powers = [Operation("^", u.arguments[0], k) for u, k in zip(logs, times, strict=True)]
        return [Operation("-", product(powers), Operation("^", bases.pop()[0], Negation(rest)))]
