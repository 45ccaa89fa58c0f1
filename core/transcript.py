"""What passes between the tutor and a model, in a form that no provider owns."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

Schema = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Image:
    """Sent for one transcription and never stored."""

    media_type: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Prompt:
    """The user side of a turn: the student's words and the gate's note, kept as sent."""

    text: str
    images: tuple[Image, ...] = ()
    kind: Literal["prompt"] = "prompt"


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON as the model wrote it, which may not parse


@dataclass(frozen=True, slots=True)
class Origin:
    provider: str
    api: str
    endpoint: str
    model: str


@dataclass(frozen=True, slots=True)
class Native:
    """A provider's own form of a step, signatures included. It goes back only to its origin."""

    origin: Origin
    payload: str  # JSON
    prefix: str = ""  # a hash of what came before, where the provider binds the step to it


@dataclass(frozen=True, slots=True)
class Step:
    """One response of a model."""

    text: str
    calls: tuple[ToolCall, ...] = ()
    native: Native | None = None
    kind: Literal["step"] = "step"


@dataclass(frozen=True, slots=True)
class ToolResult:
    call_id: str
    name: str
    envelope: str  # a JSON object, kept verbatim
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Results:
    """One result for each call of the step before, in the same order."""

    results: tuple[ToolResult, ...]
    kind: Literal["results"] = "results"


Part = Prompt | Step | Results
Exchange = tuple[Part, ...]  # one turn: a prompt, any tool rounds, then the final step


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Schema


class Policy(StrEnum):
    AUTO = "auto"
    NONE = "none"
    SINGLE = "single"  # at most one call a step, where the provider can
    FORCED = "forced"  # at least one call, where the provider can


@dataclass(frozen=True, slots=True)
class Request:
    system: str
    history: tuple[Exchange, ...]
    turn: Exchange  # still open: ends on a prompt or on results
    tools: tuple[Tool, ...] = ()
    policy: Policy = Policy.NONE
    reply_schema: Schema | None = None


@dataclass(frozen=True, slots=True)
class Response:
    step: Step
    origin: Origin
    sdk_version: str
    input_tokens: int
    output_tokens: int
    seconds: float
    raw: str  # the provider's whole answer as JSON, for the audit trail
