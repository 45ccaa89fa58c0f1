"""`serve`, `worker` and `audit` as real processes on a real Redis."""

import json

import pytest
from redis import exceptions

from bot.commands.records import trail
from bot.service import once_redis_stays, serve, work
from bot.settings import Settings, SetupError
from tests.standins.product import Process, Serve, run
from tests.standins.redis_server import RedisServer


def test_a_lesson_outlives_the_server_and_redis(tmp_path):
    with RedisServer(tmp_path) as redis, Serve(tmp_path, REDIS_URL=redis.url) as server:
        thread = server.say("solve 2x + 3 = 11")["thread_id"]
        server.kill()
        server.start()
        assert server.say("2x = 8", thread_id=thread)["data"]["scaffold_type"] == "process"

        redis.kill()
        assert server.request("/healthz")[0] == 503
        status, answer = server.request("/api/chat", {"message": "x = 5", "thread_id": thread})
        assert (status, answer["error"]["code"]) == (503, "store_unavailable")
        redis.start()

        assert server.say("x = 4", thread_id=thread)["data"]["badge"]["scope"] == "answer"
        assert server.request("/healthz")[0] == 200
        assert server.stop() == 0
        assert "Traceback" not in server.log
        assert "2x" not in server.log

        events = run(tmp_path, "audit", thread, "--json", REDIS_URL=redis.url).stdout
        assert {event["turn"] for event in json.loads(events)} == {1, 2, 3}
        replayed = run(tmp_path, "audit", thread, "--replay", REDIS_URL=redis.url)
        assert replayed.stdout == "Every turn is judged today as it was then.\n"


def test_a_worker_is_healthy_only_while_it_runs(tmp_path):
    with RedisServer(tmp_path) as redis, Process(tmp_path, "worker", REDIS_URL=redis.url) as worker:
        assert run(tmp_path, "worker", "--check", REDIS_URL=redis.url).returncode == 0
        assert worker.stop() == 0
        assert run(tmp_path, "worker", "--check", REDIS_URL=redis.url).returncode == 1


def settings(redis_url=""):
    return Settings(_env_file=None, redis_url=redis_url, tutorgate_api_token="")


async def test_what_cannot_start_says_why(tmp_path):
    with pytest.raises(SetupError, match="Set TUTORGATE_API_TOKEN"):
        await serve(settings(), "0.0.0.0", 0, published_on_loopback=False)
    with pytest.raises(SetupError, match="REDIS_URL is not set"):
        await work(settings())
    with pytest.raises(SetupError, match="REDIS_URL is not set"):
        await trail(settings(), "web-0")
    with RedisServer(tmp_path) as redis:
        with pytest.raises(SetupError, match="already in use"):
            await serve(settings(), "127.0.0.1", redis.port, published_on_loopback=False)
        with pytest.raises(SetupError, match="no thread 'web-0'"):
            await trail(settings(redis.url), "web-0")


async def test_a_process_starts_again_if_redis_goes_while_it_starts(monkeypatch):
    monkeypatch.setattr("bot.service.RETRY_SECONDS", 0)
    faults = [exceptions.ConnectionError()]

    async def start():
        if faults:
            raise faults.pop()

    await once_redis_stays(start)
    assert not faults
