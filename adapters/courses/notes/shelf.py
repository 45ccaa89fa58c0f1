"""The notes of a library's courses, kept in step with their files."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path

import structlog

from adapters.courses.library import POLL_SECONDS, Library, Stamps, stamps_of
from adapters.courses.notes.index import NotesIndex
from adapters.courses.notes.reading import SECONDS_A_JOB, note_files, read_notes
from adapters.pool import ProcessPool
from core.catalogue import language_of
from core.course import Course
from core.passage import Passage


class Shelf:
    """Empty until `load` or `watch` has run. Courses that name the same notes share them."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._stamps: dict[Path, Stamps] = {}
        self._indexes: dict[Path, NotesIndex] = {}

    async def find(self, course: Course, question: str) -> Sequence[Passage]:
        path = self._library.notes.get(course.id)
        if path is None or (index := self._indexes.get(path)) is None:
            return ()
        language = language_of(question, course.language)
        return await asyncio.to_thread(index.search, question, language)

    async def load(self) -> None:
        await self._update(await asyncio.to_thread(self._look))

    async def watch(self, every: float = POLL_SECONDS) -> None:
        """Notes that change stay in use as they were until they have been read again."""
        await self.load()
        previous: Mapping[Path, Stamps] = {}
        while True:
            await asyncio.sleep(every)
            stamps = await asyncio.to_thread(self._look)
            if stamps == previous:  # nothing is still being written
                await self._update(stamps)
            previous = stamps

    def _look(self) -> Mapping[Path, Stamps]:
        return {path: stamps_of(note_files(path)) for path in self._library.notes.values()}

    async def _update(self, stamps: Mapping[Path, Stamps]) -> None:
        for path in self._stamps.keys() - stamps.keys():
            del self._stamps[path]
            self._indexes.pop(path, None)
        for path, stamp in stamps.items():
            if stamp != self._stamps.get(path):
                self._stamps[path] = stamp
                try:
                    await self._read(path)
                except (OSError, EOFError):  # no worker would start; lessons go on
                    structlog.get_logger().exception("notes_not_loaded", notes=str(path))

    async def _read(self, path: Path) -> None:
        files = await asyncio.to_thread(note_files, path)
        async with ProcessPool(1, SECONDS_A_JOB) as pool:  # of its own, so that no turn waits
            read = await read_notes(path, files, pool)
        if read.index:
            self._indexes[path] = await asyncio.to_thread(NotesIndex, read.index)
        else:
            self._indexes.pop(path, None)
        for fault in read.faults:
            structlog.get_logger().warning("notes_fault", fault=str(fault))
        structlog.get_logger().info("notes_in_use", notes=str(path), passages=read.pieces)
