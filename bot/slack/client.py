"""Slack's Web API. It never retries, and each failure says whether trying again can help."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
from redis import RedisError
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.retrying import retry
from adapters.store.platform import Gone, RetryAfter

PLATFORM = "slack"
TIMEOUT_SECONDS = 15
PAGE_LENGTH = 200

Json = dict[str, Any]

# After these, Slack may or may not have acted.
PASSING_FAULTS = (OSError, aiohttp.ClientError, SlackRequestError, RedisError)
_SLACKS_OWN_FAULTS = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")


class SlackRefusal(Gone):
    """Slack answered `ok: false`, and did nothing."""

    def __init__(self, error: str) -> None:
        super().__init__(f"Slack answered {error}")
        self.error = error


FAILURES = (SlackRefusal, RetryAfter, *PASSING_FAULTS)


def silent_logger() -> logging.Logger:
    """The libraries' own lines quote whole messages."""
    return logging.Logger(PLATFORM, logging.CRITICAL + 1)


class Client(AsyncWebClient):
    """Every method fails only with one of `FAILURES`."""

    def __init__(self, token: str | None, api_url: str | None) -> None:
        super().__init__(
            token,
            api_url or self.BASE_URL,
            TIMEOUT_SECONDS,
            logger=silent_logger(),
            retry_handlers=[],  # the default one sends again after a dropped connection
        )

    async def api_call(self, api_method: str, **options: Any) -> AsyncSlackResponse:
        try:
            return await super().api_call(api_method, **options)
        except SlackApiError as failure:
            raise _meaning(failure.response) from None


async def messages_of(
    method: Callable[..., Awaitable[AsyncSlackResponse]], **arguments: Any
) -> AsyncIterator[Json]:
    """Every page of a channel's history or a thread's replies."""
    cursor = None
    while True:
        read = partial(method, cursor=cursor, limit=PAGE_LENGTH, **arguments)
        # After the first page, starting again would only meet the limit again.
        page = await (retry(read, on=RetryAfter) if cursor else read())
        for message in page["messages"]:
            yield message
        if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
            return


def _meaning(response: object) -> Exception:
    match response:
        case (
            AsyncSlackResponse(status_code=429)
            | AsyncSlackResponse(data={"error": "ratelimited" | "rate_limited"})
        ):
            return RetryAfter(float(response.headers.get("Retry-After", 1)))
        case AsyncSlackResponse(data={"error": str(error)}) if (
            response.status_code < 500 and error not in _SLACKS_OWN_FAULTS
        ):
            return SlackRefusal(error)
    return ConnectionError("Slack failed to answer")
