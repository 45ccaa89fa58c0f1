"""The next move in a piece of algebra, as a question and then as an instruction.

Each is a key under `move.`, with parts of the student's own line for its slots.
"""

from collections.abc import Iterator, Mapping

from core.maths.evaluate import free_symbols
from core.maths.literals import literal, same, size
from core.maths.shapes import base_of, factors, is_linear, is_sum, terms
from core.maths.solving.task import Kind, Task
from core.maths.tree import (
    ZERO,
    Negation,
    Node,
    Operation,
    Relation,
    Symbol,
    every,
    is_equality,
    last_term,
    substituted,
)

Move = tuple[str, Mapping[str, Node]]


def next_move(task: Task, line: Node) -> Iterator[Move]:
    letters = [Symbol(name) for name in free_symbols(line)]
    if task.kind is Kind.SOLVE and isinstance(line, Relation) and len(letters) == 1:
        left, right = line.terms[:2]
        if is_linear(Operation("-", left, right), letters):
            yield from _linear(left, right, letters[0])
            yield from [] if is_equality(line) else [("turn-round", {})]
        elif ZERO in (left, right):
            yield from _quadratic(right if left == ZERO else left, letters[0], is_solved=True)
        elif _coefficients(Operation("-", left, right), letters[0]):
            yield "zero-side", {}
    elif task.kind is Kind.FACTOR and len(letters) == 1:
        yield from _quadratic(last_term(line), letters[0], is_solved=False)
    elif task.kind in (Kind.EXPAND, Kind.SIMPLIFY) and letters:
        yield from _brackets(last_term(line))
    elif not letters:
        yield from _fractions(last_term(line))


def _linear(left: Node, right: Node, letter: Symbol) -> Iterator[Move]:
    left, right = (left, right) if free_symbols(left) else (right, left)
    whole = Operation("+", left, right)
    below = [each.right for each in every(Operation, whole) if each.operator == "/"]
    plain = [_signed(*term) for term in terms(left) if not free_symbols(term[1])]
    if below:
        yield "fraction", {}
        yield "fraction-do", {"by": below[0]}
    elif opening := list(_brackets(whole)):
        yield from opening
    elif free_symbols(right):
        term = next(_signed(*term) for term in terms(right) if free_symbols(term[1]))
        yield "both-sides", {"letter": letter}
        yield _undone(term)
    elif len(list(terms(left))) > len(plain) + 1:
        yield "collect", {"letter": letter}
    elif plain:
        yield "undo", {"term": plain[0]}
        yield _undone(plain[0])
    elif left != letter:
        yield "times", {"term": left, "letter": letter}
        yield "divide", {"by": literal(size(substituted(left, {letter.name: literal(1)})) or 1)}


def _quadratic(side: Node, letter: Symbol, *, is_solved: bool) -> Iterator[Move]:
    if not is_sum(side):
        yield from [("zero-product", {}), ("zero-product-do", {})] if is_solved else []
    elif found := _coefficients(side, letter):
        a, b, c = found
        if not c:
            yield "common-factor", {}
        elif not b:
            yield "two-squares", {}
        elif b * b >= 4 * a * c and same(root := (b * b - 4 * a * c) ** 0.5, round(root)):
            yield "two-numbers", {"product": literal(a * c), "total": literal(b)}
            yield "two-numbers-do" if a == 1 else "split", {"letter": letter}
        elif is_solved:
            yield "formula", {}
            yield "formula-do", {"a": literal(a), "b": literal(b), "c": literal(c)}


def _brackets(node: Node) -> Iterator[Move]:
    for sign, term in terms(node):
        inside = [factor for _, factor in factors(term) if is_sum(base_of(factor))]
        if inside and free_symbols(inside[0]):
            yield "bracket", {"term": _signed(sign, term)}
            yield "bracket-do", {"bracket": base_of(inside[-1])}
            return


def _fractions(node: Node) -> Iterator[Move]:
    match node:
        case Operation("+" | "-", Operation("/", _, first), Operation("/", _, second)):
            yield "denominator", {"first": first, "second": second}
            yield "denominator-do", {}
        case Operation("/", Operation("/"), Operation("/") as divisor):
            yield "invert", {"term": divisor}


def _coefficients(node: Node, letter: Symbol) -> tuple[float, float, float] | None:
    """Of ax² + bx + c, if it is one."""
    values = [size(substituted(node, {letter.name: literal(x)})) for x in (-1, 0, 1, 5)]
    low, c, high, far = (
        (each for each in values if each is not None) if None not in values else [0] * 4
    )
    a, b = (high + low) / 2 - c, (high - low) / 2
    return (a, b, c) if a and same(25 * a + 5 * b + c + 1, far + 1) else None


def _undone(term: Node) -> Move:
    return (
        ("add", {"term": term.operand}) if isinstance(term, Negation) else ("take", {"term": term})
    )


def _signed(sign: int, term: Node) -> Node:
    return term if sign > 0 else Negation(term)
