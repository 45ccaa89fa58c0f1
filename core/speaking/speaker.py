"""One turn of a model: brief it, serve its tool calls, and guard what it says."""

import json
from collections.abc import Awaitable
from dataclasses import asdict, dataclass, field, replace

from core.audit import Trail
from core.ports import Model, Models, NoModel, Pool, StaleContext, TooHeavy
from core.speaking.history import is_whole, restarted
from core.speaking.script import Script, note_line, prompt, write_script
from core.speaking.situation import Situation
from core.speaking.vetting import REPLY_SCHEMA, Words, vet
from core.transcript import Exchange, Policy, Prompt, Request, Response, Results
from core.turn.executor import Executor
from core.turn.tools import TOOLS

MAX_ROUNDS = 5
MAX_CALLS_A_STEP = 8
WRITINGS = 2  # a rejected reply is written again once


def prompt_for(note: str, student: str) -> Prompt:
    return Prompt(
        prompt("turn.md").format(note=note, student=json.dumps(student, ensure_ascii=False))
    )


async def recorded(answer: Awaitable[Response], purpose: str, trail: Trail) -> tuple[Response, str]:
    """A model's response, and the name that it has in the audit trail."""
    response = await answer
    reference = trail.next_reference()
    trail.add(
        "model_response",
        reference=reference,
        purpose=purpose,
        **asdict(response.origin),
        sdk_version=response.sdk_version,
        seconds=response.seconds,
        input_tokens=response.input_tokens,
        output_tokens=response.output_tokens,
        text=response.step.text,
        calls=[asdict(call) for call in response.step.calls],
        raw=response.raw,
    )
    return response, reference


@dataclass(frozen=True, slots=True)
class Speech:
    now: Situation
    script: Script
    history: tuple[Exchange, ...]
    has_restarted: bool
    words: Words | None = None  # None when the catalogue speaks
    exchange: Exchange = ()


@dataclass
class Speaker:
    """Its situation and script follow the executor, as the model's calls may earn a receipt."""

    pool: Pool
    executor: Executor
    trail: Trail
    now: Situation
    script: Script
    history: tuple[Exchange, ...]
    has_restarted: bool = field(default=False, init=False)

    async def speak(self, models: Models, spent: float) -> Speech:
        if not all(map(is_whole, self.history)):
            self._restart("a tool call has no result")
        spoken = None
        try:
            if not self.script.is_fixed:
                spoken = await models.first_that_works(self._talk, spent=spent)
        except (NoModel, StaleContext, TooHeavy) as failure:
            self.trail.add("no_model", cause=type(failure).__name__)
        return Speech(self.now, self.script, self.history, self.has_restarted, *spoken or ())

    async def _talk(self, model: Model) -> tuple[Words, Exchange] | None:
        try:
            return await self._guarded(model)
        except StaleContext:
            self._restart("the provider rejected a signature")
            return await self._guarded(model)

    async def _guarded(self, model: Model) -> tuple[Words, Exchange] | None:
        warning = ""
        for _ in range(WRITINGS):
            opening = prompt_for(self.script.note + warning, self.now.text)
            exchange, text = await self._rounds(model, (opening,))
            script = self.script
            words = await self.pool.run(vet, text, script.watch, script.solved, script.unsolved)
            if isinstance(words, Words):
                return words, exchange
            self.trail.add("guard_rejection", objection=words)
            warning = "\n" + note_line("rejected", objection=note_line(words.replace("_", "-")))
        return None

    async def _rounds(self, model: Model, turn: Exchange) -> tuple[Exchange, str]:
        for _ in range(MAX_ROUNDS):
            policy = Policy.AUTO if self.executor.invites_calls else Policy.NONE
            request = Request(prompt("tutor.md"), self.history, turn, TOOLS, policy, REPLY_SCHEMA)
            response, reference = await recorded(model.answer(request), "reply", self.trail)
            step = response.step
            if not step.calls:
                return (*turn, step), step.text
            if len(step.calls) > MAX_CALLS_A_STEP:
                break
            results = [
                await self.executor.run(
                    call, response.origin.provider, reference, invited=policy is Policy.AUTO
                )
                for call in step.calls
            ]
            turn = (*turn, step, Results(tuple(results)))
            await self._follow_executor()
        return turn, ""

    async def _follow_executor(self) -> None:
        if self.executor.receipt != self.now.receipt:
            now = replace(self.now, receipt=self.executor.receipt)
            self.script, self.now = await self.pool.run(write_script, now), now

    def _restart(self, cause: str) -> None:
        self.history, self.has_restarted = restarted(self.history), True
        self.trail.add("context_restarted", cause=cause)
