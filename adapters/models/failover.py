"""The configured models in order, under one deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Protocol, TypeVar

import structlog

from adapters.models.failure import ModelFailure, Trouble
from adapters.models.health import Health
from adapters.models.retries import Retrying
from core.ports import Model, NoModel

T = TypeVar("T")
OnFailover = Callable[[str, Trouble], None]

PATIENCE_SECONDS = 3.0  # the longest wait for one model while another stands ready


class Adapter(Model, Protocol):
    async def aclose(self) -> None: ...


class Failover:
    def __init__(
        self,
        models: Mapping[str, Adapter],
        *,
        deadline: float,
        on_failover: OnFailover | None = None,
        warnings: Sequence[str] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`on_failover` hears the name and the trouble of each model that a turn gives up on."""
        self.models = models
        self.deadline = deadline
        self.warnings = tuple(warnings)
        self._on_failover = on_failover
        self._clock = clock
        self._health = {name: Health() for name in models}

    @property
    def last_failures(self) -> dict[str, str]:
        """For each model that has not worked since it last failed: the cause, then the fix."""
        return {
            name: health.last_failure.explain(name)
            for name, health in self._health.items()
            if health.last_failure
        }

    async def first_that_works(
        self, talk: Callable[[Model], Awaitable[T]], *, needs_sight: bool = False, spent: float = 0
    ) -> T:
        ends = time.monotonic() + self.deadline - spent
        untried = list(self.models)
        while untried := [
            name for name in untried if self._health[name].is_ready(self._clock(), needs_sight)
        ]:
            name = untried.pop(0)
            left = ends - time.monotonic()
            if left <= 0:
                break
            # Half of what is left is kept back for the models that follow.
            seconds = left / 2 if untried else left
            patience = PATIENCE_SECONDS if untried else seconds
            try:
                outcome = await within(seconds, talk, self.models[name], patience)
            except ModelFailure as failure:
                self._give_up(name, failure)
            else:
                self._health[name].worked()
                return outcome
        raise NoModel(" ".join(self.last_failures.values()) or "No model is available.")

    async def aclose(self) -> None:
        await asyncio.gather(*(model.aclose() for model in self.models.values()))

    def _give_up(self, name: str, failure: ModelFailure) -> None:
        self._health[name].failed(failure, self._clock())
        structlog.get_logger().warning(
            "model_failed",
            model=name,
            trouble=failure.trouble.value,
            code=failure.code,
            advice=failure.explain(name),
        )
        if self._on_failover:
            self._on_failover(name, failure.trouble)


async def within(
    seconds: float,
    talk: Callable[[Model], Awaitable[T]],
    model: Model,
    patience: float,
    forgiving: bool = True,
) -> T:
    """Run `talk` with one model, pausing before a retry for `patience` seconds at most."""
    try:
        async with asyncio.timeout(seconds) as limit:
            return await talk(Retrying(model, patience, time.monotonic() + seconds, forgiving))
    except TimeoutError:
        if limit.expired():
            raise ModelFailure(Trouble.SLOW) from None
        raise
