"""A short lesson with a real model, which shows whether its service behaves as we expect."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

from pydantic import TypeAdapter

from adapters.models.failover import within
from adapters.models.failure import ModelFailure, Trouble
from core.ports import Model, StaleContext
from core.transcript import Exchange, Policy, Prompt, Request, Results, Step, Tool, ToolResult

_SYSTEM = "You are a maths tutor. Reply in one short sentence."
_CALCULATE = Tool(
    "calculate",
    "Work out an arithmetic expression exactly.",
    {
        "type": "object",
        "properties": {"expression": {"type": "string"}},
        "required": ["expression"],
        "additionalProperties": False,
    },
)
_REPLY = {
    "type": "object",
    "properties": {"reply": {"type": "string"}},
    "required": ["reply"],
    "additionalProperties": False,
}
_PASSING = (Trouble.EMPTY, Trouble.BLOCKED, Trouble.TRUNCATED, Trouble.MALFORMED)
_LOCKED = "The calculator is locked, so answer in words. "


@dataclass(frozen=True, slots=True)
class LiveResult:
    step: str
    explanation: str | None = None  # the cause, then the fix
    provider_message: str = ""  # as it came, so it may quote the key

    @property
    def passed(self) -> bool:
        return self.explanation is None


class _Quirk(Exception):
    """The model did not do as asked, but the lesson can go on."""


class _Lesson:
    def __init__(self) -> None:
        self.history: tuple[Exchange, ...] = ()

    async def tool_turn(self, model: Model) -> None:
        turn: Exchange = (Prompt("Use the calculate tool to work out 1234 * 5678."),)
        step = await self._ask(model, turn, Policy.AUTO)
        if not step.calls:
            self.history += ((*turn, step),)
            raise _Quirk(
                "answered without calling the calculator. The tutor still checks work and gives "
                "badges with it. For tool calls, choose a model trained for them, and start "
                "llama.cpp with --jinja or vLLM with --enable-auto-tool-choice."
            )
        envelope = json.dumps({"success": True, "result": str(1234 * 5678)})
        results = tuple(ToolResult(call.id, call.name, envelope) for call in step.calls)
        await self._finish(model, (*turn, step, Results(results)))

    async def restart(self, model: Model) -> None:
        stored = TypeAdapter(tuple[Exchange, ...])
        self.history = stored.validate_json(stored.dump_json(self._earlier_turns()))
        await self._finish(model, (Prompt(_LOCKED + "Which operation was that?"),))

    async def lock(self, model: Model) -> None:
        await self._finish(model, (Prompt(_LOCKED + "How could I work out 91 * 17?"),))

    async def trim(self, model: Model) -> None:
        self.history = self._earlier_turns()[1:]
        await self._finish(model, (Prompt(_LOCKED + "What is a product?"),))

    async def replaced_reply(self, model: Model) -> None:
        *earlier, last = self._earlier_turns()
        self.history = (*earlier, (*last[:-1], Step("What do you think it is?")))
        await self._finish(model, (Prompt(_LOCKED + "Is it the result of multiplying?"),))

    def _earlier_turns(self) -> tuple[Exchange, ...]:
        if not self.history:
            raise _Quirk("left no earlier turn to try this on. Fix the steps before it.")
        return self.history

    async def _finish(self, model: Model, turn: Exchange) -> None:
        step = await self._ask(model, turn, Policy.NONE)
        if step.calls:
            raise _Quirk(
                "called the calculator while it was locked. The tutor refuses such calls, which "
                "costs time. If replies are slow, choose another model in TUTORGATE_MODELS."
            )
        self.history += ((*turn, step),)

    async def _ask(self, model: Model, turn: Exchange, policy: Policy) -> Step:
        request = Request(_SYSTEM, self.history, turn, (_CALCULATE,), policy, _REPLY)
        return (await model.answer(request)).step


async def try_lesson(name: str, model: Model, seconds: float) -> AsyncIterator[LiveResult]:
    """Five outcomes, each as soon as it is known. Every step is allowed `seconds`."""
    lesson = _Lesson()
    steps: dict[str, Callable[[Model], Awaitable[None]]] = {
        "tool turn": lesson.tool_turn,
        "restart": lesson.restart,
        "lock": lesson.lock,
        "trim": lesson.trim,
        "replaced reply": lesson.replaced_reply,
    }
    obstacle = None
    for step, talk in steps.items():
        if obstacle:
            yield LiveResult(step, f"Not tried. Fix the step “{obstacle}”, then run this again.")
            continue
        explanation, message = None, ""
        try:
            await within(seconds, talk, model, patience=seconds, forgiving=False)
        except _Quirk as quirk:
            explanation = f"{name} {quirk}"
        except ModelFailure as failure:
            explanation, message = failure.explain(name), failure.message
            obstacle = None if failure.trouble in _PASSING else step
        except StaleContext:
            lesson.history = ()
            explanation = (
                f"{name} rejected its own earlier thinking, so threads would keep restarting "
                "their context. Update tutorgate, or choose another model in TUTORGATE_MODELS."
            )
        yield LiveResult(step, explanation, message)
