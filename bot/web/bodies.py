"""The JSON of `POST /api/chat`, in and out."""

from typing import Any, Literal

from fastapi import Request
from pydantic import BaseModel, ValidationError

from bot.web.refusal import Refusal
from core.messages import MAX_MESSAGE_LENGTH, Earlier, Reply

MAX_BODY_BYTES = 512 * 1024
MAX_HISTORY_ENTRIES = 100
MAX_HISTORY_LENGTH = 50_000  # characters in all

_EXAMPLE = '{"message": "solve 2x + 3 = 11"}'


class Part(BaseModel):
    text: str


class HistoryEntry(BaseModel):
    role: Literal["user", "model"]
    parts: list[Part]


class Question(BaseModel):
    message: str
    thread_id: str | None = None
    # These two only start a thread.
    history: list[HistoryEntry] | None = None
    course: str | None = None

    @property
    def earlier(self) -> tuple[Earlier, ...]:
        return tuple(
            Earlier(entry.role, "\n".join(part.text for part in entry.parts))
            for entry in self.history or ()
        )


async def read_question(request: Request) -> Question:
    # A page elsewhere can post a form here unasked, but not JSON.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "not_json", "Send the header `Content-Type: application/json`.")
    try:
        question = Question.model_validate_json(await _body(request))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            raise Refusal(400, "bad_json", f"{fault['msg']}. Send, say, {_EXAMPLE}") from None
        place = ".".join(map(str, fault["loc"])) or "the body"
        raise Refusal(
            400, "bad_request", f"{place}: {fault['msg']}. Send, say, {_EXAMPLE}"
        ) from None
    _check_sizes(question)
    return question


async def _body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise Refusal(
                413, "body_too_large", f"The body is over {MAX_BODY_BYTES} bytes. Send less."
            )
    return body


def _check_sizes(question: Question) -> None:
    if not question.message.strip():
        raise Refusal(400, "empty_message", "The message is empty. Write a question or your work.")
    earlier = question.earlier
    longest = max(map(len, [question.message, *(e.text for e in earlier if e.role == "user")]))
    if longest > MAX_MESSAGE_LENGTH:
        raise Refusal(
            413,
            "message_too_long",
            f"A message has {longest} characters, and the limit is {MAX_MESSAGE_LENGTH}. "
            "Send just the part you are working on.",
        )
    if len(earlier) > MAX_HISTORY_ENTRIES or sum(len(e.text) for e in earlier) > MAX_HISTORY_LENGTH:
        raise Refusal(
            413,
            "history_too_long",
            f"The history may have {MAX_HISTORY_ENTRIES} entries and {MAX_HISTORY_LENGTH} "
            "characters. Send only its end, or continue a thread with its thread_id.",
        )


def answer_body(thread: str, reply: Reply) -> dict[str, Any]:
    badge = reply.badge
    outcome = {
        "calculation_used": reply.calculation_used,
        "verified_answer": badge and badge.value,
    }
    return {
        "success": True,
        **outcome,
        "thread_id": thread,
        "data": {
            "reply": reply.text,
            "scaffold_type": reply.layer,
            "suggested_questions": reply.suggestions,
            **outcome,
            "verdict": reply.verdict,
            "first_wrong_line": reply.first_wrong_line,
            "problem_id": reply.problem_id,
            "badge": badge and {"scope": badge.scope, "text": badge.text, "detail": badge.detail},
        },
    }
