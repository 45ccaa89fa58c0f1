"""OpenAI, through the Responses API."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, assert_never

import openai

from adapters.models.failure import ModelFailure, Trouble, reading_reply
from adapters.models.mending import token_count
from adapters.models.openai_client import data_url, open_client, wire_json
from adapters.models.replay import replay
from adapters.models.schemas import portable
from adapters.models.steps import MAX_OUTPUT_TOKENS, ascii_json, checked_step, require_own_ids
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

Item = dict[str, Any]

_CHOICES = {
    Policy.AUTO: "auto",
    Policy.SINGLE: "auto",
    Policy.NONE: "none",
    Policy.FORCED: "required",
}


class Responses:
    def __init__(self, origin: Origin, key: str) -> None:
        self.origin = origin
        self._client = open_client(origin, key)
        self._create = self._client.responses.with_raw_response.create

    async def answer(self, request: Request) -> Response:
        body = self._body(request)
        started = time.monotonic()
        reply = await wire_json(self._create(**body))
        with reading_reply():
            usage = reply.get("usage") or {}
            return Response(
                step=self._step(_finished(reply), request),
                origin=self.origin,
                sdk_version=openai.__version__,
                input_tokens=token_count(usage.get("input_tokens")),
                output_tokens=token_count(usage.get("output_tokens")),
                seconds=time.monotonic() - started,
                raw=ascii_json(reply),
            )

    async def aclose(self) -> None:
        await self._client.close()

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self.origin.model,
            "instructions": request.system,
            "input": list(self._items(request)),
            "max_output_tokens": MAX_OUTPUT_TOKENS,
            "store": False,
        }
        if not self.origin.model.startswith("gpt-4"):
            body["reasoning"] = {"effort": "low"}
            body["include"] = ["reasoning.encrypted_content"]
        if request.tools:
            body["tools"] = [
                {"type": "function", "strict": True, **asdict(tool)} for tool in request.tools
            ]
            body["tool_choice"] = _CHOICES[request.policy]
            body["parallel_tool_calls"] = request.policy is not Policy.SINGLE
        if request.reply_schema:
            schema = {"name": "reply", "schema": portable(request.reply_schema), "strict": True}
            body["text"] = {"format": {"type": "json_schema", **schema}}
        return body

    def _items(self, request: Request) -> Iterator[Item]:
        for part in replay(request, self.origin):
            match part:
                case Prompt(text, images):
                    photos = [
                        {"type": "input_image", "image_url": data_url(image), "detail": "auto"}
                        for image in images
                    ]
                    words = {"type": "input_text", "text": text}
                    yield {"role": "user", "content": [*photos, words]}
                case Step():
                    yield from json.loads(part.native.payload) if part.native else _neutral(part)
                case Results(results):
                    for result in results:
                        output = {"call_id": result.call_id, "output": result.envelope}
                        yield {"type": "function_call_output", **output}
                case _:
                    assert_never(part)

    def _step(self, output: list[Item], request: Request) -> Step:
        messages = [
            item["content"]
            for item in output
            if item["type"] == "message" and item.get("phase") != "commentary"
        ]
        if any(part["type"] == "refusal" for message in messages for part in message):
            raise ModelFailure(Trouble.BLOCKED)
        # A message may also come twice under two ids.
        said = dict.fromkeys("".join(part["text"] for part in message) for message in messages)
        calls = [
            ToolCall(item["call_id"], item["name"], item["arguments"])
            for item in output
            if item["type"] == "function_call"
        ]
        require_own_ids(calls)
        for item in output:
            if item["type"] == "reasoning":
                item.pop("status", None)  # the service writes it, yet refuses to read it
        native = Native(self.origin, json.dumps(output))
        return checked_step("".join(said), calls, native, request.tools)


def _neutral(step: Step) -> Iterator[Item]:
    """No item ids: each would claim a reasoning item that is not there."""
    if step.text:
        yield {"role": "assistant", "content": step.text}
    for call in step.calls:
        function = {"name": call.name, "arguments": call.arguments}
        yield {"type": "function_call", "call_id": call.id, **function}


def _finished(reply: dict[str, Any]) -> list[Item]:
    match reply:
        case {"status": "completed", "output": output}:
            each_once = {json.dumps(item): dict(item) for item in output}
            return list(each_once.values())
        case {"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}:
            raise ModelFailure(Trouble.BLOCKED)
        case {"status": "incomplete"}:
            raise ModelFailure(Trouble.TRUNCATED)
        case _:
            raise ModelFailure(Trouble.MALFORMED)
