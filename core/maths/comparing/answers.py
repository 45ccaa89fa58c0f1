"""What kind of answer a tree states."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.maths.evaluate import branches, free_symbols
from core.maths.tree import Group, Interval, Node, Relation, Symbol, is_equality


@dataclass(frozen=True, slots=True)
class Values:
    """One value, or the roots of one unknown."""

    items: tuple[Node, ...]
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Assignments:
    """A value for each of several unknowns."""

    values: dict[str, Node]


@dataclass(frozen=True, slots=True)
class Region:
    """Inequalities or intervals."""

    statement: Node


@dataclass(frozen=True, slots=True)
class Equation:
    relation: Relation


Answer = Values | Assignments | Region | Equation


def answer_in(node: Node) -> Answer:
    match node:
        case Relation(terms) if is_equality(node):
            first, last = terms[0], terms[-1]
            if isinstance(first, Symbol) and first.name not in free_symbols(last):
                stated = answer_in(last)
                return Values(stated.items, first.name) if isinstance(stated, Values) else stated
            if isinstance(last, Symbol) and not free_symbols(first) and len(terms) == 2:
                return Values(branches(first), last.name)
            if (named := _named_point(first, last)) is not None:
                return named
            if len(terms) > 2 or not free_symbols(node):
                return answer_in(last)
            return Equation(node)
        case Relation() | Interval():
            return Region(node)
        case Group("set" | "list" | "or"):
            return _several(node)
    return Values(branches(node))


def _named_point(names: Node, values: Node) -> Assignments | None:
    """(x, y) = (2, 3)."""
    match names, values:
        case Group("vector", letters), Group("vector", items) if len(letters) == len(items):
            named = {
                s.name: v for s, v in zip(letters, items, strict=True) if isinstance(s, Symbol)
            }
            return Assignments(named) if len(named) == len(items) else None
    return None


def _several(group: Group) -> Answer:
    parts = [answer_in(item) for item in group.items]
    if any(isinstance(part, Region) for part in parts):
        return Region(group)
    if any(isinstance(part, Assignments) for part in parts) and (points := _points(parts)):
        return Values(points)
    stated = [part for part in parts if isinstance(part, Values)]
    if len(stated) < len(parts):
        return Values(group.items)
    # x1 and x2 are roots of x.
    names = {re.sub(r"(?<=^[a-z])\d$", "", part.name) for part in stated if part.name}
    if len(names) > 1 and all(part.name and len(part.items) == 1 for part in stated):
        named = {str(part.name): part.items[0] for part in stated}
        if len(named) == len(stated) and group.kind != "or":
            return Assignments(named)
        rounds = [stated[n : n + len(named)] for n in range(0, len(stated), len(named))]
        if group.kind != "or" and all({p.name for p in each} == {*named} for each in rounds):
            # x = 2, y = 3, x = 3, y = 2
            return Values(
                _points([Assignments({str(p.name): p.items[0] for p in r}) for r in rounds])
            )
    if len(names) > 1:
        return Values(group.items)
    return Values(tuple(item for part in stated for item in part.items), min(names, default=None))


def _points(parts: Sequence[Answer]) -> tuple[Node, ...]:
    """Several solutions of a system. In (x, y) = (2, 3), (3, 2), only the first is named."""
    found: list[Node] = []
    for part in parts:
        match part:
            case Assignments():
                found.append(as_point(part))
            case Values((Group("vector") as point,), None):
                found.append(point)
            case _:
                return ()
    return tuple(found)


def as_point(assignments: Assignments) -> Group:
    return Group("vector", tuple(value for _, value in sorted(assignments.values.items())))
