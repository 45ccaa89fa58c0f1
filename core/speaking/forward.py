"""There is always a way forward: hints, a worked twin, then a TA."""

from dataclasses import replace

from core.guard import Watch
from core.marking.marks import Remark
from core.problem import Source
from core.reading.reading import Intent
from core.speaking.canned import general_hint
from core.speaking.examples import next_example
from core.speaking.help import Help
from core.speaking.hints import next_hint
from core.speaking.situation import Situation
from core.staff.desk import Flag


def way_forward(now: Situation, watch: Watch) -> Help | None:
    if now.wants(Intent.DISPUTE) and now.attempt.problem.source is Source.KEY:
        called = "ta-called" if now.can_call_staff else "no-ta"
        return Help(now.say(f"disputed.{called}"), flag=Flag.KEY_DISPUTED)
    if now.wants(Intent.TA) or now.wants(Intent.DISPUTE):
        return _ta_called(now, Flag.ASKED)
    if now.earned:
        return None
    attempt = now.attempt
    if now.remark is Remark.DISAGREES and (attempt.was_questioned or not attempt.drafts_agree):
        return _ta_called(now, Flag.DRAFT_DISAGREES)
    rung = now.tries - now.limits.before_help if now.failed else -1
    if rung > 1 or now.starts_pause:
        return _ta_called(now, Flag.OUT_OF_TRIES)
    if now.wants(Intent.EXAMPLE):
        return next_example(now, watch) or _no_example(now, watch)
    if rung == 1:
        return next_example(now, watch) or next_hint(now, watch)
    if rung == 0 or now.wants(Intent.HINT):
        return next_hint(now, watch) or (None if attempt.twins_used else next_example(now, watch))
    return None


def _ta_called(now: Situation, flag: Flag) -> Help:
    return Help(now.say("forward.ta-called" if now.can_call_staff else "forward.no-ta"), flag=flag)


def _no_example(now: Situation, watch: Watch) -> Help | None:
    """With no problem under way, the example that they want is of an idea."""
    if not now.attempt.is_posed:
        return None
    hint = next_hint(now, watch) or Help(general_hint(now), is_nudge=True)
    plainly = now.say("example.no-more" if now.attempt.twins_used else "example.none")
    return replace(hint, text=now.sentences(plainly, hint.text))
