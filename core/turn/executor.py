"""Every run of the calculator passes through here, whether the gate or the model asks for it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from core.audit import Trail
from core.gate import Calculator, Rule
from core.judging.assessment import Assessment
from core.maths.show import show
from core.ports import Pool, TooHeavy
from core.thread import Receipt
from core.transcript import ToolCall, ToolResult
from core.turn.tools import CALCULATE, CHECK_ANSWER, TOOLS, Refusal, calculate, check_answer

ALLOWED = {
    Calculator.LOCKED: (),
    Calculator.OPEN: (CALCULATE.name, CHECK_ANSWER.name),
    Calculator.CHECKS: (CHECK_ANSWER.name,),
    Calculator.CALCULATES: (CALCULATE.name,),
}
JOBS: dict[str, Callable[..., Receipt | Refusal]] = {
    CALCULATE.name: calculate,
    CHECK_ANSWER.name: check_answer,
}
WORTH_ANOTHER_TRY = {Refusal.UNKNOWN_TOOL, Refusal.UNPARSEABLE, Refusal.INVALID}
MAX_RETRIES = 2
MAX_RUNS = 4


@dataclass
class Executor:
    """Serves one turn, and can reach nothing but that turn's assessment."""

    pool: Pool
    assessment: Assessment
    rule: Rule
    trail: Trail
    _runs: dict[tuple[str, ...], Receipt | Refusal] = field(default_factory=dict)
    _refusals: list[Refusal] = field(default_factory=list)

    @property
    def receipt(self) -> Receipt | None:
        """The run that the student hears about: one that earns the badge, or else the last."""
        receipts = [run for run in self._runs.values() if isinstance(run, Receipt)]
        return max(reversed(receipts), key=lambda receipt: receipt.earns, default=None)

    @property
    def refusal(self) -> Refusal | None:
        return self._refusals[-1] if self._refusals else None

    @property
    def invites_calls(self) -> bool:
        """A slip may be put right twice. A refusal or a result ends the model's attempts."""
        are_slips = WORTH_ANOTHER_TRY.issuperset(self._refusals)
        may_retry = are_slips and len(self._refusals) <= MAX_RETRIES
        return self.rule.calculator is Calculator.OPEN and may_retry and not self._runs

    async def run_for_the_gate(self) -> None:
        claim, stuck_on = self.assessment.claim, self.assessment.stuck_on
        if self.rule.calculator is Calculator.CHECKS and claim:
            tool = CHECK_ANSWER
            values = [show(claim), self.assessment.shown, ""]
        elif self.rule.calculator is Calculator.CALCULATES and stuck_on:
            tool, values = CALCULATE, [show(stuck_on), "the student is stuck"]
        else:
            return
        arguments = dict(zip(tool.parameters["required"], values, strict=True))
        await self.run(ToolCall("gate", tool.name, json.dumps(arguments, ensure_ascii=False)))

    async def run(
        self, call: ToolCall, provider: str = "gate", response: str = "", *, invited: bool = True
    ) -> ToolResult:
        """Any provider may call when told not to. Such a call only repeats an earlier result."""
        self.trail.add(
            "tool_call_requested",
            provider=provider,
            call_id=call.id,
            tool_name=call.name,
            arguments=call.arguments,
            raw_response_ref=response,
        )
        outcome, faults = await self._outcome(call, invited)
        envelope: dict[str, Any]
        if isinstance(outcome, Refusal):
            self._refusals.append(outcome)
            envelope = {"success": False, "error": outcome} | ({"fields": faults} if faults else {})
        elif outcome.judgement:
            judgement = outcome.judgement
            envelope = {"success": True, "verdict": judgement.verdict, "reason": judgement.reason}
        else:
            envelope = {"success": True, "result": outcome.value}
        self.trail.add("tool_result", call_id=call.id, tool_name=call.name, **envelope)
        text = json.dumps(envelope, ensure_ascii=False)
        return ToolResult(call.id, call.name, text, failed=isinstance(outcome, Refusal))

    async def _outcome(
        self, call: ToolCall, invited: bool
    ) -> tuple[Receipt | Refusal, dict[str, str]]:
        """Checks the name, the schema, the gate, and then whose work it is."""
        tool = next((tool for tool in TOOLS if tool.name == call.name), None)
        if tool is None:
            return Refusal.UNKNOWN_TOOL, {}
        try:
            arguments = json.loads(call.arguments)
        except (ValueError, RecursionError):
            return Refusal.UNPARSEABLE, {}
        if not isinstance(arguments, dict):
            return Refusal.UNPARSEABLE, {}
        fields = tool.parameters["required"]
        faults = {name: "is not a field" for name in arguments if name not in fields}
        faults |= {
            name: "must be a string"
            for name in fields
            if not isinstance(arguments.get(name, ""), str)
        }
        faults |= {name: "is required" for name in fields if name not in arguments}
        if faults:
            return Refusal.INVALID, faults
        if tool.name not in ALLOWED[self.rule.calculator]:
            return Refusal.LOCKED, {}

        key = (tool.name, *(arguments[name] for name in fields if name != "context"))
        if key not in self._runs:
            if not invited or len(self._runs) >= MAX_RUNS:
                return Refusal.LOCKED, {}
            try:
                self._runs[key] = await self.pool.run(JOBS[tool.name], self.assessment, *key[1:])
            except TooHeavy:
                self.trail.add("too_heavy")
                self._runs[key] = Refusal.TIMEOUT
        return self._runs[key], {}
