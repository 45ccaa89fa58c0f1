"""All that is remembered between turns. It is plain data, stored as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from core.audit import AuditEvent
from core.maths.verdict import Judgement
from core.messages import Address, Outgoing, Scope
from core.problem import Problem
from core.transcript import Exchange


@dataclass(frozen=True, slots=True)
class Standing:
    """How one student stands on one problem. It follows them from thread to thread."""

    title: str
    tries: int = 0
    paused_until: float = 0
    badge: Scope | None = None


@dataclass(frozen=True, slots=True)
class Work:
    """What the student wrote in one turn. It is the only evidence there is."""

    text: str
    posts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Receipt:
    """One run of the calculator."""

    tool: str
    expression: str
    value: str  # what it calculated, or the claim that it checked
    judgement: Judgement | None = None  # of a check
    earns: bool = False  # the value is the reference's answer


@dataclass(frozen=True, slots=True)
class Attempt:
    """One student's work on one problem."""

    problem: Problem
    work: tuple[Work, ...] = ()
    earned: Receipt | None = None
    is_posed: bool = False  # it asks for something, and is not just talk about an idea
    was_opened: bool = False  # the student has been told that the calculator is open
    hints_given: int = 0
    nudges: int = 0
    twin_shown: bool = False
    drafted: bool = False

    def holding(self, receipt: Receipt | None, checked_against: Problem) -> "Attempt":
        """An answer is earned once the student holds a receipt for it."""
        if not (receipt and receipt.earns):
            return self
        return replace(self, problem=checked_against, earned=receipt)


@dataclass(frozen=True, slots=True)
class Seen:
    """A recent message, kept so that an edit to it can be judged."""

    post: str
    text: str
    reaction: Scope | None = None


class Flag(StrEnum):
    """Why a thread needs a TA."""

    ASKED = "asked"
    OUT_OF_TRIES = "out-of-tries"
    DRAFT_DISAGREES = "draft-disagrees"


@dataclass(frozen=True, slots=True)
class Thread:
    address: Address
    language: str
    turns: int = 0
    history: tuple[Exchange, ...] = ()
    attempt: Attempt | None = None
    set_aside: tuple[Attempt, ...] = ()  # earlier problems, the latest last
    follow_up: Problem | None = None  # a variant that the tutor offered after a badge
    suggestions: tuple[str, ...] = ()
    seen: tuple[Seen, ...] = ()
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    """Committed whole or not at all."""

    thread: Thread
    taken: int  # how many of the waiting events it dealt with, oldest first
    outgoing: tuple[Outgoing, ...]
    standings: Mapping[str, Standing]  # those that changed, by problem
    audit: tuple[AuditEvent, ...]
