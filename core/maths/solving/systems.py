"""Small systems of equations."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from core.maths.computing.arithmetic import Size, add
from core.maths.computing.values import Amount, eliminate, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator, free_symbols
from core.maths.rearrange import isolate
from core.maths.shapes import is_linear
from core.maths.solving.solutions import differences, holds, in_si, solution_set
from core.maths.tree import (
    Call,
    Group,
    Node,
    PlusMinus,
    Relation,
    Symbol,
    equated,
    substituted,
    walk,
)

MAX_UNKNOWNS = 4


def solve_system(equations: Sequence[Relation]) -> tuple[Mapping[str, Size], ...]:
    """Every real solution of as many equations as unknowns, if they are finitely many."""
    unknowns = sorted(frozenset().union(*map(free_symbols, equations)))
    if len(unknowns) != len(equations) or any(e.signs != ("=",) for e in equations):
        raise MathsError("cannot-solve")
    if len(unknowns) > MAX_UNKNOWNS:
        raise MathsError("too-hard")
    gaps = [gap for equation in equations for gap in differences(equation)]
    if len(unknowns) == 1:
        found = solution_set(equations[0], unknowns[0])
        if not all(stretch.is_point for stretch in found):
            raise MathsError("cannot-solve")
        return tuple({unknowns[0]: stretch.low} for stretch in found)
    letters = [Symbol(name) for name in unknowns]
    if all(is_linear(gap, letters) for gap in gaps) and (solution := _solve_linear(gaps, unknowns)):
        return (solution,)
    return _by_substitution(list(equations), unknowns)


def stated_solutions(equations: Sequence[Relation], write: Callable[[Size], Node]) -> list[Node]:
    """Each as `x = 3, y = 1`, with its values as `write` gives them."""
    return [
        Group("list", tuple(equated(Symbol(name), write(size)) for name, size in solution.items()))
        for solution in solve_system(equations)
    ]


def _solve_linear(gaps: list[Node], unknowns: list[str]) -> Mapping[str, Size] | None:
    def at(gap: Node, one: str | None) -> Size:
        point = {name: Amount(Fraction(name == one)) for name in unknowns}
        return scalar(Evaluator(point).value(gap)).size

    rows = [[*(add(at(gap, x), -at(gap, None)) for x in unknowns), -at(gap, None)] for gap in gaps]
    if not eliminate(rows):
        return None
    return {name: row[-1] for name, row in zip(unknowns, rows, strict=True)}


def _by_substitution(
    equations: list[Relation], unknowns: list[str]
) -> tuple[Mapping[str, Size], ...]:
    for equation in equations:
        left, right = map(in_si, equation.terms)
        for name in sorted(free_symbols(equation)):
            solved = isolate(left, right, name)
            if not solved or any(isinstance(part, Call | PlusMinus) for part in walk(solved)):
                continue
            others = [
                equated(*(substituted(term, {name: solved}) for term in other.terms))
                for other in equations
                if other is not equation
            ]
            found = []
            for rest in solve_system(others):
                known = {other: Amount(size) for other, size in rest.items()}
                point = {**known, name: scalar(Evaluator(known).value(solved))}
                if all(holds(each, Evaluator(point, real=True)) for each in equations):
                    found.append({x: point[x].size for x in unknowns})
            return tuple(found)
    raise MathsError("cannot-solve")
