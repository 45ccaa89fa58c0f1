"""Time to load 5,000 problems, and to match a message among them: python benchmarks/matching.py"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from adapters.courses.importing import as_yaml
from adapters.courses.library import Library
from core.course import Course, Entry
from core.messages import MAX_MESSAGE_LENGTH
from core.problems.matching import entries_with_givens, find_entry

SIZE = 5000
RUNS = 100


def problem(number: int, chance: random.Random) -> Entry:
    """A third differ only in their numbers, a third only in one word, a third are Chinese."""
    a, b = (number + 2, chance.randint(2, 99)) if number % 3 != 1 else (4, 7)
    thing = "".join(chance.choices("aeioubdgklmnprst", k=8))
    text = (
        f"A {a} kg trolley rolls along a level track at {b} m/s. What is its momentum?",
        f"A {a} kg {thing} slides across the ice at {b} m/s. What is its momentum?",
        f"一台質量 {a} kg 的推車以 {b} m/s 的速度前進。它的動量是多少？",
    )[number % 3]
    givens = {"m": f"{a} kg", "v": f"{b} m/s"}
    return Entry(f"set-{number}", text, f"{a * b} kg*m/s", givens, "p = m * v", ("Which law?",))


def report(name: str, calls: list[Callable[[], object]]) -> None:
    times = []
    for call in calls:
        start = time.thread_time()
        call()
        times.append((time.thread_time() - start) * 1000)
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{name:32} median {statistics.median(times):5.1f} ms   95th percentile {slow:5.1f} ms")


def main() -> None:
    chance = random.Random(1)
    written = Course("big", "Big", problems=tuple(problem(n, chance) for n in range(SIZE)))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "big.yaml")
        file.write_text(as_yaml(written), "utf-8")
        start = time.perf_counter()
        course = Library.open(file).default
        print(f"load, check and index {SIZE} problems: {time.perf_counter() - start:.1f} s")

    entries = chance.sample(course.problems, RUNS)
    pasted = [f"help pls {entry.text.lower()}\np = m*v" for entry in entries]
    matches = (find_entry(course, message) for message in pasted)
    right = sum(bool(m and m.entry is e) for m, e in zip(matches, entries, strict=True))
    print(f"{right} of {RUNS} pasted problems found")

    current = course.problems[1]
    messages = {
        "pasted": pasted,
        "named by id": [f"stuck on {entry.id}" for entry in entries],
        "work": ["p = m*v = 4*7 = 28 kg m/s"] * RUNS,
        "longest, look-alikes repeated": [(current.text * 99)[:MAX_MESSAGE_LENGTH]] * RUNS,
        "longest, all numbers": [" ".join(map(str, range(1500)))[:MAX_MESSAGE_LENGTH]] * RUNS,
        "longest, Chinese": [(course.problems[2].text * 199)[:MAX_MESSAGE_LENGTH]] * RUNS,
    }
    for name, texts in messages.items():
        report(name, [partial(find_entry, course, text, current) for text in texts])
    report("givens in a thread", [partial(entries_with_givens, course, [t]) for t in pasted])


if __name__ == "__main__":
    main()
