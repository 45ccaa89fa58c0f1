"""Servers that speak Chat Completions: llama.cpp, Ollama, vLLM and their like."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, assert_never

import openai

from adapters.models.failure import ModelFailure, Trouble, reading_reply
from adapters.models.mending import is_sendable, token_count
from adapters.models.openai_client import data_url, open_client, wire_json
from adapters.models.replay import replay
from adapters.models.schemas import portable
from adapters.models.steps import ascii_json, checked_step
from core.transcript import (
    Native,
    Origin,
    Policy,
    Prompt,
    Request,
    Response,
    Results,
    Step,
    ToolCall,
)

MAX_TOKENS = 2048  # vLLM takes it out of the context, which may be only 4,096 tokens


class Compatible:
    def __init__(
        self,
        origin: Origin,
        key: str,
        max_tokens: int | None = None,
        reasoning_effort: str | None = None,
    ) -> None:
        self.origin = origin
        self._max_tokens = max_tokens or MAX_TOKENS
        self._reasoning_effort = reasoning_effort
        self._client = open_client(origin, key)
        self._create = self._client.chat.completions.with_raw_response.create

    async def answer(self, request: Request) -> Response:
        body = self._body(request)
        started = time.monotonic()
        reply = await wire_json(self._create(**body))
        with reading_reply():
            usage = reply.get("usage") or {}
            written = token_count(usage.get("completion_tokens"))
            could_trim = bool(request.history) and 0 < written < self._max_tokens
            return Response(
                step=self._step(_finished(reply["choices"][0], could_trim), request),
                origin=self.origin,
                sdk_version=openai.__version__,
                input_tokens=token_count(usage.get("prompt_tokens")),
                output_tokens=written,
                seconds=time.monotonic() - started,
                raw=ascii_json(reply),
            )

    async def aclose(self) -> None:
        await self._client.close()

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self.origin.model,
            "messages": list(self._messages(request)),
            "max_tokens": self._max_tokens,
        }
        if self._reasoning_effort:  # a model that cannot think may refuse it
            body["reasoning_effort"] = self._reasoning_effort
        # Ollama ignores `tool_choice`, and a reply's grammar would leave no room for a call.
        if request.tools and request.policy is not Policy.NONE:
            body["tools"] = [
                {"type": "function", "function": asdict(tool)} for tool in request.tools
            ]
            if request.policy is Policy.FORCED:
                body["tool_choice"] = "required"
            if request.policy is Policy.SINGLE:
                body["parallel_tool_calls"] = False
        elif request.reply_schema:
            schema = {"name": "reply", "schema": portable(request.reply_schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _messages(self, request: Request) -> Iterator[dict[str, Any]]:
        if request.system:
            yield {"role": "system", "content": request.system}
        for part in replay(request, self.origin):
            match part:
                case Prompt(text, ()):
                    yield {"role": "user", "content": text}
                case Prompt(text, images):
                    urls = [{"url": data_url(image)} for image in images]
                    photos = [{"type": "image_url", "image_url": url} for url in urls]
                    yield {"role": "user", "content": [*photos, {"type": "text", "text": text}]}
                case Step():
                    yield json.loads(part.native.payload) if part.native else _assistant(part)
                case Results(results):
                    for r in results:
                        yield {"role": "tool", "tool_call_id": r.call_id, "content": r.envelope}
                case _:
                    assert_never(part)

    def _step(self, message: dict[str, Any], request: Request) -> Step:
        written = message.get("tool_calls") or []
        calls = tuple(_call(call) for call in written)
        text = message.get("content") or ""
        step = checked_step(text, calls, None, request.tools)
        # A server cannot read back its own missing ids or broken arguments.
        intact = (step.text, step.calls) == (text.strip(), calls) and all(
            isinstance(arguments, str) and is_sendable(arguments, dict)
            for arguments in (call["function"].get("arguments") for call in written)
        )
        native = Native(self.origin, json.dumps(message))
        return (
            replace(step, native=native) if intact and is_sendable(native.payload, dict) else step
        )


def _call(written: dict[str, Any]) -> ToolCall:
    arguments = written["function"].get("arguments", "")
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return ToolCall(str(written.get("id") or ""), written["function"]["name"], text)


def _assistant(step: Step) -> dict[str, Any]:
    calls = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in step.calls
    ]
    return {"role": "assistant", "content": step.text} | ({"tool_calls": calls} if calls else {})


def _finished(choice: dict[str, Any], could_trim: bool) -> dict[str, Any]:
    message: dict[str, Any] = choice["message"]
    match choice.get("finish_reason"):
        case "length" if could_trim:
            raise ModelFailure(Trouble.TOO_LONG)  # the context filled up before our limit did
        case "length":
            raise ModelFailure(Trouble.TRUNCATED)
        case reason if reason == "content_filter" or message.get("refusal"):
            raise ModelFailure(Trouble.BLOCKED)
        case "stop" | "tool_calls" | "eos" | None:
            return message
        case _:
            raise ModelFailure(Trouble.MALFORMED)
