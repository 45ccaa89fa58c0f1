"""Points and straight lines."""

from collections.abc import Sequence
from dataclasses import replace

from core.maths.evaluate import free_symbols
from core.maths.shapes import is_linear
from core.maths.solve import solve
from core.maths.solving.slots import require
from core.maths.solving.task import Form, Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, named, set_up, value_of, worked
from core.maths.tree import (
    ONE,
    TWO,
    ZERO,
    Call,
    Group,
    Node,
    Operation,
    Relation,
    Symbol,
    equated,
    every,
    substituted,
)

Point = tuple[Node, ...]
X, Y = Symbol("x"), Symbol("y")


def _changes(points: Sequence[Point]) -> dict[str, Node]:
    require(len(points) == 2 and 2 <= len(points[0]) == len(points[1]) <= len("xyz"))
    pairs = zip("xyz", *points, strict=False)
    return {f"d{axis}": Operation("-", end, start) for axis, start, end in pairs}


def slope(points: Sequence[Point]) -> Task:
    changes = _changes(points)
    require(len(changes) == 2)
    return value_of(Operation("/", changes["dy"], changes["dx"]), named(**changes))


def distance(points: Sequence[Point]) -> Task:
    changes = _changes(points)
    square = joined("+", (Operation("^", change, TWO) for change in changes.values()))
    return value_of(Call("sqrt", (square,)), named(**changes, square=square))


def midpoint(points: Sequence[Point]) -> Task:
    _changes(points)
    halves = tuple(fill("(a + b)/2", a=a, b=b) for a, b in zip(*points, strict=True))
    task = set_up(
        Kind.COMPUTE, Group("vector", halves), named(**dict(zip("xyz", halves, strict=False)))
    )
    return replace(task, answer=Group("vector", tuple(map(worked, halves))))


def line(point: Point, gradient: Node, milestones: Sequence[str] = ()) -> Task:
    require(len(point) == 2)
    known = {"a": point[0], "b": point[1], "m": worked(gradient)}
    on_the_way = (*milestones, *named(m=gradient, c=fill("b - m*a", **known)))
    task = set_up(Kind.SOLVE, fill("y - b = m*(x - a)", **known), on_the_way, unknown="y")
    answer = equated(Y, worked(fill("m*(x - a) + b", **known)))
    return replace(task, form=Form.EQUATION, answer=answer)


def line_through(points: Sequence[Point]) -> Task:
    rise = slope(points)
    return line(points[0], rise.subject, rise.milestones)


def _height(equation: Node) -> Node:
    """The y of a straight line, in terms of x."""
    sides = every(Relation, equation)[0].terms
    require(free_symbols(equation) == {"x", "y"} and all(is_linear(s, [X, Y]) for s in sides))
    return every(Relation, solve(Task(Kind.SOLVE, equation, frozenset("y"))))[0].terms[1]


def slope_of(equation: Node) -> Task:
    height = worked(_height(equation))
    at_one, at_zero = (worked(substituted(height, {"x": n})) for n in (ONE, ZERO))
    task = value_of(Operation("-", at_one, at_zero))
    is_solved = Y in every(Relation, equation)[0].terms
    return task if is_solved else replace(task, milestones=named(y=height))


def parallel(point: Point, equation: Node) -> Task:
    return line(point, solve(slope_of(equation)))


def perpendicular(point: Point, equation: Node) -> Task:
    return line(point, fill("-1/m", m=solve(slope_of(equation))))


def intercept(axis: str, equation: Node) -> Task:
    require(free_symbols(equation) == {"x", "y"})
    task = set_up(Kind.SOLVE, substituted(equation, {"y" if axis == "x" else "x": ZERO}))
    values = [each.terms[1] for each in every(Relation, solve(task))]
    require(values)
    points = tuple(Group("vector", (v, ZERO) if axis == "x" else (ZERO, v)) for v in values)
    return replace(task, also=(Group("list", points) if len(points) > 1 else points[0],))
