"""What passes between the store and a place where students talk to the tutor."""

from collections.abc import Mapping
from typing import Protocol

from adapters.retrying import RetryAfter as RetryAfter
from adapters.store.privacy import Privacy
from core.messages import Address, Event, Outgoing
from core.thread import Standing


class Gone(Exception):
    """This can never be sent, so the outbox moves on. The text is logged: give the cause only."""


class PlatformError(Exception):
    """The platform cannot run until an admin acts. The text names the cause and the fix."""


class Platform(Protocol):
    """Runs only in the `serve` process, so each token has one sender."""

    @property
    def name(self) -> str:
        """As in `Address.platform`."""

    @property
    def connected(self) -> bool:
        """Whether students' messages are arriving right now."""

    async def run(self) -> None:
        """Listen until cancelled, then close. May raise `PlatformError`."""

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        """Send one item. A thread's items come in order, one at a time, each at least once.

        It may be called before `run` has connected. After `RetryAfter` or any unexpected error
        the same item comes again later; after `Gone` it is dropped.
        """


class Notes(Protocol):
    """A platform's own small facts: cursors, a hash of its commands, what it has sent."""

    async def get(self, name: str) -> str | None: ...

    async def set(
        self,
        name: str,
        value: str,
        *,
        seconds: int | None = None,
        owner: Address | str | None = None,
    ) -> None:
        """Keep `value` for `seconds`, or for ever.

        A note about a student names its `owner`, their thread's address or their id, and goes
        when that is forgotten or expires.
        """

    async def delete(self, name: str) -> None: ...


class Reception(Protocol):
    """The store as a front-end sees it. While Redis is away, calls raise `redis.RedisError`."""

    async def enqueue(self, address: Address, event: Event) -> bool:
        """Store the event for a turn; False if its id was seen in the past week.

        A thread's first event fixes its address. False too if the inbox is full, of which the
        student is told.
        """

    async def address(self, thread: str) -> Address | None:
        """None unless something has been enqueued for that thread."""

    async def is_waiting(self, address: Address) -> bool:
        """Whether the thread has events that no turn has dealt with yet."""

    async def standings(self, course: str, student: str) -> Mapping[str, Standing]:
        """By problem, for a course's id and a student's id."""

    def notes(self, platform: str) -> Notes: ...

    @property
    def privacy(self) -> Privacy: ...
