"""Worker processes for maths and pictures, each job under a time and a memory limit."""

import asyncio
import importlib
import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, Self

import pebble

from core.ports import Arguments, T, TooHeavy

# Each leaves room under the promise of 2 s and 512 MB: to notice the death, and for program code.
TIME_LIMIT = 1.5
MEMORY_LIMIT = 440 * 2**20

WORKERS = 4

_FATAL = (pebble.ProcessExpired, BrokenProcessPool, MemoryError)

_shared = ["adapters.pool_warm_up"]  # a process has one fork server, whatever its pools


class ProcessPool:
    """Use with `async with`.

    Each worker is a pebble pool of one, because a worker that dies between jobs breaks its
    whole pool. A job is handed only to an idle worker, so waiting costs it none of its time.
    """

    def __init__(
        self, workers: int = WORKERS, time_limit: float = TIME_LIMIT, preload: Sequence[str] = ()
    ) -> None:
        """`preload` names modules to load beside the maths, before any job's time starts."""
        share_with_workers(preload)
        self._preload = tuple(preload)
        self._size = workers
        self._time_limit = time_limit
        self._workers: set[pebble.ProcessPool] = set()
        # Last in, first out: the worker with the warmest caches goes next.
        self._idle: asyncio.LifoQueue[pebble.ProcessPool] = asyncio.LifoQueue()
        self._replacing: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        await asyncio.gather(*(self._hire() for _ in range(self._size)))
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*self._replacing)
        await asyncio.gather(*map(self._dismiss, list(self._workers)))

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        while not (worker := await self._idle.get()).active:
            self._replace(worker)
        result: asyncio.Future[T] = asyncio.wrap_future(
            worker.schedule(_timed, (self._time_limit, job, arguments))
        )
        result.add_done_callback(partial(self._release, worker))
        try:
            return await asyncio.shield(result)  # the worker stays busy even if the caller leaves
        except (*_FATAL, RecursionError) as error:
            raise TooHeavy from error

    def _release(self, worker: pebble.ProcessPool, result: asyncio.Future[Any]) -> None:
        if isinstance(result.exception(), _FATAL):
            self._replace(worker)
        else:
            self._idle.put_nowait(worker)

    def _replace(self, worker: pebble.ProcessPool) -> None:
        async def replace() -> None:
            await asyncio.gather(self._dismiss(worker), self._hire())

        task = asyncio.create_task(replace())
        self._replacing.add(task)
        task.add_done_callback(self._replacing.discard)

    async def _hire(self) -> None:
        worker = await asyncio.to_thread(_start_worker, self._preload)
        self._workers.add(worker)
        self._idle.put_nowait(worker)

    async def _dismiss(self, worker: pebble.ProcessPool) -> None:
        self._workers.discard(worker)
        worker.stop()  # type: ignore[no-untyped-call]
        await asyncio.to_thread(worker.join)


def share_with_workers(modules: Sequence[str]) -> None:
    """Load these once for all workers. After a process's first pool, each must load its own."""
    _shared.extend(module for module in modules if module not in _shared)


def _start_worker(preload: Sequence[str]) -> pebble.ProcessPool:
    # A fork server starts from a fresh interpreter, so workers hold no settings and no sockets.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_shared)
    worker = pebble.ProcessPool(1, initializer=_prepare, initargs=[preload], context=context)
    worker.schedule(int).result()
    return worker


def _prepare(preload: Sequence[str]) -> None:
    for module in preload:
        importlib.import_module(module)
    # Python's handlers wait for a long multiplication to end. The kernel's own do not.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    if sys.platform == "linux":  # macOS has no working memory limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def _timed(seconds: float, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """The alarm kills this process, even if its parent is no longer there to do so."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return job(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
