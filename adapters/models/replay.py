"""A stored conversation, as one provider may be shown it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from adapters.models.mending import is_sendable
from core.transcript import Origin, Part, Request, Results, Step, ToolCall


def replay(request: Request, origin: Origin) -> Iterator[Part]:
    """Every part in order. Steps from elsewhere lose their native form and get our call ids."""
    seen: Counter[ToolCall] = Counter()
    renamed: dict[str, str] = {}
    for part in chain(*request.history, request.turn):
        match part:
            case Step(native=native) if native and native.origin == origin:
                renamed = {call.id: call.id for call in part.calls}
                yield part
            case Step(text, calls):
                seen.update(calls)
                renamed = {call.id: _our_id(call, seen[call]) for call in calls}
                if text.strip() or calls:
                    yield Step(text, tuple(_portable(call, renamed[call.id]) for call in calls))
            case Results(results):
                yield Results(tuple(replace(r, call_id=renamed[r.call_id]) for r in results))
            case _:
                yield part


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _our_id(call: ToolCall, occurrence: int) -> str:
    """Taken from the call and not its position, so that trimming does not change it."""
    return "call_" + digest([call.id, call.name, call.arguments, occurrence])[:24]


def _portable(call: ToolCall, call_id: str) -> ToolCall:
    """Providers refuse a history with a call that they could not have written themselves."""
    name = "".join(c if c.isascii() and c.isalnum() else "_" for c in call.name)[:64]
    return ToolCall(call_id, name, call.arguments if is_sendable(call.arguments, dict) else "{}")
