"""What a stand-in model can be told to do. The same script runs on every dialect."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True)
class Call:
    """`arguments` given as text go out as they are, so they need not parse."""

    name: str
    arguments: dict | str

    @property
    def written(self):
        return self.arguments if isinstance(self.arguments, str) else json.dumps(self.arguments)


class Say:
    """One step: text (a dict is sent as JSON), then any calls, then any text after them."""

    def __init__(self, text="", *calls, after=""):
        self.text = text if isinstance(text, str) else json.dumps(text, ensure_ascii=False)
        self.calls = calls
        self.after = after


class Fault(StrEnum):
    EMPTY = auto()
    BLOCKED = auto()
    TRUNCATED = auto()
    MALFORMED = auto()  # the dialect's own way of saying that a step went wrong
    NOT_JSON = auto()
    WRONG_SHAPE = auto()
    RATE_LIMIT = auto()
    NO_CREDIT = auto()
    OUTAGE = auto()
    BAD_KEY = auto()
    REGION = auto()
    TOO_LONG = auto()
    STALE = auto()
    DROP = auto()
    HANG = auto()


@dataclass(frozen=True)
class Fail:
    fault: Fault
    wait: float | None = None


@dataclass(frozen=True)
class Raw:
    """Any other answer, as it should appear on the wire."""

    body: dict
    status: int = 200


@dataclass(frozen=True)
class Altered:
    """Another move, whose answer passes through `change` on its way to the wire."""

    move: object
    change: object


# Truncated and blocked steps carry this, so that a test can see whether it got through.
UNFINISHED = "The unfinished thought is"
