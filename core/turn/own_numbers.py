"""The answer key as one student meets it: a problem with `vary` has numbers of their own."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from core.course import Course, Entry
from core.ports import Pool, TooHeavy
from core.problem import Problem
from core.problems.matching import Match
from core.problems.matching.renumbered import Renumbered, find_renumbered, numbers_in
from core.teaching.versions import is_a_part, own_version, seed_for
from core.thread import Thread
from core.turn import answer_key


@dataclass(frozen=True, slots=True)
class OwnKey:
    course: Course
    thread: Thread
    pool: Pool

    async def problem(self, entry: Entry) -> Problem:
        if entry.vary and not await asyncio.to_thread(is_a_part, self.course, entry):
            seed = seed_for(self.course, entry.id, self.thread.address.student.id)
            with suppress(TooHeavy):
                return await self.pool.run(own_version, entry, seed)
        return Problem.from_entry(entry)

    async def named_in(self, text: str) -> Match | None:
        """Work that comes with other numbers than theirs is dropped, as it may well be right."""
        match = await asyncio.to_thread(answer_key.named_in, self.course, self.thread, text)
        if match and not match.entry.vary:
            return match
        if pasted := await self._pasted(text, match.entry if match else None):
            return pasted
        if match is None or match.entry is self._current:
            return self._reminder(text) or match
        own = await self.problem(match.entry)
        is_theirs = not own.varied_from or {*numbers_in(own.text)} <= {*numbers_in(text)}
        return match if is_theirs else replace(match, rest="")

    @property
    def _current(self) -> Entry | None:
        return answer_key.entry_of(self.course, self.thread.attempt)

    def _reminder(self, text: str) -> Match | None:
        """Work on the numbers as the course wrote them has the problem stated again."""
        attempt, entry = self.thread.attempt, self._current
        if not (attempt and entry and attempt.is_open and attempt.problem.varied_from):
            return None
        written, own, used = ({*numbers_in(t)} for t in (entry.text, attempt.problem.text, text))
        is_astray = len(written) > 1 and written <= used and not own <= used
        return Match(entry, "") if is_astray and not attempt.problem.changed else None

    async def _pasted(self, text: str, named: Entry | None) -> Match | None:
        """Their own version, the original or a classmate's."""
        if not self.course.has_varied_problems:
            return None
        attempt, others = self.thread.attempt, []
        for paste in await asyncio.to_thread(find_renumbered, self.course, text, self._current):
            own = await self.problem(paste.match.entry)
            if not own.varied_from:
                continue
            if paste.numbers == numbers_in(own.text):
                return paste.match
            if not (attempt and paste.numbers == numbers_in(attempt.problem.text)):
                others.append(paste)
        return self._likeliest(others, named)

    def _likeliest(self, pastes: list[Renumbered], named: Entry | None) -> Match | None:
        """A story is its problem. Any equation looks like another, so the student is asked."""
        is_working = bool(self.thread.attempt and self.thread.attempt.is_open)
        pastes = [
            p for p in pastes if p.match.entry is named or not (is_working and p.may_be_a_step)
        ]
        meant = named or (self._current if is_working else None)
        if known := next((p.match for p in pastes if p.match.entry is meant), None):
            return replace(known, rest="")
        if named or not pastes:
            return None
        first = pastes[0]
        is_sure = first.match.is_sure and first.is_story and len(pastes) == 1
        return Match(first.match.entry, "", is_sure)
