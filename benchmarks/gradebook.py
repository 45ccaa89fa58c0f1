"""How long a gradebook takes, and what it costs the turns beside it.

    python -m benchmarks.gradebook [STUDENTS…]

Every student has worked on every problem, and is on a roster. As in `serve`, the gradebook and the
turns share one event loop and one Redis. No model is called, so every millisecond is our own.
Turns alone and turns beside a gradebook alternate, so that a drift in the machine touches both.
"""

import asyncio
import csv
import io
import random
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from adapters.classbook import Classbook
from adapters.pool import ProcessPool
from adapters.store import keys
from adapters.store.connection import connect
from adapters.store.records import STANDING
from adapters.store.store import Store
from adapters.store.turns import Turns
from benchmarks.matching import problem
from benchmarks.school import lesson, median_and_p95
from core.course import Course, Entry, HomeworkSet, Quotas
from core.messages import Address, Message, Scope, Student
from core.ports import NO_MODELS
from core.problem import Problem
from core.staff.spreadsheet import as_csv
from core.thread import HelpUsed, Review, Standing
from core.tutor import Tutor
from tests.standins.redis_server import RedisServer

SIZES = (150, 1500)
PROBLEMS, SET_LENGTH = 100, 10
ROUNDS, TURNS_A_ROUND, TURN_GAP = 5, 30, 0.02
MOST_SECONDS = 5
MOST_ADDED_MS = 25  # to the median turn; a model takes a hundred times that


def course_of(chance: random.Random) -> Course:
    entries = tuple(problem(number, chance) for number in range(PROBLEMS))
    weeks = (entries[start : start + SET_LENGTH] for start in range(0, PROBLEMS, SET_LENGTH))
    sets = tuple(
        HomeworkSet(f"week-{n}", problems=tuple(e.id for e in week), due=f"2026-01-{n:02}")
        for n, week in enumerate(weeks, 1)
    )
    return Course("physics", "Physics", problems=entries, sets=sets, quotas=Quotas(99999))


async def enrol(redis: Any, course: Course, size: int, roster: Path) -> int:
    """Gives the number of badges."""
    chance, store, badges = random.Random(1), Store(redis), 0
    rows = [("Student ID", "Name", "Discord ID")]
    for number in range(size):
        rows.append((f"s{number}", f"Student {number}", str(10**17 + number)))
        student = Student(f"discord-{10**17 + number}", f"nick {number}")
        for thread in range(3):
            await store.settle(Address(f"{student.id}{thread}", course.id, student, "discord"))
        standings = {entry.id: standing(entry, chance) for entry in course.problems}
        badges += sum(bool(each.badge) for each in standings.values())
        stored = {id: STANDING.write(each) for id, each in standings.items()}
        await redis.hset(keys.of_student(course.id, student.id).standings, mapping=stored)
    await asyncio.to_thread(roster.write_bytes, as_csv(rows))
    return badges


def standing(entry: Entry, chance: random.Random) -> Standing:
    """As large as they come: one keeps its problem when a model drafted the method."""
    at, tries = 1_767_225_600 + chance.uniform(0, 12 * 24 * 3600), chance.randrange(4)
    worked = Standing(
        entry.id,
        tries,
        mistakes={"value": tries} if tries else {},
        at=at,
        help_used=HelpUsed(chance.randrange(3)),
        review=Review(at, at + 86400, 2.3, 5.1),
        problem=Problem.from_entry(entry),
    )
    return worked.with_badge(Scope.ANSWER if chance.random() < 0.8 else None)


@dataclass
class Talkers:
    """Students who take their turns one after another, in a course of their own."""

    store: Store
    turns: Turns
    course: Course
    _numbers: Iterator[int] = field(default_factory=count)

    async def take(self, turns: int) -> list[float]:
        times: list[float] = []
        while len(times) < turns:
            number = next(self._numbers)
            id = f"web-{number}"
            address = await self.store.settle(Address(id, "talk", Student(id), "web"))
            for line in lesson(number, self.course.problems):
                await asyncio.sleep(TURN_GAP)
                started = time.perf_counter()
                await self.store.append(address, Message(f"{id} {line}", line), shared=False)
                await self.turns.drain(address)
                times.append(time.perf_counter() - started)
        return times


async def measure(url: str, roster: Path, size: int, pool: ProcessPool) -> bool:
    course = course_of(random.Random(1))
    talk = Course("talk", "Talk", problems=course.problems, sets=course.sets, quotas=course.quotas)
    async with connect(url) as redis:
        store, badges = Store(redis), await enrol(redis, course, size, roster)
        book = Classbook(store.class_standings, lambda: {course.id: roster})
        talkers = Talkers(
            store, Turns(store, Tutor(NO_MODELS, pool), lambda: {"talk": talk}, 60), talk
        )
        await talkers.take(TURNS_A_ROUND)  # to warm up
        await redis.config_set("slowlog-log-slower-than", 1000)
        await redis.slowlog_reset()
        alone, beside, seconds = [], [], []
        for _ in range(ROUNDS):
            alone += await talkers.take(TURNS_A_ROUND)
            talking = asyncio.create_task(talkers.take(TURNS_A_ROUND))
            while not talking.done():
                started = time.perf_counter()
                file = await book.gradebook(course)
                seconds.append(time.perf_counter() - started)
            beside += talking.result()
        slowest = max((each["duration"] for each in await redis.slowlog_get(128)), default=1000)
    rows = list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))
    assert (len(rows), sum(int(row["Solved"]) for row in rows)) == (size, badges)
    print(
        f"{size} students, {PROBLEMS} problems: median {statistics.median(seconds):.2f} s, "
        f"slowest {max(seconds):.2f} s, of {len(seconds)} gradebooks. "
        f"No Redis command took over {slowest / 1000:.1f} ms."
    )
    before, after = told("turns alone", alone), told("turns beside a gradebook", beside)
    return max(seconds) < MOST_SECONDS and after - before < MOST_ADDED_MS


def told(name: str, seconds: list[float]) -> float:
    median, p95 = median_and_p95(seconds)
    print(f"  {name}: median {median:.1f} ms, p95 {p95:.1f} ms, most {max(seconds) * 1000:.0f} ms")
    return median


async def main(sizes: list[int]) -> bool:
    passed = []
    async with ProcessPool(preload=["adapters.pool_rehearsal"]) as pool:
        for size in sizes:
            with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
                passed.append(await measure(redis.url, Path(folder, "roster.csv"), size, pool))
    return all(passed)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main([*map(int, sys.argv[1:])] or [*SIZES])) else 1)
