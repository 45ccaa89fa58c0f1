"""What a turn needs from the outside world."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar, TypeVarTuple

from core.course import Course
from core.passage import Passage
from core.transcript import Request, Response

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class TooHeavy(Exception):
    """A job ran past the pool's time or memory limit."""


class Pool(Protocol):
    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a module-level function away from the event loop, or raise `TooHeavy`."""


class PhotoUnavailable(Exception):
    """It has gone, or it is too large to fetch."""


class Photos(Protocol):
    async def fetch(self, platform: str, reference: str) -> bytes:
        """The bytes behind one of a Message's photos, or raise `PhotoUnavailable`."""


class Drafts(Protocol):
    """A model's drafts for the key's problems, which are made once for a whole class."""

    async def get(self, course: str, name: str) -> str | None: ...

    async def put(self, course: str, name: str, draft: str) -> None: ...


class CourseNotes(Protocol):
    async def find(self, course: Course, question: str) -> Sequence[Passage]:
        """The few that hold the question's telling words, best first. None while they load."""


class StaleContext(Exception):
    """The provider rejected a signature in the history, and would reject it for ever."""


class NoModel(Exception):
    """None is set, or none gave a usable answer before the turn's deadline."""


class Model(Protocol):
    async def answer(self, request: Request) -> Response:
        """One whole step, never an empty, blocked or truncated one. May raise `StaleContext`."""


class Models(Protocol):
    async def first_that_works(
        self, talk: Callable[[Model], Awaitable[T]], *, needs_sight: bool = False, spent: float = 0
    ) -> T:
        """Run `talk` from its start with each model in turn, or raise `NoModel`.

        `spent` is how many seconds of the turn's deadline have already gone.
        """


class NoModels:
    async def first_that_works(
        self, talk: Callable[[Model], Awaitable[T]], *, needs_sight: bool = False, spent: float = 0
    ) -> T:
        raise NoModel


NO_MODELS = NoModels()
