"""There is always a way forward: hints, a worked twin, then a TA."""

from core.guard import Watch, objection
from core.marking.marks import Remark
from core.problems.variants import twins
from core.reading.reading import Intent
from core.speaking.help import Help, code
from core.speaking.hints import next_hint
from core.speaking.situation import Situation
from core.staff.desk import Flag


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
