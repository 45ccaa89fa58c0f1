"""From a problem's `image` to its picture: a file by the course, or else one uploaded in chat."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import structlog

from adapters.courses.images import file_in
from adapters.pictures.scaling import BadPicture, from_file
from adapters.store.images import StoredImages
from core.ports import Pool, TooHeavy

CACHED = 16  # in each of the pool's workers, as a class works on the same few problems


class Folders(Protocol):
    @property
    def folders(self) -> Mapping[str, Path]: ...


class Gallery:
    def __init__(self, files: Folders, stored: StoredImages, pool: Pool) -> None:
        self._files = files
        self._stored = stored
        self._pool = pool

    async def png(self, course: str, image: str) -> bytes | None:
        file = await self._own_file(course, image)
        try:
            png = await (self._pool.run(_read, file) if file else self._stored.get(course, image))
        except (BadPicture, TooHeavy, OSError):
            png = None
        if png is None:
            fix = "Run `tutorgate course check`."
            structlog.get_logger().warning("image_not_shown", course=course, image=image, fix=fix)
        return png

    async def file(self, course: str, image: str, scratch: Path) -> Path | None:
        """Where someone at this machine can open it. An uploaded one is put in `scratch`."""
        if own := await self._own_file(course, image):
            return own
        if (png := await self._stored.get(course, image)) is None:
            return None
        await asyncio.to_thread((copy := scratch / Path(image).name).write_bytes, png)
        return copy

    async def _own_file(self, course: str, image: str) -> Path | None:
        folder = self._files.folders.get(course)
        return await asyncio.to_thread(file_in, folder, image) if folder else None


def _read(file: Path) -> bytes:
    return _as_of(file, file.stat().st_ctime_ns)


@lru_cache(maxsize=CACHED)
def _as_of(file: Path, changed: int) -> bytes:
    return from_file(file)
