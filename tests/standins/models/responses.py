"""OpenAI's Responses API."""

from aiohttp import web

from tests.standins.models.openai import OpenAIDialect, check_call, check_schema, only
from tests.standins.models.script import UNFINISHED, Fault
from tests.standins.models.server import HouseRule, require

ITEM_FIELDS = {
    "message": "type id role content status phase",
    "reasoning": "type id summary content encrypted_content",
    "function_call": "type id call_id name arguments status async",
    "function_call_output": "type call_id output",
}


def kind_of(item):
    return item.get("type", "message")


class ResponsesServer(OpenAIDialect):
    provider = "openai"
    default_model = "gpt-6-luna"
    route = "/responses"

    @property
    def reasons(self):
        return not self.model.startswith("gpt-4")

    def check(self, request, body):
        self.check_access(request, body)
        only(
            body,
            "model instructions input max_output_tokens store tools tool_choice text "
            "parallel_tool_calls previous_response_id conversation "
            + ("reasoning include" if self.reasons else "temperature"),
        )
        for tool in body.get("tools", []):
            only(tool, "type name description parameters strict", "tools[0].")
            check_schema(tool, "parameters")
        require("tools" in body or "tool_choice" not in body, "'tool_choice' needs 'tools'.")
        if "text" in body:
            only(body["text"]["format"], "type name schema strict", "text.format.")
            check_schema(body["text"]["format"], "schema")
        require(body["input"], "One of 'input' or 'previous_response_id' must be provided.")
        for index, item in enumerate(body["input"]):
            only(item, ITEM_FIELDS[kind_of(item)], f"input[{index}].")
        self._check_calls(body["input"])
        self._check_reasoning(body["input"])
        if body.get("store") is not False or {"previous_response_id", "conversation"} & set(body):
            raise HouseRule("nothing may be stored with the vendor")

    def _check_calls(self, items):
        waiting, seen = set(), set()
        for item in items:
            call_id = item.get("call_id")
            if kind_of(item) == "function_call":
                check_call(call_id, item["arguments"], 64)
                ours = item.get("id", "fc").startswith("fc")
                require(ours, "Expected an ID that begins with 'fc'.")
                require(call_id not in seen, f"Duplicate call_id {call_id}.")
                waiting.add(call_id)
                seen.add(call_id)
            elif kind_of(item) == "function_call_output":
                require(isinstance(item["output"], str), "Invalid type for 'output'.")
                require(
                    call_id in waiting,
                    f"No tool call found for function call output with call_id {call_id}.",
                )
                waiting.remove(call_id)
        require(not waiting, f"No tool output found for function call {min(waiting, default='')}.")

    def _check_reasoning(self, items):
        reasoned = set()
        for item, following in zip(items, [*items[1:], {}], strict=True):
            item_id = item.get("id")
            if kind_of(item) != "reasoning":
                require(
                    not (item_id and self.reasons) or item_id in reasoned,
                    f"Item '{item_id}' was provided without its required 'reasoning' item.",
                )
                continue
            require(
                item.get("encrypted_content"),
                f"Item with id '{item_id}' not found. Items are not persisted when `store` is set "
                "to false.",
                404,
            )
            claims = self.claims(item["encrypted_content"])
            require(
                claims and (claims["id"], claims["model"]) == (item_id, self.model),
                f"The encrypted content for item {item_id} could not be verified.",
                code="invalid_encrypted_content",
            )
            require(
                following.get("id") == claims["items"][0],
                f"Item '{item_id}' of type 'reasoning' was provided without its required "
                "following item.",
            )
            reasoned.update(claims["items"])

    def reply_schema(self, body):
        return body.get("text", {}).get("format", {}).get("schema")

    def say(self, move, body):
        items = [self._message(move.text)] if move.text or not move.calls else []
        items += [
            {
                "type": "function_call",
                "id": self.new_id("fc_"),
                "call_id": self.new_id("call_"),
                "name": call.name,
                "arguments": call.written,
                "status": "completed",
                "async": False,
            }
            for call in move.calls
        ]
        items += [self._message(move.after)] if move.after else []
        return self._response([*self._reasoning(items, body), *items])

    def fail(self, move, body):
        match move.fault:
            case Fault.EMPTY:
                return self._response([])
            case Fault.BLOCKED:
                refusal = {"content": [{"type": "refusal", "refusal": UNFINISHED}]}
                return self._response([self._message("") | refusal])
            case Fault.TRUNCATED:
                details = {"incomplete_details": {"reason": "max_output_tokens"}}
                return self._response([self._message(UNFINISHED)], status="incomplete", **details)
            case Fault.MALFORMED:
                return self._response([], status="failed", error={"code": "server_error"})
        return super().fail(move, body)

    def _reasoning(self, items, body):
        if self.reasons:
            item_id = self.new_id("rs_")
            secret = self.sign(
                body, id=item_id, model=self.model, items=[item["id"] for item in items]
            )
            item = {"type": "reasoning", "id": item_id, "summary": [], "status": "completed"}
            yield item | {"encrypted_content": secret}

    def _message(self, text):
        return {
            "type": "message",
            "id": self.new_id("msg_"),
            "role": "assistant",
            "status": "completed",
            "phase": "final_answer",
            "content": [{"type": "output_text", "text": text, "annotations": []}],
        }

    def _response(self, output, status="completed", **more):
        usage = {"input_tokens": 100, "output_tokens": 20}
        body = {"id": self.new_id("resp_"), "object": "response", "model": self.model}
        return web.json_response(body | {"status": status, "output": output, "usage": usage} | more)
