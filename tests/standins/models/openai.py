"""What OpenAI's two dialects share: the key, strict schemas and the shape of errors."""

from aiohttp import web

from tests.standins.models.script import Fault
from tests.standins.models.server import ModelServer, Rejected, require, schemas_in


def only(message, known, where=""):
    for key in message:
        require(key in known.split(), f"Unknown parameter: '{where}{key}'.")


def check_schema(declaration, key):
    if not declaration.get("strict"):
        return
    require(declaration[key].get("type") == "object", "Invalid schema: the root must be an object.")
    for schema in schemas_in(declaration[key]):
        require(
            "$ref" not in schema or len(schema) == 1, "Invalid schema: $ref cannot have keywords."
        )
        for keyword in ("oneOf", "allOf", "not", "default"):
            require(keyword not in schema, f"Invalid schema: '{keyword}' is not permitted.")
        require(
            {"type", "anyOf", "$ref"} & set(schema), "Invalid schema: it must have a 'type' key."
        )
        if schema.get("type") == "object":
            require(
                schema.get("additionalProperties") is False,
                "Invalid schema: 'additionalProperties' is required to be false.",
            )
            require(
                set(schema.get("required", [])) == set(schema["properties"]),
                "Invalid schema: 'required' must include every key in properties.",
            )


def check_call(call_id, arguments, longest):
    require(isinstance(arguments, str), "Invalid type for 'arguments': expected a string.")
    require(len(call_id) <= longest, "The call id is too long.", code="string_above_max_length")


class OpenAIDialect(ModelServer):
    base_path = "/v1"

    def check_access(self, request, body):
        if self.key:
            sent = request.headers.get("Authorization")
            require(sent == f"Bearer {self.key}", "Incorrect API key.", 401, "invalid_api_key")
        require(body["model"] == self.model, "The model does not exist.", 404, "model_not_found")

    def fail(self, move, body):
        rejection = {
            Fault.RATE_LIMIT: Rejected("Rate limit reached.", 429, "rate_limit_exceeded"),
            Fault.NO_CREDIT: Rejected("You exceeded your quota.", 429, "insufficient_quota"),
            Fault.OUTAGE: Rejected("The server had an error.", 500),
            Fault.BAD_KEY: Rejected(f"Incorrect API key: {self.key}.", 401, "invalid_api_key"),
            Fault.REGION: Rejected(
                "Country, region, or territory not supported",
                403,
                "unsupported_country_region_territory",
            ),
            Fault.TOO_LONG: Rejected("The input is too long.", code="context_length_exceeded"),
            Fault.STALE: Rejected("It could not be verified.", code="invalid_encrypted_content"),
        }[move.fault]
        response = self.error(rejection)
        if move.wait is not None:
            response.headers["retry-after-ms"] = str(round(move.wait * 1000))
        return response

    def error(self, rejection):
        error = {"message": str(rejection), "type": "invalid_request_error", "param": None}
        body = {"error": error | {"code": rejection.code}}
        return web.json_response(body, status=rejection.status)
