"""A teacher's solution or a draft, line by line, with the numbers put in."""

from collections.abc import Iterator
from dataclasses import replace

from core.maths.computing.units import DEGREE
from core.maths.evaluate import evaluate, free_symbols
from core.maths.literals import face_value, literal, same, size, unit_of
from core.maths.show import as_node, show
from core.maths.tracing import ROUNDINGS
from core.maths.tree import (
    ONE,
    Group,
    Node,
    Operation,
    Quantity,
    Relation,
    Symbol,
    calls,
    chain,
    equated,
    is_literal,
    rewrite,
    substituted,
)
from core.problems.plan import Plan
from core.teaching.examples.equations import solving
from core.teaching.examples.step import Step, step, value

UNKNOWNS = "xyz"


def following_the_plan(plan: Plan) -> Iterator[Step]:
    """A draft's letters are private, so its lines have numbers only, and x for an unknown."""
    problem = plan.problem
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
        results = {name: value(plan.letters[name].value) for name in new}
        match group:
            case [Relation((Symbol(name), formula))] if name not in free_symbols(formula) | {
                *known
            }:
                filled = _in_degrees(substituted(formula, known))
                named = () if problem.is_drafted else (Symbol(name), formula)
                line = _ending(chain(*named, filled, results[name]))
                if not (is_literal(filled) or calls(ROUNDINGS, formula)):
                    meaning = problem.meanings.get(name, "")
                    yield Step(show(line), "find" if meaning else "formula", meaning)
            case _:
                yield from _by_algebra(plan, group, known, results)
        known |= results


def _by_algebra(
    plan: Plan, group: list[Relation], known: dict[str, Node], results: dict[str, Node]
) -> Iterator[Step]:
    shown = dict(zip(results, UNKNOWNS if plan.problem.is_drafted else results, strict=False))
    letters = known | {name: Symbol(x) for name, x in shown.items()}
    equations = [_in_degrees(substituted(each, letters)) for each in group]
    meanings = plan.problem.meanings
    named = ", ".join(f"{x} = {meanings[name]}" for name, x in shown.items() if meanings.get(name))
    for index, equation in enumerate(equations):
        yield Step(show(equation), "also" if index else "let" if named else "equation", named)
    yield from solving(Group("list", tuple(equations)), frozenset(shown.values()))
    yield from (step("so", equated(Symbol(x), results[name])) for name, x in shown.items())


def _ending(line: Relation) -> Relation:
    *_, worked, result = line.terms
    is_exact = same(size(worked), size(result)) or same(face_value(worked), face_value(result))
    return line if is_exact else replace(line, signs=(*line.signs[:-1], "≈"))


def _in_degrees(node: Node) -> Node:
    """A draft writes sin(a × 1°) and atan(t)/1°, where a student writes sin 30° and atan(t)."""

    def plain(part: Node) -> Node | None:
        match part:
            case Operation("*", angle, Quantity(one, unit)) if (one, unit) == (ONE, DEGREE):
                return Quantity(angle, DEGREE)
            case Operation("/", angle, Quantity(one, unit)) if (one, unit) == (ONE, DEGREE):
                return angle
        return None

    return rewrite(node, plain)
