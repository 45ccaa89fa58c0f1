"""The note that briefs a model. It never holds an unearned value, nor the plan's formula."""

import tomllib
from collections.abc import Iterator
from functools import cache

from core.asking import prompt, quoted
from core.gate import Aim, Calculator, Setup
from core.goals.goal import Needs
from core.guard import Watch
from core.marking.marks import Remark
from core.problem import Problem
from core.problems.plan import plan_of
from core.reading.reading import Intent
from core.speaking.explanation import Explanation
from core.speaking.hints import next_fact, teachers_hint
from core.speaking.situation import Situation
from core.transcript import Prompt

MAX_PROBLEM_IN_NOTE = 1000


def note(
    now: Situation,
    watch: Watch,
    taught: Explanation | None,
    above: str,
    below: str,
    follow_up: Problem | None,
) -> str:
    """`above` and `below` are what code says on each side of the model's words."""
    lines = [*_about_the_work(now)]
    if taught and taught.source:
        lines.append(note_line("passage", text=quoted(taught.text), source=quoted(taught.source)))
    return "\n".join([*lines, *_about_the_reply(now, watch, above, below, follow_up)])


def prompt_for(note: str, student: str) -> Prompt:
    return Prompt(prompt("core.speaking", "turn.md").format(note=note, student=quoted(student)))


def note_line(key: str, **slots: object) -> str:
    return _note_lines()[key].format(**slots)


def _about_the_work(now: Situation) -> Iterator[str]:
    problem = now.assessment.problem
    yield note_line("language", language=now.say("language.name"))
    if problem.answer or now.attempt.is_posed:
        yield note_line("problem", text=quoted(problem.text[:MAX_PROBLEM_IN_NOTE]))
    if problem.changed:
        yield note_line("changed", changes=problem.changes)
    yield note_line("layer", layer=now.rule.layer, setup=now.assessment.setup)
    for line in now.marks:
        yield note_line(line.mark.replace("_", "-"), quote=quoted(line.quote))
    if (found := now.misconception) and (found.name or found.question):
        key = "suspicion" if found.suspicion else "misconception"
        yield note_line(key, name=quoted(found.name), question=quoted(found.question))
    is_settled = now.earned or now.assessment.setup is Setup.SOUND or now.remark is Remark.SLIP
    if not is_settled and (fact := next_fact(now)) and fact.meaning:
        yield note_line("next-fact", meaning=quoted(fact.meaning))
    yield note_line("open" if now.rule.calculator is Calculator.OPEN else "locked")


def _about_the_reply(
    now: Situation, watch: Watch, above: str, below: str, follow_up: Problem | None
) -> Iterator[str]:
    if above:
        yield note_line("already-said", text=quoted(above))
    if below:
        yield note_line("then-said", text=quoted(below))
    elif not now.earned and (hint := teachers_hint(now, watch)):
        yield note_line("hint", text=quoted(hint.text))
    if now.wants(Intent.IDEA):
        yield note_line("idea")
    if not now.earned and plan_of(now.assessment.problem).goal.needs is Needs.A_REASON:
        yield note_line("verbal")
    aim = (
        "mend"
        if now.remark is Remark.SLIP or (now.wrong_line and now.rule.aim is Aim.AFFIRM)
        else now.rule.aim
    )
    yield note_line("earned", value=now.earned.value) if now.earned else note_line(aim)
    if now.earns and follow_up:
        yield note_line("follow-up", change=follow_up.latest_change)


@cache
def _note_lines() -> dict[str, str]:
    return tomllib.loads(prompt("core.speaking", "notes.toml"))
