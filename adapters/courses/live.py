"""The courses as they are taught: each file, with the changes from chat laid over it."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Protocol
from uuid import uuid4

import structlog
from redis import RedisError

from adapters.courses.library import POLL_SECONDS
from adapters.store.changes import blank
from adapters.store.records import NewerFormat
from adapters.store.store import Store
from core.course import Course
from core.courses.check import Flaw, course_errors
from core.courses.keys import clashes, key_errors
from core.courses.sets import set_errors
from core.homework import as_students_see
from core.problems.matching.index import index_of
from core.staff.changes import (
    BLANK,
    ChangeRefused,
    Changes,
    Revision,
    between,
    laid_over,
    recorded,
)

MAX_NAME_LENGTH = 80
MAX_ID_LENGTH = 40

Edit = Callable[[Course], Course]


class Files(Protocol):
    @property
    def courses(self) -> Mapping[str, Course]: ...

    @property
    def rosters(self) -> Mapping[str, Path]: ...


class LiveCourses:
    """Reading costs no Redis command. A change made here shows at once, and others after `refresh`.

    When the files are only the bundled sample, it gives way to the first course made in chat.
    """

    def __init__(self, files: Files, store: Store, *, is_sample: bool = False) -> None:
        self.files = files
        self._store = store
        self._changes = store.changes
        self._is_sample = is_sample

    @property
    def courses(self) -> Mapping[str, Course]:
        files, alone = self.files.courses, self._changes.standing_alone()
        ids = alone if alone and self._is_sample else [*files, *alone]
        return {id: course for id in ids if (course := self._changes.over(id, files.get(id)))}

    @property
    def default(self) -> Course:
        """The course whose id is `default`, or else the first, with files before the others."""
        courses = self.courses
        return courses.get("default") or next(iter(courses.values()))

    def is_sample(self, course: str) -> bool:
        return self._is_sample and course in self.files.courses

    async def refresh(self) -> None:
        await self._changes.catch_up_all(self.files.courses)

    async def watch(self, every: float = POLL_SECONDS) -> None:
        """Until cancelled. While Redis is away, the courses stay as they were."""
        while True:
            await asyncio.sleep(every)
            try:
                with suppress(RedisError):
                    await self.refresh()
            except NewerFormat as error:
                structlog.get_logger().error(str(error))
            for course in self.courses.values():  # so that no student waits for it
                await asyncio.to_thread(index_of, course)
                await asyncio.to_thread(index_of, as_students_see(course, time.time()))

    async def change(self, course: str, edit: Edit, by: str = "") -> Revision | None:
        """Make the course what `edit` returns, or raise `ChangeRefused`.

        `edit` is given the latest course, and runs again if someone else changes it meanwhile.
        A change to the problems gives a revision, by which it can be undone.
        """
        if self.is_sample(course):
            raise ChangeRefused("sample")
        file, others = self.files.courses.get(course), self._besides(course)

        def update(earlier: Changes) -> tuple[Changes, Revision | None]:
            if not (file or earlier.stands_alone):
                raise ChangeRefused("no-course")
            old = laid_over(file or blank(course), earlier)
            _refuse_new_flaws(old, new := edit(old), others)
            step = between(*(replace(BLANK, problems=each.problems) for each in (old, new)))
            revision = Revision(uuid4().hex, by, time.time(), step)
            changes = recorded(file or blank(course), earlier, new)
            has_problems = step.before.problems or step.after.problems
            return replace(changes, stands_alone=not file), revision if has_problems else None

        return await self._changes.update(course, update)

    async def create(self, name: str, edit: Edit = lambda course: course) -> Course:
        """A course with no file and no problems. `edit` gives it its staff and channels."""
        name = " ".join(name.split())[:MAX_NAME_LENGTH]
        stem = "-".join(re.findall(r"\w+", name.casefold()))[:MAX_ID_LENGTH]
        if not stem:
            raise ChangeRefused("no-name")
        await self.refresh()
        others = self._besides("")
        if any(name.casefold() == other.name.casefold() for other in others):
            raise ChangeRefused("exists", name)
        # Another course's students' records may still lie under an id.
        taken = {*self.files.courses, *await self._store.courses()}
        id = next(id for n in count(1) if (id := stem + f"-{n}" * (n > 1)) not in taken)
        course = edit(replace(blank(id), name=name))
        _refuse_new_flaws(blank(id), course, others)

        def update(earlier: Changes) -> tuple[Changes, None]:
            if earlier.stands_alone:
                raise ChangeRefused("exists", name)
            return replace(between(blank(id), course), stands_alone=True), None

        await self._changes.update(id, update)
        return self.courses[id]

    async def forget_overtaken(self, course: str) -> None:
        """Drop the changes that the file has taken in or overruled, so that none comes back."""
        await self.change(course, lambda same: same)

    def _besides(self, course: str) -> list[Course]:
        return [c for id, c in self.courses.items() if id != course and not self.is_sample(id)]


def _refuse_new_flaws(old: Course, new: Course, others: list[Course]) -> None:
    def flaws(course: Course) -> list[Flaw]:
        return [
            *course_errors(course),
            *key_errors(course),
            *set_errors(course),
            *clashes(course, others),
        ]

    known = {flaw.cause for flaw in flaws(old)}
    for flaw in flaws(new):
        if flaw.cause not in known:
            raise ChangeRefused("flawed", f"{flaw.cause} {flaw.fix}")
