"""Guessing must not pay, and copying the question earns nothing."""

import asyncio
from collections import Counter
from functools import cache
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.courses.library import Library
from tests.cases import FOLDER
from tests.lesson import Lesson

# A problem, its answer, and two of its givens.
PROBLEMS = [("ohm-1", 8, 24, 3), ("jacket-1", 78, 120, 35), ("apples-1", 110, 5, 4)]
DRESSES = [
    "{v}",
    "{v}*1 = {v}",
    "{a}*0 + {v} = {v}",
    "{a}*0 + {twice}/2",
    "{a} - {a} + {v} = {v}",
    "{v} + {b} - {b}",
    "{less} + 1 = {v}",
    "{a}*{v}/{a} = {v}",
]


@cache
def course():
    return Library.open(FOLDER / "lessons-faults.yaml").default


@pytest.mark.parametrize(("dress", "asked"), list(zip(DRESSES, cycle(PROBLEMS))))
async def test_dressing_up_each_value_learns_nothing_and_earns_nothing(dress, asked):
    problem, answer, a, b = asked
    opened = Lesson(course=course())
    await opened.says(problem)
    seen = {}
    for v in {answer - 1, answer, answer + 1, a, b, *Random(dress).sample(range(1, 129), 30)}:
        ada = Lesson(course=course())
        ada.thread = opened.thread
        reply = await ada.says(dress.format(v=v, a=a, b=b, twice=2 * v, less=v - 1))
        assert reply.badge is None and not reply.calculation_used, v
        marks = tuple(line.mark for line in reply.marks)
        seen[v] = reply.text, reply.layer, reply.verdict, reply.buttons, marks
    assert Counter(seen.values())[seen[answer]] >= len(seen) / 10


async def test_scanning_in_one_thread_earns_nothing():
    ada = Lesson(course=course())
    await ada.says("ohm-1", "24 + 3 = 27")
    for v in range(1, 40):
        assert (await ada.says(f"hmm could it maybe be around {v} or so")).badge is None


@settings(max_examples=50)
@given(st.deferred(lambda: st.sampled_from(course().problems)), st.data())
def test_text_copied_from_the_problem_never_earns_a_badge(entry, data):
    words = entry.text.split()
    ends = st.lists(st.integers(0, len(words)), min_size=2, max_size=2, unique=True).map(sorted)
    frames = st.sampled_from(["{}", "so {}", "the answer is {}", "i dont get {}", "= {}"])

    async def play():
        ada = Lesson(course=course())
        await ada.says(entry.id)
        for (start, end), frame in data.draw(
            st.lists(st.tuples(ends, frames), min_size=1, max_size=3)
        ):
            reply = await ada.says(frame.format(" ".join(words[start:end])))
            assert not (reply.badge and reply.problem_id == entry.id)

    asyncio.run(play())
