"""How a derivative or an integral is found by hand."""

from collections.abc import Iterator
from fractions import Fraction

from core.maths.evaluate import free_symbols
from core.maths.shapes import is_sum
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, number
from core.maths.tree import (
    Call,
    Node,
    Operation,
    Symbol,
    children,
    replaced,
    substituted,
)
from core.teaching.examples.step import (
    WorkedLine,
    added,
    numbers_of,
    power,
    signed_terms,
    stages,
    step,
    sum_of,
)


def differentiating(body: Node, x: str) -> Iterator[WorkedLine]:
    def derivative(node: Node) -> Node:
        return solve(Task(Kind.DIFFERENTIATE, Call("diff", (node, Symbol(x))), frozenset({x})))

    varying = [part for part in children(body) if x in free_symbols(part)]
    match body, varying:
        case _ if numbers := _written_out(body, x):
            lowered = (_times(each, n, power(x, n - 1)) for n, each in numbers if n)
            yield step("power-rule", added(lowered))
        case _ if is_sum(body):
            yield step("each-term", added(map(derivative, signed_terms(body))))
        case Operation("*" | "/" as operator), [u, v]:
            rule = "p*v + u*q" if operator == "*" else "(p*v - u*q)/v^2"
            filled = fill(rule, u=u, v=v, p=derivative(u), q=derivative(v))
            yield step("product-rule" if operator == "*" else "quotient-rule", filled)
        case Operation("*", left, right), [part]:
            for each in differentiating(part, x):
                times = left if part == right else right
                yield step(each.move, Operation("*", times, fill(each.maths, **{x: Symbol(x)})))
        case _, [inner] if inner != Symbol(x):
            outer = substituted(derivative(replaced(body, inner, Symbol(x))), {x: inner})
            yield step("chain-rule", Operation("*", outer, derivative(inner)))


def integrating(body: Node, x: str, limits: tuple[Node, ...]) -> Iterator[WorkedLine]:
    task = Task(Kind.INTEGRATE, Call("integrate", (body, Symbol(x))), frozenset({x}))
    found = children(solve(task))[0]  # without its + C
    if not limits:
        raised = [
            Operation("/", term, number(n + 1)) if n else term
            for n, each in _written_out(body, x)
            for term in [sum_of([(each, power(x, n + 1))])]
        ]
        if raised:
            yield step("raise", Operation("+", added(raised), Symbol("C")))
        return
    low, high = (substituted(found, {x: each}) for each in limits)
    yield step("antiderivative", found)
    yield step("limits", difference := Operation("-", high, low))
    yield from (step("work-out", each) for each in list(stages(difference))[-2:])


def _written_out(body: Node, x: str) -> list[tuple[int, Fraction]]:
    """A polynomial's powers, with their numbers. Empty if it has brackets, or is none."""
    has_brackets = any(sum(map(bool, numbers_of(term, x))) != 1 for term in signed_terms(body))
    numbers = [] if has_brackets else numbers_of(body, x)
    return [(n, each) for n, each in enumerate(numbers) if each][::-1]


def _times(coefficient: Fraction, exponent: int, rest: Node | None) -> Node:
    front: Node = Operation("*", number(coefficient), number(exponent))
    if coefficient == 1 or exponent == 1:
        front = number(coefficient * exponent)
    return Operation("*", front, rest) if rest else front
