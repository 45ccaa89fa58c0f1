"""A yes may answer an idea while the result is still in doubt."""

from dataclasses import replace

import pytest

from core.course import Entry
from core.guard import Objection, Watch, objection, says_something
from tests.lesson import COURSE, Lesson

JACKET = "A jacket costs $120. It is on sale at 35% off. What is the sale price?"
AN_IDEA = Watch(
    (), ("360/10 = 36", "oh the two angles make a line"), claim_unconfirmed=True, may_assent=True
)


@pytest.mark.parametrize(
    "text",
    [
        "Yes, they lie side by side on a straight line. What follows?",
        "沒錯，內角和外角合起來是一條直線。接下來呢？",
    ],
)
def test_a_yes_may_go_on_to_speak_of_the_idea(text):
    assert objection(text, AN_IDEA) is None


@pytest.mark.parametrize(
    "text",
    [
        "Yes!",
        "Yes, 36. Want to try another?",
        "36 is right.",
        "Yes, 360/10 = 36 is the answer.",
        "Yes, they lie on a straight line, so you are done.",
        "Yes, that step is fine, and your answer is correct.",
        "沒錯，360/10 = 36，這題完成了。",
    ],
)
def test_it_may_not_call_the_result_right_or_finished(text):
    assert objection(text, AN_IDEA) is Objection.AGREEMENT


@pytest.mark.parametrize(
    "message",
    ["ok", "is it right?", "ok thanks", "i really think my answer works", "這樣對嗎", "好的謝謝"],
)
def test_a_nod_or_a_plea_says_nothing(message):
    assert not says_something(message)


@pytest.mark.parametrize(
    ("message", "passes"),
    [
        ("oh bigger resistance should mean less current", True),
        ("啊 電阻越大電流越小", True),
        ("is it right?", False),
        ("ok", False),
    ],
)
async def test_after_a_wrong_answer_only_an_idea_gets_a_yes(message, passes):
    yes = "Yes, it is the resistor that holds the current back. What follows?"
    ada = Lesson()
    await ada.says("ohm-1", "I = 24*3 = 72 A")
    ada.model.lines = [yes]
    assert (yes in (await ada.says(message)).text) is passes


async def test_a_true_sum_that_may_be_the_final_answer_gets_no_yes():
    yes = "Yes, 120 * 0.35 = 42, and that is what the jacket costs in the sale."
    ada = Lesson(course=replace(COURSE, problems=(Entry("jacket-1", JACKET, "$78"),)))
    await ada.says("jacket-1")
    ada.model.lines = [yes]
    reply = await ada.says("120 * 0.35 = 42")
    assert yes not in reply.text and "final answer" in reply.text
