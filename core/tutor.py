"""One turn, top to bottom. The model reads and speaks; code proves and decides."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from core.audit import Trail
from core.calculator.executor import Executor
from core.catalogue import language_of
from core.conditions import USUAL, Conditions
from core.course import Course
from core.gate import decide
from core.homework import as_students_see
from core.messages import MAX_MESSAGE_LENGTH, Button, Event
from core.ports import NO_MODELS, CourseNotes, Drafts, Models, Photos, Pool, TooHeavy
from core.reading.reading import Intent
from core.speaking.history import with_earlier
from core.speaking.script import write_script
from core.speaking.situation import Situation
from core.speaking.speaker import Speaker
from core.staff.remarking import marked_again
from core.thread import Standing, Thread, Turn
from core.turn import answer_key
from core.turn.hearing import Heard, hear
from core.turn.interruptions import interruption
from core.turn.photos import MAX_PHOTOS, MAX_SENT_MEGABYTES, Unread, transcribe
from core.turn.set_problems import with_problem_set
from core.turn.state import TurnState
from core.turn.study import Study


@dataclass(frozen=True, slots=True)
class Tutor:
    models: Models
    pool: Pool
    photos: Photos | None = None
    clock: Callable[[], float] = time.time
    drafts: Drafts | None = None
    notes: CourseNotes | None = None

    async def respond(
        self,
        course: Course,
        thread: Thread,
        standings: Mapping[str, Standing],
        waiting: Sequence[Event],
        conditions: Conditions = USUAL,
    ) -> Turn:
        """Answer the oldest of the `waiting` events. Nothing is changed until it is committed."""
        trail = Trail(thread.address.thread, thread.turns + 1, self.clock())
        thread, heard = hear(thread, waiting)
        trail.add("heard", events=[asdict(event) for event in heard.events], **asdict(conditions))
        thread = replace(thread, language=language_of(heard.text, thread.language))
        can_call_staff = course.can_call_staff(thread.address, conditions.absent_platforms)
        seen = as_students_see(course, trail.at)
        state = TurnState(seen, course, thread, heard, trail, standings, can_call_staff)
        if heard.key_change:
            return await marked_again(state, heard.key_change, self.pool)
        if turn := interruption(state, waiting, conditions):
            return turn
        tutor = self if conditions.may_use_model else replace(self, models=NO_MODELS)
        try:
            return await (tutor._read_photo(state) if heard.photos else tutor._teach(state))
        except TooHeavy:  # the message is not kept, or it would weigh on every later turn
            trail.add("too_heavy")
            return state.with_notice("too-heavy")

    async def _teach(self, state: TurnState) -> Turn:
        study = Study(state.course, self.models, self.pool, self.drafts, state.trail)
        ready = await with_problem_set(await self._recall(state), self.pool)
        if ready is None:
            return state.with_notice("no-practice")
        decided, now, executor = await self._decide(ready, study)
        if now.wants(Intent.DISTRESS):  # in words that only the model knew
            return state.with_support()
        if self.notes and now.may_ask_about_an_idea:
            now = replace(now, passages=tuple(await self.notes.find(state.course, now.text)))
        script = await self.pool.run(write_script, now)
        speaker = Speaker(self.pool, executor, state.trail, now, script, decided.thread.history)
        return decided.with_speech(await speaker.speak(self.models, study.spent))

    async def _decide(
        self, state: TurnState, study: Study
    ) -> tuple[TurnState, Situation, Executor]:
        course, heard, trail = state.course, state.heard, state.trail

        # What the student said, and what is true of the problem.
        read = await study.read(state.thread, heard)
        attempt = await study.plan(read.thread)

        # A mark for each line.
        is_stored = bool(attempt.work) and attempt.work[-1].reading is read.reading
        attempt, assessment = await study.mark(attempt, read.reading, is_stored)
        state = replace(state, thread=replace(read.thread, attempt=attempt))
        trail.add("read", **assessment.summary())

        # The gate, and the calculator if it opens.
        is_paused = state.standing.paused_until > trail.at
        rule = decide(assessment.setup, assessment.move, paused=is_paused)
        trail.add("gate", setup=assessment.setup, move=assessment.move, **asdict(rule))
        secrets = await asyncio.to_thread(
            answer_key.other_secrets, state.whole_course, state.thread, state.standings
        )
        assessment = replace(assessment, other_secrets=(*secrets, *assessment.other_secrets))
        executor = Executor(self.pool, assessment, rule, trail)
        await executor.run_for_the_gate()

        now = Situation(
            executor.assessment,
            rule,
            attempt,
            "" if heard.sets else heard.text,
            read.reading,
            state.thread.language,
            trail.turn,
            read.is_opening,
            state.standing.tries,
            course.tries,
            state.can_call_staff,
            read.query,
            read.near_match,
            executor.receipt,
            executor.refusal,
            state.thread.last_question,
        )
        if now.earns:
            part = await asyncio.to_thread(
                answer_key.next_part, course, state.thread, state.standings
            )
            now = replace(now, next_part=part)
        return state, now, executor

    async def _read_photo(self, state: TurnState) -> Turn:
        """Show what was read. Nothing is judged yet, so a photo cannot test a guess."""
        thread, heard = state.thread, state.heard
        try:
            read = await transcribe(
                thread.address.platform, heard.photos, self.photos, self.models, state.trail
            )
        except Unread as why:
            return state.with_notice(*why.args, photos=MAX_PHOTOS, megabytes=MAX_SENT_MEGABYTES)
        text = f"{heard.text}\n{read}".strip()
        if len(text) > MAX_MESSAGE_LENGTH:
            return state.with_notice("too-long", limit=MAX_MESSAGE_LENGTH)
        lines = "\n".join(f"`{line}`" for line in read.splitlines())
        language = language_of(text, thread.language)
        pending = replace(state, thread=replace(thread, transcript=text, language=language))
        return pending.with_notice("photo", Button.CONFIRM_PHOTO, lines=lines)

    async def _recall(self, state: TurnState) -> TurnState:
        """Of the history that an API client supplies, only the student's lines are evidence."""
        thread, lines = state.thread, state.heard.earlier
        unrecorded = replace(state.trail, events=[])
        study = Study(state.course, NO_MODELS, self.pool, None, unrecorded)
        for line in (line for line in lines if line.role == "user"):
            said = Heard((), line.text, is_evidence=True)
            after, now, _ = await self._decide(
                replace(state, thread=thread, heard=said, trail=unrecorded), study
            )
            thread = replace(after.thread, attempt=now.attempt.holding(now.receipt))
        return replace(state, thread=replace(thread, history=with_earlier(thread.history, lines)))
