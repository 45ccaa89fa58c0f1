"""Whether a turn slows as a school grows, or beside heavy maths: python -m benchmarks.growth

The model answers at once, so every millisecond is our own. What is compared takes turns, so that a
drift in the machine touches both alike.
"""

import asyncio
import sys
from collections.abc import Iterator
from itertools import chain, count

from benchmarks.school import Api, School, Student, api_at, median_and_p95

THREADS, THREAD_LENGTH, PROBLEMS = 100, 100, 500
SCALE = 10
TURNS = 5  # in a lesson
PROBES = 200
DENSE_MESSAGES, DENSE_LINES, DENSE_PROBES = 11, 20, 10
FLAT = 1.2
CREEP = 1.05
HEAVY = "integrate sin(x)/(x^3 + x + {})"  # within the stated limits, and runs until it is killed


async def grown(api: Api, school: School, scale: int) -> tuple[Student, float]:
    """A student with a long thread, and how much memory the second half of the threads cost."""
    in_all, busiest = [], []
    for _ in range(4):
        await api.at_rate(school.students(THREADS * scale // 4), 25, TURNS)
        parts = [sizes for name, sizes in school.megabytes().items() if name != "Redis"]
        in_all.append(round(sum(map(sum, parts))))
        # A pool's spare processes grow to the size of its busiest as they come into use.
        busiest.append(round(max(main + max(pool) for main, *pool in parts)))
    print(
        f"{THREADS * scale} threads, {school.problems} problems, MB at each quarter: "
        f"{in_all} in serve and the worker, {busiest} in the larger with its busiest pool process"
    )
    lessons = school.students((THREAD_LENGTH * scale + PROBES) // TURNS)
    veteran = Student(chain.from_iterable(student.lines for student in lessons))
    for _ in range(THREAD_LENGTH * scale):
        await api.say(veteran)
    assert veteran.badges == THREAD_LENGTH * scale // TURNS
    return veteran, busiest[-1] / busiest[1]


async def beside_heavy_maths(api: Api, school: School) -> float:
    """How many times longer the others' p95 is."""
    hog_times = []

    async def hog() -> None:
        student = Student(map(HEAVY.format, count(3, 2)))  # odd, so that it never factorises
        while True:
            hog_times.append(await api.say(student))
            await asyncio.sleep(max(0, 1 - hog_times[-1]))

    times: dict[bool, list[float]] = {False: [], True: []}
    for is_hogged in (False, True) * 2:  # a minute each, as that is what quotas count in
        async with asyncio.TaskGroup() as tasks:
            hogs = [tasks.create_task(hog())] if is_hogged else []
            times[is_hogged] += await api.at_rate(school.students(120), 10, TURNS)
            for each in hogs:
                each.cancel()
        await asyncio.sleep(3)
    (_, alone), (_, beside) = map(median_and_p95, times.values())
    stopped = sum(seconds > 1 for seconds in hog_times)
    print(
        f"p95 at 10/s: {alone:.0f} ms alone, {beside:.0f} ms beside a student who sent "
        f"{len(hog_times)} heavy messages, of which {stopped} ran until they were stopped"
    )
    assert stopped, "this should be heavy"
    return beside / alone


def dense_lesson(number: int, messages: int) -> Iterator[str]:
    """An equation, then messages that are full of true lines, all different, and then "hint"."""
    total = 7 * (1000 + number) + 3
    yield f"solve 7x + 3 = {total}"
    for added in range(1, messages * DENSE_LINES, DENSE_LINES):
        steps = range(added, added + DENSE_LINES)
        yield "\n".join(f"7x + 3 + {n} * 2 - {n} = {total} + {n}" for n in steps)
    yield "hint"


async def after_dense_work(api: Api) -> float:
    """How many times longer a hint takes after many dense messages than after one."""
    times: dict[int, list[float]] = {1: [], DENSE_MESSAGES: []}
    for number, messages in enumerate([*times] * DENSE_PROBES):
        student = Student(dense_lesson(number, messages))
        for _ in range(1 + messages):
            await api.say(student)
        times[messages].append(await api.say(student))
    (one, _), (many, _) = map(median_and_p95, times.values())
    print(f"median hint: {one:.1f} ms after 1 dense message, {many:.1f} ms after {DENSE_MESSAGES}")
    return many / one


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
        weight = await after_dense_work(few)
        slowing = await beside_heavy_maths(few, small)
    return after < before * FLAT and weight < FLAT and creep < CREEP and slowing <= 1.5


def main() -> bool:
    with School(problems=PROBLEMS) as small, School(problems=PROBLEMS * SCALE) as large:
        return asyncio.run(measure(small, large))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
