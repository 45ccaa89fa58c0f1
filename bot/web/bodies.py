"""The bodies of requests, and the answer of `POST /api/chat`."""

import re
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode
from uuid import uuid4

from fastapi import Request
from pydantic import BaseModel, Field, ValidationError, field_validator

from bot.web.refusal import HttpRefusal
from core.catalogue import languages
from core.messages import MAX_MESSAGE_LENGTH, Address, Button, Earlier, Message, Reply, Tap
from core.turn.photos import MAX_SENT_MEGABYTES

MAX_BODY_BYTES = 512 * 1024
MAX_HISTORY_ENTRIES = 100
MAX_HISTORY_LENGTH = 50_000  # characters in all
MAX_THREADS_ASKED_AFTER = 200

_EXAMPLE = '{"message": "solve 2x + 3 = 11"}'

Body = TypeVar("Body", bound=BaseModel)


class Part(BaseModel):
    text: str


class HistoryEntry(BaseModel):
    role: Literal["user", "model"]
    parts: list[Part]


class Opening(BaseModel):
    course: str | None = None
    language: str | None = None

    @field_validator("language")
    @classmethod
    def _is_spoken(cls, language: str | None) -> str | None:
        if language not in (None, *languages()):
            raise ValueError(f"choose from {', '.join(languages())}")
        return language


class Question(Opening):
    message: str
    thread_id: str | None = None  # with one, the history and the opening's fields are not used
    history: list[HistoryEntry] | None = None

    @property
    def earlier(self) -> tuple[Earlier, ...]:
        return tuple(
            Earlier(entry.role, "\n".join(part.text for part in entry.parts))
            for entry in self.history or ()
        )


class LastRead(BaseModel):
    after: dict[str, str] = Field({}, max_length=MAX_THREADS_ASKED_AFTER)  # a reply, by thread


class Sent(BaseModel):
    id: str = Field(default_factory=lambda: uuid4().hex)
    message: str = ""
    button: Button | None = None


async def read_question(request: Request) -> Question:
    question = await read_json(request, Question)
    _check_message(question.message)
    _check_history(question.earlier)
    return question


async def read_event(request: Request, thread: str) -> Message | Tap:
    sent = await read_json(request, Sent)
    id = event_id(thread, sent.id)
    if sent.button not in (None, Button.SUGGESTION):
        return Tap(id, sent.button)
    _check_message(sent.message)
    return Tap(id, sent.button, sent.message) if sent.button else Message(id, sent.message)


def event_id(thread: str, id: str) -> str:
    """Clients choose their ids, so that a retry is not heard twice."""
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", id):
        raise HttpRefusal(400, "bad_request", "id: Use 1 to 64 letters, digits, `-` or `_`.")
    return f"{thread}-{id}"


async def read_photo(request: Request) -> bytes:
    """The tutor checks what kind of file it is."""
    return await _body(request, MAX_SENT_MEGABYTES * 2**20, "photo_too_large")


async def read_json(request: Request, shape: type[Body]) -> Body:
    # A page elsewhere can post a form here unasked, but not JSON.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HttpRefusal(415, "not_json", "Send the header `Content-Type: application/json`.")
    try:
        return shape.model_validate_json(await _body(request, MAX_BODY_BYTES, "body_too_large"))
    except ValidationError as error:
        fault, example = error.errors()[0], _EXAMPLE if shape in (Question, Sent) else "{}"
        if fault["type"] == "json_invalid":
            raise HttpRefusal(400, "bad_json", f"{fault['msg']}. Send, say, {example}") from None
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise HttpRefusal(
            400, "bad_request", f"{place}: {fault['msg']}. Send, say, {example}"
        ) from None


async def _body(request: Request, limit: int, code: str) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HttpRefusal(413, code, f"The body is over {limit} bytes. Send less.")
    return bytes(body)


def _check_message(message: str) -> None:
    if not message.strip():
        raise HttpRefusal(
            400, "empty_message", "The message is empty. Write a question or your work."
        )
    _check_length(message)


def _check_length(message: str) -> None:
    if len(message) > MAX_MESSAGE_LENGTH:
        raise HttpRefusal(
            413,
            "message_too_long",
            f"A message has {len(message)} characters, and the limit is {MAX_MESSAGE_LENGTH}. "
            "Send just the part you are working on.",
        )


def _check_history(earlier: tuple[Earlier, ...]) -> None:
    for line in earlier:
        if line.role == "user":
            _check_length(line.text)
    if len(earlier) > MAX_HISTORY_ENTRIES or sum(len(e.text) for e in earlier) > MAX_HISTORY_LENGTH:
        raise HttpRefusal(
            413,
            "history_too_long",
            f"The history may have {MAX_HISTORY_ENTRIES} entries and {MAX_HISTORY_LENGTH} "
            "characters. Send only its end, or continue a thread with its thread_id.",
        )


def answer_body(address: Address, reply: Reply) -> dict[str, Any]:
    data = reply_fields(reply, address.course)
    return {
        "success": True,
        "calculation_used": data["calculation_used"],
        "verified_answer": data["verified_answer"],
        "thread_id": address.thread,
        "data": data,
    }


def image_path(course: str, problem: str) -> str:
    """It names the problem and never the file, so only what a student may see can be asked for."""
    return f"/api/image?{urlencode({'course': course, 'problem': problem})}"


def reply_fields(reply: Reply, course: str) -> dict[str, Any]:
    badge = reply.badge
    return {
        "reply": reply.text,
        "scaffold_type": reply.layer,
        "suggested_questions": reply.suggestions,
        "calculation_used": reply.calculation_used,
        "verified_answer": badge and badge.value,
        "verdict": reply.verdict,
        "first_wrong_line": reply.first_wrong_line,
        "marks": [{"quote": line.quote, "mark": line.mark} for line in reply.marks],
        "problem_id": reply.problem_id,
        "image": image_path(course, reply.problem_id) if reply.image and reply.problem_id else None,
        "badge": badge and {"scope": badge.scope, "text": badge.text, "detail": badge.detail},
    }
