"""How a pair of equations is solved by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product

from core.maths.evaluate import free_symbols
from core.maths.literals import size
from core.maths.rearrange import rearranged
from core.maths.shapes import is_linear
from core.maths.solving.topics.setting_up import number
from core.maths.tree import (
    ONE,
    ZERO,
    Node,
    Operation,
    Relation,
    Symbol,
    equated,
    every,
    is_equality,
    substituted,
)
from core.problems.twins.choosing import as_fraction
from core.teaching.examples.equations import solving_polynomial
from core.teaching.examples.step import WorkedLine, closing, step, sum_of
from core.teaching.examples.undoing import solving_for


def solving(subject: Node, unknowns: frozenset[str]) -> Iterator[WorkedLine]:
    match every(Relation, subject), sorted(unknowns):
        case [only], [x]:
            yield from solving_for(only, x)
        case [first, second], [x, y] if all(
            len(each.terms) == 2 and is_equality(each) for each in (first, second)
        ):
            is_straight = _is_straight(first) and _is_straight(second)
            yield from (_eliminating if is_straight else _substituting)(first, second, x, y)


def _is_straight(equation: Relation) -> bool:
    letters = [Symbol(x) for x in free_symbols(equation)]
    return all(is_linear(side, letters) for side in equation.terms)


def _substituting(first: Relation, second: Relation, x: str, y: str) -> Iterator[WorkedLine]:
    for (simple, other), (gone, kept) in product(
        permutations((first, second)), permutations((x, y))
    ):
        if _is_straight(simple) and (formula := rearranged(simple, gone)):
            yield step("rearrange", equated(Symbol(gone), formula))
            single = equated(*(substituted(side, {gone: formula}) for side in other.terms))
            yield step("substitute", single)
            yield from solving_for(single, kept)
            yield closing("pairs")
            return


def _eliminating(first: Relation, second: Relation, x: str, y: str) -> Iterator[WorkedLine]:
    gaps = [Operation("-", *each.terms) for each in (first, second)]

    def at(gap: Node, one: str) -> Fraction:
        point = {letter: ONE if letter == one else ZERO for letter in (x, y)}
        return as_fraction(size(substituted(gap, point)) or 0)

    def written(move: str, row: Sequence[Fraction]) -> WorkedLine:
        return step(
            move, equated(sum_of([(row[0], Symbol(x)), (row[1], Symbol(y))]), number(row[2]))
        )

    rows = [[at(g, x) - at(g, ""), at(g, y) - at(g, ""), -at(g, "")] for g in gaps]
    if not all(row[0] and row[1] for row in rows):
        return
    # The letter that goes is the one whose numbers are the easier to match.
    gone = min((1, 0), key=lambda i: sum(_multipliers(rows[0][i], rows[1][i])))
    for index, times in enumerate(_multipliers(rows[0][gone], rows[1][gone])):
        yield written("arrange", rows[index])
        rows[index] = [times * each for each in rows[index]]
        yield written("match", rows[index])
    sign = -rows[0][gone] / rows[1][gone]
    left = [a + sign * b for a, b in zip(*rows, strict=True)]
    if not left[1 - gone]:
        return
    left = left if left[1 - gone] > 0 else [-each for each in left]
    yield written("add" if sign > 0 else "subtract", left)
    found = number(left[2] / left[1 - gone])
    yield step("divide", equated(Symbol(kept := (x, y)[1 - gone]), found))
    back = equated(*(substituted(side, {kept: found}) for side in first.terms))
    yield step("put-back", back)
    yield from solving_polynomial(back, (x, y)[gone])


def _multipliers(a: Fraction, b: Fraction) -> tuple[int, int]:
    above, below = abs(b / a).as_integer_ratio()
    return above, below
