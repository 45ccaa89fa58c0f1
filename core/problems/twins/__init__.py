"""A twin is the same problem with other numbers in its text, and its answer worked out again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from core.maths.errors import MathsError
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.options import option_named, split_options
from core.problem import Problem
from core.problems.plan import Plan, plan_of
from core.problems.twins.numerals import numerals_of
from core.problems.twins.of_formula import formula_twins
from core.problems.twins.of_notation import notation_twins
from core.problems.twins.of_task import task_twins

__all__ = ["search_for_twins", "twins_of"]


def twins_of(problem: Problem, seed: str) -> Iterator[Problem]:
    """The same for the same seed. No two share an answer, and none has the problem's own."""
    return filter(None, search_for_twins(problem, seed))


def search_for_twins(problem: Problem, seed: str) -> Iterator[Problem | None]:
    """With a None for each try that came to nothing, so that a caller can give up in time."""
    if problem.has_a_picture:  # which may show the old numbers
        return
    with suppress(MathsError):
        plan, random = plan_of(_without_options(problem)), Random(seed)
        if not plan.problem.answer:
            return
        answers = {plan.problem.answer}

        def if_new(twin: Problem | None) -> Problem | None:
            if twin is None or twin.answer in answers:
                return None
            answers.add(twin.answer)
            hints = twin.hints and _hints_still_true(plan, twin)
            return replace(twin, hints=hints, earlier=(), mistakes=())

        yield from map(if_new, (task_twins if plan.task else formula_twins)(plan, random))
        if plan.task and len(answers) == 1:
            answers.add(answer_text(plan.task, solve(plan.task)))  # a key words it in its own way
            yield from map(if_new, notation_twins(plan.problem, plan.task, random))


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
