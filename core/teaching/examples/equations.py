"""How an equation, an inequality or a pair of equations is solved by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from core.maths.evaluate import free_symbols
from core.maths.literals import size
from core.maths.rearrange import isolate
from core.maths.shapes import base_of, factors, is_linear, is_sum, terms
from core.maths.solve import solve
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, number
from core.maths.tree import (
    FLIPPED,
    ONE,
    ZERO,
    Call,
    Group,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    calls,
    equated,
    every,
    is_equality,
    replaced,
    substituted,
    walk,
)
from core.problems.twins.choosing import as_fraction
from core.teaching.examples.expressions import multiplied_out
from core.teaching.examples.step import Step, numbers_of, polynomial, step, sum_of


def solving(subject: Node, unknowns: frozenset[str]) -> Iterator[Step]:
    match every(Relation, subject), sorted(unknowns):
        case [first, second], [x, y] if is_equality(first) and is_equality(second):
            yield from _eliminating(first, second, x, y)
        case [only], [x]:
            yield from _of_one(only, x)


def _of_one(statement: Relation, x: str) -> Iterator[Step]:
    sides = [numbers_of(side, x) for side in statement.terms]
    degree = max(map(len, sides)) - 1
    if not all(sides):
        yield from _undoing(statement, x)
    elif degree == 1:
        yield from _linear(statement, x)
    elif len(sides) == 2:
        yield from _factorising(statement, x)


def _linear(statement: Relation, x: str) -> Iterator[Step]:
    signs = statement.signs
    below = [f for t in every(Operation, statement) if t.operator == "/" for f in [t.right]]
    times = lcm(*(int(f.value) for f in below if isinstance(f, Number) and f.value % 1 == 0))
    sides = [
        [times * n for n in [*numbers_of(side, x), Fraction(0)][:2]] for side in statement.terms
    ]

    def written(move: str) -> Step:
        return step(move, Relation(tuple(polynomial(side, x) for side in sides), signs))

    if times == 1:
        yield step("expand", Relation(tuple(map(multiplied_out, statement.terms)), signs))
    yield written("collect" if times == 1 else "clear")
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
            yield step(move, Relation(tuple(divided), signs))


def _factorising(statement: Relation, x: str) -> Iterator[Step]:
    numbers = numbers_of(Operation("-", *statement.terms), x)
    if len(numbers) < len("abc"):
        return
    whole = polynomial(numbers, x)
    yield step("to-zero", Relation((whole, ZERO), statement.signs))
    product = solve(Task(Kind.FACTOR, whole, frozenset({x})))
    brackets = [base_of(factor) for _, factor in factors(product) if free_symbols(factor)]
    if any(len(numbers_of(each, x)) < len(numbers) for each in brackets):
        yield step("factorise", Relation((product, ZERO), statement.signs))
        if is_equality(statement):
            yield step("zero-product", Group("or", tuple(equated(b, ZERO) for b in brackets)))
    elif len(numbers) == len("abc") and is_equality(statement):
        abc = dict(zip("cba", map(number, numbers), strict=True))
        yield step(
            "quadratic-formula", equated(Symbol(x), fill("(-b ± sqrt(b^2 - 4*a*c))/(2*a)", **abc))
        )


def _undoing(statement: Relation, x: str) -> Iterator[Step]:
    """Logarithms are combined, fractions are crossed, and whatever holds the unknown is undone."""
    if not is_equality(statement) or len(statement.terms) != 2:
        return
    left, right = statement.terms
    logs = [
        term for sign, term in terms(left) if sign > 0 and calls({"log", "ln"}, term)[:1] == [term]
    ]
    if is_sum(left) and len(logs) == len(list(terms(left))):
        first, *_ = found = [every(Call, each)[0] for each in logs]
        inside = joined("*", (each.arguments[0] for each in found))
        left = Call(first.function, (inside, *first.arguments[1:]))
        yield step("single-log", equated(left, right))
    held = [part for part in walk(left) if x in free_symbols(part)]
    outer = next((p for p in held if not is_linear(p, [Symbol(x)]) and _is_wrapping(p)), None)
    if outer is None or x in free_symbols(right):
        if free_symbols(statement) != {x} and (formula := isolate(left, right, x)):
            yield step("undo", equated(Symbol(x), formula))
        return
    if alone := isolate(replaced(left, outer, Symbol(x)), right, x):
        yield step("alone", equated(outer, alone))
        inner = next(p for p in list(walk(outer))[1:] if x in free_symbols(p))
        if undone := isolate(replaced(outer, inner, Symbol(x)), alone, x):
            yield step("undo", simpler := equated(inner, undone))
            yield from _of_one(simpler, x) if inner != Symbol(x) else ()


def _is_wrapping(node: Node) -> bool:
    match node:
        case Operation("/", _, below):
            return bool(free_symbols(below))
    return isinstance(node, Call) or (isinstance(node, Operation) and node.operator == "^")


def _eliminating(first: Relation, second: Relation, x: str, y: str) -> Iterator[Step]:
    gaps = [Operation("-", *each.terms) for each in (first, second)]
    if not all(is_linear(gap, [Symbol(x), Symbol(y)]) for gap in gaps):
        return

    def at(gap: Node, one: str) -> Fraction:
        point = {letter: ONE if letter == one else ZERO for letter in (x, y)}
        return as_fraction(size(substituted(gap, point)) or 0)

    def written(move: str, row: Sequence[Fraction]) -> Step:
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
    yield from _linear(back, (x, y)[gone])


def _multipliers(a: Fraction, b: Fraction) -> tuple[int, int]:
    above, below = abs(b / a).as_integer_ratio()
    return above, below
