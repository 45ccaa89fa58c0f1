"""Expressions to rewrite or to evaluate."""

from collections.abc import Sequence
from dataclasses import replace

from core.maths.evaluate import free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import (
    factors,
    has_decimals,
    is_linear,
    is_rational,
    is_stated_value,
    is_sum,
    most_figures,
    outline,
    terms,
)
from core.maths.solve import solve
from core.maths.solving.slots import Function, require
from core.maths.solving.task import Form, Kind, Task
from core.maths.solving.topics.setting_up import (
    coefficients,
    fill,
    is_negated,
    joined,
    named,
    quadratic,
    set_up,
    size,
    worked,
)
from core.maths.tree import (
    ONE,
    TWO,
    Call,
    Negation,
    Node,
    Operation,
    Symbol,
    calls,
    every,
    replaced,
    substituted,
)


def rewrite_as(kind: Kind, expression: Node) -> Task:
    return Task(kind, expression, free_symbols(expression))


def simplify(expression: Node) -> Task:
    task = rewrite_as(Kind.SIMPLIFY, expression)
    if not task.unknowns and calls(TRIGONOMETRIC, expression) and not most_figures(expression):
        from core.maths.solving import algebra

        closed = algebra.simplest_forms(expression)[0]
        return replace(task, answer=closed) if is_stated_value(closed) else task
    if task.unknowns and is_sum(expression) and outline(solve(task)) == outline(expression):
        from core.maths.solving import algebra  # SymPy takes half a second to import.

        # All that is left to do with 5x/6 - 3/10 is to write it as one fraction.
        single = algebra.simplest_forms(expression)[-1]
        return replace(task, answer=single) if every(Operation, single)[0].operator == "/" else task
    higher = calls({"root", "cbrt"}, expression)
    has_roots = higher or any(map(free_symbols, calls({"sqrt"}, expression)))
    if not has_roots or is_rational(expression) or has_decimals(expression):
        return task
    require(task.unknowns or size(expression))

    from core.maths.solving.topics import surds  # SymPy takes half a second to import.

    return replace(task, answer=surds.simplest(expression))


def work_out(expression: Node) -> Task:
    """For "solve", said of an expression. A polynomial is left alone, as its roots may be meant."""
    letters = free_symbols(expression)
    require(len(letters) != 1 or _has_letters_below(expression))
    return simplify(expression)


def _has_letters_below(node: Node) -> bool:
    return any(free_symbols(p.right) for p in every(Operation, node) if p.operator == "/")


def add_up(expression: Node) -> Task:
    require(is_sum(expression))
    return simplify(expression)


def multiply_out(expression: Node) -> Task:
    is_power = isinstance(expression, Operation) and expression.operator == "^"
    require(is_power or len(list(factors(expression))) > 1)
    is_polynomial = free_symbols(expression) and not _has_letters_below(expression)
    if is_polynomial and not every(Call, expression):
        return rewrite_as(Kind.EXPAND, expression)
    return simplify(expression)


def square_out(expression: Node) -> Task:
    require(isinstance(expression, Operation) and expression.right == TWO)
    return multiply_out(expression)


def divide_out(expression: Node) -> Task:
    """A division of polynomials is answered with its quotient and what is left over."""
    require(any(power < 0 for power, _ in factors(expression)))
    task = simplify(expression)
    if not isinstance(expression, Operation) or len(task.unknowns) != 1:
        return task
    (letter,) = task.unknowns
    above, below = coefficients(expression.left, letter), coefficients(expression.right, letter)
    if not len(above) >= len(below) > 1:
        return task
    quotient = []
    while len(above) >= len(below):
        quotient.append(step := worked(Operation("/", above[0], below[0])))
        taken = [
            worked(fill("a - q*b", a=a, q=step, b=b)) for a, b in zip(above, below, strict=False)
        ]
        above = [*taken, *above[len(below) :]][1:]
    whole, left = (_polynomial(each, letter) for each in (quotient, above))
    if not any(map(size, above)):
        return replace(task, answer=whole, needs_work=True)
    is_negative = is_negated(next(terms(left))[1])
    over = Operation("/", worked(Negation(left)) if is_negative else left, expression.right)
    answer = Operation("-" if is_negative else "+", whole, over)
    return replace(task, answer=answer, milestones=named(quotient=whole, remainder=left))


def _polynomial(numbers: Sequence[Node], letter: str) -> Node:
    powers = enumerate(reversed(numbers))
    return worked(joined("+", (fill(f"a*x^{n}", a=a, x=Symbol(letter)) for n, a in powers)))


def complete_square(function: Function, _shape: str | None) -> Task:
    abc = quadratic(function.body, function.letter)
    h, k = worked(fill("b/(2*a)", **abc)), worked(fill("c - b^2/(4*a)", **abc))
    require(size(h))
    square = Operation("^", _plus(Symbol(function.letter), h), TWO)
    scale = size(abc["a"])
    scaled = square if abs(scale) == 1 else Operation("*", abc["a"], square)
    answer = _plus(Negation(square) if scale == -1 else scaled, k)
    task = Task(Kind.SIMPLIFY, function.body, frozenset({function.letter}), answer=answer)
    return replace(task, form=Form.COMPLETED_SQUARE, milestones=named(h=h, k=k))


def _plus(node: Node, value: Node) -> Node:
    if size(value) < 0:
        return Operation("-", node, worked(Negation(value)))
    return Operation("+", node, value) if size(value) else node


def single_logarithm(expression: Node) -> Task:
    logs, powers = calls({"log", "ln"}, expression), []
    require(len({(log.function, log.arguments[1:]) for log in logs}) == 1)
    for sign, term in terms(expression):
        require(len(found := calls({"log", "ln"}, term)) == 1 and is_linear(term, found))
        log, times = found[0], worked(replaced(term, found[0], ONE))
        powers.append(Operation("^", log.arguments[0], times if sign > 0 else Negation(times)))
    inner = worked(joined("*", powers))
    answer = Call(logs[0].function, (inner, *logs[0].arguments[1:]))
    return replace(rewrite_as(Kind.SIMPLIFY, expression), answer=answer)


def evaluate_at(values: Sequence[tuple[str, Node]], expression: Node) -> Task:
    given, letters = dict(values), free_symbols(expression)
    require(len(given) == len(values) and letters and letters <= given.keys())
    require(not isinstance(expression, Symbol))
    return set_up(Kind.COMPUTE, substituted(expression, given))
