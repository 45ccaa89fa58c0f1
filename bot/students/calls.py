"""What a platform tells of a command or a tap, and what it gets back to show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.routing import Arrival
from core.catalogue import language_of, say
from core.course import Course
from core.display.spans import Span, SpanKind
from core.messages import Address, Message, Post, Tap


@dataclass(frozen=True, slots=True)
class Dialect:
    """How a platform's commands are used, so that the words can say so."""

    prefix: str  # typed before a command's name
    section: str  # of the catalogue, with `not-yours` and `thread-forgotten` if it has buttons
    listed: Sequence[str]  # the commands that help lists
    has_menus: bool = False  # it completes a problem's id, and confirms with a button
    help: str = "help.text"


@dataclass(frozen=True, slots=True)
class Call:
    id: str  # for the event that it may become: the same when the platform repeats it
    heard: Arrival
    language: str  # of the student's app
    words: str = ""  # after the command's name, or on the button


@dataclass(frozen=True, slots=True)
class Told:
    """For the student's eyes only."""

    words: Sequence[Span]
    offers_to_forget: bool = False  # with a button, which calls `forget` with `YES`

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.words)


@dataclass(frozen=True, slots=True)
class Opening:
    """The platform finds a place for a thread, shows the question there, and stores its event."""

    course: Course
    question: Message | Tap
    shown: str
    app_language: str
    thread: Address | None = None  # the student's own, if it carries on there instead

    @property
    def language(self) -> str:
        return language_of(self.question.text, self.app_language)

    def heading(self, student: str) -> str:
        return say(self.language, "chat.asked", student=student)

    def event(self, post: Post | None) -> Message | Tap:
        """A badge's reaction goes on `post`, which shows the question."""
        question = self.question
        return replace(question, post=post) if isinstance(question, Message) else question


def plainly(*lines: str) -> Told:
    return Told([Span(SpanKind.TEXT, "\n".join(lines))])
