"""All that staff can do to a course's answer key from chat. The caller checks who they are.

`course` is a course's id, and `by` the id of a member of staff. A call that changes nothing raises
`ChangeRefused`, or returns None if the key was that way already. Stored work is marked again
within seconds of any change.
"""

import asyncio
from dataclasses import dataclass, replace

from adapters.courses.images import names_in
from adapters.courses.live import LiveCourses
from adapters.courses.merging import merged_upload
from adapters.store.store import Store
from core.course import Course, Entry
from core.ports import Pool
from core.staff.changes import ChangeRefused, Changes, Revision, applied, by_name
from core.staff.confirming import Confirmed, Refused, with_answer
from core.staff.merging import Merge
from core.staff.remarking import OldBadge


@dataclass(frozen=True, slots=True)
class Upload:
    id: str  # for `confirm`; empty if it would change nothing
    merge: Merge
    preview: str  # plain text in the course's language. It holds answers


class AnswerKey:
    def __init__(self, courses: LiveCourses, store: Store, pool: Pool) -> None:
        self._courses = courses
        self._store = store
        self._pool = pool
        self._reading = asyncio.Lock()  # each upload takes a process of its own

    # A file

    async def upload(self, course: str, name: str, data: bytes) -> Upload:
        """Nothing changes until it is confirmed, which must be within the hour."""
        async with self._reading:
            now, former = await self._latest(course), await former_ids(self._store, course)
            merge = await asyncio.to_thread(merged_upload, now, name, data, former)
        is_news = merge.added or merge.changed
        wanted = names_in(merge.changes.after) & merge.images.keys()
        await self._store.images.hold(course, {name: merge.images[name] for name in wanted})
        id = await self._store.uploads.put(course, merge.changes) if is_news else ""
        return Upload(id, merge, merge.preview(now.language))

    async def confirm(self, course: str, upload: str, by: str) -> Revision | None:
        if (changes := await self._store.uploads.get(course, upload)) is None:
            raise ChangeRefused("expired")
        await self._store.images.keep(course, names_in(changes.after))
        revision = await self._apply(course, changes, by)
        await self.cancel(course, upload)
        return revision

    async def cancel(self, course: str, upload: str) -> None:
        await self._store.uploads.discard(course, upload)

    # One problem

    async def problem(self, course: str, id: str) -> Entry:
        problems: dict[str, Entry] = by_name((await self._latest(course)).problems)
        if (entry := problems.get(id.strip().casefold())) is None:
            raise ChangeRefused("no-problem", id)
        return entry

    async def with_answer(self, course: str, id: str, value: str) -> Confirmed | Refused:
        """The problem with the students' value as its answer, to `save`. May raise `TooHeavy`."""
        entry = await self.problem(course, id)
        return await self._pool.run(with_answer, entry, value, await self._latest(course))

    async def save(self, course: str, confirmed: Confirmed, by: str) -> Revision | None:
        return await self._apply(course, confirmed.changes, by)

    async def remove(self, course: str, id: str, by: str) -> Revision | None:
        """Students' records of it stay, in case it comes back."""
        gone = (await self.problem(course, id)).id

        def without(old: Course) -> Course:
            return replace(old, problems=tuple(each for each in old.problems if each.id != gone))

        return await self._courses.change(course, without, by)

    async def old_badges(self, course: str, id: str) -> list[OldBadge]:
        """Those for a value that the key now rejects. May raise `TooHeavy`."""
        return await self._store.work.old_badges(course, await self.problem(course, id), self._pool)

    # Earlier versions

    async def revisions(self, course: str) -> list[Revision]:
        """The last few changes to the key, the latest first."""
        return await self._store.changes.revisions(course)

    async def undo(self, course: str, revision: str, by: str) -> Revision:
        """That change alone. Later ones stay, and so do the badges that it gave."""
        for each in await self.revisions(course):
            if each.id == revision and (
                undone := await self._apply(course, each.changes.reversed(), by)
            ):
                return undone
        raise ChangeRefused("too-old")

    async def _apply(self, course: str, changes: Changes, by: str) -> Revision | None:
        return await self._courses.change(course, lambda old: applied(old, changes), by)

    async def _latest(self, course: str) -> Course:
        await self._store.changes.catch_up(course)
        if course not in self._courses.courses:
            raise ChangeRefused("no-course")
        return self._courses.courses[course]


async def former_ids(store: Store, course: str) -> dict[str, str]:
    """As `merge` wants them."""
    await store.changes.catch_up(course)
    return {
        **dict.fromkeys(await store.work.ids_ever_used(course), ""),
        **store.changes.of(course).removed,
    }
