"""The `tutorgate` command as a real process, with no settings but those that a test gives."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace

from tests.standins.redis_server import free_port

COMMAND = Path(sys.executable).with_name("tutorgate")

launch = subprocess.Popen  # benchmarks start it cold; the tests' `conftest.py` forks it instead


def _start(folder, arguments, settings, **streams):
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    environment = kept | {name: str(value) for name, value in settings.items()}
    return launch([COMMAND, *arguments], cwd=folder, env=environment, **streams)


def _finish(process):
    try:
        return process.wait(60)
    finally:
        process.kill()


def run(folder, *arguments, input="", **settings):
    """Run a command to its end in `folder`."""
    text = partial(TemporaryFile, "w+", encoding="utf-8")
    with text() as stdin, text() as stdout, text() as stderr:
        stdin.write(input)
        stdin.seek(0)
        process = _start(folder, arguments, settings, stdin=stdin, stdout=stdout, stderr=stderr)
        code = _finish(process)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, code, stdout.read(), stderr.read())


@asynccontextmanager
async def chatting(folder, **settings):
    """`tutorgate chat`, with a `stdin` for a keyboard and a `stdout` for a screen."""
    ours, theirs = socket.socketpair()
    with theirs:
        streams = {"stdin": theirs, "stdout": theirs, "stderr": sys.__stderr__}
        process = _start(folder, ["chat"], settings, **streams)
    screen, keyboard = await asyncio.open_connection(sock=ours)
    try:
        yield SimpleNamespace(stdin=keyboard, stdout=screen)
    finally:
        keyboard.write_eof()
        await asyncio.to_thread(_finish, process)
        keyboard.close()


class Process:
    """A command that keeps running: `with Process(tmp_path, "worker", REDIS_URL=url)`."""

    ready = '"event": "working"'

    def __init__(self, folder, *arguments, **settings):
        self._folder, self._arguments, self._settings = folder, arguments, settings
        self._log = folder / f"{arguments[0]}-{id(self)}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        """All that it has written since it last started."""
        return self._log.read_text("utf-8")

    def start(self):
        with self._log.open("w") as log, Path(os.devnull).open() as nothing:
            streams = {"stdin": nothing, "stdout": log, "stderr": log}
            self.process = _start(self._folder, self._arguments, self._settings, **streams)
        ends = time.monotonic() + 60
        while self.ready not in self.log:
            if self.process.poll() is not None or time.monotonic() > ends:
                self.kill()
                raise RuntimeError(f"tutorgate did not start:\n{self.log}")
            time.sleep(0.05)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Serve(Process):
    """`with Serve(tmp_path, DISCORD_TOKEN=...) as server`. It keeps its port across restarts.

    Its methods block: from a test that runs stand-ins on its own loop, use `asyncio.to_thread`.
    """

    ready = '"event": "serving"'

    def __init__(self, folder, *arguments, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        super().__init__(folder, "serve", "--port", str(port), *arguments, **settings)

    def request(self, path, body=None):
        """The status and the JSON of the response."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"content-type": "application/json"}
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = direct.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.load(response)

    def say(self, message, **fields):
        status, answer = self.request("/api/chat", {"message": message, **fields})
        assert status == 200, answer
        return answer
