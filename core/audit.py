"""What a turn leaves behind, so that a teacher can see why the tutor did what it did."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class AuditEvent:
    event_type: str
    conversation_id: str
    turn: int
    at: float
    details: Mapping[str, Any]  # plain JSON values
