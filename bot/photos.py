"""A photo stays where the student sent it, and is fetched from there for its turn."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

import structlog

from adapters.store.platform import Gone, Platform, PlatformError
from core.ports import PhotoUnavailable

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

    def add(self, platforms: Iterable[Platform]) -> None:
        self._sources |= {p.name: p for p in platforms if isinstance(p, PhotoSource)}

    async def fetch(self, platform: str, reference: str) -> bytes:
        """A passing fault is left to rise, so that the turn is tried again."""
        if platform not in self._sources:
            log.warning("This process has no way to that platform's photos.", platform=platform)
            raise PhotoUnavailable
        try:
            return await self._sources[platform].fetch_photo(reference)
        except (Gone, PlatformError) as cause:
            log.warning("a photo could not be fetched", platform=platform, cause=str(cause))
            raise PhotoUnavailable from cause

    async def aclose(self) -> None:
        """In a worker no platform runs, so none would close what a fetch has opened."""
        for source in self._sources.values():
            if isinstance(source, _KeepsSession):
                await source.close()
