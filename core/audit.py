"""What a turn leaves behind, so that a teacher can see why the tutor did what it did."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class AuditEvent:
    event_type: str
    conversation_id: str
    turn: int
    at: float
    details: Mapping[str, Any]  # plain JSON values

    def flat(self) -> dict[str, Any]:
        own = {"event_type": self.event_type, "conversation_id": self.conversation_id}
        return {**own, "turn": self.turn, "at": self.at, **self.details}


@dataclass(frozen=True, slots=True)
class Trail:
    """Collects one turn's events."""

    conversation_id: str
    turn: int
    at: float
    events: list[AuditEvent] = field(default_factory=list)

    def add(self, event_type: str, **details: Any) -> None:
        self.events.append(
            AuditEvent(event_type, self.conversation_id, self.turn, self.at, details)
        )

    def next_reference(self) -> str:
        """A name for the event about to be added, by which later ones can point at it."""
        return f"{self.conversation_id}/{self.turn}/{len(self.events)}"
