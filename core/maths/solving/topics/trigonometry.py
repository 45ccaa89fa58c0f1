"""Trigonometric equations on a range. With t = tan(u/2), every ratio of u is a fraction in t."""

from dataclasses import replace
from fractions import Fraction

from mpmath import mp

from core.maths.computing.arithmetic import Size, as_fraction, inexact
from core.maths.computing.units import DEGREE
from core.maths.computing.values import Amount
from core.maths.computing.writing import as_node
from core.maths.evaluate import Evaluator, free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import is_linear
from core.maths.solve import FIGURES
from core.maths.solving.slots import require
from core.maths.solving.solutions import holds, solution_set
from core.maths.solving.task import Task
from core.maths.solving.topics.setting_up import fill, number, size, worked
from core.maths.tree import (
    EMPTY_SET,
    ONE,
    ZERO,
    Call,
    Constant,
    Group,
    Node,
    Quantity,
    Relation,
    Symbol,
    Unit,
    calls,
    equated,
    every,
    is_equality,
    rewrite,
    substituted,
    walk,
)

MAX_TURNS = 12
MAX_DENOMINATOR = 60
WIDEST_IN_RADIANS = 20
_RATIOS = {"sin": "s", "cos": "c", "tan": "s/c", "cot": "c/s", "sec": "1/c", "csc": "1/s"}
_T = "τ"


def angles_within(task: Task, within: Relation, unit: Unit | None) -> Task:
    """An angle in degrees is given as a bare number, so that it is right with or without °."""
    (unknown,) = task.unknowns
    require(is_equality(task.subject) and len(within.terms) == 3)
    has_degrees = bool(every(Quantity, within))
    bounds = _bare(within)
    assert isinstance(bounds, Relation)
    ends = sorted(inexact(size(end)) for end in bounds.terms[::2])
    in_radians = Constant("π") in walk(within) or ends[1] - ends[0] < WIDEST_IN_RADIANS
    in_degrees = has_degrees or unit == DEGREE or not (unit or in_radians)
    half_turn = mp.mpf(180) if in_degrees else +mp.pi
    argument, turns = _turns(task.subject, unknown)
    start, end = (inexact(size(substituted(_bare(argument), {unknown: n}))) for n in (ZERO, ONE))
    require(0 < abs(end - start) * (ends[1] - ends[0]) <= 2 * half_turn * MAX_TURNS)
    reach = sorted(start + (end - start) * each for each in ends)
    first, last = (int(mp.floor(each / (2 * half_turn))) for each in reach)
    angles = (half_turn * (u + 2 * k) for u in turns for k in range(first - 1, last + 2))
    found = sorted((angle - start) / (end - start) for angle in angles)
    inside = [x for x in found if holds(bounds, Evaluator({unknown: Amount(_exact(x))}, True))]
    roots = tuple(equated(Symbol(unknown), _written(x, in_degrees)) for x in inside)
    answer = Group("or", roots) if len(roots) > 1 else roots[0] if roots else EMPTY_SET
    return replace(task, within=within, answer=answer, needs_work=True)


def _bare(node: Node) -> Node:
    return rewrite(node, lambda p: p.magnitude if isinstance(p, Quantity) else None)


def _turns(equation: Node, unknown: str) -> tuple[Node, list[Size]]:
    """The one angle that the equation is about, and its values within a turn, in half turns."""
    ratios = [call for call in calls(TRIGONOMETRIC, equation) if free_symbols(call)]
    angles = list(dict.fromkeys(call.arguments[0] for call in ratios))
    require(angles and all(is_linear(angle, [Symbol(unknown)]) for angle in angles))
    singles = [a for a in angles if all(a == b or _is_double(b, a, unknown) for b in angles)]
    require(singles)

    def with_ratios(sine: Node, cosine: Node) -> Node:
        def value(part: Node) -> Node | None:
            if part not in ratios or not isinstance(part, Call):
                return None
            s, c = sine, cosine
            if part.arguments[0] != singles[0]:
                s, c = fill("2*s*c", s=s, c=c), fill("2*c^2 - 1", c=c)
            return fill(_RATIOS[part.function], s=s, c=c)

        return rewrite(equation, value)

    t = Symbol(_T)
    in_t = with_ratios(fill("2*t/(1 + t^2)", t=t), fill("(1 - t^2)/(1 + t^2)", t=t))
    require(free_symbols(in_t) == {_T})
    found = solution_set(in_t, _T, use_sympy=False)
    require(all(stretch.is_point for stretch in found))
    turns: list[Size] = [2 * mp.atan(inexact(stretch.low)) / mp.pi for stretch in found]
    at_half_turn = holds(with_ratios(ZERO, number(-1)), Evaluator({}, True))
    return singles[0], turns + [mp.mpf(1)] * at_half_turn


def _is_double(angle: Node, other: Node, unknown: str) -> bool:
    gap = fill("a - 2*b", a=angle, b=other)
    return not any(size(substituted(gap, {unknown: n})) for n in (ZERO, ONE))


def _exact(angle: Size) -> Size:
    near = as_fraction(angle).limit_denominator(MAX_DENOMINATOR)
    return near if abs(inexact(near) - angle) < 10**-20 else angle


def _written(angle: Size, in_degrees: bool) -> Node:
    share = _exact(angle if in_degrees else angle / mp.pi)
    if not isinstance(share, Fraction):
        return as_node(Amount(angle), figures=FIGURES)
    if in_degrees:
        return as_node(Amount(share), figures=FIGURES)
    return worked(fill("a*p", a=number(share), p=Constant("π")))
