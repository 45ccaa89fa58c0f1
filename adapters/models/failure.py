"""The ways in which a model fails, in terms that no provider owns."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import StrEnum


class Trouble(StrEnum):
    BAD_KEY = "bad_key"
    UNKNOWN_MODEL = "unknown_model"
    NO_CREDIT = "no_credit"
    RATE_LIMIT = "rate_limit"
    OUTAGE = "outage"
    UNREACHABLE = "unreachable"
    SLOW = "slow"
    REJECTED = "rejected"
    TOO_LONG = "too_long"
    BLIND = "blind"
    EMPTY = "empty"
    BLOCKED = "blocked"
    TRUNCATED = "truncated"
    MALFORMED = "malformed"


class ModelFailure(Exception):
    """No usable step. It holds none of the provider's prose, which may quote a key or a student."""

    def __init__(self, trouble: Trouble, status: int | None = None, wait: float | None = None):
        super().__init__(trouble.value)
        self.trouble = trouble
        self.status = status
        self.wait = wait

    def explain(self, name: str) -> str:
        """What an admin should know about the model `provider/name`, ending with the fix."""
        setting = name.partition("/")[0].upper()
        cause, fix = _ADVICE[self.trouble]
        status = f" (HTTP {self.status})" if self.status else ""
        fix = fix.format(key=f"{setting}_API_KEY", url=f"{setting}_BASE_URL")
        return f"{name} {cause}{status}. {fix}."


_ANOTHER = "If it keeps happening, put another model first in TUTORGATE_MODELS"
_ADVICE = {
    Trouble.BAD_KEY: ("refused the key", "Set {key} to a key that may use this model"),
    Trouble.UNKNOWN_MODEL: (
        "was not found",
        "Correct its name in TUTORGATE_MODELS, or the address in {url}",
    ),
    Trouble.NO_CREDIT: (
        "is out of credit",
        "Add credit or raise the spending limit on the account behind {key}",
    ),
    Trouble.RATE_LIMIT: (
        "is over its rate limit",
        "Raise the quota with the provider, or add another model to TUTORGATE_MODELS",
    ),
    Trouble.OUTAGE: (
        "had a server error",
        "Check the provider's status page or the server's log, and keep a second model in "
        "TUTORGATE_MODELS",
    ),
    Trouble.UNREACHABLE: (
        "could not be reached",
        "Check the network, that the server is running, and the address in {url}",
    ),
    Trouble.SLOW: (
        "did not answer in time",
        "Raise TUTORGATE_TURN_DEADLINE, or choose a faster model in TUTORGATE_MODELS",
    ),
    Trouble.REJECTED: (
        "rejected the request",
        "Name a chat model that supports tools and JSON replies in TUTORGATE_MODELS, and on your "
        "own server turn tool calling on",
    ),
    Trouble.TOO_LONG: (
        "has too small a context for a single turn",
        "Give the server a context of 8,192 tokens or more",
    ),
    Trouble.BLIND: ("cannot read photos", "Add a model with vision to TUTORGATE_MODELS"),
    Trouble.EMPTY: ("sent an empty reply", _ANOTHER),
    Trouble.BLOCKED: ("declined to reply, on the provider's content rules", _ANOTHER),
    Trouble.TRUNCATED: ("ran past its output limit", _ANOTHER),
    Trouble.MALFORMED: (
        "sent a reply or a tool call that could not be read",
        "Check that {url} is the API's address, or choose a model that supports tools in "
        "TUTORGATE_MODELS",
    ),
}


def from_status(status: int, wait: float | None = None) -> ModelFailure:
    """What an HTTP status means when the body says nothing more exact."""
    match status:
        case 401 | 403:
            trouble = Trouble.BAD_KEY
        case 402:
            trouble = Trouble.NO_CREDIT
        case 404:
            trouble = Trouble.UNKNOWN_MODEL
        case 413:
            trouble = Trouble.TOO_LONG
        case 429:
            trouble = Trouble.RATE_LIMIT
        case _ if status in (408, 409) or status >= 500:
            trouble = Trouble.OUTAGE
        case _:
            trouble = Trouble.REJECTED
    return ModelFailure(trouble, status, wait)


def wait_hint(headers: Mapping[str, str]) -> float | None:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[header]) / per_second)
    return None


@contextmanager
def reading_reply() -> Iterator[None]:
    """The SDKs hand on whatever came with a 200, be it a proxy's page or JSON of another shape."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ModelFailure(Trouble.MALFORMED) from error
