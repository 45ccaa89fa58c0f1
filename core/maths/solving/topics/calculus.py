"""Derivatives, integrals and limits, and what is found with them."""

import re
from dataclasses import replace

from core.maths.computing.calculus import parts
from core.maths.evaluate import free_symbols
from core.maths.solve import solve
from core.maths.solving.slots import Function, require
from core.maths.solving.task import CALCULUS_KINDS, Kind, Task
from core.maths.solving.topics.coordinates import line
from core.maths.solving.topics.setting_up import named, set_up, value_of, worked
from core.maths.tree import (
    ONE,
    TWO,
    ZERO,
    Call,
    Group,
    Node,
    Number,
    Relation,
    Symbol,
    equated,
    every,
    is_equality,
    substituted,
)


def in_symbols(calculus: Call) -> Task:
    return Task(CALCULUS_KINDS[calculus.function], calculus, frozenset({parts(calculus)[1]}))


def _of(name: str, function: Function, letter: str | None, *rest: Node) -> Task:
    letter = letter or function.letter
    require(letter in free_symbols(function.body))
    return in_symbols(Call(name, (function.body, Symbol(letter), *rest)))


def differentiate(
    prime: str | None, function: Function, letter: str | None, order: Number | None
) -> Task:
    if prime:
        names = re.findall("[A-Za-z]", re.sub(r"^(?:\\frac.)?d(.)\W+d", r"\1", prime))
        require(names[0] == function.name and letter in (None, names[-1]))
        letter = names[1] if len(names) > 1 else None
        order = TWO if "''" in prime else order
    return _of("diff", function, letter, *([order] if order and order != ONE else []))


def derivative_named(prime: str, function: Function) -> Task:
    return differentiate(prime, function, None, None)


def integrate(function: Function, letter: str | None, low: Node | None, high: Node | None) -> Task:
    require(bool(low) == bool(high))
    return _of("integrate", function, letter, *filter(None, (low, high)))


def limit(function: Function, letter: str, target: Node) -> Task:
    return _of("limit", function, letter, target)


def _derivative(function: Function) -> Node:
    require(free_symbols(function.body) == {function.letter})
    return solve(_of("diff", function, None))


def gradient_at(values: list[tuple[str, Node]], prime: str | None, function: Function) -> Task:
    require([name for name, _ in values] == [function.letter])
    require(differentiate(prime, function, None, None) == _of("diff", function, None))
    derivative = _derivative(function)
    return value_of(substituted(derivative, dict(values)), named(derivative=derivative))


def tangent(values: list[tuple[str, Node]], function: Function) -> Task:
    require(function.letter == "x")
    gradient, height = gradient_at(values, None, function), substituted(function.body, dict(values))
    on_the_way = (*gradient.milestones, *named(height=height))
    return line((values[0][1], worked(height)), gradient.subject, on_the_way)


def stationary_points(function: Function) -> Task:
    derivative, x = _derivative(function), function.letter
    level = equated(derivative, ZERO)
    roots = every(Relation, solve(Task(Kind.SOLVE, level, frozenset({x}))))
    require(roots and all(map(is_equality, roots)))
    across = [root.terms[1] for root in roots]
    heights = [substituted(function.body, {x: each}) for each in across]
    points = [Group("vector", (a, worked(b))) for a, b in zip(across, heights, strict=True)]
    milestones = (*named(derivative=derivative), *(m for h in heights for m in named(y=h)))
    answer = Group("list", tuple(points)) if len(points) > 1 else points[0]
    return replace(set_up(Kind.SOLVE, level, milestones), answer=answer)
