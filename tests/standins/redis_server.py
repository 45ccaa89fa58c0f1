"""A real redis-server on a free loopback port, set up as the compose file sets it."""

import shutil
import socket
import subprocess
import time

import pytest
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    """`with RedisServer(tmp_path) as server`. Its data outlives `kill` and a second `start`."""

    def __init__(self, folder, *options):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._command = [
            *("redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--dir", folder),
            *("--save", "", "--appendonly", "yes", "--appendfsync", "always"),
            *("--maxmemory-policy", "noeviction", *options),
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def client(self):
        return redis.Redis.from_url(self.url)

    def mentions(self, *words):
        """Every key whose name or value has one of the words in it."""
        readers = {
            b"string": "GET {}",
            b"list": "LRANGE {} 0 -1",
            b"set": "SMEMBERS {}",
            b"zset": "ZRANGE {} 0 -1",
            b"hash": "HGETALL {}",
            b"stream": "XRANGE {} - +",
            b"none": "GET {}",
        }
        with self.client() as client:

            def content(key):
                command = [
                    key if part == "{}" else part for part in readers[client.type(key)].split()
                ]
                return repr((key, client.execute_command(*command)))

            contents = {key.decode(): content(key) for key in client.scan_iter()}
        forms = [repr(word.encode())[2:-1] for word in words]
        return sorted(key for key, text in contents.items() if any(form in text for form in forms))

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        while self._process.poll() is None:
            try:
                with self.client() as client:
                    client.ping()
            except redis.AuthenticationError:
                return
            except redis.ConnectionError:
                time.sleep(0.01)
            else:
                return
        raise RuntimeError("redis-server did not start")

    def kill(self):
        self._process.kill()
        self._process.wait()
