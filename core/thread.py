"""All that is remembered between turns. It is plain data, stored as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.audit import AuditEvent
from core.messages import Address, Outgoing, Scope
from core.transcript import Exchange


@dataclass(frozen=True, slots=True)
class Standing:
    """How one student stands on one problem. It follows them from thread to thread."""

    title: str
    tries: int = 0
    paused_until: float = 0
    badge: Scope | None = None


@dataclass(frozen=True, slots=True)
class Thread:
    address: Address
    language: str
    turns: int = 0
    history: tuple[Exchange, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    """Committed whole or not at all."""

    thread: Thread
    taken: int  # how many of the waiting events it dealt with, oldest first
    outgoing: tuple[Outgoing, ...]
    standings: Mapping[str, Standing]  # those that changed, by problem
    audit: tuple[AuditEvent, ...]
