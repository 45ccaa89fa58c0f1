"""How many threads one network address may open. Each has its own quota, so they need a bound."""

import time
from collections import Counter
from collections.abc import Callable
from math import ceil

from fastapi import Request

from bot.web.refusal import HttpRefusal

# A school of 1,500 may sit behind one address, and all begin in the same minute. A client that
# sends a history in place of a thread's id opens a thread with each of their 30 messages a day.
THREADS_A_MINUTE = 3000
THREADS_A_DAY = 50_000


class Allowance:
    """The counts stay in this process's memory, and go when their minute or day ends."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._limits = {24 * 3600: THREADS_A_DAY, 60: THREADS_A_MINUTE}  # by seconds
        self._spent: dict[tuple[int, float], Counter[str]] = {}  # by a period's length and end

    def spend(self, request: Request) -> None:
        client, now = request.client.host if request.client else "", self._clock()
        periods = [(length, now - now % length + length) for length in self._limits]
        self._spent = {period: self._spent.get(period, Counter()) for period in periods}
        for (length, end), spent in self._spent.items():
            if spent[client] >= self._limits[length]:
                wait = ceil(end - now)
                raise HttpRefusal(
                    429,
                    "too_many_threads",
                    f"One address may open {THREADS_A_MINUTE} threads a minute and {THREADS_A_DAY} "
                    f"a day. Continue a thread with its thread_id, or wait {wait} s.",
                    {"Retry-After": str(wait)},
                )
        for spent in self._spent.values():
            spent[client] += 1
