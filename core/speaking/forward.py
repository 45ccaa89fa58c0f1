"""There is always a way forward: the course's hints in order, a worked twin, then a TA."""

from dataclasses import dataclass, replace

from core.cues import Cue
from core.guard import Watch, objection
from core.judging.assessment import Doubt
from core.speaking.situation import Situation
from core.speaking.verdicts import code
from core.staff.desk import Flag
from core.thread import Attempt
from core.turn.variants import twins


@dataclass(frozen=True, slots=True)
class Help:
    text: str
    attempt: Attempt  # remembering that it was given
    flag: Flag | None = None


def way_forward(now: Situation, watch: Watch) -> Help | None:
    if now.wants(Cue.TA):
        return Help(_ta_called(now), now.attempt, Flag.ASKED)
    if now.earned:
        return None
    if now.assessment.doubt is Doubt.DRAFT_DISAGREES and now.assessment.claim:
        return Help(_ta_called(now), now.attempt, Flag.DRAFT_DISAGREES)
    rung = now.tries - now.limits.before_help if now.failed else -1
    if rung > 1 or now.starts_pause:
        return Help(_ta_called(now), now.attempt, Flag.OUT_OF_TRIES)
    if rung == 1 or now.wants(Cue.EXAMPLE):
        return _twin(now, watch) or next_hint(now, watch)
    if rung == 0 or now.wants(Cue.HINT):
        return next_hint(now, watch) or _twin(now, watch)
    return None


def next_hint(now: Situation, watch: Watch) -> Help | None:
    hints = now.attempt.problem.hints
    for index in range(now.attempt.hints_given, len(hints)):
        if objection(hints[index], watch) is None:
            given = replace(now.attempt, hints_given=index + 1)
            return Help(now.say("forward.hint", text=hints[index]), given)
    return None


def _ta_called(now: Situation) -> str:
    return now.say("forward.ta-called" if now.can_call_staff else "forward.no-ta")


def _twin(now: Situation, watch: Watch) -> Help | None:
    if now.attempt.twin_shown:
        return None
    for twin in twins(now.assessment.problem):
        givens = ", ".join(map(code, twin.givens))
        text = now.say("forward.twin", givens=givens, steps="\n".join(map(code, twin.steps)))
        if objection(text, watch) is None:
            return Help(text, replace(now.attempt, twin_shown=True))
    return None
