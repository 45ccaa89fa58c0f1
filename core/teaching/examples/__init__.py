"""A twin, worked line by line. Its lines are read and marked as a student's would be."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from core.gate import Setup
from core.marking.assessing import assess
from core.marking.ledger import Ledger
from core.maths.asked import to_asked_accuracy
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, unit_of
from core.maths.parse import parse
from core.maths.shapes import outline
from core.maths.show import show
from core.maths.solving.task import Form, Kind, Task
from core.maths.tree import Call, Quantity, Relation, Symbol, every, is_literal
from core.maths.verdict import CORRECT
from core.problem import Problem, Source
from core.problems.plan import Plan, plan_of
from core.problems.twins import twins_of
from core.reading.reading import Reading
from core.reading.rules import Setting, read
from core.teaching.examples import calculus, expressions
from core.teaching.examples.equations import solving
from core.teaching.examples.formulas import following_the_plan
from core.teaching.examples.step import Step, step, value

__all__ = ["Example", "Step", "worked", "worked_twins"]

MOST_TWINS = 6
MOST_STEPS = 14


@dataclass(frozen=True, slots=True)
class Example:
    number: int  # its twin's place among the problem's, counting from 1
    twin: Problem
    steps: tuple[Step, ...]


def worked_twins(problem: Problem, after: int = 0) -> Iterator[Example]:
    """Always in the same order. The caller's guard picks one that gives nothing away."""
    twins = enumerate(twins_of(problem, f"example {problem.id}"), 1)
    for number, twin in islice(twins, after, MOST_TWINS):
        if steps := worked(twin):
            yield Example(number, twin, steps)


def worked(twin: Problem) -> tuple[Step, ...]:
    """Empty, unless there is work to show, no line is marked wrong, and the last is correct."""
    plan = plan_of(twin)
    with suppress(MathsError):
        steps = _steps(plan)
        if 1 < len(steps) <= MOST_STEPS and _earns_its_badge(plan, steps):
            return steps
    return ()


def _steps(plan: Plan) -> tuple[Step, ...]:
    last = Step(_answer(plan), "answer")
    steps = _each_new(plan, _method(plan.task) if plan.task else following_the_plan(plan))
    return (*(each for each in steps if each.maths != last.maths), last)


def _method(task: Task) -> Iterator[Step]:
    subject, x = task.subject, min(task.unknowns, default="x")
    if task.is_set_up:
        for milestone in task.milestones:
            name, _, maths = milestone.partition(" = ")
            if len(name) > 1:  # a letter of the solver's own would mean nothing
                yield Step(maths, "find", name)
        yield step("set-up", subject)
    match task.kind, subject:
        case Kind.SOLVE, _:
            yield from solving(subject, task.unknowns)
        case _, Call("diff", (body, Symbol(x))):
            yield from calculus.differentiating(body, x)
        case _, Call("integrate", (body, Symbol(x), *limits)):
            yield from calculus.integrating(body, x, tuple(limits))
        case Kind.FACTOR, _ if task.unknowns:
            yield from expressions.factorising(subject, x)
        case _ if task.form is Form.COMPLETED_SQUARE:
            yield from expressions.completing_the_square(subject, x)
        case _ if not free_symbols(subject):
            yield from expressions.calculating(subject)
        case Kind.EXPAND | Kind.SIMPLIFY, _ if not isinstance(subject, Relation):
            yield from expressions.expanding(subject)


def _each_new(plan: Plan, steps: Iterator[Step]) -> tuple[Step, ...]:
    """A move that changes nothing is left out."""
    task = plan.task
    stated = (task.subject, *every(Relation, task.subject)) if task and not task.is_set_up else ()
    seen, kept = {*map(outline, stated)}, []
    for each in steps:
        if (shape := outline(parse(each.maths, plan.goal.unknowns))) not in seen:
            seen.add(shape)
            kept.append(each)
    return tuple(kept)


def _answer(plan: Plan) -> str:
    """A draft's answer has every digit, so it is rounded as the question asks, or to a few."""
    goal = plan.goal
    if plan.problem.source is not Source.DRAFT or plan.task or not is_literal(goal.answer):
        return plan.problem.answer
    if goal.asked and (rounded := to_asked_accuracy(goal.asked, goal.answer)) != goal.answer:
        return show(rounded)
    short, unit = value(face_value(goal.answer) or 0), unit_of(goal.answer)
    return show(Quantity(short, unit) if unit else short)


def _earns_its_badge(plan: Plan, steps: Sequence[Step]) -> bool:
    ledger, readings = Ledger(), list[Reading]()
    for each in steps:
        letters = frozenset[str]().union(*(free_symbols(parse(line)) for line in ledger.algebra))
        letters = letters.union(() if plan.problem.is_drafted else plan.givens)
        readings.append(read(each.maths, Setting(plan.goal, letters)))
        marked = assess(plan.problem, ledger, readings, (), is_opened_by_staff=False)
        if marked.has_wrong_line:
            return False
        ledger = marked.ledger
    claim = marked.claim or marked.unsure_claim
    is_open = ledger.setup in (Setup.SOUND, Setup.NOT_NEEDED)
    return is_open and bool(claim) and plan.goal.check(claim) == CORRECT
