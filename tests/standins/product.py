"""The `tutorgate` command as a real process, with no settings but those that a test gives."""

import asyncio
import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import asynccontextmanager
from pathlib import Path

from tests.standins.redis_server import free_port

COMMAND = Path(sys.executable).with_name("tutorgate")


def _environment(settings):
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    return kept | {name: str(value) for name, value in settings.items()}


def run(folder, *arguments, input="", **settings):
    """Run a command to its end in `folder`."""
    return subprocess.run(
        [COMMAND, *arguments],
        cwd=folder,
        env=_environment(settings),
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


@asynccontextmanager
async def chatting(folder, **settings):
    """`tutorgate chat`, with pipes for a keyboard and a screen."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        COMMAND, "chat", cwd=folder, env=_environment(settings), **pipes
    )
    try:
        yield process
    finally:
        await process.communicate(b"")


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
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [COMMAND, *self._arguments],
                cwd=self._folder,
                env=_environment(self._settings),
                stdout=log,
                stderr=log,
            )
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
