"""A teacher's solution or a draft, line by line, with the numbers put in."""

from collections.abc import Iterator

from core.maths.computing.units import DEGREE
from core.maths.evaluate import evaluate, free_symbols
from core.maths.literals import face_value, literal, same, size, unit_of
from core.maths.parsing.names import INVERSES
from core.maths.show import as_node, show
from core.maths.tree import (
    ONE,
    Call,
    Constant,
    Group,
    Node,
    Number,
    Operation,
    Quantity,
    Relation,
    Symbol,
    equated,
    every,
    is_literal,
    rewrite,
    substituted,
)
from core.problems.plan import Plan
from core.problems.twins.choosing import MOST_PLACES, untidiness
from core.teaching.examples.step import (
    WorkedLine,
    in_degrees,
    in_factorials,
    rounded,
    step,
    value,
    with_result,
)
from core.teaching.examples.systems import solving

UNKNOWNS = "xyz"
TWO_ROOTS = ("zero-product", "quadratic-formula")


def following_the_plan(plan: Plan) -> Iterator[WorkedLine]:
    """A draft's letters are private, so its lines have numbers only, and x for an unknown."""
    used = frozenset[str]().union(*map(free_symbols, plan.equations))
    known = {
        x: literal(plan.letters[x].value) for x in plan.givens if x in used & plan.letters.keys()
    }
    for name in known:
        given = plan.givens[name]
        if unit_of(given) and not same(face_value(given), plan.letters[name].value):
            yield step("convert", equated(given, as_node(evaluate(given), figures=10)))
    waiting = list(plan.equations)
    while waiting:
        ready = next((each for each in waiting if len(free_symbols(each) - known.keys()) < 2), None)
        group = [ready] if ready else waiting[:2]
        waiting = [each for each in waiting if each not in group]
        new = sorted(frozenset[str]().union(*map(free_symbols, group)) - known.keys())
        if not new or not plan.letters.keys() >= {*new}:
            continue
        results = {name: _result(plan, plan.letters[name].value) for name in new}
        match group, new:
            case [Relation((Symbol(name), formula))], [only] if only not in free_symbols(formula):
                yield from _by_formula(plan, name, formula, known, results[name])
            case _:
                yield from _by_algebra(plan, group, known, results)
        known |= results


def _result(plan: Plan, result: float) -> Node:
    """Fractions are for a problem whose answer is one."""
    if any(each.operator == "/" for each in every(Operation, plan.goal.answer)):
        return value(result, as_decimal=False)
    return value(result) if untidiness(result) <= MOST_PLACES else rounded(result)


def _by_formula(
    plan: Plan, name: str, formula: Node, known: dict[str, Node], result: Node
) -> Iterator[WorkedLine]:
    filled, meaning = _as_at_school(substituted(formula, known)), plan.problem.meanings.get(name)
    if isinstance(filled, Call) and filled.function in INVERSES and not isinstance(formula, Call):
        result = in_degrees(size(result) or 0)
    match filled:
        case Call(rounding, (inner,)) if rounding in ("floor", "ceil"):
            if not is_literal(inner):
                yield WorkedLine(with_result(inner, _result(plan, size(inner) or 0)), "sum")
            yield WorkedLine("" if name == plan.asked else show(result), rounding)
        case _ if is_literal(filled) or filled == result:
            return
        case _ if plan.problem.is_drafted:
            yield WorkedLine(
                with_result(filled, result), "find" if meaning else "sum", meaning or ""
            )
        case _:
            law = show(equated(Symbol(name), formula))
            yield WorkedLine(with_result(filled, result, Symbol(name)), "formula", law)


def _by_algebra(
    plan: Plan, group: list[Relation], known: dict[str, Node], results: dict[str, Node]
) -> Iterator[WorkedLine]:
    shown = dict(zip(results, UNKNOWNS if plan.problem.is_drafted else results, strict=False))
    letters = known | {name: Symbol(x) for name, x in shown.items()}
    equations = [_as_at_school(substituted(each, letters)) for each in group]
    meanings = plan.problem.meanings
    named = ", ".join(f"{x} = {meanings[name]}" for name, x in shown.items() if meanings.get(name))
    for index, equation in enumerate(equations):
        yield WorkedLine(show(equation), "also" if index else "let" if named else "equation", named)
    steps = list(solving(Group("list", tuple(equations)), frozenset(shown.values())))
    yield from (each for each in steps if each.maths)
    move = "allowed" if any(each.move in TWO_ROOTS for each in steps) else "so"
    yield from (step(move, equated(Symbol(x), results[name])) for name, x in shown.items())


def _as_at_school(node: Node) -> Node:
    """A draft has sin(a × 1°) and atan(t) × 180/π, where a student has sin 30° and atan(t)."""

    def plain(part: Node) -> Node | None:
        match part:
            case Operation("*", angle, Quantity(one, unit)) if (one, unit) == (ONE, DEGREE):
                return Quantity(angle, DEGREE)
            case Operation("/", angle, Quantity(one, unit)) if (one, unit) == (ONE, DEGREE):
                return angle
            case Operation("/", Operation("*", Call(name) as angle, Number(180)), Constant("π")):
                return angle if name in INVERSES else None
        return in_factorials(part)

    return rewrite(node, plain)
