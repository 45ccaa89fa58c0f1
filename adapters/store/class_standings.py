"""Reading a whole class a few students at a time, so that neither Redis nor a turn waits on it."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, TypeVar

from redis.asyncio import Redis
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from adapters.store import keys
from adapters.store.records import ADDRESS, Record
from core.messages import Scope
from core.staff.people import Person, Standings, joined
from core.thread import HelpUsed, Standing

# Each batch is about a millisecond of work between two round trips.
STANDINGS_A_BATCH = 100
NAMES_A_BATCH = 20
THREADS_FOR_A_NAME = 2  # a platform does not always tell it

T = TypeVar("T")


class _Marks(TypedDict, total=False):
    """The part of a standing that staff are shown. The rest may hold a whole problem."""

    tries: int
    badge: Scope | None
    at: float
    earned_at: float
    help_used: HelpUsed


_MARKS = Record[_Marks](_Marks)


class ClassStandings:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis

    async def names(self, course: str) -> dict[str, str]:
        """By id, for all who have a thread in the course. A name may be empty."""
        ids = [id.decode() async for id in self._redis.sscan_iter(keys.students(course), count=200)]
        names: dict[str, str] = {}
        for some in _batches(ids, NAMES_A_BATCH):
            async with self._redis.pipeline(transaction=False) as batch:
                for id in some:
                    own = keys.of_student(course, id).threads
                    batch.sort(own, 0, THREADS_FOR_A_NAME, desc=True, alpha=True)
                threads = [thread.decode() for each in await batch.execute() for thread in each]
            stored = await self._redis.mget([*map(keys.address, threads)]) if threads else []
            for address in map(ADDRESS.read, filter(None, stored)):
                student = address.student
                names[student.id] = names.get(student.id) or student.name
        return names

    async def each(
        self, course: str, people: Sequence[Person], problems: Sequence[str]
    ) -> AsyncIterator[tuple[Person, Standings]]:
        """Their marks on those problems, over all their accounts."""
        asked = [id.encode() for id in problems] or [b""]  # Redis wants at least one
        for some in _batches(people, max(1, STANDINGS_A_BATCH // len(asked))):
            async with self._redis.pipeline(transaction=False) as batch:
                for id in (id for person in some for id in person.accounts):
                    batch.hmget(keys.of_student(course, id).standings, asked)
                stored = iter(await batch.execute())
            for person in some:
                yield person, joined([_read(problems, next(stored)) for _ in person.accounts])


def _read(problems: Sequence[str], stored: Sequence[bytes | None]) -> Standings:
    found = {id: each for id, each in zip(problems, stored, strict=False) if each}
    marks = _MARKS.read_all([*found.values()])
    return {id: Standing(id, **each) for id, each in zip(found, marks, strict=True)}


def _batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
