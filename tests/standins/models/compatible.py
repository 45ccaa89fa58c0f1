"""Chat Completions, with the faults of OpenAI, llama.cpp and vLLM together."""

import json

from aiohttp import web

from tests.standins.models.openai import OpenAIDialect, check_call, check_schema, only
from tests.standins.models.script import UNFINISHED, Fault
from tests.standins.models.server import HouseRule, is_recursive, require

MESSAGE_FIELDS = {
    "system": "role content",
    "user": "role content",
    "assistant": "role content tool_calls reasoning_content",
    "tool": "role content tool_call_id",
}
UNANSWERED = (
    "An assistant message with 'tool_calls' must be followed by tool messages responding to each "
    "'tool_call_id'."
)


class CompatibleServer(OpenAIDialect):
    """Like Ollama, it plays a scripted call whatever `tool_choice` says. `key=""` needs no key."""

    provider = "compatible"
    default_model = "local"
    route = "/chat/completions"
    sees = True
    thinks = 0  # tokens spent before each reply, unless `reasoning_effort` is "none"
    context = None  # in characters of the messages

    def check(self, request, body):
        self.check_access(request, body)
        only(
            body,
            "model messages max_tokens tools tool_choice parallel_tool_calls response_format "
            "temperature reasoning_effort",
        )
        for tool in body.get("tools", []):
            only(tool, "type function", "tools[0].")
            only(tool["function"], "name description parameters strict", "tools[0].function.")
            check_schema(tool["function"], "parameters")
        require("tools" in body or "tool_choice" not in body, "'tool_choice' needs 'tools'.")
        if "tools" in body and self.model.startswith(("gpt-5.6", "gpt-6")):
            require(
                body.get("reasoning_effort") == "none",
                f"Function tools with reasoning_effort are not supported for {self.model}.",
            )
        if declared := body.get("response_format", {}).get("json_schema"):
            only(declared, "name description schema strict", "response_format.json_schema.")
            check_schema(declared, "schema")
            is_recursive(declared["schema"])  # a grammar may recurse, but not refer to nothing
        self._check_messages(body["messages"])
        if "tools" in body and ("response_format" in body or body.get("tool_choice") == "none"):
            raise HouseRule("tools go with neither a reply's grammar nor a lock")

    def _check_messages(self, messages):
        waiting = []
        for index, message in enumerate(messages):
            role = message["role"]
            only(message, MESSAGE_FIELDS[role], f"messages[{index}].")
            require(role != "system" or index == 0, "System message must be at the beginning.")
            if role == "tool":
                require(
                    message["tool_call_id"] in waiting,
                    "Messages with role 'tool' must be a response to a preceding message with "
                    "'tool_calls'.",
                )
                waiting.remove(message["tool_call_id"])
                continue
            require(not waiting, UNANSWERED)
            for call in message.get("tool_calls", []):
                check_call(call["id"], call["function"]["arguments"], 40)
                json.loads(call["function"]["arguments"])  # as chat templates do
                require(call["id"] not in waiting, "Duplicate tool call id.")
                waiting.append(call["id"])
            if role == "assistant" and "reasoning_content" in message:
                claims = self.claims(message["reasoning_content"])
                require(claims, "Invalid thought signature.")
        require(not waiting, UNANSWERED)

    def beyond_limits(self, body):
        """Neither limit can be known beforehand, so meeting one is no fault of the client's."""
        sent = json.dumps(body["messages"])
        if not self.sees and '"image_url"' in sent:
            error = {"code": 500, "message": "image input is not supported", "type": "server_error"}
        elif self.context and len(sent) > self.context:
            message = "the request exceeds the available context size, try increasing it"
            error = {"code": 400, "message": message, "type": "exceed_context_size_error"}
        else:
            return None
        return web.json_response({"error": error}, status=error["code"])

    def reply_schema(self, body):
        return body.get("response_format", {}).get("json_schema", {}).get("schema")

    def say(self, move, body):
        if body.get("reasoning_effort") != "none" and self.thinks >= body["max_tokens"]:
            thought = {"content": "", "reasoning": UNFINISHED}
            return web.json_response(completion(thought, "length", body["max_tokens"]))
        calls = [
            {
                "id": self.new_id("functions.call:"),
                "type": "function",
                "function": {"name": call.name, "arguments": call.written},
            }
            for call in move.calls
        ]
        message = {"content": move.text + move.after or None}
        message["reasoning_content"] = self.sign(body, model=self.model)
        message |= {"tool_calls": calls} if calls else {}
        return web.json_response(completion(message, "tool_calls" if calls else "stop"))

    def fail(self, move, body):
        match move.fault:
            case Fault.EMPTY:
                reply = completion({"content": None})
            case Fault.BLOCKED:
                reply = completion({"content": UNFINISHED}, "content_filter")
            case Fault.TRUNCATED:
                reply = completion({"content": UNFINISHED}, "length", body["max_tokens"])
            case Fault.MALFORMED:
                reply = completion({"content": '<tool_call>{"name": "calculate"'})
            case _:
                return super().fail(move, body)
        return web.json_response(reply)


def completion(message, finish="stop", written=20):
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": finish}
    usage = {"prompt_tokens": 100, "completion_tokens": written}
    return {"object": "chat.completion", "choices": [choice], "usage": usage}
