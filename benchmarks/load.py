"""What a class costs, through `POST /api/chat`, with a model that takes 2 s.

    python -m benchmarks.load [compatible|gemini|anthropic|openai]

The students and the model run here, and take their share of the same cores.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.school import School, api_at, listed, median_and_p95, slow
from tests.standins.models import SERVERS
from tests.standins.redis_server import free_port

MODEL_SECONDS = 2
TURNS = 5  # for each student
# How many students, and how many turns a second.
WARMING, QUIET, BUSY, QUOTED, PEAK = (30, 10), (120, 10), (1000, 40), (200, 20), (600, 60)

MOST_TIMES_THE_RELAY = 3.5  # at the median, when quiet
MOST_PROCESSOR_MS = 18  # for a turn, when busy
MOST_MEGABYTES = 550  # after being busy
MOST_P95_MS = 500  # at the peak


@dataclass(frozen=True)
class Run:
    """Times are in milliseconds, beyond the model's own."""

    turns: int
    calls: int
    median: float
    p95: float


@contextmanager
def relay(school: School, to_be_read: Iterable[str]) -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.relay", str(port), *to_be_read]
    settings = {"PATH": os.environ["PATH"], "TUTORGATE_AUDIENCE": "adults"} | school.model.env
    with subprocess.Popen(command, env=settings) as process:
        try:
            time.sleep(8)  # for its SDK to load
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


async def share(name: str, url: str, school: School, count: int, rate: int) -> Run:
    model, students, started = school.model, school.students(count), time.monotonic()
    model.replies = model.readings = 0
    async with api_at(url) as api:
        times = await api.at_rate(students, rate, TURNS)
    run = Run(len(times), model.replies + model.readings, *median_and_p95(times, MODEL_SECONDS))
    print(
        f"{name} at {rate}/s: {run.turns} turns in {time.monotonic() - started:.0f} s, "
        f"{run.calls / run.turns:.2f} calls each, median {run.median:.1f} ms, p95 {run.p95:.0f} ms"
    )
    assert model.quotes or model.replies == run.turns, "the model should speak once a turn"
    assert url != school.serve.url or all(student.badges == 1 for student in students)
    return run


def against_relays(school: School) -> float:
    """How many times our share of a turn is that of a relay that makes the same calls."""
    ours = asyncio.run(share("tutorgate", school.serve.url, school, *QUIET))
    with relay(school, ()) as url:
        bare = asyncio.run(share("a relay that only speaks", url, school, *QUIET))
    with relay(school, school.model.was_asked_to_read) as url:
        same = asyncio.run(share("a relay with the same calls", url, school, *QUIET))
    assert same.calls == ours.calls
    print(
        f"  {ours.median / same.median:.1f} times the relay with the same calls, "
        f"{ours.median / bare.median:.1f} times the one that only speaks"
    )
    return ours.median / same.median


def costed(name: str, school: School, count: int, rate: int) -> tuple[Run, float, float]:
    """With the processor time for a turn, and the memory afterwards."""
    with school.redis.client() as redis:
        cpu, before = school.cpu_seconds(), redis.info()
        run = asyncio.run(share(name, school.serve.url, school, count, rate))
        after = redis.info()
    cpu = {part: (now - cpu[part]) * 1000 / run.turns for part, now in school.cpu_seconds().items()}
    memory = {part: sum(sizes) for part, sizes in school.megabytes().items()}
    commands, reads, stored = (
        (after[count] - before[count]) / run.turns
        for count in ("total_commands_processed", "total_reads_processed", "used_memory")
    )
    print(f"  processor time for a turn: {listed(cpu, 'ms')}")
    print(
        f"  Redis, for a turn: {commands:.0f} commands with those in scripts, "
        f"{reads:.0f} round trips, {stored / 1000:.1f} kB"
    )
    print(f"  memory: {listed(memory, 'MB')}")
    return run, sum(cpu.values()), sum(memory.values())


def main(provider: str = "compatible") -> bool:
    server = next(server for server in SERVERS if server.provider == provider)
    with School(slow(server, MODEL_SECONDS)) as school:
        asyncio.run(share("warming up", school.serve.url, school, *WARMING))
        times_the_relay = against_relays(school)
        _, processor, memory = costed("tutorgate", school, *BUSY)
        school.model.quotes = True
        costed("with replies that quote the student", school, *QUOTED)
        school.model.quotes = False
        peak, _, _ = costed("tutorgate", school, *PEAK)
    marks = {
        "times the relay": (times_the_relay, MOST_TIMES_THE_RELAY),
        "ms of processor time": (processor, MOST_PROCESSOR_MS),
        "MB": (memory, MOST_MEGABYTES),
        "ms at the peak's 95th percentile": (peak.p95, MOST_P95_MS),
    }
    for name, (found, most) in marks.items():
        print(f"{'met' if found <= most else 'MISSED'}: {found:.1f} {name}, of {most} at most")
    return all(found <= most for found, most in marks.values())


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
