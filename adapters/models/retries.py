"""Asking one model again. Nothing else retries: the SDKs' own retries are off."""

import random
import time
from dataclasses import dataclass, replace
from functools import partial

from adapters.models.failure import ModelFailure, Trouble
from adapters.retrying import retry_by
from core.ports import Model, StaleContext
from core.transcript import Exchange, Request, Response, Step

RETRIES = {
    Trouble.RATE_LIMIT: 2,
    Trouble.OUTAGE: 2,
    Trouble.UNREACHABLE: 1,
    Trouble.EMPTY: 1,
    Trouble.MALFORMED: 1,
}
FIRST_PAUSE_SECONDS = 0.25


@dataclass(slots=True)
class Retrying:
    """One model for the length of one turn."""

    model: Model
    patience: float  # the longest pause worth sitting out
    ends: float  # on the monotonic clock
    forgiving: bool = True  # whether a rejected history is tried again without its native forms
    is_plain: bool = False  # whether that has happened
    forgotten: int = 0  # how many of the oldest turns did not fit its context

    async def answer(self, request: Request) -> Response:
        try:
            return await retry_by(self._pause, partial(self._ask, request), on=ModelFailure)
        except StaleContext:
            if not request.history[self.forgotten :] and len(request.turn) == 1:
                raise ModelFailure(Trouble.MALFORMED) from None  # it was sent nothing of its own
            raise

    def _pause(self, failure: ModelFailure, attempt: int) -> float | None:
        seconds = _seconds_after(failure, attempt)
        too_late = seconds > min(self.patience, self.ends - time.monotonic())
        return None if too_late or attempt > RETRIES.get(failure.trouble, 0) else seconds

    async def _ask(self, request: Request) -> Response:
        """With less and less of the history, until the model takes it."""
        while True:
            history = request.history[self.forgotten :]
            plain = tuple(map(_without_native_forms, history))
            history = plain if self.is_plain else history
            try:
                return await self.model.answer(replace(request, history=history))
            except ModelFailure as failure:
                if failure.trouble is Trouble.REJECTED and self.forgiving and history != plain:
                    self.is_plain = True
                elif failure.trouble is Trouble.TOO_LONG and history:
                    self.forgotten += (len(history) + 1) // 2
                else:
                    raise


def _without_native_forms(turn: Exchange) -> Exchange:
    return tuple(replace(part, native=None) if isinstance(part, Step) else part for part in turn)


def _seconds_after(failure: ModelFailure, attempt: int) -> float:
    if failure.wait is not None:
        return failure.wait
    if failure.trouble in (Trouble.EMPTY, Trouble.MALFORMED):
        return 0
    return FIRST_PAUSE_SECONDS * 2.0 ** (attempt - 1) * random.uniform(0.5, 1)
