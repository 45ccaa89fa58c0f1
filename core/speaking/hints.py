"""Hints: the teacher's first, then ever plainer ones about the first result not yet reached."""

import re
from collections.abc import Iterator

from core.goals.goal import Needs
from core.guard import Watch, objection
from core.maths.literals import face_value, literal, numbers, same, size
from core.maths.parse import parse
from core.maths.show import show
from core.maths.solving.task import Task
from core.maths.tree import Node, children, is_literal, last_term, substituted
from core.problems.plan import Fact, Plan, plan_of
from core.speaking.help import Help, code
from core.speaking.moves import next_move
from core.speaking.situation import Situation
from core.teaching.cards import card_for, card_for_problem

NEAR = 5e-3
_NUMERAL = re.compile(r"(?<![\^\d.])\d+(?:\.\d+)?")


def next_hint(now: Situation, watch: Watch) -> Help | None:
    return teachers_hint(now, watch) or _from_the_plan(now, watch)


def teachers_hint(now: Situation, watch: Watch) -> Help | None:
    hints = now.attempt.problem.hints
    for index in range(now.attempt.hints_given, len(hints)):
        if objection(hints[index], watch) is None:
            return Help(now.say("forward.hint", text=hints[index]), hints_used=index + 1)
    return None


def next_fact(now: Situation) -> Fact | None:
    """The one after the furthest that the student has reached."""
    facts = plan_of(now.assessment.problem).facts
    reached = [n for n, fact in enumerate(facts) if _has(now, fact.trace.value)]
    return next(iter(facts[max(reached, default=-1) + 1 :]), None)


def _from_the_plan(now: Situation, watch: Watch) -> Help | None:
    for text in _hints(now, plan_of(now.assessment.problem)):
        if text not in now.attempt.hinted and objection(text, watch) is None:
            return Help(now.say("forward.hint", text=text), hinted=text)
    return None


def _hints(now: Situation, plan: Plan) -> Iterator[str]:
    """From the most general to the plainest. None is a line that could be copied."""
    task = plan.task
    is_in_words = (task is None or task.is_set_up) and plan.goal.needs is not Needs.A_REASON
    card = card_for_problem(plan.problem.text, now.language) if is_in_words else None
    if card and all(card_for(work.text, now.language) != card for work in now.attempt.work):
        yield now.say("teach.card", name=card.name, text=card.text)
    if fact := next_fact(now):
        yield from _about_a_fact(now, fact, plan)
    elif task and task.is_set_up and plan.goal.needs is not Needs.NOTHING:
        yield from _about_a_sum(now, _next_milestone(now, task))
    elif task:
        latest = now.assessment.ledger.followed
        for key, slots in next_move(task, parse(latest, task.unknowns) if latest else task.subject):
            yield now.say(f"move.{key}", **{name: code(show(x)) for name, x in slots.items()})


def _about_a_fact(now: Situation, fact: Fact, plan: Plan) -> Iterator[str]:
    formula, is_private = plan.formulas.get(fact.name), plan.problem.is_drafted
    if fact.meaning or not (is_private or fact.name == plan.asked):
        yield now.say("hint.find", what=fact.meaning or code(fact.name))
    if formula is None:
        yield now.say("hint.equation", numbers=_listed(now, [*fact.trace.leans]))
        return
    values = {x: literal(float(f"{t.value:.4g}")) for x, t in plan.letters.items()}
    yield from _about_a_sum(now, substituted(formula, values | _as_written(plan)))


def _as_written(plan: Plan) -> dict[str, Node]:
    return {name: literal(face_value(value) or 0) for name, value in plan.givens.items()}


def _about_a_sum(now: Situation, node: Node | None) -> Iterator[str]:
    """Its numbers, then its shape, then its shape with a start made."""
    written = show(node) if node else ""
    used = sorted(set(_NUMERAL.findall(written)), key=float)
    if not used or written in used:
        return
    yield now.say("hint.numbers", numbers=_listed(now, used))
    yield now.say("hint.shape", shape=code(_NUMERAL.sub("□", written)))
    first = _NUMERAL.search(written)
    if first and len(used) > 1:
        begun = written[: first.end()] + _NUMERAL.sub("□", written[first.end() :])
        yield now.say("hint.start", shape=code(begun))


def _listed(now: Situation, used: list[str]) -> str:
    *others, last = [*map(code, used)] or [""]
    return now.say("hint.and").join(filter(None, [", ".join(others), last]))


def _next_milestone(now: Situation, task: Task) -> Node | None:
    steps = [parse(text.partition("=")[2], task.unknowns) for text in task.milestones]
    sums = [x for x in (*steps, last_term(task.subject)) if children(x) and not is_literal(x)]
    return next((x for x in sums if numbers(x) and size(x) and not _has(now, size(x))), None)


def _has(now: Situation, value: float | None) -> bool:
    return any(same(value, known.shown, NEAR) for known in now.assessment.ledger.known)
