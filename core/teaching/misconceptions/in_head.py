"""A sum with the steps that were done in the head written out, for the rules to work on."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from core.maths.computing.units import PERCENT
from core.maths.literals import face_value, literal, literals_in, numbers, same, size, unit_of
from core.maths.parse import parse
from core.maths.tree import Node, Number, Operation, rewrite, substituted
from core.problems.plan import Plan
from core.teaching.misconceptions.plain import plain

MAX_GIVENS = 5
# The likeliest first. `a` and `b` are givens, and `r` is one that is a percentage.
STEPS = (
    *("r/100", "1 + r/100", "1 - r/100", "a*(r/100)", "1 + r/100*a", "1 - r/100*a"),
    *("a - b", "a + b", "a*b", "a/b", "a^2", "2*a", "a/2", "a + b/100"),
)
EVERYDAY = (0.5, 1, 100)


def spelt_out(work: Node, plan: Plan) -> Node:
    """The 14 of 0.5 × 4 × 14 is 2 × 7, if the problem has a 7."""
    givens = [each for value in plan.quantities for each in literals_in(value)][:MAX_GIVENS]
    kept = {*EVERYDAY, *map(face_value, givens)}
    steps = [(size(step), step) for step in _steps(givens)]

    def swap(part: Node) -> Node | None:
        match part:
            case Operation("^", left, right) | Operation("/", left, Number(2) as right):
                return Operation(part.operator, rewrite(left, swap), right)  # a formula's own
        if not isinstance(part, Number) or (value := face_value(part)) in kept:
            return None
        return next((step for made, step in steps if same(made, value)), None)

    return rewrite(plain(work), swap)


def is_from_the_givens(work: Node, plan: Plan) -> bool:
    """Once it is spelt out, as the 2.15 for 2 h 15 min can be."""
    givens = (abs(n) for value in plan.quantities for n in numbers(value))
    return set(numbers(spelt_out(work, plan))) <= {*EVERYDAY, 2, *givens}


def _steps(givens: Sequence[Node]) -> Iterator[Node]:
    rates = [literal(face_value(g) or 0) for g in givens if unit_of(g) == PERCENT]
    amounts = [literal(face_value(g) or 0) for g in givens if unit_of(g) != PERCENT]
    pairs = list(permutations(amounts, 2)) or [(a, a) for a in amounts]
    for text in STEPS:
        step = parse(text, frozenset("abr"))
        for (a, b), r in product(pairs, rates if "r" in text else [literal(0)]):
            yield substituted(step, {"a": a, "b": b, "r": r})
