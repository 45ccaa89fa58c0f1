"""A twin, worked line by line. Its lines are read and marked as a student's would be."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import process_time

from core.marking.assessing import assess
from core.marking.ledger import Ledger
from core.maths.asked import to_asked_accuracy
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, size, unit_of
from core.maths.parse import parse
from core.maths.shapes import outline
from core.maths.show import show
from core.maths.tree import Quantity, Relation, every, is_literal
from core.maths.verdict import CORRECT
from core.messages import Mark
from core.problem import Problem, Source
from core.problems.plan import Plan, plan_of
from core.problems.twins import search_for_twins
from core.problems.twins.numerals import numerals_of
from core.reading.reading import Reading
from core.reading.rules import Setting, read
from core.teaching.examples.formulas import following_the_plan
from core.teaching.examples.step import WorkedLine, value
from core.teaching.examples.tasks import doing_the_task

__all__ = ["Example", "WorkedLine", "worked", "worked_twins"]

MOST_TWINS = 6
MOST_STEPS = 14
SECONDS = 0.6  # of processor time to search in, as the pool would end the whole turn at 1.5


@dataclass(frozen=True, slots=True)
class Example:
    number: int  # its twin's place among the problem's, counting from 1
    twin: Problem
    steps: tuple[WorkedLine, ...]


def worked_twins(problem: Problem, after: int = 0) -> Iterator[Example]:
    """Always in the same order. The caller's guard picks one that gives nothing away."""
    deadline, number = process_time() + SECONDS, 0
    for twin in search_for_twins(problem, f"example {problem.id}"):
        number += bool(twin)
        is_telling = twin and twin.answer not in ("0", "1")  # 7/7 hides which goes on top
        if twin and is_telling and number > after and (steps := worked(twin)):
            yield Example(number, twin, steps)
        if number == MOST_TWINS or process_time() > deadline:
            return


def worked(twin: Problem) -> tuple[WorkedLine, ...]:
    """Empty, unless there is work to show, the marker passes each line, and the last is correct."""
    with suppress(MathsError):
        steps = _steps(plan_of(twin))
        has_work = len(steps) > 1 or steps[0].move != "answer"
        if has_work and len(steps) <= MOST_STEPS and _is_passed(twin, steps):
            return steps
    return ()


def _steps(plan: Plan) -> tuple[WorkedLine, ...]:
    """A move that changes nothing is left out. One that reaches the answer is the last."""
    task, answer = plan.task, _answer(plan)

    def shape(maths: str) -> Hashable:
        return maths if task and task.reaction else outline(parse(maths, plan.goal.unknowns))

    stated = (task.subject, *every(Relation, task.subject)) if task and not task.is_set_up else ()
    seen, kept, last = {*map(outline, stated)}, list[WorkedLine](), WorkedLine(answer, "answer")
    for each in doing_the_task(task) if task else following_the_plan(plan):
        if each.maths == answer:
            return (*kept, last if each.move == "work-out" else each)
        if not each.maths:
            last = replace(each, maths=answer)
        elif shape(each.maths) not in seen:
            seen.add(shape(each.maths))
            kept.append(each)
    if kept and last.move == "answer" and _ends_on(kept[-1].maths, answer):
        with_unit = f"{kept[-1].maths.rpartition(' = ')[0]} = {answer}"
        return (*kept[:-1], replace(kept[-1], maths=with_unit))
    return (*kept, last)


def _ends_on(line: str, answer: str) -> bool:
    """Whether only a unit or a word is missing from its last number."""
    before, _, result = line.rpartition(" = ")
    digits = [each.digits for each in numerals_of(answer)]
    return bool(before) and (result == answer or ([result] == digits and "=" not in answer))


def _answer(plan: Plan) -> str:
    """A draft's answer has every digit, so it is rounded as the question asks, or to a few."""
    goal = plan.goal
    if plan.problem.source is not Source.DRAFT or plan.task or not is_literal(goal.answer):
        return plan.problem.answer
    if goal.asked and (rounded := to_asked_accuracy(goal.asked, goal.answer)) != goal.answer:
        return show(rounded)
    short, unit = value(face_value(goal.answer) or 0), unit_of(goal.answer)
    return show(Quantity(short, unit) if unit else short)


def _is_passed(twin: Problem, steps: Sequence[WorkedLine]) -> bool:
    """A draft can mark nothing wrong, so the twin is marked as if the course had set it."""
    plan = plan_of(replace(twin, source=Source.KEY) if twin.source is Source.DRAFT else twin)
    ledger, readings = Ledger(), list[Reading]()
    for each in steps:
        letters = frozenset[str]().union(*(free_symbols(parse(line)) for line in ledger.algebra))
        letters = letters.union(() if twin.is_drafted else plan.givens)
        readings.append(read(each.maths, Setting(plan.goal, letters)))
        marked = assess(plan.problem, ledger, readings, (), is_opened_by_staff=False)
        marks = {line.mark for line in marked.marks}
        if marks != {Mark.RIGHT} and not (marks == {Mark.ADDS_UP} and _holds(each.maths, plan)):
            return False
        ledger = marked.ledger
    claim = marked.claim or marked.unsure_claim
    return ledger.is_open and bool(claim) and plan.goal.check(claim) == CORRECT


def _holds(maths: str, plan: Plan) -> bool:
    """Any sum adds up, so one that states no result must come to the answer."""
    line = parse(maths, plan.goal.unknowns)
    return isinstance(line, Relation) or bool(plan.reached(size(line) or 0))
