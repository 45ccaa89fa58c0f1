"""One turn of a model: brief it, serve its tool calls, and guard what it says."""

from dataclasses import dataclass, field, replace

from core.asking import prompt, recorded, schema_of
from core.audit import Trail
from core.calculator.executor import Executor
from core.calculator.tools import tools
from core.ports import Model, Models, NoModel, Pool, StaleContext, TooHeavy
from core.speaking.briefing import note_line, prompt_for
from core.speaking.history import is_whole, restarted
from core.speaking.script import Script, write_script
from core.speaking.situation import Situation
from core.speaking.vetting import ModelReply, VettedReply, vet
from core.transcript import Exchange, Policy, Request, Results

MAX_ROUNDS = 5
MAX_CALLS_A_STEP = 8
WRITINGS = 2  # a rejected reply is written again once


@dataclass(frozen=True, slots=True)
class Speech:
    now: Situation
    script: Script
    history: tuple[Exchange, ...]
    has_restarted: bool
    words: VettedReply | None = None  # None when the catalogue speaks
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

    async def _talk(self, model: Model) -> tuple[VettedReply, Exchange] | None:
        try:
            return await self._guarded(model)
        except StaleContext:
            self._restart("the provider rejected a signature")
            return await self._guarded(model)

    async def _guarded(self, model: Model) -> tuple[VettedReply, Exchange] | None:
        warning = ""
        for _ in range(WRITINGS):
            opening = prompt_for(self.script.note + warning, self.now.text)
            exchange, text = await self._rounds(model, (opening,))
            script = self.script
            words = await self.pool.run(vet, text, script.watch, script.unsolved)
            if isinstance(words, VettedReply):
                return words, exchange
            self.trail.add("guard_rejection", objection=words)
            warning = "\n" + note_line("rejected", objection=note_line(words.replace("_", "-")))
        return None

    async def _rounds(self, model: Model, turn: Exchange) -> tuple[Exchange, str]:
        system = prompt("core.speaking", "tutor.md")
        for _ in range(MAX_ROUNDS):
            policy = Policy.AUTO if self.executor.invites_calls else Policy.NONE
            request = Request(system, self.history, turn, tools(), policy, schema_of(ModelReply))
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
