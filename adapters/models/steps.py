"""What every provider's answer must pass to become a step."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, replace

from pydantic_core import to_jsonable_python

from adapters.models.failure import ModelFailure, Trouble
from adapters.models.mending import is_sendable, mended
from core.transcript import Native, Step, Tool, ToolCall

MAX_OUTPUT_TOKENS = 8192  # thinking counts against it
MAX_ANSWER_LENGTH = 2**20  # of the JSON that the audit trail keeps

_OPEN = r"(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])"
_CLOSE = r"(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\])"
_TAG = f"(?:{_OPEN}|{_CLOSE})"
# A reading quotes the student, so a tag inside one of a JSON reply's strings is only text.
_JSON = rf"""\s*(?:```\w*\s*)?\{{\s*(?=")(?:"(?:[^"\\]|\\.)*"|(?!{_TAG})[^"])*"""
_PIECE = rf"(?P<thought>{_OPEN}.*?(?:{_CLOSE}|\Z))|(?P<close>{_CLOSE})|{_JSON}|.+?(?={_TAG}|\Z)"
_CALL_MARKUP = (
    r"</?(?:tool_call|tool_use|function_call)s?\b|<function[= ]|<invoke\b|\[TOOL_(?:CALLS|REQUEST)]"
    r"|<[|｜](?:tool|python_tag|channel)|```tool_(?:code|call)"
)
_CALL_FIELDS = r"""["'](?:arguments|parameters|tool_calls)\\?["']\s*:\s*\\?["'{\[]"""


def checked_step(
    text: str, calls: Sequence[ToolCall], native: Native | None, tools: Sequence[Tool]
) -> Step:
    """A step that can be stored, whose text is for the student and whose calls have their own ids.

    A native form is signed, so it is kept whole or not at all. Calls cannot go back without theirs.
    """
    spoken = _first_reply(_without_thoughts(mended(text)).strip())
    if _writes_a_call(spoken, tools):
        if not calls:
            raise ModelFailure(Trouble.MALFORMED)
        spoken = ""
    if not spoken and not calls:
        raise ModelFailure(Trouble.EMPTY)
    is_sound = not native or is_sendable(native.payload, (dict, list))
    if not calls:
        return Step(spoken, (), native if is_sound and spoken == text.strip() else None)
    if not is_sound or not all(call.name for call in calls):
        raise ModelFailure(Trouble.MALFORMED)
    by_id: dict[str, ToolCall] = {}
    for call in (ToolCall(*map(mended, astuple(call))) for call in calls):
        call_id = call.id if call.id and call.id not in by_id else f"call_{secrets.token_hex(12)}"
        by_id[call_id] = replace(call, id=call_id)
    return Step(spoken, tuple(by_id.values()), native)


def require_own_ids(calls: Sequence[ToolCall]) -> None:
    """For a provider that pairs results by the ids in its native form, which we cannot change."""
    if len({call.id for call in calls if call.id}) < len(calls):
        raise ModelFailure(Trouble.MALFORMED)


def ascii_json(answer: object) -> str:
    """All or part of a provider's answer. As ASCII it can be stored, whatever it holds."""
    raw = json.dumps(answer, default=lambda value: to_jsonable_python(value, bytes_mode="base64"))
    if len(raw) > MAX_ANSWER_LENGTH:
        raise ModelFailure(Trouble.MALFORMED)
    return raw


def _first_reply(text: str) -> str:
    """A model may write its JSON reply and then start on another."""
    with suppress(ValueError, RecursionError):
        reply, end = json.JSONDecoder(strict=False).raw_decode(text)
        if isinstance(reply, dict) and reply:  # `{}` may open a sentence about sets
            return text[:end]
    return text


def _without_thoughts(text: str) -> str:
    # A chat template may write the opening tag itself, and a model may never close it.
    kept: list[str] = []
    for piece in re.finditer(_PIECE, text, re.DOTALL | re.IGNORECASE):
        if piece["close"]:
            kept.clear()
        elif not piece["thought"]:
            kept.append(piece[0])
    return "".join(kept)


def _writes_a_call(text: str, tools: Sequence[Tool]) -> bool:
    """A tool's name may be a plain word, so it counts only when it is used as code."""
    names = (re.escape(tool.name) for tool in tools)
    as_code = (
        rf"""\b{name}\((?:\w+\s*[=:]|\\?["'{{])|"\s*:\s*"{name}"\s*[,}}]""" for name in names
    )
    fields = [_CALL_FIELDS] if tools else []  # otherwise they may be a reply's own
    return re.search("|".join([_CALL_MARKUP, *fields, *as_code]), text) is not None
