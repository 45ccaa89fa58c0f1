"""Gemini, through `generate_content`."""

import json
import logging
import re
import time
from collections.abc import Iterator
from typing import Any, assert_never

import httpx2
from google import genai
from google.genai import errors, types

from adapters.models.failure import ErrorTable, ModelFailure, Trouble, reading_reply
from adapters.models.mending import token_count
from adapters.models.replay import replay
from adapters.models.schemas import portable
from adapters.models.steps import MAX_OUTPUT_TOKENS, ascii_json, checked_step
from core.ports import StaleContext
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
    ToolResult,
)

_MODES = {Policy.AUTO: "AUTO", Policy.SINGLE: "AUTO", Policy.NONE: "NONE", Policy.FORCED: "ANY"}
_SDKS_OWN = {"sdk_http_response", "parsed"}
_ERRORS = ErrorTable(
    codes={"API_KEY_INVALID": Trouble.BAD_KEY, "FAILED_PRECONDITION": Trouble.REGION},
    wordings={
        "thought.signature": StaleContext,
        "exceeds the maximum number of tokens": Trouble.TOO_LONG,
    },
)


class Gemini:
    def __init__(self, origin: Origin, key: str) -> None:
        self.origin = origin
        # It warns of every step that has a call in place of the JSON reply.
        logging.getLogger("google_genai.types").setLevel(logging.ERROR)
        # Left to itself the SDK picks aiohttp, and resends after a dropped connection.
        self._http = httpx2.AsyncClient(timeout=None)
        # The SDK adds a version to the address. Its own default lacks the `-latest` models.
        version = re.search(r"/(v1(?:alpha|beta)?)$", origin.endpoint)
        self._client = genai.Client(
            api_key=key,
            enterprise=False,
            http_options=types.HttpOptions(
                base_url=origin.endpoint[: version.start()] if version else origin.endpoint,
                api_version=version[1] if version else "v1beta",
                retry_options=types.HttpRetryOptions(attempts=1),
                httpx_async_client=self._http,
            ),
        )

    async def answer(self, request: Request) -> Response:
        contents, config = list(self._contents(request)), self._config(request)
        started = time.monotonic()
        with reading_reply():
            try:
                reply = await self._client.aio.models.generate_content(
                    model=self.origin.model, contents=contents, config=config
                )
            except errors.APIError as error:
                raise _failure(error) from None
            except httpx2.RequestError:
                raise ModelFailure(Trouble.UNREACHABLE) from None
            usage = reply.usage_metadata or types.GenerateContentResponseUsageMetadata()
            written = (usage.candidates_token_count, usage.thoughts_token_count)
            return Response(
                step=self._step(_finished(reply), request),
                origin=self.origin,
                sdk_version=genai.__version__,
                input_tokens=token_count(usage.prompt_token_count),
                output_tokens=sum(map(token_count, written)),
                seconds=time.monotonic() - started,
                raw=ascii_json(reply.model_dump(exclude_none=True, exclude=_SDKS_OWN)),
            )

    async def aclose(self) -> None:
        await self._client.aio.aclose()
        await self._http.aclose()

    def _config(self, request: Request) -> types.GenerateContentConfig:
        before_3 = self.origin.model.startswith("gemini-2")
        config: dict[str, Any] = {
            "system_instruction": request.system or None,
            "max_output_tokens": MAX_OUTPUT_TOKENS,
            "thinking_config": None if before_3 else {"thinking_level": "LOW"},
            "store": False,
            "automatic_function_calling": {"disable": True},
            "automatic_continuation": False,
        }
        if request.tools:
            declarations = [
                types.FunctionDeclaration(
                    name=tool.name,
                    description=tool.description,
                    parameters_json_schema=dict(tool.parameters),
                )
                for tool in request.tools
            ]
            config["tools"] = [types.Tool(function_declarations=declarations)]
            config["tool_config"] = {"function_calling_config": {"mode": _MODES[request.policy]}}
        schema_barred = request.tools and (before_3 or request.policy is Policy.FORCED)
        if request.reply_schema and not schema_barred:
            config["response_mime_type"] = "application/json"
            config["response_json_schema"] = portable(request.reply_schema)
        return types.GenerateContentConfig(**config)

    def _contents(self, request: Request) -> Iterator[types.Content]:
        calls: list[types.FunctionCall] = []
        for part in replay(request, self.origin):
            match part:
                case Prompt(text, images):
                    photos = [
                        types.Part.from_bytes(data=image.data, mime_type=image.media_type)
                        for image in images
                    ]
                    yield types.Content(role="user", parts=[*photos, *_text(text)])
                case Step():
                    content = _model_content(part)
                    calls = [p.function_call for p in content.parts or () if p.function_call]
                    yield content
                case Results(results):
                    answers = [_result(*pair) for pair in zip(calls, results, strict=True)]
                    yield types.Content(role="user", parts=answers)
                case _:
                    assert_never(part)

    def _step(self, content: types.Content, request: Request) -> Step:
        parts = content.parts or []
        text = "".join(part.text for part in parts if part.text and not part.thought)
        calls = [
            ToolCall(call.id or "", call.name or "", json.dumps(call.args or {}))
            for part in parts
            if (call := part.function_call)
        ]
        native = Native(self.origin, ascii_json(content.model_dump(exclude_none=True)))
        return checked_step(text, calls, native, request.tools)


def _text(text: str) -> list[types.Part]:
    return [types.Part(text=text)] if text else []


def _model_content(step: Step) -> types.Content:
    if step.native:
        return types.Content.model_validate_json(step.native.payload)
    calls = [
        types.FunctionCall(id=call.id, name=call.name, args=json.loads(call.arguments))
        for call in step.calls
    ]
    parts = [*_text(step.text), *(types.Part(function_call=call) for call in calls)]
    return types.Content(role="model", parts=parts)


def _result(call: types.FunctionCall, result: ToolResult) -> types.Part:
    """The id is the one Gemini wrote, or none if it wrote none."""
    response = {"error" if result.failed else "output": json.loads(result.envelope)}
    answer = types.FunctionResponse(id=call.id, name=call.name, response=response)
    return types.Part(function_response=answer)


def _finished(reply: types.GenerateContentResponse) -> types.Content:
    if not reply.candidates:
        blocked = reply.prompt_feedback and reply.prompt_feedback.block_reason
        raise ModelFailure(Trouble.BLOCKED if blocked else Trouble.EMPTY)
    candidate = reply.candidates[0]
    match candidate.finish_reason:
        case "STOP":
            return candidate.content or types.Content()
        case "MISSING_THOUGHT_SIGNATURE":
            raise StaleContext
        case "MAX_TOKENS" | "CONTINUATION":
            raise ModelFailure(Trouble.TRUNCATED)
        case "SAFETY" | "PROHIBITED_CONTENT" | "BLOCKLIST" | "SPII" | "RECITATION" | "IMAGE_SAFETY":
            raise ModelFailure(Trouble.BLOCKED)
        case _:
            raise ModelFailure(Trouble.MALFORMED)


def _failure(error: errors.APIError) -> Exception:
    body = json.dumps(error.details, default=str)
    codes = [*re.findall(r'"reason": "(\w+)"', body), error.status]
    delay = re.search(r'"retryDelay": "(\d+(?:\.\d+)?)s"', body)
    return _ERRORS.read(error.code, codes, error.message, float(delay[1]) if delay else None)
