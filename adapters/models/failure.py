"""The ways in which a model fails, in terms that no provider owns."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum

from core.ports import StaleContext


class Trouble(StrEnum):
    BAD_KEY = "bad_key"
    FORBIDDEN = "forbidden"
    REGION = "region"
    WORKSPACE = "workspace"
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
    """No usable step. The provider's `message` may quote a key or a student, so is never logged."""

    def __init__(
        self,
        trouble: Trouble,
        status: int | None = None,
        wait: float | None = None,
        *,
        code: str = "",
        message: str = "",
    ):
        super().__init__(trouble.value)
        self.trouble = trouble
        self.status = status
        self.wait = wait
        self.code = code
        self.message = message

    def explain(self, name: str) -> str:
        """What an admin should know about the model `provider/name`, ending with the fix."""
        setting = name.partition("/")[0].upper()
        cause, fix = _ADVICE[self.trouble]
        if (setting, self.trouble) == ("COMPATIBLE", Trouble.TRUNCATED):
            fix = _THINK_LESS
        code = f", {self.code}" if self.code else ""
        status = f" (HTTP {self.status}{code})" if self.status else ""
        fix = fix.format(key=f"{setting}_API_KEY", url=f"{setting}_BASE_URL")
        return f"{name} {cause}{status}. {fix}."


_ANOTHER = "If it keeps happening, put another model first in TUTORGATE_MODELS"
_THINK_LESS = (
    "If the model thinks before it replies, set COMPATIBLE_REASONING_EFFORT to none, or raise "
    "COMPATIBLE_MAX_TOKENS"
)
_ADVICE = {
    Trouble.BAD_KEY: ("refused the key", "Set {key} to a key that may use this model"),
    Trouble.FORBIDDEN: (
        "refused access",
        "Check that {key} may use this model, and that the provider serves this machine's country "
        "and network",
    ),
    Trouble.REGION: (
        "is not offered to this account in the region where the tutor runs",
        "Check the provider's list of countries and whether yours needs a paid plan, or choose "
        "another provider in TUTORGATE_MODELS",
    ),
    Trouble.WORKSPACE: (
        "needs to know the key's workspace",
        "Set ANTHROPIC_WORKSPACE_ID to its id, which begins with wrkspc_",
    ),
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


_BY_STATUS = {
    401: Trouble.BAD_KEY,
    402: Trouble.NO_CREDIT,
    403: Trouble.FORBIDDEN,
    404: Trouble.UNKNOWN_MODEL,
    408: Trouble.OUTAGE,
    409: Trouble.OUTAGE,
    413: Trouble.TOO_LONG,
    429: Trouble.RATE_LIMIT,
}


@dataclass(frozen=True, slots=True)
class ErrorTable:
    """How one provider's errors are read: by code, then by wording, then by HTTP status."""

    codes: Mapping[str, Trouble | type[StaleContext]]  # each key is a pattern for a whole code
    wordings: Mapping[str, Trouble | type[StaleContext]]  # for causes that have no code

    def read(
        self, status: int, codes: Iterable[object], message: object, wait: float | None
    ) -> Exception:
        """`codes` come as the provider wrote them, the most exact first."""
        names = [c for c in codes if isinstance(c, str) and re.fullmatch("[A-Za-z_]{1,64}", c)]
        words = message if isinstance(message, str) else ""
        causes = [
            cause
            for name in names
            for pattern, cause in self.codes.items()
            if re.fullmatch(pattern, name)
        ]
        if status in (400, 404, 422, 500):  # the others say enough by themselves
            causes += [c for p, c in self.wordings.items() if re.search(p, words, re.IGNORECASE)]
        otherwise = Trouble.OUTAGE if status >= 500 else Trouble.REJECTED
        cause = causes[0] if causes else _BY_STATUS.get(status, otherwise)
        if not isinstance(cause, Trouble):
            return cause()
        return ModelFailure(cause, status, wait, code=names[0] if names else "", message=words)


def wait_hint(headers: Mapping[str, str]) -> float | None:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[header]) / per_second)
    return None


_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


@contextmanager
def reading_reply() -> Iterator[None]:
    """The SDKs hand on whatever came with a 200, be it a proxy's page or JSON of another shape."""
    try:
        yield
    except _WRONG_SHAPE as error:
        raise ModelFailure(Trouble.MALFORMED) from error
