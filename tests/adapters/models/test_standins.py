"""Each case spoils a lawful request in one way, and the stand-in must say what is wrong."""

import base64
import copy
import json

import aiohttp
import pytest

from tests.adapters.models.talking import SUM, take_turn
from tests.standins.models import ClaudeServer, CompatibleServer, GeminiServer, ResponsesServer
from tests.standins.models.gemini import DUMMY_SIGNATURES

GONE = object()
FORGED = base64.b64encode(b"forged" * 9).decode()

# The lawful request holds a closed turn with a tool round, then an open one with two calls.
# (what the rejection says, {path: new value, GONE, or a function of the old value})
DESCRIBED = {"$ref": "#/$defs/A", "description": "An A."}
CALLING = "toolConfig.functionCallingConfig"
GEMINI = [
    ("Unknown name", {"colour": 1}),
    ("missing a thought_signature", {"contents.5.parts.0.thoughtSignature": GONE}),
    ("Invalid thought signature", {"contents.1.parts.0.thoughtSignature": FORGED}),
    ("House: a signature on an altered", {"contents.1.parts.0.functionCall.args": {}}),
    ("number of function response parts", {"contents.6.parts.1": GONE}),
    ("function response turn comes immediately", {"contents.1": GONE}),
    ("function call turn comes immediately", {"contents.0": GONE}),
    ("parts must not be empty", {"contents.0.parts": []}),
    ("contents is not specified", {"contents": []}),
    ("valid role", {"contents.3.role": "assistant"}),
    ("ending with a model turn", {"contents": lambda old: old[:4]}),
    ("without function_declarations", {"tools": GONE}),
    ("allowed_function_names", {f"{CALLING}.allowedFunctionNames": ["calculate"]}),
    ("mutually exclusive", {"tools.0.functionDeclarations.0.parameters": {}}),
    ("mime type", {"generationConfig.responseMimeType": GONE}),
    ("MINIMAL", {"generationConfig.thinkingConfig": {"thinkingLevel": "MINIMAL"}}),
    ("wrong id or name", {"contents.6.parts.0.functionResponse.id": "other"}),
    ("wrong id or name", {"contents.6.parts.0.functionResponse.name": "other"}),
    ("no other properties", {"generationConfig.responseJsonSchema.properties.reply": DESCRIBED}),
    ("House: the service ignores", {"generationConfig.responseJsonSchema.const": 1}),
    ("House: store", {"store": GONE}),
    ("House: no sampling", {"generationConfig.temperature": 0}),
    (None, {"contents.1.parts.0.thoughtSignature": GONE}),
    (None, {"contents.5.parts.0.thoughtSignature": lambda old: old.replace("-", "+")}),
    *[(None, {"contents.5.parts.0.thoughtSignature": dummy}) for dummy in DUMMY_SIGNATURES],
]
RESPONSES = [
    ("Unknown parameter: 'colour'", {"colour": 1}),
    ("does not exist", {"model": "other"}),
    ("No tool output found", {"input.3": GONE}),
    ("No tool call found", {"input.3.call_id": "other"}),
    ("Items are not persisted", {"input.1.encrypted_content": GONE}),
    ("could not be verified", {"input.1.encrypted_content": FORGED}),
    ("required following item", {"input.5": GONE}),
    ("required 'reasoning' item", {"input.4": GONE}),
    ("'input[1].status'", {"input.1.status": "completed"}),
    ("'input[2].async_'", {"input.2.async_": False}),
    ("begins with 'fc'", {"input.2.id": "toolu_1"}),
    ("too long", {"input.2.call_id": "x" * 65}),
    ("'tools[0].function'", {"tools.0": lambda old: {"type": "function", "function": old}}),
    ("additionalProperties", {"tools.0.parameters.additionalProperties": GONE}),
    ("every key in properties", {"text.format.schema.required": []}),
    ("$ref cannot have keywords", {"text.format.schema.properties.reply": DESCRIBED}),
    ("'default' is not permitted", {"text.format.schema.properties.reply.default": ""}),
    ("must have a 'type'", {"text.format.schema.properties.reply": {}}),
    ("root must be an object", {"text.format.schema.type": "array"}),
    ("expected a string", {"input.2.arguments": {}}),
    ("'temperature'", {"temperature": 0}),
    ("House", {"store": GONE}),
    ("House", {"previous_response_id": "resp_1"}),
    ("House", {"conversation": "conv_1"}),
]
COMPATIBLE = [
    ("Unknown parameter: 'colour'", {"colour": 1}),
    ("does not exist", {"model": "other"}),
    ("must be followed by tool messages", {"messages.3": GONE}),
    ("must be followed by tool messages", {"messages.8": GONE}),
    ("must be a response to a preceding", {"messages.2": GONE}),
    ("'tool_choice' needs 'tools'", {"tools": GONE, "tool_choice": "none"}),
    ("'tools[0].name'", {"tools.0": lambda old: old["function"]}),
    ("expected a string", {"messages.2.tool_calls.0.function.arguments": {}}),
    ("JSONDecodeError", {"messages.2.tool_calls.0.function.arguments": "{"}),
    ("too long", {"messages.2.tool_calls.0.id": "x" * 41}),
    ("at the beginning", {"messages.5.role": "system"}),
    ("House", {"response_format": {"type": "json_object"}}),
]
TEXT = {"type": "text", "text": "Hello"}
BOUND = "bound to a different conversation"
CLAUDE = [
    *[("Extra inputs", {field: 1}) for field in ("colour", "temperature", "top_p", "top_k")],
    ("model: other", {"model": "other"}),
    ("max_tokens", {"max_tokens": GONE}),
    ("valid list", {"tools": None}),
    ("without `tool_result`", {"messages.6.content.1": GONE}),
    ("without `tool_result`", {"messages.6.content": lambda old: [TEXT, *old]}),
    ("unexpected `tool_use_id`", {"messages.6.content.0.tool_use_id": "other"}),
    ("single result", {"messages.6.content": lambda old: old + old}),
    ("should be an object", {"messages.5.content.1.input": "{}"}),
    ("should match pattern", {"messages.5.content.1.id": "call:1"}),
    ("must be non-empty", {"messages.4.content.0.text": ""}),
    ("must be unique", {"messages": lambda old: old[:4] + old}),
    ("Invalid `signature`", {"messages.1.content.0.signature": FORGED}),
    (
        "cannot be modified",
        {"messages": lambda old: [old[0], old[3], *old[5:]]},
    ),
    (BOUND, {"system": "Another release."}),
    (BOUND, {"tools.0.description": "Reworded."}),
    (BOUND, {"messages": lambda old: old[4:]}),
    (BOUND, {"messages.3.content.1.text": "Replaced."}),
    (BOUND, {"messages.3.content.0": GONE}),
    ("prefill", {"messages": lambda old: old[:4]}),
    ("not supported for this model", {"tool_choice": {"type": "any"}}),
    ("disabled is not supported", {"thinking": {"type": "disabled"}}),
    ("enabled is not supported", {"thinking": {"type": "enabled"}}),
    ("bounds", {"output_config.format.schema.properties.reply.maxLength": 9}),
    ("use anyOf", {"output_config.format.schema.properties.reply": {"oneOf": []}}),
    ("stand alone", {"output_config.format.schema.properties.reply.anyOf": []}),
    ("recursive", {"output_config.format.schema": DESCRIBED | {"$defs": {"A": DESCRIBED}}}),
    ("House: an open tool round", {"messages.5.content.0": GONE}),
    (
        "House: the first",
        {"messages": [{"role": r, "content": "Hi"} for r in ("assistant", "user")]},
    ),
    (None, {"messages.1.content.0": GONE}),
    (None, {"tool_choice": {"type": "none"}, "max_tokens": 9}),
    (None, {"messages": [{"role": "user", "content": "Hi"}] * 2}),
]


def spoilt(body, edits):
    body = copy.deepcopy(body)
    for path, value in edits.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        holder = body
        for key in parents:
            holder = holder[key]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value(holder[last]) if callable(value) else value
    return body


async def post(server, body, without=None, model=None):
    headers = {
        "x-goog-api-key": server.key,
        "Authorization": f"Bearer {server.key}",
        "anthropic-version": "2026-10-21",
    }
    headers = {name: value for name, value in headers.items() if name not in (without or ())}
    route = server.route.replace("{version:v1|v1beta}", "v1").format(model=model or server.model)
    async with aiohttp.request("POST", server.url + route, json=body, headers=headers) as response:
        return response.status, json.dumps(await response.json()), server.take_rejections()


async def lawful_request(server, model):
    server.script(SUM, "Done.", [SUM, SUM])
    await take_turn(model, await take_turn(model))
    return server.requests[-1]


@pytest.mark.parametrize(
    ("kind", "name", "cases"),
    [
        (GeminiServer, None, GEMINI),
        (ResponsesServer, None, RESPONSES),
        (CompatibleServer, None, COMPATIBLE),
        (ClaudeServer, "claude-sonnet-5-5", CLAUDE),
    ],
    ids=["gemini", "openai", "compatible", "anthropic"],
)
async def test_each_rule_is_enforced(adapter, kind, name, cases):
    with kind(name) as server:
        lawful = await lawful_request(server, adapter(server))
        for words, edits in [(None, {}), *cases]:
            status, answer, rejections = await post(server, spoilt(lawful, edits))
            assert [words in r for r in rejections if words] == [True] * bool(words), rejections
            if words is None:
                assert (status, rejections) == (200, [])
            elif words.startswith(("House", "wrong id")):
                assert status == 200
            else:
                assert status in (400, 404)
                assert words in answer


async def test_a_request_needs_its_key(server, model):
    lawful = await lawful_request(server, model)
    status, _, rejections = await post(server, lawful, without={"x-goog-api-key", "Authorization"})
    assert status in (401, 403)
    assert rejections


async def test_rules_that_lie_outside_the_body(adapter):
    with GeminiServer() as gemini, ClaudeServer() as claude, CompatibleServer() as chat:
        to_gemini, to_claude, to_chat = [
            await lawful_request(server, adapter(server)) for server in (gemini, claude, chat)
        ]
        assert (await post(gemini, to_gemini, model="other"))[0] == 404
        assert (await post(claude, to_claude, without={"anthropic-version"}))[0] == 400
        chat.model = "gpt-6-luna"
        assert "reasoning_effort" in (await post(chat, to_chat | {"model": chat.model}))[1]


async def test_a_rejection_that_no_one_expected_fails_the_test(adapter):
    with pytest.raises(AssertionError, match="rejected"), CompatibleServer() as server:
        async with aiohttp.request("POST", server.url + server.route, json={}):
            pass
