"""What a roster that was uploaded from chat holds on a student. A roster file is the teacher's."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from adapters.store.changes import StoredChanges
from core.course import Course, Enrolled
from core.staff.changes import Changes


class StoredRosters:
    def __init__(self, changes: StoredChanges) -> None:
        self._changes = changes

    async def rows_of(self, student: str, courses: Iterable[str]) -> dict[str, Enrolled]:
        """By course."""
        rows = {}
        for course in courses:
            await self._changes.catch_up(course)
            held = self._changes.of(course)
            for row in (*held.before.students, *held.after.students):
                if student in row.accounts:
                    rows[course] = row
        return rows

    async def forget(self, student: str, courses: Iterable[str]) -> None:
        for course in await self.rows_of(student, courses):
            await self._keep(course, lambda row: _without(row, student))

    async def drop(self, course: str) -> None:
        await self._keep(course, lambda _: None)

    async def _keep(self, course: str, kept: Callable[[Enrolled], Enrolled | None]) -> None:
        def pruned(side: Course) -> Course:
            return replace(side, students=tuple(filter(None, map(kept, side.students))))

        def update(held: Changes) -> tuple[Changes, None]:
            return replace(held, before=pruned(held.before), after=pruned(held.after)), None

        await self._changes.update(course, update)


def _without(row: Enrolled, student: str) -> Enrolled | None:
    """The row stays only for the sake of their other accounts."""
    if student not in row.accounts:
        return row
    platform, _, id = student.partition("-")
    others = " ".join(each for each in getattr(row, platform).split() if each != id)
    row = replace(row, **{platform: others})
    return row if row.accounts else None
