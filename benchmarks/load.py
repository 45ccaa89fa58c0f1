"""What a class costs, through `POST /api/chat`, with a model that takes 2 s.

    python -m benchmarks.load [compatible|gemini|anthropic|openai]

The students and the model run here, and take their share of the same cores.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.school import School, api_at, listed, median_and_p95, slow
from tests.standins.models import SERVERS
from tests.standins.redis_server import free_port

MODEL_SECONDS = 2
TURNS = 5  # for each student
QUIET_STUDENTS, QUIET_RATE = 120, 10
BUSY_STUDENTS, BUSY_RATE = 1000, 40


@contextmanager
def relay(school: School) -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.relay", str(port)]
    settings = {"PATH": os.environ["PATH"], "TUTORGATE_AUDIENCE": "adults"} | school.model.env
    with subprocess.Popen(command, env=settings) as process:
        try:
            time.sleep(8)  # for its SDK to load
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


async def share(name: str, url: str, school: School, count: int, rate: int) -> tuple[float, float]:
    """The time of a turn beyond the model's own."""
    students, replies, started = school.students(count), school.model.replies, time.monotonic()
    async with api_at(url) as api:
        times = await api.at_rate(students, rate, TURNS)
    median, p95 = median_and_p95(times, less=MODEL_SECONDS)
    print(
        f"{name}: {len(times)} turns in {time.monotonic() - started:.0f} s, "
        f"median {median:.0f} ms, p95 {p95:.0f} ms"
    )
    assert school.model.replies - replies == len(times), "the model should speak once a turn"
    assert url != school.serve.url or all(student.badges == 1 for student in students)
    return median, p95


def main(provider: str = "compatible") -> bool:
    server = next(server for server in SERVERS if server.provider == provider)
    with School(slow(server, MODEL_SECONDS)) as school:
        url, quiet = school.serve.url, (school, QUIET_STUDENTS, QUIET_RATE)
        asyncio.run(share("warming up", url, school, 30, QUIET_RATE))
        median, p95 = asyncio.run(share(f"tutorgate at {QUIET_RATE}/s", url, *quiet))
        with relay(school) as bare:
            asyncio.run(share(f"bare relay at {QUIET_RATE}/s", bare, *quiet))

        with school.redis.client() as redis:
            cpu, stored = school.cpu_seconds(), redis.info()["used_memory"]
            busy = share(f"tutorgate at {BUSY_RATE}/s", url, school, BUSY_STUDENTS, BUSY_RATE)
            _, busy_p95 = asyncio.run(busy)
            stored = redis.info()["used_memory"] - stored
        turns = BUSY_STUDENTS * TURNS
        memory = {name: sum(sizes) for name, sizes in school.megabytes().items()}
        cpu = {name: (now - cpu[name]) * 1000 / turns for name, now in school.cpu_seconds().items()}
        print(f"processor time for a turn: {listed(cpu, 'ms')}")
        print(f"memory: {listed(memory, 'MB')}; Redis grew {stored / turns / 1000:.1f} kB a turn")
    keeps_up = busy_p95 < MODEL_SECONDS * 1000  # a queue that grew would soon pass this
    return median < 50 and p95 < 150 and keeps_up and sum(memory.values()) < 1000


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
