"""What the course's staff see of a thread."""

from dataclasses import dataclass
from enum import StrEnum

from core.messages import Address, Layer
from core.problem import Problem


class Flag(StrEnum):
    """Why a thread needs a TA."""

    ASKED = "asked"
    OUT_OF_TRIES = "out-of-tries"
    DRAFT_DISAGREES = "draft-disagrees"
    DISTRESS = "distress"
    TURN_FAILED = "turn-failed"
    KEY_DISPUTED = "key-disputed"


class Status(StrEnum):
    TUTORING = "tutoring"
    WAITING = "waiting"  # for a TA
    WITH_TA = "with-ta"
    SOLVED = "solved"
    RESOLVED = "resolved"


@dataclass(frozen=True, slots=True)
class ThreadCard:
    """A thread at a glance, as of its latest turn."""

    address: Address
    status: Status
    problem: Problem | None = None
    layer: Layer = Layer.CONCEPT
    tries: int = 0
    earned: str = ""  # the value on the badge
    holder: str = ""  # the name of the TA who has taken over
    flags: tuple[Flag, ...] = ()
    waiting_since: float = 0
    holder_id: str = ""


@dataclass(frozen=True, slots=True)
class Dissent:
    """Work whose arithmetic holds, and whose value the key rejects."""

    problem_id: str
    route: str
    value: str


@dataclass(frozen=True, slots=True)
class Note:
    """One turn, for the mirror. All of it is plain text; `remark` is in the course's language."""

    id: str
    at: float
    student_said: str = ""
    tutor_said: str = ""  # marked up as in a Reply
    remark: str = ""  # the gate's reason, or what a TA did
    flag: Flag | None = None  # raised by this turn
    summary: str = ""  # goes with a flag
    dissent: Dissent | None = None
