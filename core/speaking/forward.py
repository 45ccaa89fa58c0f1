"""There is always a way forward: the course's hints in order, a worked twin, then a TA."""

from dataclasses import dataclass

from core.guard import Watch, objection
from core.marking.marks import Remark
from core.problems.variants import twins
from core.reading.reading import Intent
from core.speaking.situation import Situation
from core.speaking.verdicts import code
from core.staff.desk import Flag


@dataclass(frozen=True, slots=True)
class Help:
    """Words, and what they are, so that the turn can remember that they were given."""

    text: str
    hints_used: int = 0  # of the course's, counting from the first
    is_twin: bool = False
    is_nudge: bool = False
    flag: Flag | None = None


def way_forward(now: Situation, watch: Watch) -> Help | None:
    if now.wants(Intent.TA):
        return _ta_called(now, Flag.ASKED)
    if now.earned:
        return None
    attempt = now.attempt
    if now.remark is Remark.DISAGREES and (attempt.was_questioned or not attempt.drafts_agree):
        return _ta_called(now, Flag.DRAFT_DISAGREES)
    rung = now.tries - now.limits.before_help if now.failed else -1
    if rung > 1 or now.starts_pause:
        return _ta_called(now, Flag.OUT_OF_TRIES)
    if rung == 1 or now.wants(Intent.EXAMPLE):
        return _twin(now, watch) or next_hint(now, watch)
    if rung == 0 or now.wants(Intent.HINT):
        return next_hint(now, watch) or _twin(now, watch)
    return None


def next_hint(now: Situation, watch: Watch) -> Help | None:
    hints = now.attempt.problem.hints
    for index in range(now.attempt.hints_given, len(hints)):
        if objection(hints[index], watch) is None:
            return Help(now.say("forward.hint", text=hints[index]), hints_used=index + 1)
    return None


def _ta_called(now: Situation, flag: Flag) -> Help:
    return Help(now.say("forward.ta-called" if now.can_call_staff else "forward.no-ta"), flag=flag)


def _twin(now: Situation, watch: Watch) -> Help | None:
    if now.attempt.twin_shown:
        return None
    for twin in twins(now.assessment.problem):
        givens = ", ".join(map(code, twin.givens))
        text = now.say("forward.twin", givens=givens, steps="\n".join(map(code, twin.steps)))
        if objection(text, watch) is None:
            return Help(text, is_twin=True)
    return None
