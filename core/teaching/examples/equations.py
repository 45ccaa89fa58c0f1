"""How a polynomial equation or inequality is solved by hand."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm

from core.maths.evaluate import free_symbols
from core.maths.literals import literal
from core.maths.shapes import base_of, factors, has_decimals, is_sum
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, number
from core.maths.tree import (
    FLIPPED,
    ZERO,
    Group,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    children,
    equated,
    every,
    is_equality,
    rewrite,
)
from core.problems.twins.choosing import MOST_PLACES
from core.teaching.examples.expressions import multiplied_out
from core.teaching.examples.step import WorkedLine, closing, numbers_of, polynomial, step


def solving_polynomial(statement: Relation, x: str) -> Iterator[WorkedLine]:
    sides = [numbers_of(side, x) for side in statement.terms]
    degree = max(map(len, sides)) - 1
    if not all(sides):
        return
    if degree == 1:
        yield from _linear(statement, x)
    elif len(sides) == 2:
        yield from _factorising(statement, x)


def _linear(statement: Relation, x: str) -> Iterator[WorkedLine]:
    signs = statement.signs
    below = [f for t in every(Operation, statement) if t.operator == "/" for f in [t.right]]
    times = lcm(*(int(f.value) for f in below if isinstance(f, Number) and f.value % 1 == 0))
    padded = ([*numbers_of(side, x), Fraction(0)][:2] for side in statement.terms)
    sides = [[times * n for n in side] for side in padded]

    def line(move: str, parts: Iterable[Node]) -> WorkedLine:
        whole = Relation(tuple(parts), signs)
        return step(move, rewrite(whole, _as_decimal) if has_decimals(statement) else whole)

    def written(move: str) -> WorkedLine:
        return line(move, (polynomial(side, x) for side in sides))

    if times == 1:
        products = (each for each in every(Operation, statement) if not is_sum(each))
        has_brackets = any(is_sum(part) for each in products for part in children(each))
        yield line("expand" if has_brackets else "work-out", map(multiplied_out, statement.terms))
    yield written("clear" if times > 1 else "collect")
    # The unknown is gathered on the side that has most of it, or else the only side that has any.
    home = max(sides, key=lambda side: (side[1] != 0, side[1]))
    spare = sum(side[1] for side in sides if side is not home)
    constant, slope = home[0], home[1] - spare
    if spare:
        sides = [[side[0], side[1] - spare] for side in sides]
        yield written("gather")
    sides = [[side[0] - constant, side[1]] for side in sides]
    yield written("move")
    if slope:
        signs = tuple(FLIPPED.get(sign, sign) for sign in signs) if slope < 0 else signs
        shares = (Operation("/", number(side[0]), number(slope)) for side in sides)
        divided = (
            Symbol(x) if side[1] else share for side, share in zip(sides, shares, strict=True)
        )
        if slope != 1:
            move = "divide" if signs == statement.signs else "turn"
            yield line(move, divided)


def _as_decimal(node: Node) -> Node | None:
    match node:
        case Operation("/", Number(above), Number(below)) if 10**MOST_PLACES % below == 0:
            return literal(float(above / below))
    return None


def _factorising(statement: Relation, x: str) -> Iterator[WorkedLine]:
    numbers = numbers_of(Operation("-", *statement.terms), x)
    if len(numbers) < len("abc"):
        return
    if is_equality(statement) and numbers[-1] < 0:
        numbers = [-each for each in numbers]
    whole = polynomial(numbers, x)
    yield step("to-zero", Relation((whole, ZERO), statement.signs))
    product = solve(Task(Kind.FACTOR, whole, frozenset({x})))
    brackets = [base_of(factor) for _, factor in factors(product) if free_symbols(factor)]
    if any(len(numbers_of(each, x)) < len(numbers) for each in brackets):
        yield step("factorise", Relation((product, ZERO), statement.signs))
        if is_equality(statement):
            yield step("zero-product", Group("or", tuple(equated(b, ZERO) for b in brackets)))
        else:
            yield closing("signs")
    elif len(numbers) == len("abc") and is_equality(statement):
        abc = dict(zip("cba", map(number, numbers), strict=True))
        yield step(
            "quadratic-formula", equated(Symbol(x), fill("(-b ± sqrt(b^2 - 4*a*c))/(2*a)", **abc))
        )
