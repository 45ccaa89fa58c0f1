"""`serve`, `worker` and `audit` as real processes on a real Redis."""

import json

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
        assert "no thread" in run(tmp_path, "audit", "web-0", REDIS_URL=redis.url).stderr


def test_a_worker_is_healthy_only_while_it_runs(tmp_path):
    with RedisServer(tmp_path) as redis, Process(tmp_path, "worker", REDIS_URL=redis.url) as worker:
        assert run(tmp_path, "worker", "--check", REDIS_URL=redis.url).returncode == 0
        assert worker.stop() == 0
        assert run(tmp_path, "worker", "--check", REDIS_URL=redis.url).returncode == 1
