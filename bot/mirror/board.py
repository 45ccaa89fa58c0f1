"""Where staff read, as the mirror needs it."""

from typing import Protocol

from core.course import Course
from core.staff.desk import ThreadCard
from core.staff.rooms import Room
from core.staff.views import View


class Board(Protocol):
    """A call that is repeated with the same `key` must post only once.

    After `RetryAfter`, which also stands for an outage, it is repeated; after `Gone` it is not.
    Each view is shown without its secrets, unless the channel is known to be private.
    """

    name: str  # the platform's

    def channel(self, course: Course) -> str:
        """Empty for a course that this board does not serve."""

    def link(self, course: Course, root: str) -> str: ...

    async def room(self, channel: str) -> Room | None:
        """None unless it is a channel where the tutor can read and write."""

    def fits(self, view: View) -> bool:
        """Whether it makes one post."""

    async def open(self, course: Course, card: ThreadCard, view: View, key: str) -> str:
        """Post a thread's card, and give the id of that root."""

    async def edit(self, course: Course, root: str, view: View) -> None:
        """After `Gone`, the thread's next turn gets a new card."""

    async def post(self, course: Course, card: ThreadCard, root: str, view: View, key: str) -> None:
        """Under the root."""

    async def announce(self, course: Course, view: View, key: str) -> None:
        """In the channel, outside any thread."""
