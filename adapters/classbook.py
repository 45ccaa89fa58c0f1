"""What staff ask about a class's work: its gradebook, who needs help, and one student's record.

Each call takes the whole course, as it is taught. It raises `Unavailable` with words for whoever
asked, or `redis.RedisError`.
"""

import asyncio
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from adapters.courses.faults import CourseError
from adapters.courses.importing import read_apart
from adapters.courses.roster import Roster, read_roster, roster_if_any
from adapters.store.class_standings import ClassStandings
from core.catalogue import say
from core.course import Course
from core.ports import TooHeavy
from core.staff.gradebook import Gradebook, GradebookFile, roster_remarks
from core.staff.homework import SetProgress, Unavailable, chosen_set
from core.staff.people import Person, class_list, find
from core.staff.ports import RosterFile
from core.staff.spreadsheet import as_csv, as_line
from core.staff.student_record import not_one, student_record

MAX_FAULTS = 5


@dataclass(frozen=True, slots=True)
class Classbook:
    standings: ClassStandings
    rosters: Callable[[], Mapping[str, Path]]  # by course. Each is read afresh, and is not kept.
    clock: Callable[[], float] = time.time
    _reading: asyncio.Lock = field(default_factory=asyncio.Lock)  # each upload takes a process

    async def gradebook(
        self, course: Course, set_name: str = "", *, marks_only: bool = False
    ) -> GradebookFile:
        """`marks_only` makes the file for Canvas or Moodle."""
        now = self.clock()
        only = chosen_set(course, set_name, now) if set_name else None
        book = Gradebook.of(course, now, only, marks_only=marks_only)
        roster, people = await self._class(course)
        if marks_only and not roster.students:
            raise Unavailable(say(course.language, "gradebook.needs-roster"))
        lines, strangers = [], []
        async for person, standings in self.standings.each(course.id, people, book.problems):
            if book.has_row_for(person, standings):
                lines.append(as_line(book.row(person, standings)))
            if roster.students and standings and not person.enrolled:
                strangers.append(person)
        counts = {"students": len(lines), "problems": len(book.problems)}
        title = only.title if only else course.name
        stem = f"{course.id} {only.id if only else ''} {'marks' if marks_only else 'gradebook'}"
        return GradebookFile(
            re.sub(r"\W+", "-", stem) + ".csv",
            as_csv([book.headings]) + b"".join(lines),
            (
                say(course.language, "gradebook.summary", title=title, **counts),
                *roster_remarks(book, people, strangers),
                *_faults(roster, course.language),
            ),
        )

    async def set_progress(self, course: Course, set_name: str = "") -> SetProgress:
        """With no name, for the set that is due next, or else was due last."""
        now = self.clock()
        homework = chosen_set(course, set_name, now)
        roster, people = await self._class(course)
        progress = SetProgress(course, homework, now, has_roster=bool(roster.students))
        problems = [entry.id for entry in homework.problems]
        async for person, standings in self.standings.each(course.id, people, problems):
            progress.add(person, standings)
        return progress

    async def student(self, course: Course, words: str) -> list[str]:
        """Paragraphs of plain text. `words` are a name, a mention, or a chat or school id."""
        _, people = await self._class(course)
        found = await asyncio.to_thread(find, people, words)
        if len(found) != 1:
            raise Unavailable(not_one(found, words, course.language))
        problems = [entry.id for entry in course.problems]
        [(person, standings)] = [e async for e in self.standings.each(course.id, found, problems)]
        return student_record(course, person, standings, self.clock())

    async def roster_in(self, course: Course, data: bytes) -> RosterFile | None:
        """None if an uploaded file is no roster."""
        try:
            async with self._reading:
                roster = await asyncio.to_thread(_uploaded, data)
        except TooHeavy as error:
            raise Unavailable(say(course.language, "upload.too-heavy")) from error
        if roster is None:
            return None
        return RosterFile(roster.students, tuple(_faults(roster, course.language)))

    async def _class(self, course: Course) -> tuple[Roster, Sequence[Person]]:
        roster, names = await self._roster(course), await self.standings.names(course.id)
        return roster, await asyncio.to_thread(class_list, roster.students, names)

    async def _roster(self, course: Course) -> Roster:
        file = self.rosters().get(course.id)
        if course.students or file is None:
            return Roster(course.students)
        try:
            return await asyncio.to_thread(read_roster, file)
        except CourseError as error:
            [fault, *_] = error.faults
            place = f"{file.name}:{fault.line}" if fault.line else file.name
            told = f"{place}: {fault.cause} {fault.fix}"
            raise Unavailable(say(course.language, "gradebook.bad-roster", fault=told)) from error


def _uploaded(data: bytes) -> Roster | None:
    with TemporaryDirectory() as folder:
        (file := Path(folder, "roster")).write_bytes(data)
        return read_apart(partial(roster_if_any, file))


def _faults(roster: Roster, language: str) -> list[str]:
    lines = [
        say(language, "gradebook.roster-row", row=fault.line, fault=f"{fault.cause} {fault.fix}")
        if fault.line
        else f"{fault.cause} {fault.fix}"
        for fault in roster.faults[:MAX_FAULTS]
    ]
    if rest := roster.faults[MAX_FAULTS:]:
        lines.append(say(language, "student-record.more", count=len(rest)))
    return ["\n".join(lines)] if lines else []
