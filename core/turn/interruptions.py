"""What ends a turn before any teaching, the most pressing first."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.conditions import Conditions
from core.cues import Cue
from core.messages import MAX_MESSAGE_LENGTH, Act, Button, Event, StaffAction
from core.speaking.history import remembered
from core.speaking.script import note_line
from core.speaking.speaker import prompt_for
from core.thread import Turn
from core.transcript import Step
from core.turn.ending import Ending


def interruption(ending: Ending, waiting: Sequence[Event], conditions: Conditions) -> Turn | None:
    heard = ending.heard
    if heard.action:
        return ending.with_action(heard.action)
    if not heard.needs_reply:
        return ending.in_silence()
    if heard.is_evidence and Cue.DISTRESS.found_in(heard.text):
        return ending.with_support()
    if len(heard.text) > MAX_MESSAGE_LENGTH:
        return ending.put_off("too-long", limit=MAX_MESSAGE_LENGTH)
    # A take-over that is still in the inbox counts already, so the tutor never talks over a TA.
    is_coming = any(isinstance(e, StaffAction) and e.act is Act.TAKE_OVER for e in waiting)
    if ending.thread.held_by or is_coming:
        return _passed_to_the_ta(ending, conditions)
    if conditions.is_too_fast:
        return ending.put_off("too-fast")
    if conditions.closed_until > ending.trail.at:
        until = datetime.fromtimestamp(conditions.closed_until, ZoneInfo(ending.course.timezone))
        return ending.put_off("closed", until=until.strftime("%Y-%m-%d %H:%M %Z"))
    if heard.button is Button.CONFIRM_PHOTO:
        return ending.with_notice("photo-not-waiting")
    if not (heard.text.strip() or heard.button or heard.photos):
        return ending.put_off("empty")
    return None


def _passed_to_the_ta(ending: Ending, conditions: Conditions) -> Turn:
    """The model will know what was said. A request, unlike a chat message, needs some answer."""
    thread, heard = ending.thread, ending.heard
    line = prompt_for(note_line("held"), heard.text), Step(note_line("silent"))
    ending = replace(ending, thread=replace(thread, history=remembered(thread.history, line)))
    if ending.course.desk_platform in conditions.absent_platforms:
        return ending.with_notice("held-out-of-reach")
    if heard.photos:
        return ending.with_notice("held-photo")
    if heard.posts and not heard.drops_reading:
        return ending.in_silence()
    return ending.with_notice("held" if ending.can_call_staff else "held-out-of-reach")
