"""What a model is reminded of."""

import json
from collections.abc import Sequence
from dataclasses import replace

from core.messages import Earlier
from core.transcript import Exchange, Prompt, Results, Step

TURNS_REMEMBERED = 10
TURNS_DROPPED = 4  # at a time, since each change to the start spoils a provider's cache


def remembered(history: tuple[Exchange, ...], latest: Exchange) -> tuple[Exchange, ...]:
    """Trimmed by whole turns, so that a long thread costs no more than a short one."""
    kept = (
        history if len(history) < TURNS_REMEMBERED else history[TURNS_DROPPED - TURNS_REMEMBERED :]
    )
    return (*kept, latest)


def with_earlier(history: tuple[Exchange, ...], lines: Sequence[Earlier]) -> tuple[Exchange, ...]:
    """An API client's history, as context only: it has no notes, so it says nothing of the gate."""
    said: list[str] = []
    for line in lines:
        if line.role == "user":
            said.append(line.text)
        elif said and line.text.strip():
            quoted = json.dumps("\n".join(said), ensure_ascii=False)
            history, said = remembered(history, (Prompt(quoted), Step(line.text))), []
    return history


def is_whole(exchange: Exchange) -> bool:
    """It opens on a prompt, ends on words, and every call has its result."""
    match exchange:
        case (Prompt(), Step(calls=())):
            return True
        case (Prompt() as opening, Step(calls=calls), Results(results), *rest) if calls:
            answered = [result.call_id for result in results] == [call.id for call in calls]
            return answered and is_whole((opening, *rest))
    return False


def restarted(history: tuple[Exchange, ...]) -> tuple[Exchange, ...]:
    """The whole turns, without any provider's opaque blocks."""
    return tuple(
        tuple(replace(part, native=None) if isinstance(part, Step) else part for part in exchange)
        for exchange in history
        if is_whole(exchange)
    )
