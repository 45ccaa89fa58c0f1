"""What one of the pool's processes does: a job at a time, under limits that the kernel keeps."""

import importlib
import pickle
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

MEMORY_LIMIT = 440 * 2**20  # leaves room under the promise of 512 MB, for program code
HEADER_BYTES = 4

Outcome = tuple[object, Exception | None]  # what a job returned, or raised


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEADER_BYTES) + body


def take_jobs(connection: socket.socket, preload: Sequence[str], time_limit: float) -> None:
    """Until the pool's end of the connection closes, as it does when its process is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C lets the turns under way finish
    for module in preload:
        importlib.import_module(module)
    if sys.platform == "linux":  # macOS has no working memory limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    with connection.makefile("rb") as jobs, suppress(ConnectionError):
        while header := jobs.read(HEADER_BYTES):
            connection.sendall(_outcome(jobs.read(int.from_bytes(header)), time_limit))


def _outcome(request: bytes, time_limit: float) -> bytes:
    try:
        job, arguments = pickle.loads(request)
        # Left unhandled, the alarm ends this process even in the middle of a long multiplication.
        signal.setitimer(signal.ITIMER_REAL, time_limit)
        return framed((job(*arguments), None))
    except Exception as error:  # noqa: BLE001 (the caller raises it)
        error.add_note("".join(traceback.format_tb(error.__traceback__, limit=-5)))
        return framed((None, error))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
