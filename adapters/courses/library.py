"""The courses of a deployment, kept in step with their files."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import structlog

from adapters.courses.faults import CourseError, Effect, Fault, any_fatal, refusal
from adapters.courses.loading import SAMPLE, course_files, course_id, load
from adapters.courses.notes.reading import notes_path
from core.course import Course
from core.problems.matching.index import index_of

POLL_SECONDS = 1.0

Stamps = Mapping[Path, tuple[int, ...]]


class Library:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps: Stamps = {}
        self.courses: Mapping[str, Course] = {}
        self.notes: Mapping[str, Path] = {}  # where they are, for each course that has any
        self.rosters: Mapping[str, Path] = {}  # likewise
        self.folders: Mapping[str, Path] = {}  # of each course's file
        self.left_out: tuple[Fault, ...] = ()  # as it was opened

    @classmethod
    def open(cls, path: Path | None, *, thorough: bool = False) -> Self:
        """A file or a folder of them; None is the bundled sample.

        Raises `CourseError` if a fault is fatal or, when `thorough`, if there is any at all.
        """
        library = cls(path or SAMPLE)
        stamps = library._look()
        if not stamps:
            fix = "Give the path of a .yaml course, or of a folder of them."
            raise refusal(library._path, None, "There is no course here.", fix)
        faults = library._update(stamps, thorough)
        if any_fatal(faults) or (thorough and faults):
            raise CourseError(faults, library.courses.values())
        library.left_out = tuple(faults)
        _log(faults)
        return library

    @property
    def default(self) -> Course:
        """The course whose id is `default`, or else the first by file name."""
        courses = self.courses
        return courses.get("default") or next(iter(courses.values()))

    async def watch(self, every: float = POLL_SECONDS) -> None:
        """Polls, because change events do not cross every container mount."""
        previous = self._stamps
        while True:
            await asyncio.sleep(every)
            stamps = await asyncio.to_thread(self._look)
            # A file that is still being written may look like a valid, shorter course.
            if stamps == previous and stamps != self._stamps:
                _log(await asyncio.to_thread(self._update, stamps))
                structlog.get_logger().info("courses_in_use", courses=list(self.courses))
            previous = stamps

    def _look(self) -> Stamps:
        return stamps_of(course_files(self._path))

    def _update(self, stamps: Stamps, thorough: bool = False) -> list[Fault]:
        """Load what has changed. A file with a fatal fault keeps the course that it last gave."""
        faults: list[Fault] = []
        courses: dict[str, Course] = {}
        for file, stamp in stamps.items():
            id = course_id(file)
            if id in courses:
                faults.append(Fault(file, None, f"Another file is also {id!r}.", "Rename one."))
                continue
            if id in self.courses:
                courses[id] = self.courses[id]
            if stamp != self._stamps.get(file):
                try:
                    loaded = load(
                        file, thorough=thorough, beside=[*courses.values()], before=courses.get(id)
                    )
                except CourseError as error:
                    faults += error.faults
                else:
                    courses[id] = loaded.course
                    faults += loaded.faults
                    index_of(loaded.course)  # so that no student waits for it
        self._stamps = stamps
        if courses:
            self.courses = courses
            self.folders = {course_id(file): file.parent for file in stamps}
            self.notes = {
                id: notes_path(file, courses[id].notes)
                for file in stamps
                if (id := course_id(file)) in courses and courses[id].notes
            }
            self.rosters = {
                id: notes_path(file, courses[id].roster)
                for file in stamps
                if (id := course_id(file)) in courses and courses[id].roster
            }
        elif not faults:
            faults.append(Fault(self._path, None, "No course is left.", "Put one back."))
        return faults


def stamps_of(files: Iterable[Path]) -> Stamps:
    stamps = {}
    for file in files:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return stamps


def _log(faults: Iterable[Fault]) -> None:
    for fault in faults:
        if fault.effect is Effect.FATAL:
            structlog.get_logger().error("course_not_loaded", fault=str(fault))
        else:  # unlike structlog, this keeps off stdout in a command that sets up no log
            logging.getLogger(__name__).warning("%s", fault)
