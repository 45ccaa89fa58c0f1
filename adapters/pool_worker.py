"""What one of the pool's processes does: a job at a time, under limits that the kernel keeps."""

import importlib
import io
import os
import pickle
import resource
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, cast

MEMORY_LIMIT = 440 * 2**20  # leaves room under the promise of 512 MB, for program code
HEADER_BYTES = 4
FAIR_SHARE = 0.1  # past this share of its time limit, a job gives way to others
GIVING_WAY = 5  # a third of the usual share: with much less, a busy machine would starve the job
PATIENCE = 20  # a job that hangs uses no processor, so the clock ends it after this many limits
OUT_OF_TIME = (signal.SIGPROF, signal.SIGALRM)


class JobResult(NamedTuple):
    value: object = None
    error: Exception | None = None
    is_last: bool = False  # the worker must be replaced
    seconds: float = 0  # of processor time


class _Pickler(pickle.Pickler):
    """Python's own way with a frozen dataclass looks its fields up for each instance, slowly."""

    def reducer_override(self, value: object) -> Any:
        fields = _fields_of(kind := cast(Any, type(value)))
        return (kind, fields(value)) if fields else NotImplemented


@cache
def _fields_of(kind: type) -> Callable[[object], tuple[object, ...]] | None:
    """For a class whose slots are just the arguments that make it. One alone would be no tuple."""
    slots, arguments = (getattr(kind, name, ()) for name in ("__slots__", "__match_args__"))
    return attrgetter(*slots) if slots == arguments and len(slots) > 1 else None


def framed(message: object) -> bytes:
    _Pickler(body := io.BytesIO()).dump(message)
    return body.tell().to_bytes(HEADER_BYTES) + body.getvalue()


def take_jobs(connection: socket.socket, preload: Sequence[str], time_limit: float) -> None:
    """Until the pool's end of the connection closes, as it does when its process is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C lets the turns under way finish
    signal.signal(signal.SIGVTALRM, lambda *_: os.nice(GIVING_WAY))
    for module in preload:
        importlib.import_module(module)
    if sys.platform == "linux":  # macOS has no working memory limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    with connection.makefile("rb") as jobs, suppress(ConnectionError):
        while header := jobs.read(HEADER_BYTES):
            connection.sendall(_outcome(jobs.read(int.from_bytes(header)), time_limit))


def _outcome(request: bytes, time_limit: float) -> bytes:
    priority = os.nice(0)  # once lowered, it cannot be raised again
    started = time.process_time()
    try:
        job, arguments = pickle.loads(request)
        with _timed(time_limit):
            value = job(*arguments)
        return framed(JobResult(value, None, os.nice(0) != priority, time.process_time() - started))
    except Exception as error:  # noqa: BLE001 (the caller raises it)
        error.add_note("".join(traceback.format_tb(error.__traceback__, limit=-5)))
        is_last = isinstance(error, MemoryError) or os.nice(0) != priority
        return framed(JobResult(None, error, is_last, time.process_time() - started))


@contextmanager
def _timed(seconds: float) -> Iterator[None]:
    timers = {
        signal.ITIMER_VIRTUAL: FAIR_SHARE * seconds,
        # Left unhandled, these end the process even in the middle of a long multiplication.
        signal.ITIMER_PROF: seconds,
        signal.ITIMER_REAL: PATIENCE * seconds,
    }
    for timer, delay in timers.items():
        signal.setitimer(timer, delay)
    try:
        yield
    finally:
        for timer in timers:
            signal.setitimer(timer, 0)
