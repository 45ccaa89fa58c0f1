"""The OpenAI SDK's client and errors, which serve both of its dialects."""

import base64
from collections.abc import Awaitable
from typing import Any

import openai

from adapters.models.failure import ErrorTable, ModelFailure, Trouble, reading_reply, wait_hint
from core.ports import StaleContext
from core.transcript import Image, Origin

_ERRORS = ErrorTable(
    codes={
        "invalid_api_key": Trouble.BAD_KEY,
        "model_not_found": Trouble.UNKNOWN_MODEL,
        "unsupported_country_region_territory": Trouble.REGION,
        r"insufficient_quota|credit_balance_exhausted|\w*spend_limit_exceeded": Trouble.NO_CREDIT,
        "context_length_exceeded|exceed_context_size_error": Trouble.TOO_LONG,
        "invalid_encrypted_content": StaleContext,
    },
    # Compatible servers agree on neither a status nor a code.
    wordings={
        "encrypted.content|thought.signature|Items are not persisted": StaleContext,
        "type 'reasoning'|'reasoning' item": StaleContext,
        "context.(length|size|window)|maximum model length": Trouble.TOO_LONG,
        "image(s|_url| inputs?) (is|are) (not|only) supported": Trouble.BLIND,
        "required for image input|not a multimodal": Trouble.BLIND,
        "not support (image|vision|multimodal)": Trouble.BLIND,
        "--jinja": Trouble.REJECTED,
    },
)


def open_client(origin: Origin, key: str) -> openai.AsyncOpenAI:
    # With no key at all the SDK would read OPENAI_API_KEY, and send it to any server.
    client = openai.AsyncOpenAI(
        api_key=key or "none",
        base_url=origin.endpoint,
        max_retries=0,
        timeout=openai.Timeout(None, connect=5),
    )
    if origin.provider != "openai":
        # The SDK fills these from OPENAI_* variables, and has no argument that leaves them empty.
        client.organization = client.project = None
        client._custom_headers = {}
    return client


async def wire_json(sending: Awaitable[Any]) -> Any:
    """The body of a raw response, as the server wrote it."""
    with reading_reply():
        try:
            return (await sending).http_response.json()
        except openai.APIStatusError as error:
            raise _failure(error) from None
        except openai.APIConnectionError:
            raise ModelFailure(Trouble.UNREACHABLE) from None


def data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"


def _failure(error: openai.APIStatusError) -> Exception:
    fields = error.body if isinstance(error.body, dict) else {}
    codes = (fields.get("code"), fields.get("type"))
    message = fields.get("message") or error.response.text
    return _ERRORS.read(error.status_code, codes, message, wait_hint(error.response.headers))
