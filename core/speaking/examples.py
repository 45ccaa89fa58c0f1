"""A worked twin, put into words. Code says it, whoever speaks above it."""

from dataclasses import replace

from core.guard import Watch, objection
from core.problem import Problem, Source
from core.speaking.help import Help, code
from core.speaking.situation import Situation
from core.speaking.verdicts import title_of
from core.teaching.examples import Example, WorkedLine, worked_twins


def next_example(now: Situation, watch: Watch) -> Help | None:
    for example in worked_twins(now.assessment.problem, after=now.attempt.twins_used):
        if objection(text := _in_words(now, example), watch) is None:
            return Help(text, twins_used=example.number)
    return None


def _in_words(now: Situation, example: Example) -> str:
    paragraphs = (
        now.say("example.another" if now.attempt.twins_used else "example.first"),
        now.say("example.question", text=_question(now, example.twin)),
        "\n".join(_line(now, each) for each in example.steps),
        now.say("example.yours-begun" if now.assessment.ledger.shown else "example.yours"),
    )
    return "\n\n".join(paragraphs)


def _question(now: Situation, twin: Problem) -> str:
    """An exact problem's text is in English, and a variant's still has the original's numbers."""
    if twin.source is Source.EXACT:
        return title_of(replace(now, assessment=replace(now.assessment, problem=twin)), code)
    changes = now.say("opening.variant", maths=code(twin.changes)) if twin.changed else ""
    return now.sentences(twin.text, changes)


def _line(now: Situation, step: WorkedLine) -> str:
    why = now.say(f"why.{step.move}", what=step.meaning)
    return now.say("example.line", why=why, maths=code(step.maths))
