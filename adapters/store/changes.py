"""Each course's changes from chat: the record in Redis, and this process's copy of it.

Every write gives the course a new `key-version`. A turn reads that along with its thread, so it
fetches the record only when the copy is stale.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

from adapters.store import keys
from adapters.store.records import CHANGES, ENTRY, REVISION
from adapters.store.scripts import script
from core.course import Course, Entry
from core.staff.changes import Changes, Revision, laid_over, with_problems

MAX_REVISIONS = 10

Update = Callable[[Changes], tuple[Changes, Revision | None]]


@dataclass(frozen=True, slots=True)
class _Copy:
    blank: Course  # what stands for the file of a course that has none
    version: bytes = b""
    changes: Changes = field(default_factory=Changes)
    laid: WeakKeyDictionary[Course, Course] = field(default_factory=WeakKeyDictionary)  # by file


class StoredChanges:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._change = script(redis, "change")
        self._copies: dict[str, _Copy] = {}
        self._fetching = asyncio.Lock()  # so that an older copy never replaces a newer

    # This process's copy

    def of(self, course: str) -> Changes:
        return self._copies[course].changes if course in self._copies else Changes()

    def standing_alone(self) -> list[str]:
        return sorted(id for id, copy in self._copies.items() if copy.changes.stands_alone)

    def over(self, course: str, file: Course | None) -> Course | None:
        """The course as it is taught: the same object, until it or its file changes."""
        copy = self._copies.get(course)
        if copy is None or not (file or copy.changes.stands_alone):
            return file
        file = file or copy.blank
        if file not in copy.laid:
            copy.laid[file] = laid_over(file, copy.changes)
        return copy.laid[file]

    async def catch_up(self, course: str, version: bytes | None = None) -> None:
        """With a `version` that has just been read, this costs nothing unless it is new."""
        if version is None:
            version = await self._redis.hget(keys.state(course), "key-version") or b""
        if version != self._version(course):
            async with self._fetching:
                if version != self._version(course):
                    await self._fetch(course)

    async def catch_up_all(self, besides: Iterable[str] = ()) -> None:
        ids = sorted({*besides, *map(bytes.decode, await self._redis.smembers(keys.COURSES))})
        async with self._redis.pipeline(transaction=False) as batch:
            for id in ids:
                batch.hget(keys.state(id), "key-version")
            versions = await batch.execute()
        for id, version in zip(ids, versions, strict=True):
            await self.catch_up(id, version or b"")

    def _version(self, course: str) -> bytes:
        return self._copies[course].version if course in self._copies else b""

    async def _fetch(self, course: str) -> None:
        async with self._redis.pipeline() as batch:
            batch.hget(keys.state(course), "key-version").get(keys.changes(course))
            version, record, entries = await batch.hgetall(keys.entries(course)).execute()
        changes = await asyncio.to_thread(_read, record, entries)
        self._copies[course] = _Copy(blank(course), version or b"", changes)

    # The record

    async def update(self, course: str, update: Update) -> Revision | None:
        """`update` runs again if someone else writes first, so it must do nothing but compute."""
        names = [keys.state(course), keys.changes(course), keys.entries(course)]
        names += [keys.revisions(course), keys.COURSES]
        while True:
            await self.catch_up(course)
            read, earlier = self._version(course), self.of(course)
            changes, revision = await asyncio.to_thread(update, earlier)
            if (record := CHANGES.write(changes)) == CHANGES.write(earlier):
                return None
            undoing = REVISION.write(revision) if revision else b""
            if await self._change(
                names, [course, read, uuid4().hex, record, undoing, MAX_REVISIONS]
            ):
                await self.catch_up(course)
                return revision

    async def revisions(self, course: str) -> list[Revision]:
        """The latest first."""
        stored = await self._redis.lrange(keys.revisions(course), 0, -1)
        return await asyncio.to_thread(lambda: [*map(REVISION.read, stored)])

    async def add_entry(self, course: str, entry: Entry) -> None:
        """A problem that the file lacks. It replaces an added problem with the same id."""
        async with self._redis.pipeline() as batch:
            batch.hset(keys.entries(course), entry.id, ENTRY.write(entry))
            await batch.hset(keys.state(course), "key-version", uuid4().hex).execute()
        await self.catch_up(course)


def blank(course: str) -> Course:
    """As an empty file of that name would load."""
    return Course(course, course)


def _read(record: bytes | None, entries: dict[bytes, bytes]) -> Changes:
    changes = CHANGES.read(record) if record else Changes()
    added = (ENTRY.read(entries[id]) for id in sorted(entries))
    return replace(changes, after=with_problems(changes.after, added))
