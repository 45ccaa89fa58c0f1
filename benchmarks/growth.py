"""Whether a turn slows as a school grows, or beside heavy maths: python -m benchmarks.growth

The model answers at once, so every millisecond is our own.
"""

import asyncio
import sys
from itertools import chain, count

from benchmarks.school import Api, School, Student, api_at, median_and_p95

THREADS, THREAD_LENGTH, PROBLEMS = 100, 100, 500
SCALE = 10
TURNS = 5  # in a lesson
PROBES = 200
FLAT = 1.2
CREEP = 1.05
HEAVY = "integrate sin(x)/(x^3 + x + {})"  # within the stated limits, and runs until it is killed


async def grown(api: Api, school: School, scale: int) -> tuple[float, float]:
    """The median turn of a long thread, and how much memory the second half of the threads cost."""
    memory = []
    for _ in range(4):
        await api.at_rate(school.students(THREADS * scale // 4), 25, TURNS)
        megabytes = school.megabytes()
        memory.append(megabytes["serve"] + megabytes["worker"])
    lessons = school.students((THREAD_LENGTH * scale + PROBES) // TURNS)
    veteran = Student(chain.from_iterable(student.lines for student in lessons))
    times = [await api.say(veteran) for _ in range(len(lessons) * TURNS)]
    assert veteran.badges == len(lessons)
    median, p95 = median_and_p95(times[-PROBES:])
    print(
        f"{THREADS * scale} threads, {school.problems} problems, after turn "
        f"{THREAD_LENGTH * scale}: median {median:.1f} ms, p95 {p95:.1f} ms; "
        f"serve and worker at each quarter: {', '.join(f'{each:.0f}' for each in memory)} MB"
    )
    return median, memory[-1] / memory[1]


async def beside_heavy_maths(api: Api, school: School) -> float:
    """How many times longer the others' p95 is."""

    async def hog() -> None:
        student = Student(map(HEAVY.format, count(2)))
        while True:
            assert await api.say(student) > 1, "this should be heavy"

    times: dict[bool, list[float]] = {False: [], True: []}
    for is_hogged in (False, True) * 3:  # in turns, so that a drift touches both alike
        async with asyncio.TaskGroup() as tasks:
            hogs = [tasks.create_task(hog())] if is_hogged else []
            times[is_hogged] += await api.at_rate(school.students(40), 10, TURNS)
            for each in hogs:
                each.cancel()
        await asyncio.sleep(3)
    (_, alone), (_, beside) = map(median_and_p95, times.values())
    print(f"p95 at 10/s: {alone:.0f} ms alone, {beside:.0f} ms beside endless heavy maths")
    return beside / alone


async def measure(school: School, scale: int) -> tuple[float, float, float]:
    async with api_at(school.serve.url) as api:
        median, creep = await grown(api, school, scale)
        return median, creep, await beside_heavy_maths(api, school) if scale == 1 else 1


def main() -> bool:
    with School(problems=PROBLEMS) as school:
        small, _, slowing = asyncio.run(measure(school, 1))
    with School(problems=PROBLEMS * SCALE) as school:
        large, creep, _ = asyncio.run(measure(school, SCALE))
    return large < small * FLAT and creep < CREEP and slowing <= 1.5


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
