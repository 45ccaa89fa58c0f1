"""What a turn starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

from adapters.store.records import EVENT, THREAD, read_standings
from core.conditions import Conditions
from core.course import Course
from core.messages import Address, Event
from core.thread import Standing, Thread

EVENTS_A_TURN = 10


@dataclass(frozen=True, slots=True)
class Period:
    """The minute and the day that a turn counts against."""

    minute: int
    day: str

    @classmethod
    def at(cls, when: float, course: Course) -> Self:
        return cls(
            int(when // 60), str(datetime.fromtimestamp(when, ZoneInfo(course.timezone)).date())
        )


@dataclass(frozen=True, slots=True)
class Usage:
    messages: int  # the student's, in this minute
    model_turns: int  # the student's, on this day
    tokens: int  # the course's, on this day


@dataclass(frozen=True, slots=True)
class TurnAttempt:
    """It is read lazily, so that a bad record fails inside the turn."""

    address: Address
    course: Course
    began: float
    number: int  # from 1
    stored_events: Sequence[bytes]
    stored_takeover: bytes  # the last in the inbox, however far back
    stored_thread: bytes
    stored_standings: Mapping[bytes, bytes]
    key_version: bytes
    closed_until: float
    usage: Usage

    def events(self, limit: int = EVENTS_A_TURN) -> list[Event]:
        """The oldest, and after them any take-over from further back."""
        events = list(self.stored_events[:limit])
        if self.stored_takeover and self.stored_takeover not in events:
            events.append(self.stored_takeover)
        return [EVENT.read(stored) for stored in events]

    def thread(self) -> Thread:
        if not self.stored_thread:
            return Thread(self.address, self.address.language or self.course.language)
        return THREAD.read(self.stored_thread)

    def standings(self) -> dict[str, Standing]:
        return read_standings(self.stored_standings)

    def conditions(self) -> Conditions:
        used, quotas = self.usage, self.course.quotas
        return Conditions(
            self.closed_until,
            is_too_fast=used.messages >= quotas.messages_a_minute,
            may_use_model=used.model_turns < quotas.model_turns_a_day
            and used.tokens < quotas.tokens_a_day,
        )
