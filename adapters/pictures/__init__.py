"""Formulas, graphs and charts as PNG cards: dark ink on white, which reads on any theme."""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Protocol

import structlog

from core.catalogue import say
from core.display.notation import latex_to_unicode
from core.messages import Graph, Reply
from core.ports import Pool
from core.staff.homework import SetChart
from core.staff.report import Report, chart_in_words

Subject = str | Graph | Report | SetChart

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


class Images(Protocol):
    async def png(self, course: str, image: str) -> bytes | None: ...


class Pictures:
    """None stands for a picture that could not be drawn. The reply goes without it."""

    def __init__(self, pool: Pool, images: Images | None = None) -> None:
        self._pool = pool
        self._images = images

    async def of_problem(self, course: str, id: str, image: str, language: str) -> Picture | None:
        png = await self._images.png(course, image) if self._images and image else None
        return Picture(png, say(language, "image.alt", id=id)) if png else None

    async def illustrated(self, course: str, reply: Reply) -> tuple[Reply, Picture | None]:
        """The reply and its problem's picture. If that is not to be had, the reply says so."""
        picture = await self.of_problem(course, reply.problem_id or "", reply.image, reply.language)
        if reply.image and not picture:
            reply = replace(reply, text=f"{reply.text}\n\n{say(reply.language, 'image.missing')}")
        return reply, picture

    async def formula(self, latex: str) -> Picture | None:
        png = await self._draw("adapters.pictures.formula", latex)
        return Picture(png, latex_to_unicode(latex)) if png else None

    async def graph(self, graph: Graph, language: str) -> Picture | None:
        key = "chat.marked-graph" if graph.marks else "chat.graph"
        alt = say(language, key, curves="; ".join(graph.curves), marks="; ".join(graph.marks))
        png = await self._draw("adapters.pictures.plot", graph)
        return Picture(png, alt) if png else None

    async def chart(self, report: Report) -> Picture | None:
        png = await self._draw("adapters.pictures.chart", report) if report.charted else None
        return Picture(png, chart_in_words(report)) if png else None

    async def set_chart(self, chart: SetChart | None) -> Picture | None:
        png = await self._draw("adapters.pictures.homework", chart) if chart else None
        return Picture(png, chart.in_words) if chart and png else None

    async def _draw(self, artist: str, subject: Subject) -> bytes | None:
        try:
            return await self._pool.run(_draw, artist, subject)
        except Exception as error:  # noqa: BLE001 - typesetters fail in many ways on odd input
            log.warning("picture_not_drawn", artist=artist, error=type(error).__name__)
            return None


def _draw(artist: str, subject: Subject) -> bytes:
    """The drawing libraries are large, so only the pool's workers load them."""
    png: bytes = import_module(artist).draw(subject)
    return png
