"""A deployment as the compose file runs it, with a slow model and students who use the API."""

import asyncio
import json
import random
import statistics
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from adapters.courses.importing import as_yaml
from benchmarks.matching import problem
from core.course import Course, Entry
from tests.standins.models import CompatibleServer
from tests.standins.models.server import ModelServer
from tests.standins.product import Process, Serve
from tests.standins.redis_server import RedisServer

QUOTAS = "quotas: {messages_a_minute: 99999, model_turns_a_day: 99999, tokens_a_day: 999999999}"
REPLY = {
    "reply": "That is a sensible place to be. Which quantity would you like to pin down next?",
    "suggested_questions": ["Which law applies?", "What do the units tell me?", "Why that step?"],
}
# The lines of a lesson that the rules leave to a model are questions about the method.
READING = {"lines": [], "intents": ["idea"], "new_question": ""}


def slow(server: type[ModelServer], seconds: float) -> ModelServer:
    """It takes that long to speak, and no time to read. It counts its calls of each kind."""

    class Slow(server):
        replies = readings = 0
        quotes = False  # the student, so that the guard has new words and maths in each reply
        was_asked_to_read: set[str]

        def read(self, body: dict) -> dict:
            self.readings += 1
            self.was_asked_to_read.add(quoted_after("The message", body))
            return READING

        async def speak(self, body: dict) -> dict:
            self.replies += 1
            for holder in (self, self.speaker, self.reader, self.drafter):
                holder.requests.clear()
            await asyncio.sleep(seconds)
            if not self.quotes:
                return REPLY
            said = quoted_after("The student wrote", body)
            return REPLY | {"reply": f"You wrote “{said}”. {REPLY['reply']}"}

    model = Slow()
    model.was_asked_to_read = set()
    model.otherwise, model.reader.otherwise = model.speak, model.read
    return model


def quoted_after(label: str, body: dict) -> str:
    """The last such quotation in a request of any dialect."""
    return json.dumps(body, ensure_ascii=False).rpartition(f'{label}: \\"')[2].partition('\\"')[0]


def lesson(number: int, entries: tuple[Entry, ...]) -> list[str]:
    """Five turns that the model answers, ending on a badge. Few students share their numbers."""
    if number % 2:
        a, x, b = 2 + number % 7, 10 + number, 3 + number % 89
        steps = [f"{a}x = {a * x + b} - {b}", f"so {a}x = {a * x}", f"x = {x}"]
        return [f"solve {a}x + {b} = {a * x + b}", "where do I start?", *steps]
    entry = entries[number // 2 % len(entries)]
    numbers = f"p = {entry.givens['m']} * {entry.givens['v']}"
    return [entry.text, "not sure which law this is", "p = m*v", numbers, f"p = {entry.answer}"]


@dataclass
class Student:
    lines: Iterator[str]
    thread: str | None = None
    badges: int = 0


@dataclass
class Api:
    http: aiohttp.ClientSession

    async def say(self, student: Student) -> float:
        """Their next line. Gives the seconds that the answer took."""
        started = time.perf_counter()
        body = {"message": next(student.lines), "thread_id": student.thread}
        async with self.http.post("/api/chat", json=body) as response:
            answer = await response.json()
        student.thread = answer["thread_id"]
        student.badges += bool(answer["verified_answer"])
        return time.perf_counter() - started

    async def at_rate(self, students: list[Student], rate: float, turns: int) -> list[float]:
        """Each takes `turns` turns. They arrive at random, and do not slow down for the server."""
        chance, times = random.Random(1), []
        ready = [(student, turns) for student in students]

        async def turn(due: float) -> None:
            while not ready:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            student, left = ready.pop(chance.randrange(len(ready)))
            await self.say(student)
            times.append(time.perf_counter() - due)
            if left > 1:
                ready.append((student, left - 1))

        due = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            for _ in range(len(students) * turns):
                due += chance.expovariate(rate)
                await asyncio.sleep(due - time.perf_counter())
                tasks.create_task(turn(time.perf_counter()))
        return times


@asynccontextmanager
async def api_at(url: str) -> AsyncIterator[Api]:
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    async with aiohttp.ClientSession(url, connector=connector, raise_for_status=True) as http:
        yield Api(http)


@dataclass
class School(ExitStack):
    """`with School() as school`: Redis, `serve`, a worker and the model."""

    model: ModelServer = field(default_factory=lambda: slow(CompatibleServer, 0))
    problems: int = 500

    def __post_init__(self) -> None:
        super().__init__()
        chance = random.Random(1)
        self.entries = tuple(problem(number, chance) for number in range(self.problems))
        self.enrolled = 0

    def __enter__(self) -> "School":
        folder = Path(self.enter_context(TemporaryDirectory()))
        course = folder / "physics.yaml"
        course.write_text(as_yaml(Course("", "Physics", problems=self.entries)) + QUOTAS, "utf-8")
        self.redis = self.enter_context(RedisServer(folder))
        settings = self.enter_context(self.model).env | {
            "REDIS_URL": self.redis.url,
            "TUTORGATE_COURSE": course,
            "TUTORGATE_AUDIENCE": "adults",
        }
        self.serve = self.enter_context(Serve(folder, **settings))
        self.worker = self.enter_context(Process(folder, "worker", **settings))
        return self

    def students(self, count: int) -> list[Student]:
        numbers = range(self.enrolled, self.enrolled + count)
        self.enrolled += count
        return [Student(iter(lesson(number, self.entries))) for number in numbers]

    def parts(self) -> dict[str, list[psutil.Process]]:
        """Each with its pool."""
        with self.redis.client() as client:
            redis = client.info()["process_id"]
        ids = {"serve": self.serve.process.pid, "worker": self.worker.process.pid, "Redis": redis}
        parents = {name: psutil.Process(id) for name, id in ids.items()}
        return {name: [it, *it.children(recursive=True)] for name, it in parents.items()}

    def megabytes(self) -> dict[str, list[float]]:
        """Proportional set size, so a page that processes share counts once."""
        return {
            name: [process.memory_full_info().pss / 1e6 for process in part]
            for name, part in self.parts().items()
        }

    def cpu_seconds(self) -> dict[str, float]:
        """The maths of `serve` and the worker is counted apart from them."""
        seconds = {"maths": 0.0}
        for name, (main, *pool) in self.parts().items():
            seconds[name] = sum(main.cpu_times()[:2])
            # A fork server is credited with the time of its workers that have ended.
            seconds["maths"] += sum(sum(process.cpu_times()[:4]) for process in pool)
        return seconds


def median_and_p95(seconds: list[float], less: float = 0) -> tuple[float, float]:
    """In milliseconds."""
    median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return (median - less) * 1000, (p95 - less) * 1000


def listed(amounts: dict[str, float], unit: str) -> str:
    each = ", ".join(f"{name} {amount:.1f}" for name, amount in amounts.items())
    return f"{sum(amounts.values()):.1f} {unit} ({each})"
