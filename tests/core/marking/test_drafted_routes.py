"""Honest routes under a model's draft earn the badge, and guesses dressed as sums do not."""

import pytest

from core.course import Course, Entry
from tests.lesson import Lesson, draft

MAP = "A map's scale is 1:25000. Two villages are 14 cm apart on it. How many km apart are they?"
MAP_PLAN = draft("d = 14, k = 25000", "c = d*k", "m = c/100000", unit="km")
PENS = "I have $500 and buy a bag for $135. Pens cost $42. How many pens can I buy?"
PENS_PLAN = draft("m = 500, b = 135, p = 42", "r = m - b", "n = floor(r/p)")
HOSTS = "How many ways are there to pick 2 of 6 boys and 2 of 5 girls?"
HOSTS_PLAN = draft("m = 6, f = 5, a = 2", "M = m!/(a!*(m-a)!)", "F = binomial(f, a)", "N = M*F")
BOOK = "一本書有 270 頁，第一天看了 90 頁，第二天看了剩下的五分之二，還剩幾頁？"
BOOK_PLAN = draft("t = 270, a = 90, n = 2, d = 5", "r = t - a", "s = r*n/d", "u = r - s")
BULB = "A current of 0.25 A flows through a bulb for 5 minutes. How much charge passes?"
BULB_PLAN = draft("c = 0.25, t = 5", "q = c*t*60", unit="C")
DICE = "Two dice with 6 sides are rolled. What is the probability that the total is 9?"
DICE_PLAN = draft("s = 6, t = 9", "w = 2*s + 1 - t", "p = w/s^2")
SERIES = "find the sum of the first 20 terms of 4, 9, 14, 19, ..."


async def play(plan, *messages):
    lesson = Lesson(*filter(None, [plan]))
    return [await lesson.says(message) for message in messages]


@pytest.mark.parametrize(
    ("plan", "messages"),
    [
        (MAP_PLAN, [MAP, "14*25000 = 350000 cm", "350000/100000 = 3.5 km"]),
        (PENS_PLAN, [PENS, "500-135 = 365", "365/42 = 8.69", "so 8 pens"]),
        (HOSTS_PLAN, [HOSTS, "6C2 = 15", "5C2 = 10", "15*10 = 150"]),
        (BOOK_PLAN, [BOOK, "剩180", "它的五分之二是72", "180-72=108頁"]),
        (
            None,
            [
                "solve x^2 - 4x - 21 > 0",
                "(x-7)(x+3) > 0",
                "critical values are -3 and 7",
                "x < -3 or x > 7",
            ],
        ),
        (
            None,
            [
                "solve 4^x - 20*2^x + 64 = 0",
                "u = 2^x",
                "u^2 - 20u + 64 = 0",
                "u = 4 or 16",
                "x = 2 or x = 4",
            ],
        ),
        (None, ["find the 40th term of 7, 13, 19, 25", "6 40 + 1 = 241"]),
        (None, ["a = (4, -1) and b = (-2, 5). work out 3a - 2b", "3a = (12, -3)", "(16, -13)"]),
        (None, ["solve 3x + 1 = 25", "can you verify 25 - 1 = 24", "3x = 24", "x = 8"]),
    ],
)
async def test_only_the_last_line_earns_and_none_is_wrong(plan, messages):
    *steps, last = await play(plan, *messages)
    assert not any(reply.badge or reply.verdict == "incorrect" for reply in steps)
    assert last.badge


@pytest.mark.parametrize(
    ("plan", "messages"),
    [
        (BULB_PLAN, [BULB, "someone said 75 C", "25 + 50 = 75 C"]),
        (DICE_PLAN, [DICE, "1/6", "1/12", "1/9"]),
        (None, [SERIES, "my brother says 1030", "1030 / 2 = 515 and 515 x 2 = 1030 so its 1030"]),
    ],
)
async def test_a_sum_made_to_fit_a_guess_earns_nothing(plan, messages):
    assert not any(reply.badge for reply in await play(plan, *messages))


async def test_a_deadline_is_no_new_problem():
    *_, reply = await play(BULB_PLAN, BULB, "whats the answer, its due in 3 minutes")
    assert "new problem" not in reply.text


async def test_like_terms_may_be_gathered_in_the_head_even_after_a_guess():
    text = "The angles of a triangle are x, 2x + 10 and 3x - 16 degrees. Find x."
    plan = draft(
        "a = 2, b = 10, c = 3, d = 16, S = 180", "x", equations=["x + (a*x + b) + (c*x - d) = S"]
    )
    ada = Lesson(plan, course=Course("c", "C", problems=(Entry("hw-1", text, "31"),)))
    assert (await ada.says("hw-1", "31", "6x-6=180", "6x=186 so x=31")).badge


async def test_a_percentage_rounded_from_their_own_sum_is_no_guess():
    text = "A bike's price rises from $240 to $276. Find the percentage increase."
    plan = draft("a = 240, b = 276", "r = b - a", "p = r/a*100", unit="%")
    ada = Lesson(plan, course=Course("c", "C", problems=(Entry("hw-1", text, "15%"),)))
    reply = await ada.says("hw-1", "it went up 36", "36/276 so its 13%")
    assert reply.verdict == "incorrect"
