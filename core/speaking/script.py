"""Everything that code contributes to a reply, and the note that briefs the model."""

import json
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from core.gate import Aim, Calculator, Move, Setup
from core.guard import Watch, objection
from core.judging.reference import Reference
from core.messages import Badge, Graph
from core.problem import Problem
from core.speaking.canned import canned_reply, canned_suggestions, general_hint
from core.speaking.forward import Help, next_hint, way_forward
from core.speaking.situation import Situation
from core.speaking.verdicts import badge, graph, verdict_line
from core.turn.placing import tells_a_story
from core.turn.variants import a_change

MAX_PROBLEM_IN_NOTE = 1000


@dataclass(frozen=True, slots=True)
class Script:
    lead: str  # said first, whoever speaks
    canned: Help  # said unless a model speaks
    help: Help | None  # said last, whoever speaks
    suggestions: tuple[str, ...]
    badge: Badge | None
    graph: Graph | None
    watch: Watch
    note: str
    is_fixed: bool  # a model has nothing to add
    solved: Problem | None  # just now, so a follow-up may vary it
    unsolved: Reference | None  # whose steps are the student's to take
    question: str  # added if a model should have asked one and did not


def write_script(now: Situation) -> Script:
    watch = _watch(now)
    help = way_forward(now, watch)
    is_helped = bool(help and help.text)
    lead = "\n\n".join(filter(None, [_statement(now), verdict_line(now)]))
    needs_question = now.rule.aim is Aim.GUIDE and now.attempt.is_posed and not is_helped
    return Script(
        lead,
        canned_reply(now, watch, is_helped),
        help,
        canned_suggestions(now, watch),
        badge(now),
        graph(now),
        watch,
        _note(now, watch, lead, help),
        now.rule.aim in (Aim.ASK_FOR_SETUP, Aim.WAIT)
        or now.starts_pause
        or (is_helped and not now.text),
        now.assessment.problem if now.earns else None,
        now.assessment.reference if now.attempt.is_posed and not now.earned else None,
        general_hint(now) if needs_question else "",
    )


@cache
def prompt(name: str) -> str:
    return (files("core.speaking") / "prompts" / name).read_text("utf-8")


def note_line(key: str, **slots: object) -> str:
    return _note_lines()[key].format(**slots)


@cache
def _note_lines() -> dict[str, str]:
    return tomllib.loads(prompt("notes.toml"))


def _watch(now: Situation) -> Watch:
    own = {p.secret for p in (now.assessment.problem, now.attempt.problem) if p.answer}
    secrets = (
        list(now.assessment.other_secrets) if now.earned else [*own, *now.assessment.other_secrets]
    )
    if now.earned:  # the same answer may stand in the key under other words
        secrets = [s for s in secrets if objection(now.earned.value, Watch((s,))) is None]
        if change := a_change(now.assessment.problem):  # the variant that it is about to suggest
            secrets.append(change.secret)
    move = now.assessment.move
    still_stands = bool(now.attempt.last_claim) and move is not Move.WORKS and not now.earned
    unconfirmed = move is Move.CLAIMS or still_stands or now.assessment.setup is Setup.UNSOUND
    return Watch(
        tuple(secrets),
        tuple(work.text for work in now.attempt.work),
        claim_unconfirmed=unconfirmed and not now.earns,
        is_locked=now.rule.calculator is Calculator.LOCKED,
    )


def _statement(now: Situation) -> str:
    """A problem that was only named is shown; one that cannot start yet is told how."""
    problem = now.assessment.problem
    if (
        now.is_opening
        and problem.entry_id
        and not problem.changed
        and len(now.text) < len(problem.text) / 2
    ):
        return now.say("opening.stated", title=problem.title, text=problem.text)
    *earlier, latest = [problem.text, *(work.text for work in now.attempt.work)]
    is_prose = latest == now.text and "=" not in latest
    if not now.is_opening and is_prose and tells_a_story(latest, earlier):
        return now.say("notice.other-problem")
    return ""


def _note(now: Situation, watch: Watch, lead: str, help: Help | None) -> str:
    """It never holds an unearned answer, nor the key's solution."""
    assessment, problem = now.assessment, now.assessment.problem
    lines = [note_line("language", language=now.say("language.name"))]
    if problem.answer or now.attempt.is_posed:
        lines.append(note_line("problem", text=_quoted(problem.text[:MAX_PROBLEM_IN_NOTE])))
    if problem.changed:
        lines.append(note_line("changed", changes=problem.changes))
    lines.append(note_line("layer", layer=now.rule.layer, setup=assessment.setup))
    if assessment.shown:
        lines.append(note_line("read", shown=assessment.shown))
    lines.append(note_line("open" if now.rule.calculator is Calculator.OPEN else "locked"))
    if lead:
        lines.append(note_line("already-said", text=_quoted(lead)))
    if help and help.text:
        lines.append(note_line("then-said", text=_quoted(help.text)))
    elif not now.earned and (hint := next_hint(now, watch)):
        lines.append(note_line("hint", text=_quoted(hint.text)))
    lines.append(
        note_line("earned", value=now.earned.value) if now.earned else note_line(now.rule.aim)
    )
    if now.earns and (change := a_change(problem)):
        lines.append(
            note_line("follow-up", givens=problem.stated_givens, example=change.latest_change)
        )
    return "\n".join(lines)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
