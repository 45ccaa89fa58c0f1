"""A model's words become a reply only once the guard has passed every part of them."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from core.guard import Watch, objection
from core.guard.overstepping import overstep
from core.judging.reference import Reference
from core.problem import Problem
from core.transcript import Schema
from core.turn.variants import variant_asked

MAX_REPLY_LENGTH = 3000
MAX_SUGGESTION_LENGTH = 100
UNUSABLE = "unusable"

# A model that forgets to double a backslash turns \frac into a form feed, which hides the maths.
_BACKSLASH = re.compile(r'(\\(?:["\\/]|u[0-9a-fA-F]{4}|n(?!eq\b)|[bfrt](?![a-z])))|\\')
_UNFINISHED = re.compile(r"\W*[a-z]+(_[a-z]+)+\W*|.*[,:(\\，：（]", re.DOTALL)  # or a placeholder

REPLY_SCHEMA: Schema = {
    "type": "object",
    "properties": {
        "reply": {"type": "string"},
        "suggested_questions": {"type": "array", "items": {"type": "string"}},
        "follow_up": {"type": "string"},
    },
    "required": ["reply", "suggested_questions", "follow_up"],
    "additionalProperties": False,
}


@dataclass(frozen=True, slots=True)
class Words:
    reply: str
    suggestions: tuple[str, ...] = ()
    follow_up: Problem | None = None


def vet(text: str, watch: Watch, solved: Problem | None, unsolved: Reference | None) -> Words | str:
    """The words, or the name of what is wrong with them."""
    fields = json_object(text)
    if fields is None and '"reply"' not in text:
        fields = {"reply": text}
    reply = fields.get("reply") if fields else None
    if not (fields and isinstance(reply, str) and 0 < len(reply.strip()) <= MAX_REPLY_LENGTH):
        return UNUSABLE
    if not re.search(r"[^\W\d]{2}", reply) or _UNFINISHED.fullmatch(reply.strip()):
        return UNUSABLE
    suggestions = [
        question.strip()
        for question in strings(fields.get("suggested_questions"))
        if 0 < len(question.strip()) <= MAX_SUGGESTION_LENGTH
    ]
    change = fields.get("follow_up")
    follow_up = variant_asked(solved, change[:200]) if solved and isinstance(change, str) else None
    if follow_up:
        watch = replace(watch, secrets=(*watch.secrets, follow_up.secret))
    words = Words(reply.strip(), tuple(dict.fromkeys(suggestions))[:3], follow_up)
    objections = (objection(part, watch) for part in (words.reply, *words.suggestions))
    if found := next(filter(None, objections), None):
        return str(found)
    if unsolved and (
        found := overstep(reply, unsolved.problem.text, unsolved.task, watch.student_said)
    ):
        return str(found)
    return words


def json_object(text: str) -> dict[str, Any] | None:
    text = re.sub(r"\A```(json)?|```\Z", "", text.strip())
    try:
        found = json.loads(_BACKSLASH.sub(lambda found: found[1] or r"\\", text), strict=False)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
