"""What ends a turn before any teaching, the most pressing first."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.conditions import Conditions
from core.messages import MAX_MESSAGE_LENGTH, Act, Button, Event, StaffAction
from core.reading.intents import has_intent
from core.reading.reading import Intent
from core.speaking.briefing import note_line, prompt_for
from core.speaking.history import remembered
from core.thread import Turn
from core.transcript import Step
from core.turn.state import TurnState


def interruption(state: TurnState, waiting: Sequence[Event], conditions: Conditions) -> Turn | None:
    heard = state.heard
    if heard.action:
        return state.with_action(heard.action)
    if not heard.needs_reply:
        return state.in_silence()
    if heard.is_evidence and has_intent(Intent.DISTRESS, heard.text):
        return state.with_support()
    if len(heard.text) > MAX_MESSAGE_LENGTH:
        return state.put_off("too-long", limit=MAX_MESSAGE_LENGTH)
    # A take-over that is still in the inbox counts already, so the tutor never talks over a TA.
    is_coming = any(isinstance(e, StaffAction) and e.act is Act.TAKE_OVER for e in waiting)
    if state.thread.held_by or is_coming:
        return _passed_to_the_ta(state, conditions)
    if conditions.is_too_fast:
        return state.put_off("too-fast")
    if conditions.closed_until > state.trail.at:
        until = datetime.fromtimestamp(conditions.closed_until, ZoneInfo(state.course.timezone))
        return state.put_off("closed", until=until.strftime("%Y-%m-%d %H:%M %Z"))
    if heard.button is Button.CONFIRM_PHOTO:
        return state.with_notice("photo-not-waiting")
    if heard.button in (Button.YES, Button.NO) and not (heard.accepts or heard.declines):
        return state.with_notice("not-asking")
    if not (heard.text.strip() or heard.button or heard.photos):
        return state.put_off("empty")
    return None


def _passed_to_the_ta(state: TurnState, conditions: Conditions) -> Turn:
    """The model will know what was said. A request, unlike a chat message, needs some answer."""
    thread, heard = state.thread, state.heard
    line = prompt_for(note_line("held"), heard.text), Step(note_line("silent"))
    state = replace(state, thread=replace(thread, history=remembered(thread.history, line)))
    if state.course.desk_platform in conditions.absent_platforms:
        return state.with_notice("held-out-of-reach")
    if heard.photos:
        return state.with_notice("held-photo")
    if heard.posts and not heard.drops_reading:
        return state.in_silence()
    return state.with_notice("held" if state.can_call_staff else "held-out-of-reach")
