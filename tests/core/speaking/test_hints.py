"""Hints from the plan, and what else keeps a stuck student moving."""

import random
from itertools import pairwise

import pytest

from core.course import Course, Entry
from core.guard import leaks
from tests.lesson import Lesson, draft

BUNS = "A baker fills 14 trays with 12 buns each and sells 35. How many buns are left?"
BUNS_PLAN = draft("t = 14, b = 12, s = 35", "n = t*b: the buns baked", "r = n - s: the buns left")


async def texts(lesson, *messages):
    return [(await lesson.says(message)).text for message in messages]


async def test_hints_grow_plainer_and_follow_the_student():
    lesson = Lesson(BUNS_PLAN)
    _, what, numbers, shape, _, after = await texts(
        lesson, BUNS, "hint", "hint", "hint", "14*12 = 168", "hint"
    )
    assert "the buns baked" in what
    assert "`12` and `14`" in numbers
    assert "□ × □" in shape
    assert "the buns left" in after


async def test_the_teachers_hints_come_first():
    _, *hints = await texts(Lesson(), "ohm-1", "hint", "hint", "hint", "hint")
    expected = ["law", "grows", "`V = I × R`", "`24`"]
    assert all(words in hint for words, hint in zip(expected, hints, strict=True))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["solve 3(x+2) = 2x+11"], "bracket in `3(x + 2)`"),
        (["solve 3(x+2) = 2x+11", "3x+6 = 2x+11"], "on each side"),
        (["solve 3(x+2) = 2x+11", "3x+6 = 2x+11", "3x = 2x+17"], "on each side"),
        (["solve x/4 + 1 = 8"], "Fractions"),
        (["solve x^2 = 9x - 14"], "same side"),
        (["factorise x^2 - 9x + 14"], "multiply to `14` and add up to `-9`"),
        (["solve x^2 + 3x - 5 = 0"], "quadratic formula"),
        (["work out 3/4 + 5/6"], "`4` and `6` go into"),
    ],
)
async def test_an_algebra_hint_is_about_the_last_right_line(lines, words):
    *_, hint = await texts(Lesson(), *lines, "hint")
    assert words in hint


async def test_no_hint_gives_the_answer_away_and_no_reply_is_repeated():
    chance = random.Random(1)
    for _ in range(6):
        a, x, b = chance.randint(2, 9), chance.randint(2, 30), chance.randint(1, 20)
        problem = f"solve {a}x + {b} = {a * x + b}"
        said = await texts(Lesson(), problem, *chance.choices(["hint", "idk", "77"], k=7))
        assert not any(leaks(f"x = {x}", [problem], text) for text in said[1:])
        assert all(first != second for first, second in pairwise(said))


async def test_after_one_part_the_next_is_offered():
    story = "A car goes 120 km in 2 h."
    parts = (
        Entry("car-a", f"{story} (a) Find its speed.", "60 km/h"),
        Entry("car-b", f"{story} (b) How far does it go in 5 h?", "300 km"),
    )
    lesson = Lesson(course=Course("c", "C", problems=parts))
    _, offer = await texts(lesson, "car-a", "120/2 = 60 km/h")
    assert "car-b" in offer
    assert (await lesson.says("yes")).problem_id == "car-b"


async def test_a_badge_under_a_draft_claims_only_the_calculation():
    lesson = Lesson(BUNS_PLAN)
    *_, said = await texts(lesson, BUNS, "14*12 - 35 = 133")
    assert lesson.thread.attempt.earned and "right" not in said.lower()


async def test_a_line_that_carries_a_slip_on_sends_the_student_back():
    reply = await Lesson().says("solve 4(x + 2) = x + 23", "4x + 2 = x + 23", "4x = x + 21")
    assert "go back" in reply.text and reply.verdict is None


async def test_the_pair_of_numbers_that_a_hint_asks_for_is_not_called_wrong():
    ada = Lesson()
    assert (await ada.says("因式分解 x^2 + 9x + 20", "提示", "4和5")).verdict is None
    assert (await ada.says("(x+4)(x+5)")).badge
