"""A model says how a problem might be solved. Code does the solving, and keeps what works."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from pydantic import BaseModel, ConfigDict

from core.asking import parsed, prompt, quoted, request_for
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import amount, literal, numbers, same
from core.maths.parse import parse
from core.maths.show import show
from core.maths.solve import solve
from core.maths.solving.table import describe_tasks, make_task
from core.maths.tree import Node, Symbol, is_literal, substituted
from core.problem import Problem, Source
from core.problems.plan import Plan, plan_of
from core.reading.prose import find_maths
from core.reading.questions import read_task
from core.transcript import Request

MAX_LINES = 16
MAX_DENOMINATOR = 1000
MAX_MEANING = 80
_FORMULA = re.compile(r"[=<>≤≥^²∫]|[a-z]\(|\d[xyn]\b")
AFRESH = "\nWork it out afresh, by another route if there is one."


class Given(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    meaning: str = ""
    value: str


class Result(BaseModel):
    name: str
    meaning: str = ""
    formula: str = ""


class Slot(BaseModel):
    name: str
    values: list[str]


class Draft(BaseModel):
    givens: list[Given] = []
    results: list[Result] = []
    equations: list[str] = []
    answer: str = ""
    unit: str = ""
    task: str = ""
    slots: list[Slot] = []


def draft_request(problem: Problem, *, is_second: bool = False) -> Request:
    """The table of tasks is long, and only a problem with a formula in it has any need of it."""
    has_formula = problem.source is not Source.KEY and _FORMULA.search(problem.text)
    tasks = describe_tasks() if has_formula else "No tasks are listed."
    instructions = f"{prompt('core.problems', 'draft.md')}\n{tasks}"
    return request_for(Draft, instructions, quoted(problem.text) + AFRESH * is_second)


def wants_a_draft(problem: Problem) -> bool:
    """It has no answer, or a key that gives only numbers for one and no way to them."""
    if problem.source is not Source.KEY:
        return problem.source is Source.NONE
    plan = plan_of(problem)
    return not (problem.solution or plan.task) and bool(plan.goal.targets)


def drafted(problem: Problem, text: str) -> Problem:
    """Unchanged, unless the draft can be worked out. A key's must reach the key's answer."""
    draft = parsed(Draft, text)
    with suppress(MathsError):
        if draft and draft.task and problem.source is not Source.KEY:
            return _as_task(problem, draft) or problem
        if draft and draft.results:
            return _as_facts(problem, _in_plain_letters(draft)) or problem
    return problem


def _as_task(problem: Problem, draft: Draft) -> Problem | None:
    """Its letters must be the problem's, or the student's lines could not be held against it."""
    made = make_task(draft.task, {slot.name: slot.values for slot in draft.slots})
    task = read_task(made.text)  # as it will be read on every later turn
    letters = frozenset[str]().union(*map(free_symbols, plan_of(problem).maths))
    if task is None or not (task.is_set_up or free_symbols(task.subject) <= letters):
        return None
    return Problem(problem.text, Source.DRAFT, show(solve(task)), is_drafted=True, task=task.text)


def _as_facts(problem: Problem, draft: Draft) -> Problem | None:
    givens = {given.name: parse(given.value) for given in draft.givens[:MAX_LINES]}
    results, asked = draft.results[:MAX_LINES], draft.answer or draft.results[-1].name
    lines = [f"{result.name} = {result.formula}" for result in results if result.formula]
    stated = {number for node in plan_of(problem).maths for number in numbers(node)}
    facts = replace(
        problem,
        givens={name: show(value) for name, value in givens.items() if amount(value)},
        solution="\n".join([*draft.equations[:MAX_LINES], *lines]),
        is_drafted=True,
        meanings={
            r.name: r.meaning[:MAX_MEANING] for r in results if _is_harmless(r.meaning, stated)
        },
        asked=asked if asked in (result.name for result in results) else "",
    )
    plan = Plan(facts)
    if problem.source is Source.KEY:
        reached = frozenset[int]().union(*(plan.reached(fact.trace.value) for fact in plan.facts))
        return facts if plan.goal.is_reached(reached) else None
    answer = _answer(parse(asked, frozenset(plan.letters)), plan, draft.unit)
    return replace(facts, source=Source.DRAFT, answer=answer) if answer else None


def _answer(template: Node, plan: Plan, unit: str) -> str:
    """It must rest on the givens, and not be a number that the model thought of."""
    found = {fact.name: fact.trace for fact in plan.facts if fact.name in free_symbols(template)}
    if not any(trace.leans for trace in found.values()):
        return ""
    answer = show(substituted(template, {x: literal(t.value) for x, t in plan.letters.items()}))
    if not isinstance(template, Symbol):
        return answer
    if not unit:
        return _as_a_share(found[template.name].value) or answer
    with suppress(MathsError):
        return show(value) if is_literal(value := parse(f"{answer} {unit}")) else answer
    return answer


def _as_a_share(value: float) -> str:
    """A probability is 1/9, and no recurring decimal."""
    share = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    recurs = bool(10**6 % share.denominator)
    return str(share) if 0 < value < 1 and recurs and same(float(share), value) else ""


def _is_harmless(meaning: str, stated: set[float]) -> bool:
    """A meaning goes to the reader and the speaker, who must not learn a value from it."""
    found = find_maths(meaning, number_words=True)
    return all(number in stated or number <= 2 for f in found for number in numbers(f.node))


def _in_plain_letters(draft: Draft) -> Draft:
    """A model may name a value `trays` or `e`, which the grammar reads as something else."""
    names = dict.fromkeys([*(g.name for g in draft.givens), *(r.name for r in draft.results)])
    odd = [name for name in names if name and not re.fullmatch(r"(?![ei]$)[^\W\d_]\d?", name)]

    def plain(text: str) -> str:
        for number, name in enumerate(odd, 1):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?![\w(])", f"z{number}", text)
        return text

    return Draft(
        givens=[given.model_copy(update={"name": plain(given.name)}) for given in draft.givens],
        results=[
            Result(name=plain(each.name), meaning=each.meaning, formula=plain(each.formula))
            for each in draft.results
        ],
        equations=[plain(equation) for equation in draft.equations],
        answer=plain(draft.answer),
        unit=draft.unit,
    )
