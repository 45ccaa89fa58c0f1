"""A model's words become a reply only once the guard has passed every part of them."""

import re
from dataclasses import dataclass

from pydantic import BaseModel

from core.asking import json_object, parsed
from core.guard import Watch, objection
from core.guard.overstepping import overstep
from core.problem import Problem
from core.problems.plan import plan_of

MAX_REPLY_LENGTH = 3000
MAX_SUGGESTION_LENGTH = 100
UNUSABLE = "unusable"

_UNFINISHED = re.compile(r"\W*[a-z]+(_[a-z]+)+\W*|.*[,:(\\，：（]", re.DOTALL)  # or a placeholder


class ModelReply(BaseModel):
    reply: str
    suggested_questions: list[str] = []


@dataclass(frozen=True, slots=True)
class VettedReply:
    reply: str
    suggestions: tuple[str, ...] = ()


def vet(text: str, watch: Watch, unsolved: Problem | None) -> VettedReply | str:
    """The words, or the name of what is wrong with them."""
    is_plain = json_object(text) is None and '"reply"' not in text
    said = ModelReply(reply=text) if is_plain else parsed(ModelReply, text)
    reply = said.reply.strip() if said else ""
    if not (said and re.search(r"[^\W\d]{2}", reply)) or len(reply) > MAX_REPLY_LENGTH:
        return UNUSABLE
    if _UNFINISHED.fullmatch(reply):
        return UNUSABLE
    questions = (question.strip() for question in said.suggested_questions)
    short = (question for question in questions if 0 < len(question) <= MAX_SUGGESTION_LENGTH)
    words = VettedReply(reply, tuple(dict.fromkeys(short))[:3])
    objections = (objection(part, watch) for part in (words.reply, *words.suggestions))
    if found := next(filter(None, objections), None):
        return str(found)
    if unsolved and (found := overstep(reply, plan_of(unsolved), watch)):
        return str(found)
    return words
