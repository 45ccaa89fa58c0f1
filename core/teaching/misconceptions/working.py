"""Trials on what the student can see: their own lines, and the problem's own maths."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.maths.evaluate import free_symbols
from core.maths.literals import dimension, unit_of
from core.maths.shapes import base_of, factors, is_sum
from core.maths.tree import (
    ZERO,
    Group,
    Node,
    Relation,
    Symbol,
    children,
    equated,
    is_equality,
    is_literal,
    last_term,
    substituted,
    terms_of,
)
from core.problems.plan import Plan
from core.teaching.misconceptions.conversions import conversion
from core.teaching.misconceptions.likeness import leads_to
from core.teaching.misconceptions.table import Reach
from core.teaching.misconceptions.trial import Trial

LINES_BACK = 2
MAX_LINKS = 4
MAX_STATED = 2


def within(line: Node) -> Iterator[list[Trial]]:
    """Each side of an equals sign is the line before the next."""
    for left, right in pairwise(terms_of(line)[: MAX_LINKS + 1]):
        if is_literal(left) and dimension(left) and dimension(left) == dimension(right):
            yield conversion(left, unit_of(right), right)
        elif children(left) and not is_literal(left):
            yield _step(left, right)


def from_above(line: Node, earlier: Sequence[Node], plan: Plan) -> Iterator[list[Trial]]:
    """Steps may have been skipped since the line just above, but not since any other."""
    own = [each for each in earlier if each != line][-LINES_BACK:]
    above = list(dict.fromkeys([*reversed(own), *_stated(plan)]))
    unknown = min(plan.goal.unknowns, default=None)
    equations = [each for each in map(_equation, above) if each]
    written = _as_relation(line, unknown if equations else None)
    for before in above:
        if (equation := _equation(before)) and isinstance(written, Relation):
            yield _step(equation, written)
        if not isinstance(value := last_term(before), Relation) and not is_literal(value):
            yield _step(value, _expression(line, value))
    if plan.task and plan.task.unit:
        yield conversion(plan.task.subject, plan.task.unit, _expression(line, ZERO))
    if written and equations:
        is_factorised = isinstance(written, Group) or _is_factorised(written)
        scopes = (Reach.LINE, Reach.FACTORS) if is_factorised else (Reach.LINE,)
        yield [Trial(equations[0], [written], scopes, is_like=leads_to)]


def _step(before: Node, after: Node) -> list[Trial]:
    scopes = (Reach.LINE, Reach.FACTORS) if _is_factorised(after) else (Reach.LINE,)
    return [Trial(before, [after], scopes), Trial(after, [before], (Reach.RESULT,))]


def _stated(plan: Plan) -> list[Node]:
    if plan.task and plan.task.is_set_up:
        return []
    maths = [plan.task.subject] if plan.task else plan.maths
    parts = (
        part for node in maths for part in (children(node) if isinstance(node, Group) else [node])
    )
    return [part for part in parts if children(part) and not is_literal(part)][:MAX_STATED]


def _equation(line: Node) -> Relation | None:
    """A chain's first and last links, if they hold a letter."""
    if not (isinstance(line, Relation) and free_symbols(line)):
        return None
    return equated(line.terms[0], line.terms[-1]) if is_equality(line) else line


def _as_relation(line: Node, unknown: str | None) -> Node | None:
    """Under an equation, a value on its own is offered as the unknown's."""
    if isinstance(line, Group) and line.kind in ("or", "list"):
        options = [_as_relation(item, unknown) for item in line.items]
        return Group("or", tuple(filter(None, options))) if all(options) else None
    if isinstance(line, Relation):
        return equated(*line.terms[:2]) if is_equality(line) else line
    return equated(Symbol(unknown), line) if unknown and not free_symbols(line) else None


def _expression(line: Node, before: Node) -> Node:
    """What the line starts from, without its name or a constant of integration."""
    first = next((term for term in terms_of(line) if not isinstance(term, Symbol)), last_term(line))
    return substituted(first, dict.fromkeys({"C", "c"} - free_symbols(before), ZERO))


def _is_factorised(line: Node) -> bool:
    return any(
        not is_sum(side) and any(is_sum(base_of(factor)) for _, factor in factors(side))
        for side in terms_of(line)
    )
