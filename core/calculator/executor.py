"""Every run of the calculator passes through here, whether the gate or the model asks for it."""

import json
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from core.audit import Trail
from core.calculator.tools import (
    ARGUMENTS,
    CALCULATE,
    CHECK_ANSWER,
    Calculation,
    Check,
    Refusal,
    run,
)
from core.gate import Calculator, Rule
from core.marking.assessment import Assessment
from core.ports import Pool, TooHeavy
from core.thread import Receipt
from core.transcript import ToolCall, ToolResult

ALLOWED = {
    Calculator.LOCKED: (),
    Calculator.OPEN: (CALCULATE, CHECK_ANSWER),
    Calculator.CHECKS: (CHECK_ANSWER,),
    Calculator.CALCULATES: (CALCULATE,),
}
FAULTS = {"extra_forbidden": "is not a field", "missing": "is required"}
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
    _runs: dict[str, Receipt | Refusal] = field(default_factory=dict)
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
        assessment = self.assessment
        if self.rule.calculator is Calculator.CHECKS and assessment.claim:
            check = Check(
                student_answer=assessment.claim, expression=assessment.ledger.shown, unit=""
            )
            await self.run(ToolCall("gate", CHECK_ANSWER, check.model_dump_json()))
        elif self.rule.calculator is Calculator.CALCULATES and assessment.ledger.open_sum:
            stuck = Calculation(
                expression=assessment.ledger.open_sum, context="the student is stuck"
            )
            await self.run(ToolCall("gate", CALCULATE, stuck.model_dump_json()))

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
        if call.name not in ARGUMENTS:
            return Refusal.UNKNOWN_TOOL, {}
        try:
            arguments = ARGUMENTS[call.name].model_validate_json(call.arguments)
        except ValidationError as error:
            faults = {
                str(each["loc"][0]): FAULTS.get(each["type"], "must be a string")
                for each in error.errors()
                if each["loc"]
            }
            return Refusal.INVALID if faults else Refusal.UNPARSEABLE, faults
        if call.name not in ALLOWED[self.rule.calculator]:
            return Refusal.LOCKED, {}

        key = arguments.model_dump_json(exclude={"context"})
        if key not in self._runs:
            if not invited or len(self._runs) >= MAX_RUNS:
                return Refusal.LOCKED, {}
            try:
                self._runs[key] = await self.pool.run(run, self.assessment, arguments)
            except TooHeavy:
                self.trail.add("too_heavy")
                self._runs[key] = Refusal.TIMEOUT
        return self._runs[key], {}
