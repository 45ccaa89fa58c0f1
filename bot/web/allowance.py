"""How many threads one network address may open. Each has its own quota, so they need a bound."""

import time
from collections import Counter
from collections.abc import Callable
from math import ceil

from fastapi import Request

from bot.web.refusal import Refusal

# A school of 1,500 may sit behind one address, and all begin in the same minute.
THREADS_A_MINUTE = 3000
THREADS_A_DAY = 20_000


class Allowance:
    """The counts stay in this process's memory, and go when their minute or day ends."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._limits = {24 * 3600: THREADS_A_DAY, 60: THREADS_A_MINUTE}  # by seconds
        self._spent: dict[tuple[int, float], Counter[str]] = {}  # by a period's length and end

    def spend(self, request: Request, threads: int = 1) -> None:
        client, now = request.client.host if request.client else "", self._clock()
        periods = [(length, now - now % length + length) for length in self._limits]
        self._spent = {period: self._spent.get(period, Counter()) for period in periods}
        for (length, end), spent in self._spent.items():
            if spent[client] + threads > self._limits[length]:
                wait = ceil(end - now)
                raise Refusal(
                    429,
                    "too_many_threads",
                    f"One address may open {THREADS_A_MINUTE} threads a minute and {THREADS_A_DAY} "
                    "a day, and each user entry of a history counts as one more. "
                    f"Continue a thread with its thread_id, or wait {wait} s.",
                    {"Retry-After": str(wait)},
                )
        for spent in self._spent.values():
            spent[client] += threads
