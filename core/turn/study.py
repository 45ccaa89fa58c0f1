"""From a message to its marks: which problem it is about, what it says, and how the work stands."""

import asyncio
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256

from core.asking import ask, parsed
from core.audit import Trail
from core.course import Course
from core.gate import Setup
from core.marking.assessment import Assessment
from core.messages import Button
from core.ports import Drafts, Models, NoModel, Pool, TooHeavy
from core.problem import Problem, Source
from core.problems.drafting import draft_request, drafted, wants_a_draft
from core.problems.matching import entry_with_id
from core.reading.model import ModelReading, reading_request
from core.reading.reading import Intent, Reading, Role
from core.thread import Attempt, Doubt, Query, Thread, Work
from core.turn import answer_key
from core.turn.hearing import Heard
from core.turn.jobs import Placed, confirmed, marked, place, verified
from core.turn.own_numbers import OwnKey
from core.turn.placing import Started, turned_to, with_work

BY_BUTTON = {
    Button.HINT: Intent.HINT,
    Button.ASK_TA: Intent.TA,
    Button.CALCULATE: Intent.STUCK,
    Button.NO: Intent.NO,
}


@dataclass(frozen=True, slots=True)
class Read:
    """A message, read and put with its problem."""

    thread: Thread
    reading: Reading
    is_opening: bool = False
    query: Query | None = None
    near_match: Problem | None = None


@dataclass(frozen=True)
class Study:
    """Serves one turn. All its model calls share one deadline."""

    course: Course
    models: Models
    pool: Pool
    drafts: Drafts | None
    trail: Trail
    _started: float = field(default_factory=time.monotonic)

    @property
    def spent(self) -> float:
        return time.monotonic() - self._started

    async def read(self, thread: Thread, heard: Heard) -> Read:
        thread = await asyncio.to_thread(answer_key.up_to_date, self.course, thread)
        placed, near = await self._place(thread, heard)
        current = thread.attempt
        is_settled = placed.reading.is_sure or (placed.start and placed.start.is_sure)
        if current and heard.is_evidence and not (is_settled or heard.declines):
            placed = await self._ask_the_reader(thread, current, heard.text, placed)
        start, reading = placed.start, placed.reading
        if heard.button in BY_BUTTON:
            reading = replace(reading, intents=(*reading.intents, BY_BUTTON[heard.button]))
        if start and not start.is_sure:
            return Read(thread, Reading(), query=Query(Doubt.NEW_PROBLEM, heard.text))
        thread = turned_to(thread, start.attempt) if start else thread
        attempt = thread.attempt
        assert attempt is not None
        is_restated = bool(start and attempt.problem.varied_from and not start.rest.strip())
        is_opening = attempt is not current or is_restated
        if heard.is_evidence:
            posts = tuple(post.id for post in heard.posts)
            is_keyed = start and attempt.problem.source is Source.KEY
            text = start.rest if start and is_keyed else heard.text
            attempt = with_work(attempt, Work(text, posts, reading, self.trail.at))
        else:  # the tutor's own words, sent back, are never evidence
            reading = Reading(intents=tuple(i for i in reading.intents if i is not Intent.REASON))
        self.trail.add("reading", **asdict(reading))
        query = Query(Doubt.MATCH, near.entry_id or "") if near else None
        return Read(replace(thread, attempt=attempt), reading, is_opening, query, near)

    async def plan(self, thread: Thread) -> Attempt:
        """A draft is asked for once for each problem, and for a key's once for the whole class."""
        attempt = thread.attempt
        assert attempt is not None
        problem = replace(attempt.problem, earlier=answer_key.earlier_answers(self.course, thread))
        attempt = replace(attempt, problem=problem)
        if (
            attempt.drafted
            or not attempt.is_posed
            or problem.source not in (Source.KEY, Source.NONE)
        ):
            return attempt
        try:
            if await self.pool.run(wants_a_draft, problem):
                problem = await self.pool.run(drafted, problem, await self._draft(problem))
        except NoModel:
            return attempt
        except TooHeavy:
            pass
        return replace(attempt, problem=problem, drafted=True)

    async def mark(
        self, attempt: Attempt, reading: Reading, is_stored: bool
    ) -> tuple[Attempt, Assessment]:
        """Where the work goes another way than a draft, a second draft is made independently."""
        latest = None if is_stored else reading
        assessment = await self.pool.run(marked, attempt, latest, self.course.formulas)
        if assessment.wants_second_draft and attempt.drafts_agree is None:
            with suppress(NoModel, TooHeavy):
                request = draft_request(first := attempt.problem, is_second=True)
                said = await ask(self.models, self.trail, "draft", request, self.spent)
                second = await self.pool.run(drafted, Problem(first.text), said.text)
                attempt = replace(attempt, drafts_agree=second.answer == first.answer)
                again = await self.pool.run(marked, replace(attempt, problem=second), latest, ())
                assessment = again if second.answer and again.setup is Setup.SOUND else assessment
        return replace(attempt, problem=assessment.problem, ledger=assessment.ledger), assessment

    async def _place(self, thread: Thread, heard: Heard) -> tuple[Placed, Problem | None]:
        """With the key's problem that the message nearly is, if it must be asked about."""
        current, text, accepts = thread.attempt, heard.text, heard.accepts
        key = OwnKey(self.course, thread, self.pool)
        if heard.sets:
            return Placed(Started(heard.sets, ""), Reading()), None
        if accepts and current and accepts.doubt is Doubt.FINAL:
            return Placed(None, await self.pool.run(confirmed, text, current)), None
        if (
            accepts
            and accepts.doubt in (Doubt.MATCH, Doubt.NEXT_PART)
            and (entry := entry_with_id(self.course, accepts.text))
        ):
            return Placed(
                Started(Attempt(await key.problem(entry), is_posed=True), ""), Reading()
            ), None
        match = await key.named_in(text)
        is_current = match and current and match.entry.id == current.problem.entry_id
        is_near = match and not (match.is_sure or is_current)  # a step is much like its problem
        near = await key.problem(match.entry) if match and is_near else None
        start = None
        if match and match.is_sure:
            start = Started(Attempt(await key.problem(match.entry), is_posed=True), match.rest)
        is_held = bool(current and (heard.declines or (heard.is_edit and current.earned)))
        is_new = True if accepts or near else False if is_held else None
        return await self.pool.run(place, text, current, thread.follow_up, start, is_new), near

    async def _ask_the_reader(
        self, thread: Thread, attempt: Attempt, text: str, placed: Placed
    ) -> Placed:
        """A reading that fails gives way to the rules'."""
        lines = (line for work in attempt.work if work.reading for line in work.reading.lines)
        earlier = [line.maths for line in lines if line.role is not Role.QUESTION]
        problem = attempt.problem
        request = reading_request(
            text, problem.text, thread.last_question, earlier, problem.meanings
        )
        try:
            answer = await ask(self.models, self.trail, "reading", request, self.spent)
        except NoModel:
            return placed
        if (said := parsed(ModelReading, answer.text)) is None:
            return placed
        rules, offered, formulas = placed.reading, thread.follow_up, self.course.formulas
        return await self.pool.run(
            verified, said, answer.model, text, rules, attempt, offered, formulas
        )

    async def _draft(self, problem: Problem) -> str:
        shared = self.drafts if problem.source is Source.KEY else None
        name = sha256(f"{problem.text}\n{problem.answer}".encode()).hexdigest()[:32]
        if shared is not None and (text := await shared.get(self.course.id, name)) is not None:
            self.trail.add("shared_draft", text=text)
            return text
        text = (
            await ask(self.models, self.trail, "draft", draft_request(problem), self.spent)
        ).text
        if shared is not None:
            await shared.put(self.course.id, name, text)
        return text
