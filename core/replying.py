"""The end of a turn: the reply that goes out, and the state that is kept."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.audit import Trail
from core.catalogue import say
from core.gate import Aim, Setup
from core.hearing import Heard, with_reaction
from core.maths.verdict import Verdict
from core.messages import MAX_MESSAGE_LENGTH, Button, Layer, Outgoing, Reply
from core.speaking.history import remembered
from core.speaking.situation import Situation
from core.speaking.speaker import Speech, prompt_for
from core.thread import Standing, Thread, Turn
from core.transcript import Step


@dataclass(frozen=True, slots=True)
class Ending:
    thread: Thread
    heard: Heard
    trail: Trail
    standings: Mapping[str, Standing]


def notice_turn(ending: Ending, notice: str | None) -> Turn:
    """A turn in which nothing is judged."""
    if notice is None:
        return _turn(ending, None, {})
    text = say(ending.thread.language, f"notice.{notice}", limit=MAX_MESSAGE_LENGTH)
    reply = _reply(ending, [text])
    if notice == "too-heavy":
        reply = replace(reply, layer=Layer.PROCESS, verdict=Verdict.UNCLEAR)
    return _turn(ending, reply, {})


def spoken_turn(ending: Ending, speech: Speech, standing: Standing) -> Turn:
    now, script, words = speech.now, speech.script, speech.words
    body = words.reply if words else script.canned.text
    restart = now.say("notice.restarted") if speech.has_restarted else ""
    parts = [restart, script.lead, body, script.help.text if script.help else ""]
    suggestions = dict.fromkeys([*(words.suggestions if words else ()), *script.suggestions])
    reply = replace(
        _reply(ending, parts),
        layer=Layer.VERIFICATION if now.receipt else now.rule.layer,
        suggestions=tuple(suggestions)[:3],
        buttons=_buttons(now),
        verdict=now.verdict,
        first_wrong_line=now.wrong_line,
        problem_id=now.attempt.problem.entry_id,
        calculation_used=now.receipt is not None,
        badge=script.badge,
        react_to=ending.heard.posts[-1] if script.badge and ending.heard.posts else None,
        graph=script.graph,
    )
    thread = _thread_after(ending.thread, speech, reply)
    return _turn(
        replace(ending, thread=thread), reply, _standing_after(standing, now, ending.trail)
    )


def _thread_after(thread: Thread, speech: Speech, reply: Reply) -> Thread:
    now, script = speech.now, speech.script
    help = script.help if script.help and script.help.text else None
    attempt = (help or (None if speech.words else script.canned) or now).attempt
    attempt = replace(attempt, was_opened=now.assessment.setup is Setup.SOUND)
    attempt = attempt.holding(now.receipt, now.assessment.problem)
    exchange = speech.exchange or (prompt_for(script.note, now.text), Step(reply.text))
    flag = script.help.flag if script.help else None
    offered = speech.words.follow_up if speech.words else None
    thread = replace(
        thread,
        attempt=attempt,
        history=remembered(speech.history, exchange),
        suggestions=reply.suggestions,
        follow_up=offered or thread.follow_up,
        flags=tuple(dict.fromkeys([*thread.flags, flag])) if flag else thread.flags,
    )
    if reply.badge and reply.react_to:
        return with_reaction(thread, reply.react_to, reply.badge.scope)
    return thread


def _standing_after(standing: Standing, now: Situation, trail: Trail) -> dict[str, Standing]:
    if not (now.attempt.is_posed or now.failed or now.earns):
        return {}
    standing = replace(standing, tries=now.tries)
    if now.starts_pause:
        standing = replace(standing, paused_until=trail.at + 60 * now.limits.pause_minutes)
    if now.earns:
        standing = replace(standing, badge=now.assessment.problem.scope)
    return {now.attempt.problem.id: standing}


def _buttons(now: Situation) -> tuple[Button, ...]:
    is_open = not now.earned and now.rule.aim is not Aim.WAIT
    can_calculate = now.assessment.setup is Setup.SOUND and now.assessment.stuck_on is not None
    offered = {
        Button.HINT: is_open and now.attempt.is_posed,
        Button.CALCULATE: is_open and can_calculate and not now.starts_pause,
        Button.ASK_TA: not now.earned,
    }
    return tuple(button for button, is_offered in offered.items() if is_offered)


def _reply(ending: Ending, parts: list[str]) -> Reply:
    thread, events = ending.thread, ending.heard.events
    if thread.turns == 0:
        readers = "private" if thread.address.private else "shared"
        parts = [say(thread.language, f"notice.{readers}"), *parts]
    return Reply(
        f"reply-{events[0].id}",
        "\n\n".join(filter(None, parts)),
        thread.language,
        answers=tuple(event.id for event in events),
    )


def _turn(ending: Ending, reply: Reply | None, standings: Mapping[str, Standing]) -> Turn:
    heard, trail = ending.heard, ending.trail
    outgoing: tuple[Outgoing, ...] = (*heard.unreacts, *([reply] if reply else []))
    if reply:
        badge = reply.badge
        trail.add(
            "reply",
            text=reply.text,
            layer=reply.layer,
            verdict=reply.verdict,
            first_wrong_line=reply.first_wrong_line,
            badge=badge and {"scope": badge.scope, "value": badge.value, "detail": badge.detail},
        )
    thread = replace(ending.thread, turns=trail.turn)
    return Turn(thread, len(heard.events), outgoing, standings, tuple(trail.events))
