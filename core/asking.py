"""Asking a model for a typed value, and leaving a record of what it said."""

import json
import re
from collections.abc import Awaitable
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from core.audit import Trail
from core.ports import Models
from core.transcript import Prompt, Request, Response, Schema

Typed = TypeVar("Typed", bound=BaseModel)

# A model that forgets to double a backslash turns \frac into a form feed, which hides the maths.
_BACKSLASH = re.compile(r'(\\(?:["\\/]|u[0-9a-fA-F]{4}|n(?!eq\b)|[bfrt](?![a-z])))|\\')


@dataclass(frozen=True, slots=True)
class Answered:
    text: str
    model: str


async def ask(
    models: Models, trail: Trail, purpose: str, request: Request, spent: float = 0
) -> Answered:
    """Raises `NoModel`. The exchange is never kept in the thread's history."""
    response, _ = await models.first_that_works(
        lambda model: recorded(model.answer(request), purpose, trail), spent=spent
    )
    return Answered(response.step.text, response.origin.model)


def request_for(kind: type[BaseModel], instructions: str, question: str) -> Request:
    return Request(instructions, (), (Prompt(question),), reply_schema=schema_of(kind))


async def recorded(answer: Awaitable[Response], purpose: str, trail: Trail) -> tuple[Response, str]:
    """A model's response, and the name that it has in the audit trail."""
    response = await answer
    reference = trail.next_reference()
    trail.add(
        "model_response",
        reference=reference,
        purpose=purpose,
        **asdict(response.origin),
        sdk_version=response.sdk_version,
        seconds=response.seconds,
        input_tokens=response.input_tokens,
        output_tokens=response.output_tokens,
        text=response.step.text,
        calls=[asdict(call) for call in response.step.calls],
        raw=response.raw,
    )
    return response, reference


@cache
def prompt(package: str, name: str) -> str:
    return (files(package) / "prompts" / name).read_text("utf-8")


@cache
def schema_of(kind: type[BaseModel]) -> Schema:
    return kind.model_json_schema()


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def parsed(kind: type[Typed], text: str) -> Typed | None:
    try:
        return kind.model_validate(json_object(text))
    except ValidationError:
        return None


def json_object(text: str) -> dict[str, Any] | None:
    text = re.sub(r"\A```(json)?|```\Z", "", text.strip())
    try:
        found = json.loads(_BACKSLASH.sub(lambda found: found[1] or r"\\", text), strict=False)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
