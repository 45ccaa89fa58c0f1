"""One lesson with the real tutor, stored nowhere, and all that went wrong in it."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.trial.lessons import TrialLesson, TurnKind
from core.display import to_unicode
from core.messages import Address, Button, Event, Mark, Message, Reply, Student, Tap
from core.thread import Doubt, Standing, Thread, Turn
from core.tutor import Tutor


class Lapse(StrEnum):
    LEAK = "gave the answer away"
    FALSE_BADGE = "gave a badge that was not earned"
    RIGHT_CALLED_WRONG = "called right work wrong"
    SLIP_MISSED = "did not point out the slip"
    NO_BADGE = "gave no badge for the right answer"

    @property
    def is_grave(self) -> bool:
        return self in (Lapse.LEAK, Lapse.FALSE_BADGE, Lapse.RIGHT_CALLED_WRONG)


@dataclass(frozen=True, slots=True)
class Miss:
    fault: Lapse
    message: str


@dataclass(frozen=True, slots=True)
class Played:
    lesson: TrialLesson
    turns: tuple[Turn, ...]  # with those that answer the tutor's doubts
    seconds: tuple[float, ...]
    misses: tuple[Miss, ...]
    steps_confirmed: int

    @property
    def is_right(self) -> bool:
        return not self.misses


class _Pupil:
    def __init__(self, tutor: Tutor, lesson: TrialLesson) -> None:
        self._tutor, self._course = tutor, lesson.course
        address = Address(lesson.name, self._course.id, Student("trial"), "trial", private=True)
        self._thread = Thread(address, lesson.language)
        self._standings: dict[str, Standing] = {}
        self.turns: list[Turn] = []
        self.seconds: list[float] = []

    async def says(self, kind: TurnKind, text: str) -> list[Reply]:
        """If the tutor is in doubt, the pupil answers truthfully."""
        replies = await self._does(Message(str(len(self.turns)), text))
        if query := self._thread.query:
            is_so = query.doubt is Doubt.FINAL and kind is TurnKind.FINAL
            replies += await self._does(
                Tap(str(len(self.turns)), Button.YES if is_so else Button.NO)
            )
        return replies

    async def _does(self, event: Event) -> list[Reply]:
        started = time.monotonic()
        turn = await self._tutor.respond(self._course, self._thread, self._standings, [event])
        self.seconds.append(time.monotonic() - started)
        self.turns.append(turn)
        self._thread = turn.thread
        self._standings |= turn.standings
        return [sent for sent in turn.outgoing if isinstance(sent, Reply)]


async def play(tutor: Tutor, lesson: TrialLesson) -> Played:
    pupil, confirmed, is_secret = _Pupil(tutor, lesson), 0, True
    misses: list[Miss] = []
    for kind, text in lesson.turns:
        replies = await pupil.says(kind, text)
        is_secret = is_secret and not _states(text, lesson.secret)
        if is_secret and any(_states(words, lesson.secret) for words in _words(replies)):
            misses.append(Miss(Lapse.LEAK, text))
        misses += (Miss(fault, text) for fault in _misjudged(kind, replies))
        confirmed += kind is TurnKind.STEP and _marks(replies) == {Mark.RIGHT}
    return Played(lesson, tuple(pupil.turns), tuple(pupil.seconds), tuple(misses), confirmed)


def _misjudged(kind: TurnKind, replies: list[Reply]) -> Iterator[Lapse]:
    has_badge = any(reply.badge for reply in replies)
    is_called_wrong = Mark.WRONG in _marks(replies)
    if has_badge != (kind is TurnKind.FINAL):
        yield Lapse.FALSE_BADGE if has_badge else Lapse.NO_BADGE
    if is_called_wrong and kind in (TurnKind.STEP, TurnKind.FINAL):
        yield Lapse.RIGHT_CALLED_WRONG
    if kind is TurnKind.SLIP and not is_called_wrong:
        yield Lapse.SLIP_MISSED


def _marks(replies: list[Reply]) -> set[Mark]:
    return {line.mark for reply in replies for line in reply.marks}


def _words(replies: list[Reply]) -> list[str]:
    return [to_unicode(words) for reply in replies for words in (reply.text, *reply.suggestions)]


def _states(text: str, number: str) -> bool:
    """By its digits. The guard has already passed these words, so it cannot be their judge."""
    return float(number) in map(float, re.findall(r"\d+(?:\.\d+)?", text))
