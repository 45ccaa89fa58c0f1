"""A course's name, language and time zone, as a form asks for them."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from zoneinfo import available_timezones

from core.catalogue import languages, say
from core.course import Course
from core.display.clipping import clip
from core.staff.changes import folded
from core.staff.ports import Courses
from core.staff.requests import MAX_NAME_LENGTH, DeskRequest
from core.staff.views import Field


@dataclass(frozen=True, slots=True)
class Chosen:
    name: str
    language: str
    timezone: str

    def of(self, course: Course) -> Course:
        return replace(course, name=self.name, language=self.language, timezone=self.timezone)


def fields(
    usual: Chosen, request: DeskRequest, flaws: Mapping[str, str], language: str
) -> tuple[Field, ...]:
    values = asdict(replace(usual, language=say(usual.language, "course-settings.spoken")))
    return tuple(
        Field(
            name,
            say(language, f"course-settings.{name}"),
            request.values.get(name, value),
            flaw=flaws.get(name, ""),
        )
        for name, value in values.items()
    )


async def read(
    request: DeskRequest, library: Courses, language: str, own: str = ""
) -> tuple[Chosen, dict[str, str]]:
    """With the flaws by field. `own` is the id of the course, if it exists already."""
    typed = request.values
    chosen = Chosen(
        clip(typed.get("name", ""), MAX_NAME_LENGTH),
        _language(typed.get("language", "")),
        await asyncio.to_thread(_zone, typed.get("timezone", "")),
    )
    others = (c for id, c in library.courses.items() if id != own and not library.is_sample(id))
    flaws = {}
    if not re.search(r"\w", chosen.name):
        flaws["name"] = say(language, "change-refused.no-name")
    elif any(folded(other.name) == folded(chosen.name) for other in others):
        flaws["name"] = say(language, "change-refused.exists", detail=chosen.name)
    if not chosen.language:
        spoken = " / ".join(say(code, "course-settings.spoken") for code in languages())
        flaws["language"] = say(language, "course-settings.no-language", languages=spoken)
    if not chosen.timezone:
        flaws["timezone"] = say(language, "course-settings.no-zone")
    return chosen, flaws


def _language(typed: str) -> str:
    """By its code, or by any of its names."""
    for code in languages():
        if folded(typed) in (code.casefold(), *say(code, "course-settings.called").split(", ")):
            return code
    return ""


def _zone(typed: str) -> str:
    """`America/New_York`, or just `new york`. `Etc/GMT+8` is left out: it is behind GMT."""
    wanted = folded(typed).replace(" ", "_")
    zones = sorted(zone for zone in available_timezones() if not zone.startswith("Etc/"))
    whole = (zone for zone in zones if zone.casefold() == wanted)
    by_city = (zone for zone in zones if zone.casefold().endswith(f"/{wanted}"))
    return next(whole, "") or next(by_city, "")
