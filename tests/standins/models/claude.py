"""Anthropic's Messages API, with thinking bound to all that came before it."""

import re

from aiohttp import web

from tests.standins.models.script import UNFINISHED, Fail, Fault
from tests.standins.models.server import (
    HouseRule,
    ModelServer,
    Rejected,
    digest,
    is_recursive,
    require,
    schemas_in,
)

BLOCK_FIELDS = {
    "text": "type text citations",
    "image": "type source",
    "thinking": "type thinking signature",
    "redacted_thinking": "type data",
    "tool_use": "type id name input",
    "tool_result": "type tool_use_id content is_error",
}
BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
BOUNDS |= {"minLength", "maxLength", "maxItems", "uniqueItems"}
ERROR_TYPES = {
    401: "authentication_error",
    403: "forbidden",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}
BAD_SIGNATURE = "Invalid `signature` in `thinking` block"
NO_WORKSPACE = (
    "This API key is not scoped to a workspace, so this request must include the "
    "anthropic-workspace-id header with the ID of the workspace to use."
)


def only(message, known):
    for key in message:
        require(key in [*known.split(), "cache_control"], f"{key}: Extra inputs are not permitted")


def merged(messages):
    """(role, blocks) for each run of messages with the same role."""
    turns = []
    for message in messages:
        only(message, "role content")
        require(message["role"] in ("user", "assistant"), "Unexpected role")
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        require(blocks, "all messages must have non-empty content")
        blocks = [{k: v for k, v in block.items() if k != "cache_control"} for block in blocks]
        if turns and turns[-1][0] == message["role"]:
            turns[-1][1].extend(blocks)
        else:
            turns.append((message["role"], blocks))
    return turns


def each(kind, blocks):
    return [block for block in blocks if block["type"] == kind]


def signatures(blocks):
    return [b.get("signature", b.get("data")) for b in blocks if "thinking" in b["type"]]


def prefix_of(body, turns):
    plain = [(role, [b for b in blocks if "thinking" not in b["type"]]) for role, blocks in turns]
    return digest([[block["text"] for block in system_of(body)], body.get("tools"), plain])


def system_of(body):
    system = body.get("system", [])
    return [{"type": "text", "text": system}] if isinstance(system, str) else system


class ClaudeServer(ModelServer):
    provider = "anthropic"
    default_model = "claude-haiku-5-5"
    route = "/v1/messages"
    workspace = None  # set it for a key that belongs to no single workspace

    def forget_signatures(self):
        super().forget_signatures()
        self._calls_after_thinking = set()
        self._cached = set()

    def check(self, request, body):
        sent = request.headers.get("Authorization")
        require(sent == f"Bearer {self.key}", "invalid API key", 401)
        require("anthropic-version" in request.headers, "anthropic-version: header is required")
        workspace = request.headers.get("anthropic-workspace-id")
        require(workspace or not self.workspace, NO_WORKSPACE)
        require(workspace == self.workspace, "anthropic-workspace-id must be a valid workspace ID.")
        require(body["model"] == self.model, f"model: {body['model']}", 404)
        only(body, "model max_tokens messages system tools tool_choice output_config thinking")
        require("max_tokens" in body, "max_tokens: Field required")
        self._check_settings(body)
        turns = merged(body["messages"])
        self._check_blocks(turns)
        self._check_results(turns)
        require(
            turns[-1][0] == "user",
            "This model does not support assistant message prefill. The conversation must end "
            "with a user message.",
        )
        self._check_thinking(body, turns)
        if turns[0][0] != "user":
            raise HouseRule("the first message must be the user's")
        for _, blocks in turns[-2:-1]:
            called = {call["id"] for call in each("tool_use", blocks)}
            if called & self._calls_after_thinking and not signatures(blocks):
                raise HouseRule("an open tool round came back without its thinking")

    def _check_settings(self, body):
        require(isinstance(body.get("tools", []), list), "tools: Input should be a valid list")
        for tool in body.get("tools", []):
            only(tool, "name description input_schema strict")
        for block in system_of(body):
            only(block, "type text")
            require(block["text"].strip(), "system: text content blocks must be non-empty")
        for marked in (body, *system_of(body)):
            kind = marked.get("cache_control", {"type": "ephemeral"})["type"]
            require(kind == "ephemeral", "cache_control.type: Input should be 'ephemeral'")
        larger = "haiku" not in self.model
        choice = body.get("tool_choice", {})
        only(
            choice,
            "type" if choice.get("type") == "none" else "type name disable_parallel_tool_use",
        )
        require(not choice or body.get("tools"), "tool_choice may only be given with tools")
        require(
            not (larger and choice.get("type") in ("any", "tool")),
            'tool_choice: type "tool" and "any" are not supported for this model.',
        )
        thinking = body.get("thinking", {}).get("type")
        require(
            thinking != "enabled" and not (larger and thinking == "disabled"),
            f"thinking.type {thinking} is not supported for this model.",
        )
        output = body.get("output_config", {})
        only(output, "format" if "haiku-4" in self.model else "format effort")
        root = output.get("format", {}).get("schema", {})
        require(not is_recursive(root), "output_config.format: recursive schemas are not supported")
        for schema in schemas_in(root):
            require(not {"oneOf", "not"} & set(schema), "output_config.format: use anyOf")
            mixed = "anyOf" in schema and {"type", "properties"} & set(schema)
            require(not mixed, "output_config.format: anyOf must stand alone")
            closed = schema.get("type") != "object" or schema.get("additionalProperties") is False
            require(closed, "output_config.format: 'additionalProperties' must be false")
            bounded = BOUNDS & set(schema) or schema.get("minItems", 0) > 1
            require(not bounded, "output_config.format: bounds are not supported")

    def _check_blocks(self, turns):
        blocks = [block for _, blocks in turns for block in blocks]
        for block in blocks:
            only(block, BLOCK_FIELDS[block["type"]])
        for block in each("text", blocks):
            require(block["text"].strip(), "text content blocks must be non-empty")
        ids = [call["id"] for call in each("tool_use", blocks)]
        require(len(ids) == len(set(ids)), "`tool_use` ids must be unique")
        for call in each("tool_use", blocks):
            require(isinstance(call["input"], dict), "tool_use.input: Input should be an object")
            require(
                re.fullmatch("[a-zA-Z0-9_-]+", call["id"]),
                "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'",
            )

    def _check_results(self, turns):
        called = []
        for _, blocks in [*turns, ("user", [])]:
            answered = [result["tool_use_id"] for result in each("tool_result", blocks)]
            require(
                set(answered) <= set(called),
                "unexpected `tool_use_id` found in `tool_result` blocks",
            )
            require(len(answered) == len(set(answered)), "each tool_use must have a single result")
            require(
                len(each("tool_result", blocks[: len(called)])) == len(called),
                "`tool_use` ids were found without `tool_result` blocks immediately after",
            )
            called = [call["id"] for call in each("tool_use", blocks)]

    def _check_thinking(self, body, turns):
        previous = None
        for index, (_, blocks) in enumerate(turns):
            thoughts = [self.claims(signature) for signature in signatures(blocks)]
            require(all(thoughts), f"messages.{index}.content.0: {BAD_SIGNATURE}")
            require(
                len({claims["response"] for claims in thoughts}) <= 1,
                "`thinking` or `redacted_thinking` blocks in the latest assistant message cannot "
                "be modified.",
            )
            for claims in thoughts:
                require(
                    claims["prefix"] == prefix_of(body, turns[:index])
                    and previous in (None, claims["previous"]),
                    f"messages.{index}.content.0: {BAD_SIGNATURE}. The block is bound to a "
                    "different conversation.",
                )
                previous = claims["response"]

    def reply_schema(self, body):
        return body.get("output_config", {}).get("format", {}).get("schema")

    def say(self, move, body):
        if any(isinstance(call.arguments, str) for call in move.calls):
            return self.fail(Fail(Fault.MALFORMED), body)  # here arguments are never text
        turns = merged(body["messages"])
        earlier = signatures([block for _, blocks in turns for block in blocks])
        signature = self.sign(
            body,
            response=self.new_id("msg_"),
            prefix=prefix_of(body, turns),
            previous=self.claims(earlier[-1])["response"] if earlier else None,
        )
        calls = [
            {"type": "tool_use", "id": self.new_id("toolu_"), "name": c.name, "input": c.arguments}
            for c in move.calls
        ]
        self._calls_after_thinking.update(call["id"] for call in calls)
        blocks = [{"type": "thinking", "thinking": "", "signature": signature}]
        blocks += [{"type": "text", "text": move.text}] * bool(move.text) + calls
        blocks += [{"type": "text", "text": move.after}] * bool(move.after)
        return self._message(blocks, "tool_use" if calls else "end_turn", self._cache(body, turns))

    def _cache(self, body, turns):
        """Of 100 input tokens, how many were cached: 40 for the preamble, 80 with messages."""
        preamble = prefix_of(body, [])
        prefixes = [
            digest([preamble, body.get("tool_choice"), turns[: end + 1]])
            for end in range(len(turns))
        ]
        read = 80 if self._cached & set(prefixes) else 40 if preamble in self._cached else 0
        if any("cache_control" in block for block in system_of(body)):
            self._cached.add(preamble)
        if "cache_control" in body:
            self._cached.add(prefixes[-1])
        return read

    def fail(self, move, body):
        unfinished = [{"type": "text", "text": UNFINISHED}]
        match move.fault:
            case Fault.EMPTY:
                return self._message([], "end_turn")
            case Fault.BLOCKED:
                return self._message(unfinished, "refusal")
            case Fault.TRUNCATED:
                return self._message(unfinished, "max_tokens")
            case Fault.MALFORMED:
                return self._message(unfinished, "schema_enforcement_failed")
        rejection = {
            Fault.RATE_LIMIT: Rejected("This request would exceed your rate limit.", 429),
            Fault.NO_CREDIT: Rejected(
                "Access resumes next month.", 429, "enforced_spend_limit_reached"
            ),
            Fault.OUTAGE: Rejected("Overloaded", 529),
            Fault.BAD_KEY: Rejected(f"invalid API key {self.key}", 401),
            Fault.REGION: Rejected("Request not allowed", 403),
            Fault.TOO_LONG: Rejected("prompt is too long"),
            Fault.STALE: Rejected(f"messages.1.content.0: {BAD_SIGNATURE}"),
        }[move.fault]
        response = self.error(rejection)
        if move.wait is not None:
            response.headers["retry-after"] = str(move.wait)
        return response

    def error(self, rejection):
        kind = ERROR_TYPES.get(rejection.status, "invalid_request_error")
        body = {"type": "error", "error": {"type": kind, "message": str(rejection)}}
        if rejection.code:
            body["error"]["details"] = {"error_code": rejection.code}
        return web.json_response(body, status=rejection.status)

    def _message(self, blocks, stop_reason, cached=0):
        usage = {
            "input_tokens": 100 - cached,
            "cache_read_input_tokens": cached,
            "output_tokens": 20,
        }
        body = {"id": self.new_id("msg_"), "type": "message", "role": "assistant", "usage": usage}
        return web.json_response(
            body | {"model": self.model, "content": blocks, "stop_reason": stop_reason}
        )
