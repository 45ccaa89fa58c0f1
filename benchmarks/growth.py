"""Whether a turn slows as a school grows, or beside heavy maths: python -m benchmarks.growth

The model answers at once, so every millisecond is our own. What is compared takes turns, so that a
drift in the machine touches both alike.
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


async def grown(api: Api, school: School, scale: int) -> tuple[Student, float]:
    """A student with a long thread, and how much memory the second half of the threads cost."""
    memory = []
    for _ in range(4):
        await api.at_rate(school.students(THREADS * scale // 4), 25, TURNS)
        megabytes = school.megabytes()
        memory.append(megabytes["serve"] + megabytes["worker"])
    print(
        f"{THREADS * scale} threads, {school.problems} problems: serve and worker hold "
        f"{', '.join(f'{each:.0f}' for each in memory)} MB at each quarter"
    )
    lessons = school.students((THREAD_LENGTH * scale + PROBES) // TURNS)
    veteran = Student(chain.from_iterable(student.lines for student in lessons))
    for _ in range(THREAD_LENGTH * scale):
        await api.say(veteran)
    assert veteran.badges == THREAD_LENGTH * scale // TURNS
    return veteran, memory[-1] / memory[1]


async def beside_heavy_maths(api: Api, school: School) -> float:
    """How many times longer the others' p95 is."""

    async def hog() -> None:
        student = Student(map(HEAVY.format, count(3, 2)))  # odd, so it never factorises
        while True:
            assert await api.say(student) > 1, "this should be heavy"

    times: dict[bool, list[float]] = {False: [], True: []}
    for is_hogged in (False, True) * 3:
        async with asyncio.TaskGroup() as tasks:
            hogs = [tasks.create_task(hog())] if is_hogged else []
            times[is_hogged] += await api.at_rate(school.students(40), 10, TURNS)
            for each in hogs:
                each.cancel()
        await asyncio.sleep(3)
    (_, alone), (_, beside) = map(median_and_p95, times.values())
    print(f"p95 at 10/s: {alone:.0f} ms alone, {beside:.0f} ms beside endless heavy maths")
    return beside / alone


async def measure(small: School, large: School) -> bool:
    async with api_at(small.serve.url) as few, api_at(large.serve.url) as many:
        junior, _ = await grown(few, small, 1)
        senior, creep = await grown(many, large, SCALE)
        pairs = [(await few.say(junior), await many.say(senior)) for _ in range(PROBES)]
        (before, _), (after, _) = (median_and_p95(list(each)) for each in zip(*pairs, strict=True))
        print(
            f"median turn: {before:.1f} ms after turn {THREAD_LENGTH} in the small school, "
            f"{after:.1f} ms after turn {THREAD_LENGTH * SCALE} in the large one"
        )
        slowing = await beside_heavy_maths(few, small)
    return after < before * FLAT and creep < CREEP and slowing <= 1.5


def main() -> bool:
    with School(problems=PROBLEMS) as small, School(problems=PROBLEMS * SCALE) as large:
        return asyncio.run(measure(small, large))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
