"""What every provider's answer must pass to become a step."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import astuple, replace

from adapters.models.failure import ModelFailure, Trouble
from core.transcript import Native, Step, Tool, ToolCall

MAX_OUTPUT_TOKENS = 8192  # thinking counts against it

_OPEN = r"(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])"
_CLOSE = r"(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\])"
_CALL_MARKUP = (
    r"</?(?:tool_call|tool_use|function_call)s?\b|<function[= ]|<invoke\b|\[TOOL_(?:CALLS|REQUEST)]"
    r"|<[|｜](?:tool|python_tag|channel)|```tool_(?:code|call)"
    r"""|["'](?:arguments|parameters|tool_calls)\\?["']\s*:\s*\\?["'{\[]"""
)


def checked_step(
    text: str, calls: Sequence[ToolCall], native: Native | None, tools: Sequence[Tool]
) -> Step:
    """A step whose text is meant for the student and whose calls have ids of their own."""
    spoken = _without_thoughts(text).strip()
    if _writes_a_call(spoken, tools):
        if not calls:
            raise ModelFailure(Trouble.MALFORMED)
        spoken = ""
    if not spoken and not calls:
        raise ModelFailure(Trouble.EMPTY)
    fields = [spoken, *(field for call in calls for field in astuple(call))]
    if not all(map(_is_storable, fields)) or not all(call.name for call in calls):
        raise ModelFailure(Trouble.MALFORMED)
    by_id: dict[str, ToolCall] = {}
    for call in calls:
        call_id = call.id if call.id and call.id not in by_id else f"call_{secrets.token_hex(12)}"
        by_id[call_id] = replace(call, id=call_id)
    return Step(spoken, tuple(by_id.values()), native)


def _is_storable(text: object) -> bool:
    """JSON can carry half of an emoji, which UTF-8 cannot."""
    return isinstance(text, str) and not re.search(r"[\ud800-\udfff]", text)


def _without_thoughts(text: str) -> str:
    # A chat template may write the opening tag itself, and a model may never close it.
    for thought in (f"{_OPEN}.*?(?:{_CLOSE}|\\Z)", f"\\A.*{_CLOSE}"):
        text = re.sub(thought, "", text, flags=re.DOTALL | re.IGNORECASE)
    return text


def _writes_a_call(text: str, tools: Sequence[Tool]) -> bool:
    """A tool's name may be a plain word, so it counts only when it is used as code."""
    names = (re.escape(tool.name) for tool in tools)
    as_code = (
        rf"""\b{name}\((?:\w+\s*[=:]|\\?["'{{])|"\s*:\s*"{name}"\s*[,}}]""" for name in names
    )
    return re.search("|".join([_CALL_MARKUP, *as_code]), text) is not None
