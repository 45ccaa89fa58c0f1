"""One turn, top to bottom. Code decides; the model only speaks."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from core.audit import Trail
from core.catalogue import language_of
from core.conditions import USUAL, Conditions
from core.course import Course
from core.cues import Cue
from core.gate import decide
from core.judging.assess import assess
from core.messages import MAX_MESSAGE_LENGTH, Button, Event
from core.ports import NO_MODELS, Models, Photos, Pool, TooHeavy
from core.problem import Problem
from core.speaking.drafting import with_draft
from core.speaking.history import with_earlier
from core.speaking.script import write_script
from core.speaking.situation import Situation
from core.speaking.speaker import Speaker
from core.thread import Attempt, Standing, Thread, Turn, Work
from core.turn import keyed
from core.turn.ending import Ending
from core.turn.executor import Executor
from core.turn.hearing import Heard, hear
from core.turn.interruptions import interruption
from core.turn.photos import MAX_PHOTOS, MAX_SENT_MEGABYTES, Unread, transcribe
from core.turn.placing import attempt_started, turned_to, with_work


@dataclass(frozen=True, slots=True)
class Tutor:
    models: Models
    pool: Pool
    photos: Photos | None = None
    clock: Callable[[], float] = time.time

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
        ending = Ending(course, thread, heard, trail, standings, can_call_staff)
        if turn := interruption(ending, waiting, conditions):
            return turn
        tutor = self if conditions.may_use_model else replace(self, models=NO_MODELS)
        try:
            return await (tutor._read_photo(ending) if heard.photos else tutor._teach(ending))
        except TooHeavy:  # the message is not kept, or it would weigh on every later turn
            trail.add("too_heavy")
            return ending.with_notice("too-heavy")

    async def _teach(self, ending: Ending) -> Turn:
        course, heard, trail = ending.course, ending.heard, ending.trail
        thread = await self._recall(ending)

        # Find the problem and its reference.
        thread, attempt, is_opening = await self._place(course, thread, heard)
        started = time.monotonic()
        attempt = await with_draft(attempt, self.models, self.pool, trail)
        ending = replace(ending, thread=replace(thread, attempt=attempt))

        # Judge the set-up, ask the gate, and run what it calls for.
        executor = await self._judge(ending)

        # Speak, and guard what is said.
        now = Situation(
            executor.assessment,
            executor.rule,
            attempt,
            heard.text,
            heard.button,
            thread.language,
            trail.turn,
            is_opening,
            ending.standing.tries,
            course.tries,
            ending.can_call_staff,
            executor.receipt,
            executor.refusal,
        )
        script = await self.pool.run(write_script, now)
        speaker = Speaker(self.pool, executor, trail, now, script, thread.history)
        speech = await speaker.speak(self.models, spent=time.monotonic() - started)
        return ending.with_speech(speech)

    async def _read_photo(self, ending: Ending) -> Turn:
        """Show what was read. Nothing is judged yet, so a photo cannot test a guess."""
        thread, heard = ending.thread, ending.heard
        try:
            read = await transcribe(
                thread.address.platform, heard.photos, self.photos, self.models, ending.trail
            )
        except Unread as why:
            return ending.with_notice(*why.args, photos=MAX_PHOTOS, megabytes=MAX_SENT_MEGABYTES)
        text = f"{heard.text}\n{read}".strip()
        if len(text) > MAX_MESSAGE_LENGTH:
            return ending.with_notice("too-long", limit=MAX_MESSAGE_LENGTH)
        lines = "\n".join(f"`{line}`" for line in read.splitlines())
        language = language_of(text, thread.language)
        pending = replace(ending, thread=replace(thread, transcript=text, language=language))
        return pending.with_notice("photo", Button.CONFIRM_PHOTO, lines=lines)

    async def _place(
        self, course: Course, thread: Thread, heard: Heard
    ) -> tuple[Thread, Attempt, bool]:
        """The attempt that this message belongs to, with it added, and whether it is new."""
        thread, text = await asyncio.to_thread(keyed.up_to_date, course, thread), heard.text
        current = thread.attempt
        new: Attempt | None
        if match := await asyncio.to_thread(keyed.named_in, course, thread, text):
            new, text = Attempt(Problem.from_entry(match.entry), is_posed=True), match.rest
        elif heard.is_edit and current and current.earned:
            new = None
        else:
            new = await self.pool.run(attempt_started, text, current, thread.follow_up)
        if new:
            thread = turned_to(thread, new)
        assert thread.attempt is not None
        attempt, is_opening = thread.attempt, thread.attempt is not current
        if heard.is_evidence:
            attempt = with_work(attempt, Work(text, tuple(post.id for post in heard.posts)))
        return replace(thread, attempt=attempt), attempt, is_opening

    async def _judge(self, ending: Ending) -> Executor:
        course, thread, heard, trail = ending.course, ending.thread, ending.heard, ending.trail
        assert thread.attempt is not None
        work = [work.text for work in thread.attempt.work] + ([] if heard.is_evidence else [""])
        assessment = await self.pool.run(
            assess,
            thread.attempt.problem,
            work,
            thread.attempt.opened_by_staff,
            keyed.earlier_answers(course, thread),
            course.formulas,
            heard.button is Button.CALCULATE or Cue.STUCK.found_in(heard.text),
        )
        rule = decide(
            assessment.setup, assessment.move, paused=ending.standing.paused_until > trail.at
        )
        trail.add("read", **assessment.summary())
        trail.add("gate", setup=assessment.setup, move=assessment.move, **asdict(rule))
        secrets = await asyncio.to_thread(keyed.other_secrets, course, thread, ending.standings)
        executor = Executor(self.pool, replace(assessment, other_secrets=secrets), rule, trail)
        await executor.run_for_the_gate()
        return executor

    async def _rehearse(self, ending: Ending, thread: Thread, text: str) -> Thread:
        """Place and judge text as the student's own, with no reply and no record."""
        said = Heard((), text, is_evidence=True)
        thread, attempt, _ = await self._place(ending.course, thread, said)
        unrecorded = replace(ending.trail, events=[])
        executor = await self._judge(replace(ending, thread=thread, heard=said, trail=unrecorded))
        attempt = attempt.holding(executor.receipt, executor.assessment.problem)
        return replace(thread, attempt=attempt)

    async def _recall(self, ending: Ending) -> Thread:
        """Of the history that an API client supplies, only the student's lines are evidence."""
        thread, lines = ending.thread, ending.heard.earlier
        for line in lines:
            if line.role == "user":
                thread = await self._rehearse(ending, thread, line.text)
        return replace(thread, history=with_earlier(thread.history, lines))
