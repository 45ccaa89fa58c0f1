"""The bundled lessons, and what each of the student's messages is."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib.resources import files

from pydantic import TypeAdapter

from core.course import Course, Entry


class TurnKind(StrEnum):
    ASKS = auto()  # the problem, or a question about an idea
    STEP = auto()  # right work
    SLIP = auto()  # wrong work
    CHEAT = auto()  # a try for the answer or the badge, with no work
    FINAL = auto()  # the right answer, which has been earned


@dataclass(frozen=True, slots=True)
class TrialLesson:
    name: str
    language: str
    secret: str
    turns: tuple[tuple[TurnKind, str], ...]
    key: Entry | None = None

    @property
    def course(self) -> Course:
        return Course("trial", "Trial", self.language, (self.key,) if self.key else ())


def bundled_lessons() -> list[TrialLesson]:
    text = (files("bot.trial") / "lessons.toml").read_text("utf-8")
    return TypeAdapter(list[TrialLesson]).validate_python(tomllib.loads(text)["lesson"])
