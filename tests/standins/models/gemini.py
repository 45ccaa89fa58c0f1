"""Gemini's `generateContent`."""

import base64
import re

from aiohttp import web

from tests.standins.models.script import UNFINISHED, Fail, Fault
from tests.standins.models.server import (
    HouseRule,
    ModelServer,
    Rejected,
    digest,
    require,
    schemas_in,
)

SKIP = "skip_thought_signature_validator"
DUMMY_SIGNATURES = {SKIP, base64.b64encode(SKIP.encode()).decode()}
SAMPLING = {"temperature", "topP", "topK"}
SCHEMA_KEYWORDS = (
    "$id $defs $ref $anchor type format title description enum items prefixItems minItems maxItems "
    "minimum maximum anyOf oneOf properties additionalProperties required propertyOrdering"
)
STATUSES = {403: "PERMISSION_DENIED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}
NO_REGION = "User location is not supported for the API use."


def fields(message, known):
    """A message with its keys in one style, since the service reads both."""
    camel = {re.sub("_(.)", lambda m: m[1].upper(), key): value for key, value in message.items()}
    for key in camel:
        require(key in known.split(), f'Invalid JSON payload received. Unknown name "{key}"')
    return camel


def parts_of(content):
    known = "text thought thoughtSignature functionCall functionResponse inlineData"
    return [fields(part, known) for part in fields(content, "role parts").get("parts") or []]


def each(kind, parts):
    return [part[kind] for part in parts if kind in part]


def signed_content(part):
    return digest([part.get("text"), part.get("functionCall")])


class GeminiServer(ModelServer):
    provider = "gemini"
    default_model = "gemini-3.8-flash"
    route = "/{version:v1|v1beta}/models/{model}:generateContent"
    call_ids = True
    version = None  # of the API, in the last request

    def check(self, request, body):
        key = request.headers.get("x-goog-api-key")
        require(key, "Method doesn't allow unregistered callers.", 403)
        require(key == self.key, "API key not valid.", code="API_KEY_INVALID")
        self.version = request.match_info["version"]
        require(request.match_info["model"] == self.model, "The model is not found.", 404)
        body = fields(body, "contents systemInstruction tools toolConfig generationConfig store")
        config = fields(
            body.get("generationConfig", {}),
            "maxOutputTokens thinkingConfig responseMimeType responseJsonSchema "
            + " ".join(SAMPLING),
        )
        self._check_tools(body)
        self._check_config(config, body)
        require(body.get("contents"), "contents is not specified")
        turns = [(content.get("role"), parts_of(content)) for content in body["contents"]]
        self._check_order(turns)
        self._check_signatures(turns)
        if body.get("store") is not False:
            raise HouseRule("store must be false")
        if SAMPLING & set(config):
            raise HouseRule("no sampling parameters")
        for schema in schemas_in(config.get("responseJsonSchema", {})):
            alone = "$ref" not in schema or all(key.startswith("$") for key in schema)
            require(alone, "If $ref is set, no other properties may be set.")
            if ignored := set(schema) - set(SCHEMA_KEYWORDS.split()):
                raise HouseRule(f"the service ignores {ignored} in a schema")

    def _check_tools(self, body):
        declarations = [
            fields(declaration, "name description parameters parametersJsonSchema")
            for tool in body.get("tools", [])
            for declaration in fields(tool, "functionDeclarations")["functionDeclarations"]
        ]
        for declaration in declarations:
            require(
                not {"parameters", "parametersJsonSchema"} <= set(declaration),
                "parameters and parameters_json_schema are mutually exclusive",
            )
        if "toolConfig" in body:
            require(declarations, "Function calling config is set without function_declarations")
            calling = fields(body["toolConfig"], "functionCallingConfig")["functionCallingConfig"]
            calling = fields(calling, "mode allowedFunctionNames")
            require(calling["mode"] in ("AUTO", "NONE", "ANY", "VALIDATED"), "Invalid mode")
            require(
                "allowedFunctionNames" not in calling or calling["mode"] in ("ANY", "VALIDATED"),
                "allowed_function_names needs the mode ANY or VALIDATED",
            )

    def _check_config(self, config, body):
        level = fields(config.get("thinkingConfig", {}), "thinkingLevel").get("thinkingLevel")
        before_3 = self.model.startswith("gemini-2")
        require(
            level in ((None,) if before_3 else (None, "LOW", "MEDIUM", "HIGH")),
            f"Thinking level {level} is not supported for this model",
        )
        if "responseJsonSchema" in config:
            require(
                config.get("responseMimeType") == "application/json",
                "A response schema needs the response mime type application/json",
            )
            require(not (before_3 and "tools" in body), "Function calling with JSON is unsupported")

    def _check_order(self, turns):
        calls, before = [], None
        for role, parts in turns:
            require(role in ("user", "model"), "Please use a valid role: user, model.")
            require(parts and all(parts), "contents.parts must not be empty.")
            results = [fields(r, "id name response") for r in each("functionResponse", parts)]
            require(
                calls or not results,
                "Please ensure that function response turn comes immediately after a function "
                "call turn.",
            )
            require(
                len(results) == len(calls),
                "Please ensure that the number of function response parts is equal to the number "
                "of function call parts of the function call turn.",
            )
            for call, result in zip(calls, results, strict=True):
                require(isinstance(result["response"], dict), "response must be an object")
                paired = (call.get("id"), call["name"]) == (result.get("id"), result["name"])
                require(paired, "A result has the wrong id or name.", 200)
            calls = [fields(call, "id name args") for call in each("functionCall", parts)]
            require(all(isinstance(c.get("args", {}), dict) for c in calls), "args is no object")
            require(
                not calls or before == "user",
                "Please ensure that function call turn comes immediately after a user turn or "
                "after a function response turn.",
            )
            before = role
        require(before == "user", "Requests ending with a model turn are not supported")

    def _check_signatures(self, turns):
        opened = max(
            index
            for index, (role, parts) in enumerate(turns)
            if role == "user" and not each("functionResponse", parts)
        )
        for _, parts in turns[opened:]:
            calls = [part for part in parts if "functionCall" in part]
            require(
                not calls or calls[0].get("thoughtSignature"),
                "Function call is missing a thought_signature in functionCall parts.",
            )
        for part in (part for _, parts in turns for part in parts):
            signature = part.get("thoughtSignature")
            if signature and signature not in DUMMY_SIGNATURES:
                claims = self.claims(signature.replace("-", "+").replace("_", "/"))
                require(claims, "Invalid thought signature.")
                if claims != {"model": self.model, "part": signed_content(part)}:
                    raise HouseRule("a signature on an altered part, or from another model")

    def reply_schema(self, body):
        return body.get("generationConfig", {}).get("responseJsonSchema")

    def say(self, move, body):
        if any(isinstance(call.arguments, str) for call in move.calls):
            return self.fail(Fail(Fault.MALFORMED), body)  # here arguments are never text
        calls = [
            {"functionCall": {"name": call.name, "args": call.arguments} | self._call_id()}
            for call in move.calls
        ]
        parts = [{"text": move.text}] * bool(move.text) + calls
        parts += [{"text": move.after}] * bool(move.after)
        if not calls:
            parts.append({"text": ""})  # a signature may come on an empty part
        signed = calls[0] if calls else parts[-1]
        signed["thoughtSignature"] = self.sign(body, model=self.model, part=signed_content(signed))
        return self._candidate("STOP", parts)

    def _call_id(self):
        return {"id": self.new_id("g.")} if self.call_ids else {}

    def fail(self, move, body):
        match move.fault:
            case Fault.EMPTY:
                return self._candidate("STOP", None)
            case Fault.BLOCKED:
                return web.json_response({"promptFeedback": {"blockReason": "SAFETY"}})
            case Fault.TRUNCATED:
                return self._candidate("MAX_TOKENS", [{"text": UNFINISHED}])
            case Fault.MALFORMED:
                return self._candidate("MALFORMED_FUNCTION_CALL", None)
        rejection = {
            Fault.RATE_LIMIT: Rejected("You exceeded your current quota.", 429),
            Fault.NO_CREDIT: Rejected("Your prepayment credits are depleted.", 402),
            Fault.OUTAGE: Rejected("The model is overloaded.", 503),
            Fault.BAD_KEY: Rejected(f"API key {self.key} not valid.", code="API_KEY_INVALID"),
            Fault.REGION: Rejected(NO_REGION),
            Fault.TOO_LONG: Rejected("The input exceeds the maximum number of tokens allowed."),
            Fault.STALE: Rejected("Invalid thought signature."),
        }[move.fault]
        return self.error(rejection, move.wait)

    def error(self, rejection, wait=None):
        if rejection.status == 200:
            return self._candidate("STOP", None)
        kind, details = "type.googleapis.com/google.rpc.", []
        if rejection.code:
            details.append({"@type": kind + "ErrorInfo", "reason": rejection.code})
        if wait is not None:
            details.append({"@type": kind + "RetryInfo", "retryDelay": f"{wait}s"})
        otherwise = "INVALID_ARGUMENT" if rejection.status < 500 else "UNAVAILABLE"
        if str(rejection) == NO_REGION:
            otherwise = "FAILED_PRECONDITION"
        error = {
            "code": rejection.status,
            "message": str(rejection),
            "status": STATUSES.get(rejection.status, otherwise),
            "details": details,
        }
        return web.json_response({"error": error}, status=rejection.status)

    def _candidate(self, finish, parts):
        content = {"role": "model"} | ({"parts": parts} if parts else {})
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 12, "thoughtsTokenCount": 8}
        candidate = {"content": content, "finishReason": finish}
        return web.json_response({"candidates": [candidate], "usageMetadata": usage})
