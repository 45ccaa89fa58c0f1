"""Trying a call again. A cancellation is never retried, and giving up raises the last fault."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState

T = TypeVar("T")
Fault = TypeVar("Fault", bound=Exception)


class RetryAfter(Exception):
    """The other side takes nothing more of this kind for `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


async def retry(
    call: Callable[[], Awaitable[T]],
    *,
    on: type[Fault] | tuple[type[Fault], ...],
    pauses: Iterable[float] = (),
    unless: Callable[[Fault], bool] = lambda fault: False,
    warn: Callable[[Fault, int], object] = lambda fault, attempt: None,
) -> T:
    """Once more after each of `pauses`, in seconds.

    A `RetryAfter` among the faults gets the pause that it asks for, uses none up, and is no
    cause to `warn`.
    """
    left = iter(pauses)

    def pause(fault: Fault, attempt: int) -> float | None:
        if unless(fault):
            return None
        if isinstance(fault, RetryAfter):
            return fault.seconds
        if (seconds := next(left, None)) is not None:
            warn(fault, attempt)
        return seconds

    return await retry_by(pause, call, on=on)


async def retry_by(
    pause: Callable[[Fault, int], float | None],
    call: Callable[[], Awaitable[T]],
    *,
    on: type[Fault] | tuple[type[Fault], ...],
) -> T:
    """`pause` gets each fault and its attempt, from 1. It gives seconds, or None to give up."""
    seconds: float | None = None

    def goes_on(state: RetryCallState) -> bool:
        nonlocal seconds
        fault = state.outcome.exception() if state.outcome else None
        seconds = pause(fault, state.attempt_number) if isinstance(fault, on) else None
        return seconds is not None

    async def attempt() -> T:  # tenacity would not await what a lambda returns
        return await call()

    return await AsyncRetrying(retry=goes_on, wait=lambda _: seconds or 0)(attempt)


def doubling(first: float, longest: float) -> Iterator[float]:
    while True:
        yield first
        first = min(2 * first, longest)
