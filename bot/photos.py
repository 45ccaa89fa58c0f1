"""A photo stays where the student sent it, and is fetched from there for its turn."""

import asyncio
from collections.abc import Iterable
from typing import Protocol, runtime_checkable

import structlog

from adapters.pictures.photo import Unfit, fitted
from adapters.store.platform import Gone, Platform, PlatformError
from core.ports import PhotoUnavailable

MAX_DOWNLOAD_BYTES = 50 * 2**20  # of a photo as it was sent, before it is scaled down

log = structlog.get_logger()


@runtime_checkable
class PhotoSource(Protocol):
    async def fetch_photo(self, reference: str) -> bytes:
        """Needs no `run`, so a worker can call it. Raises `Gone` if deleted or too large."""


@runtime_checkable
class _KeepsSession(Protocol):
    async def close(self) -> None: ...


class PlatformPhotos:
    """Platforms are made after the tutor, whose pool they use, so they are added later."""

    def __init__(self) -> None:
        self._sources: dict[str, PhotoSource] = {}
        self._scaling = asyncio.Lock()  # an unpacked photo can take hundreds of megabytes

    def add(self, platforms: Iterable[Platform]) -> None:
        self._sources |= {p.name: p for p in platforms if isinstance(p, PhotoSource)}

    async def fetch(self, platform: str, reference: str) -> bytes:
        """A passing fault is left to rise, so that the turn is tried again."""
        if platform not in self._sources:
            log.warning("This process has no way to that platform's photos.", platform=platform)
            raise PhotoUnavailable
        try:
            photo = await self._sources[platform].fetch_photo(reference)
            async with self._scaling:
                return await asyncio.to_thread(fitted, photo)
        except (Gone, PlatformError, Unfit) as cause:
            log.warning("a photo could not be fetched", platform=platform, cause=str(cause))
            raise PhotoUnavailable from cause

    async def aclose(self) -> None:
        """In a worker no platform runs, so none would close what a fetch has opened."""
        for source in self._sources.values():
            if isinstance(source, _KeepsSession):
                await source.close()
