"""All that is remembered between turns. It is plain data, stored as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.audit import AuditEvent
from core.marking.ledger import Ledger
from core.maths.verdict import Judgement
from core.messages import Address, Layer, Outgoing, Post, Scope, Staff
from core.problem import Problem
from core.reading.reading import Reading
from core.staff.desk import Flag, Note, ThreadCard
from core.transcript import Exchange


@dataclass(frozen=True, slots=True)
class HelpUsed:
    hints: int = 0
    examples: int = 0
    ta_calls: int = 0

    def __add__(self, other: "HelpUsed") -> "HelpUsed":
        return HelpUsed(
            self.hints + other.hints, self.examples + other.examples, self.ta_calls + other.ta_calls
        )


@dataclass(frozen=True, slots=True)
class Review:
    """A first try at a problem, and when that kind should come back."""

    at: float
    due: float
    stability: float  # this and the next are the scheduler's own
    difficulty: float


@dataclass(frozen=True, slots=True)
class Standing:
    """How one student stands on one problem. It follows them from thread to thread."""

    title: str
    tries: int = 0
    paused_until: float = 0
    badge: Scope | None = None
    layer: Layer = Layer.CONCEPT
    mistakes: Mapping[str, int] = field(default_factory=dict)  # by kind
    at: float = 0  # of their latest turn on it
    earned_at: float = 0  # of the work that has the badge; format 1 kept none
    help_used: HelpUsed = HelpUsed()
    review: Review | None = None
    twin_of: str = ""  # as the problem's
    problem: Problem | None = None  # kept for practice, where the course could not give it back
    earned: str = ""  # the value on the badge, if the calculator checked it

    @property
    def was_helped(self) -> bool:
        return bool(self.help_used.hints or self.help_used.examples)

    @property
    def badge_time(self) -> float:
        return (self.earned_at or self.at) if self.badge else 0

    def with_badge(self, badge: Scope | None, worked_at: float = 0, value: str = "") -> "Standing":
        """Earning it again does not make it later. By default it is for their latest turn."""
        first = self.badge_time if badge is self.badge else 0
        earned_at = (first or worked_at or self.at) if badge else 0
        return replace(self, badge=badge, earned_at=earned_at, earned=value)


@dataclass(frozen=True, slots=True)
class Work:
    """What the student wrote in one turn. It is the only evidence there is."""

    text: str
    posts: tuple[str, ...] = ()
    reading: Reading | None = None  # format 1 kept none
    at: float = 0  # nor this

    @property
    def has_maths(self) -> bool:
        """A glance, cheap enough for the event loop."""
        return any(letter.isdigit() or letter in "=/*" for letter in self.text)


@dataclass(frozen=True, slots=True)
class Receipt:
    """One run of the calculator."""

    tool: str
    expression: str
    value: str  # what it calculated, or the claim that it checked
    judgement: Judgement | None = None  # of a check
    earns: bool = False  # the value is the reference's answer


@dataclass(frozen=True, slots=True)
class Suspicion:
    """A true sum that may show a misconception, or may be a step."""

    kind: str
    result: float
    is_settled: bool = False  # by the next line of work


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
    twins_used: int = 0
    drafted: bool = False
    opened_by_staff: bool = False
    last_claim: str = ""
    ledger: Ledger = field(default_factory=Ledger)
    drafts_agree: bool | None = None  # once a second draft has been made
    was_questioned: bool = False  # about where their work parts from the drafts
    hinted: tuple[str, ...] = ()  # the latest hints from the plan
    withdrawn: str = ""  # the value of a badge that staff took back
    suspicions: tuple[Suspicion, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.is_posed and not self.earned

    @property
    def open_suspicion(self) -> Suspicion | None:
        return next((each for each in self.suspicions if not each.is_settled), None)

    def holding(self, receipt: Receipt | None) -> "Attempt":
        """An answer is earned once the student holds a receipt for it."""
        return replace(self, earned=receipt) if receipt and receipt.earns else self


class Doubt(StrEnum):
    """Each has a question under `doubt.`."""

    FINAL = "final"
    NEW_PROBLEM = "new-problem"
    MATCH = "match"
    NEXT_PART = "next-part"


@dataclass(frozen=True, slots=True)
class Query:
    """A question that waits for a yes or a no."""

    doubt: Doubt
    text: str  # the value, the message, or the id of the key's problem


@dataclass(frozen=True, slots=True)
class Seen:
    """A recent message, kept so that an edit to it can be judged."""

    post: Post
    text: str
    reaction: Scope | None = None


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
    transcript: str = ""  # of a photo, waiting for the student to confirm it
    flags: tuple[Flag, ...] = ()
    waiting_since: float = 0
    held_by: Staff | None = None
    is_resolved: bool = False
    query: Query | None = None
    last_question: str = ""  # how the tutor's latest reply ended

    def flagged(self, flag: Flag, at: float) -> "Thread":
        flags = tuple(dict.fromkeys([*self.flags, flag]))
        return replace(self, flags=flags, waiting_since=self.waiting_since or at)


@dataclass(frozen=True, slots=True)
class Turn:
    """Committed whole or not at all."""

    thread: Thread
    taken: int  # how many of the waiting events it dealt with, oldest first
    outgoing: tuple[Outgoing, ...]
    standings: Mapping[str, Standing]  # those that changed, by problem
    audit: tuple[AuditEvent, ...]
    card: ThreadCard | None = None
    note: Note | None = None

    @property
    def tokens(self) -> int:
        """Spent on models in this turn."""
        spent = (event.details for event in self.audit if event.event_type == "model_response")
        return sum(each["input_tokens"] + each["output_tokens"] for each in spent)
