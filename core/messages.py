"""The one vocabulary that every front-end translates to and from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from core.maths.verdict import Verdict

MAX_MESSAGE_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Student:
    id: str  # starts with the platform: "discord-1234"
    name: str = ""  # for staff only: never in a prompt or a log


@dataclass(frozen=True, slots=True)
class Address:
    """Whose thread this is, and where its replies go."""

    thread: str  # unique across platforms: "discord-5678"
    course: str
    student: Student
    platform: str
    channel: str = ""
    private: bool = False  # classmates cannot read it
    link: str = ""
    language: str = ""  # that the student chose to begin in, if not the course's


@dataclass(frozen=True, slots=True)
class Post:
    """A message on a platform, so that a reaction can find it."""

    channel: str
    id: str


# What a student does. Each `id` is unique, and the same when a platform repeats the event.


@dataclass(frozen=True, slots=True)
class Earlier:
    """A line of the history that an API client supplies with a thread's first message."""

    role: Literal["user", "model"]
    text: str


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    text: str
    post: Post | None = None
    photos: tuple[str, ...] = ()  # references that the platform can fetch, never bytes
    earlier: tuple[Earlier, ...] = ()
    kind: Literal["message"] = "message"


class Button(StrEnum):
    SUGGESTION = "suggestion"
    HINT = "hint"
    CALCULATE = "calculate"
    ASK_TA = "ask-ta"
    CONFIRM_PHOTO = "confirm-photo"
    YES = "yes"
    NO = "no"
    PRACTICE = "practice"


@dataclass(frozen=True, slots=True)
class Tap:
    id: str
    button: Button
    text: str = ""  # a suggestion's words, which are the tutor's and so never evidence
    kind: Literal["tap"] = "tap"


@dataclass(frozen=True, slots=True)
class Edit:
    id: str
    post: Post
    text: str | None  # None: the message was deleted
    kind: Literal["edit"] = "edit"


# What staff do.


@dataclass(frozen=True, slots=True)
class Staff:
    id: str  # starts with the platform
    name: str


class Act(StrEnum):
    TAKE_OVER = "take-over"
    REPLY = "reply"
    HAND_BACK = "hand-back"
    OPEN_GATE = "open-gate"
    OVERRIDE = "override"  # accept an answer, whatever the verdict was
    WITHDRAW = "withdraw"  # take a badge back
    RESOLVE = "resolve"


@dataclass(frozen=True, slots=True)
class StaffAction:
    id: str
    act: Act
    staff: Staff
    text: str = ""  # a reply, the value to accept, or why a badge is withdrawn
    relayed: bool = True  # false for a reply that the TA wrote where the student can see it
    kind: Literal["staff"] = "staff"
    problem: str = ""  # the id of the one whose badge is withdrawn, if not the one under way


@dataclass(frozen=True, slots=True)
class KeyChange:
    """These problems are now marked differently, so the thread's work on them is marked again."""

    id: str
    problems: tuple[str, ...]
    kind: Literal["key-change"] = "key-change"


Event = Message | Tap | Edit | StaffAction | KeyChange


# What the tutor does.


class Layer(StrEnum):
    CONCEPT = "concept"
    PROCESS = "process"
    VERIFICATION = "verification"


class Scope(StrEnum):
    ANSWER = "answer"  # right for the problem
    CALCULATION = "calculation"  # formula, units and arithmetic hold for the values shown


REACTIONS = {Scope.ANSWER: "✅", Scope.CALCULATION: "🧮"}


class Mark(StrEnum):
    RIGHT = "right"  # true of this problem
    ADDS_UP = "adds_up"  # true in itself, and code cannot tell whether it leads anywhere
    WRONG = "wrong"
    UNREAD = "unread"  # maths that cannot be checked


@dataclass(frozen=True, slots=True)
class LineMark:
    quote: str
    mark: Mark


@dataclass(frozen=True, slots=True)
class Badge:
    scope: Scope
    value: str
    text: str  # plain text, as is the detail
    detail: str


@dataclass(frozen=True, slots=True)
class Graph:
    """Curves in one variable, with the earned solution marked."""

    curves: tuple[str, ...]
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    """`text` may hold **bold**, *emphasis*, `code`, $inline$ and $$display$$ maths, and no more."""

    id: str  # the same on every attempt to send it
    text: str
    language: str
    layer: Layer = Layer.CONCEPT
    suggestions: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()  # each labelled by the catalogue's `button.` section
    verdict: Verdict | None = None
    first_wrong_line: int | None = None
    problem_id: str | None = None
    calculation_used: bool = False
    badge: Badge | None = None
    react_to: Post | None = None  # gets the badge's reaction
    graph: Graph | None = None
    answers: tuple[str, ...] = ()  # ids of the student's events that this replies to
    from_staff: bool = False  # a TA wrote it, not the tutor
    kind: Literal["reply"] = "reply"
    marks: tuple[LineMark, ...] = ()  # for the lines of the message that it answers
    image: str = ""  # as in `Entry.image`, when it takes up the problem; the sender fetches it


@dataclass(frozen=True, slots=True)
class Unreact:
    id: str
    post: Post
    scope: Scope
    kind: Literal["unreact"] = "unreact"


Outgoing = Reply | Unreact
