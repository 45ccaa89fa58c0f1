"""Anthropic's Claude, through the Messages API.

A thinking block is bound to the system prompt, the tools and every message before it. Each step
keeps a hash of those as they were sent, and its thinking goes back only while the hash holds.
"""

import base64
import json
import time
from typing import Any, assert_never

import anthropic

from adapters.models.failure import ErrorTable, ModelFailure, Trouble, reading_reply, wait_hint
from adapters.models.mending import token_count
from adapters.models.replay import digest, replay
from adapters.models.schemas import portable
from adapters.models.steps import MAX_OUTPUT_TOKENS, ascii_json, checked_step, require_own_ids
from core.ports import StaleContext
from core.transcript import (
    Image,
    Native,
    Origin,
    Part,
    Policy,
    Prompt,
    Request,
    Response,
    Results,
    Step,
    ToolCall,
    ToolResult,
)

Block = dict[str, Any]

_THINKING = ("thinking", "redacted_thinking")
_WITHOUT_EFFORT = ("claude-haiku-4", "claude-sonnet-4-5")
_CACHED = {"type": "ephemeral"}
_ERRORS = ErrorTable(
    codes={
        r"\w+_spend_limit_reached|billing_error": Trouble.NO_CREDIT,
        "forbidden": Trouble.REGION,  # a key that lacks a right gets `permission_error`
    },
    wordings={
        "anthropic-workspace-id": Trouble.WORKSPACE,
        "`(redacted_)?thinking` block|different conversation": StaleContext,
        "credit balance|usage limits": Trouble.NO_CREDIT,
        "prompt is too long": Trouble.TOO_LONG,
    },
)


class Claude:
    def __init__(self, origin: Origin, key: str, workspace_id: str = "") -> None:
        self.origin = origin
        self._workspace_id = workspace_id
        self._client = anthropic.AsyncAnthropic(
            api_key=key,
            base_url=origin.endpoint,
            max_retries=0,
            timeout=anthropic.Timeout(None, connect=5),
        )
        self._create = self._client.messages.with_raw_response.create

    async def answer(self, request: Request) -> Response:
        body = self._settings(request)
        body["messages"], prefix = self._messages(request, [request.system, body.get("tools")])
        started = time.monotonic()
        with reading_reply():
            try:
                reply = (await self._create(**body)).http_response.json()
            except anthropic.APIStatusError as error:
                raise _failure(error) from None
            except anthropic.APIConnectionError:
                raise ModelFailure(Trouble.UNREACHABLE) from None
            usage = reply.get("usage") or {}
            inputs = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
            return Response(
                step=self._step(_finished(reply), prefix, request),
                origin=self.origin,
                sdk_version=anthropic.__version__,
                input_tokens=sum(token_count(usage.get(kind)) for kind in inputs),
                output_tokens=token_count(usage.get("output_tokens")),
                seconds=time.monotonic() - started,
                raw=ascii_json(reply),
            )

    async def aclose(self) -> None:
        await self._client.close()

    def _settings(self, request: Request) -> dict[str, Any]:
        output: dict[str, Any] = {}
        if not self.origin.model.startswith(_WITHOUT_EFFORT):
            output["effort"] = "low"
        if request.reply_schema:
            output["format"] = {"type": "json_schema", "schema": portable(request.reply_schema)}
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
        settings = {
            "model": self.origin.model,
            "max_tokens": MAX_OUTPUT_TOKENS,
            "workspace_id": self._workspace_id,
            # The whole class shares the tools and the system prompt. The rest is worth the price
            # of caching only in a conversation, which will send it again.
            "system": [block | {"cache_control": _CACHED} for block in _text(request.system)],
            "cache_control": _CACHED if request.history or request.tools else None,
            "tools": tools,
            "tool_choice": tools and self._tool_choice(request.policy),
            "output_config": output,
        }
        return {field: value for field, value in settings.items() if value}

    def _tool_choice(self, policy: Policy) -> dict[str, Any]:
        match policy:
            case Policy.NONE:
                return {"type": "none"}
            case Policy.SINGLE:
                return {"type": "auto", "disable_parallel_tool_use": True}
            case Policy.FORCED if "haiku" in self.origin.model:  # the larger models reject it
                return {"type": "any"}
            case _:
                return {"type": "auto"}

    def _messages(self, request: Request, preamble: Any) -> tuple[list[dict[str, Any]], str]:
        """The messages, and the hash to which the next step's thinking will be bound."""
        messages, prefix = [], digest(preamble)
        for part in replay(request, self.origin):
            role = "assistant" if isinstance(part, Step) else "user"
            messages.append({"role": role, "content": _blocks(part, prefix)})
            prefix = digest([prefix, messages[-1]])
        return messages, prefix

    def _step(self, blocks: list[Block], prefix: str, request: Request) -> Step:
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        calls = [
            ToolCall(block["id"], block["name"], json.dumps(block["input"]))
            for block in blocks
            if block["type"] == "tool_use"
        ]
        require_own_ids(calls)
        # The service may write an empty text block, yet refuses to read one.
        kept = [block for block in blocks if block["type"] != "text" or block["text"].strip()]
        native = Native(self.origin, json.dumps(kept), prefix)
        return checked_step(text, calls, native, request.tools)


def _blocks(part: Part, prefix: str) -> list[Block]:
    match part:
        case Prompt(text, images):
            return [*map(_image, images), *_text(text)]
        case Step(native=Native(payload=payload, prefix=bound_to)):
            blocks = json.loads(payload)
            return [b for b in blocks if bound_to == prefix or b["type"] not in _THINKING]
        case Step(text, calls):
            return [*_text(text), *map(_call, calls)]
        case Results(results):
            return [*map(_result, results)]
        case _:
            assert_never(part)


def _text(text: str) -> list[Block]:
    return [{"type": "text", "text": text}] if text.strip() else []


def _image(image: Image) -> Block:
    source = {"media_type": image.media_type, "data": base64.b64encode(image.data).decode()}
    return {"type": "image", "source": {"type": "base64", **source}}


def _call(call: ToolCall) -> Block:
    arguments = json.loads(call.arguments)
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": arguments}


def _result(result: ToolResult) -> Block:
    outcome = {"content": result.envelope, "is_error": result.failed}
    return {"type": "tool_result", "tool_use_id": result.call_id, **outcome}


def _finished(reply: dict[str, Any]) -> list[Block]:
    match reply["stop_reason"]:
        case "end_turn" | "tool_use" | "stop_sequence":
            return list(reply["content"])
        case "refusal":
            raise ModelFailure(Trouble.BLOCKED)
        case "max_tokens" | "pause_turn":
            raise ModelFailure(Trouble.TRUNCATED)
        case "model_context_window_exceeded":
            raise ModelFailure(Trouble.TOO_LONG)
        case _:
            raise ModelFailure(Trouble.MALFORMED)


def _failure(error: anthropic.APIStatusError) -> Exception:
    codes, wait = (error.error_code, error.type), wait_hint(error.response.headers)
    return _ERRORS.read(error.status_code, codes, error.api_message or error.response.text, wait)
