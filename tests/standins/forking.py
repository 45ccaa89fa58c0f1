"""`tutorgate` as a copy of a process that has already loaded it.

A cold start spends seconds on imports and on warming the pool. A copy of the tests' fork server
has done both, and is still a process of its own, with its own settings, streams and signals.
"""

import multiprocessing
import os
import subprocess
import sys
from multiprocessing import forkserver
from multiprocessing.connection import Connection

from adapters import pool

LOADED = (
    *("bot.cli", "bot.service", "bot.terminal.lesson", "bot.discord.front", "bot.slack.desk"),
    *("adapters.models.gemini", "adapters.models.compatible", "fakeredis"),
    *("bot.web.mathml", "adapters.pictures.plot", "adapters.pictures.formula"),
    "adapters.pool_rehearsal",  # last, as it keeps the garbage collector off all the rest
)


def warm_context():
    """Of the fork server that the pools use."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(pool._shared)
    forkserver.ensure_running()
    return context


class Forked:
    """As much of `subprocess.Popen` as the tests use. Each stream is an open file or socket."""

    def __init__(self, command, *, cwd, env, stdin, stdout, stderr):
        context = warm_context()
        server = vars(forkserver._forkserver)
        way_in = {name: server[name] for name in server if name.endswith(("address", "authkey"))}
        streams = [Connection(os.dup(stream.fileno())) for stream in (stdin, stdout, stderr)]
        self._command = [str(word) for word in command]
        self._process = context.Process(
            target=_become, args=(self._command, cwd, env, streams, way_in), daemon=True
        )
        self._process.start()
        for stream in streams:
            stream.close()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._command, timeout)
        return self.poll()


def _become(command, folder, environment, streams, way_in):
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)

    # Its pool's workers come from the same fork server.
    vars(forkserver._forkserver).update(way_in, ensure_running=lambda: None)
    multiprocessing.current_process().daemon = False

    from bot.cli import app

    sys.argv = command
    app(prog_name="tutorgate")
