"""A twin is the same problem with other numbers in its text, and its answer worked out again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from core.maths.errors import MathsError
from core.options import option_named, split_options
from core.problem import Problem
from core.problems.plan import Plan, plan_of
from core.problems.twins.numerals import numerals_of
from core.problems.twins.of_formula import formula_twins
from core.problems.twins.of_task import task_twins

__all__ = ["twins_of"]


def twins_of(problem: Problem, seed: str) -> Iterator[Problem]:
    """The same for the same seed. No two share an answer, and none has the problem's own."""
    with suppress(MathsError):
        plan = plan_of(_without_options(problem))
        if not plan.problem.answer:
            return
        answers = {plan.problem.answer}
        for twin in (task_twins if plan.task else formula_twins)(plan, Random(seed)):
            if twin.answer not in answers:
                answers.add(twin.answer)
                yield replace(twin, hints=_hints_still_true(plan, twin), earlier=())


def _without_options(problem: Problem) -> Problem:
    """The wrong options were made for the old numbers, so a twin is an open question."""
    question, options = split_options(problem.text, problem.answer)
    right = option_named(problem.answer, options)
    return replace(problem, text=question.strip(), answer=right.text) if right else problem


def _hints_still_true(plan: Plan, twin: Problem) -> tuple[str, ...]:
    """Any number in a hint may rest on the old ones, unless it is still there to be seen."""
    pairs = list(zip(numerals_of(plan.problem.text), numerals_of(twin.text), strict=True))
    kept = {new.value for _, new in pairs} & {old.value for old, _ in pairs}
    kept |= {each.value for each in numerals_of(twin.solution)}
    kept -= {old.value for old, new in pairs if old.value != new.value}
    return tuple(hint for hint in twin.hints if {n.value for n in numerals_of(hint)} <= kept)
