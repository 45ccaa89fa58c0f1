"""Worker processes for maths and pictures, each job under limits of processor time and memory.

The event loop talks to each worker over a socket of its own. Pool libraries put threads in
between, which is costly for the many small jobs of a turn.
"""

import asyncio
import multiprocessing
import os
import pickle
import socket
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from multiprocessing.process import BaseProcess
from typing import Any, Self, cast

from adapters.pool_budget import OverBudget, current_budget
from adapters.pool_worker import HEADER_BYTES, OUT_OF_TIME, JobResult, framed, take_jobs
from adapters.retrying import retry
from core.ports import Arguments, T, TooHeavy

TIME_LIMIT = 1.5  # of processor time; leaves room under the promise of 2 s
WORKERS = 4
# The event loop cannot keep more than these busy with ordinary jobs. The other workers stand by
# for when a job is slow, and until they are used they take almost no memory.
LANES = 2
SLOW_SECONDS = 0.25
RETRIES = 2  # when a worker is killed from outside, as by a machine short of memory

_DEATH = (EOFError, ConnectionError)

_shared = ["adapters.pool_warm_up"]  # a process has one fork server, whatever its pools


def share_with_workers(modules: Sequence[str]) -> None:
    """Load these once for all workers. After a process's first pool, each must load its own."""
    _shared.extend(module for module in modules if module not in _shared)


class _Killed(TooHeavy):
    """Not by its limits. Only a job that kills every worker it is given is taken to be at fault."""


@dataclass(frozen=True, slots=True)
class _Worker:
    process: BaseProcess
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def start(cls, preload: Sequence[str], time_limit: float) -> Self:
        # A fork server starts from a fresh interpreter, so workers hold no settings and no sockets.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_shared)
        # It is run with `python -c`, which would look for every module in the working folder first.
        os.environ["PYTHONSAFEPATH"] = "1"
        ours, theirs = socket.socketpair()
        with theirs:
            process = context.Process(
                target=take_jobs, args=(theirs, preload, time_limit), daemon=True
            )
            await asyncio.to_thread(process.start)
        worker = cls(process, *await asyncio.open_connection(sock=ours))
        await worker.do(framed((int, ())))  # it answers once it has loaded
        return worker

    async def do(self, job: bytes) -> JobResult:
        self.writer.write(job)
        size = int.from_bytes(await self.reader.readexactly(HEADER_BYTES))
        return cast(JobResult, pickle.loads(await self.reader.readexactly(size)))

    async def cause_of_death(self) -> Exception:
        await self.stop()
        ran_out = -(self.process.exitcode or 0) in OUT_OF_TIME
        return TooHeavy() if ran_out else _Killed(self.process.exitcode)

    async def stop(self) -> None:
        self.writer.close()
        self.process.kill()
        await asyncio.to_thread(self.process.join)


class ProcessPool:
    """Use with `async with`. A job goes only to an idle worker, so waiting costs it no time."""

    def __init__(
        self, workers: int = WORKERS, time_limit: float = TIME_LIMIT, preload: Sequence[str] = ()
    ) -> None:
        """`preload` names modules to load beside the maths, before any job's time starts."""
        share_with_workers(preload)
        self._preload = tuple(preload)
        self._size = workers
        self._time_limit = time_limit
        # Last in, first out: the worker with the warmest caches goes next.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        self._lanes = asyncio.Semaphore(LANES)
        self._errands: set[asyncio.Task[Any]] = set()

    async def __aenter__(self) -> Self:
        await asyncio.gather(*(self._hire() for _ in range(self._size)))
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._errands:
            await asyncio.wait(self._errands)
        while not self._idle.empty():
            await self._idle.get_nowait().stop()

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        once = partial(self._run_once, framed((job, arguments)))
        return cast(T, await retry(once, on=_Killed, pauses=repeat(0, RETRIES)))

    async def _run_once(self, request: bytes) -> object:
        if (budget := current_budget()).seconds <= 0:
            raise OverBudget
        async with self._lanes:
            while (worker := await self._idle.get()).reader.at_eof():
                self._errand(self._replace(worker))
            job = self._errand(self._employ(worker, request))  # it goes on if the caller leaves
            await asyncio.wait([job], timeout=SLOW_SECONDS)
        value, error, _, seconds = await asyncio.shield(job)
        budget.seconds -= seconds
        if isinstance(error, (MemoryError, RecursionError)):
            raise TooHeavy from error
        if error:
            raise error
        return value

    async def _employ(self, worker: _Worker, job: bytes) -> JobResult:
        outcome = JobResult(is_last=True)
        try:
            outcome = await worker.do(job)
        except _DEATH:
            cause = await worker.cause_of_death()
            outcome = JobResult(error=cause, is_last=True, seconds=self._time_limit)
        finally:
            if outcome.is_last:
                self._errand(self._replace(worker))
            else:
                self._idle.put_nowait(worker)
        return outcome

    async def _hire(self) -> None:
        self._idle.put_nowait(await _Worker.start(self._preload, self._time_limit))

    async def _replace(self, worker: _Worker) -> None:
        await worker.stop()
        # Whatever killed the worker may kill its successor too.
        await retry(self._hire, on=_DEATH, pauses=repeat(0, RETRIES))

    def _errand(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        return task
