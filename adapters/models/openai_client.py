"""The OpenAI SDK's client and errors, which serve both of its dialects."""

import base64
import re
from collections.abc import Awaitable
from typing import Any

import openai

from adapters.models.failure import ModelFailure, Trouble, from_status, reading_reply, wait_hint
from core.ports import StaleContext
from core.transcript import Image, Origin

# Compatible servers agree on neither a status nor a code for these, so their words are read too.
_TROUBLES = {
    Trouble.TOO_LONG: r"context.(length|size|window)|maximum model length",
    Trouble.BLIND: (
        r"image(s|_url| inputs?) (is|are) (not|only) supported|required for image input"
        r"|not support (image|vision|multimodal)|not a multimodal"
    ),
    Trouble.REJECTED: r"--jinja",
}
_BILLING = r"insufficient_quota|credit_balance_exhausted|spend_limit_exceeded"
_STALE = (
    r"encrypted.content|thought.signature|Items are not persisted|type 'reasoning'|'reasoning' item"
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
    status, body = error.status_code, error.response.text
    if status in (400, 404) and re.search(_STALE, body):
        return StaleContext()
    if status == 429 and re.search(_BILLING, body):
        return ModelFailure(Trouble.NO_CREDIT, status)
    for trouble, words in _TROUBLES.items():
        if re.search(words, body, re.IGNORECASE):
            return ModelFailure(trouble, status)
    return from_status(status, wait_hint(error.response.headers))
