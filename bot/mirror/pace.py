"""A steady rate of calls, which leaves a platform's allowance for bursts to urgent ones."""

import asyncio
import time

BURST = 3  # how many calls may be ahead of the pace


class Pace:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._paid_until = self._held_until = 0.0

    def wait(self, *, urgent: bool = False) -> float:
        ahead = BURST * self._seconds if urgent else 0
        return max(self._paid_until - ahead, self._held_until) - time.monotonic()

    async def take(self, *, urgent: bool = False) -> None:
        while (wait := self.wait(urgent=urgent)) > 0:  # noqa: ASYNC110 - it waits for the clock
            await asyncio.sleep(wait)
        self._paid_until = max(self._paid_until, time.monotonic()) + self._seconds

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, time.monotonic() + seconds)
