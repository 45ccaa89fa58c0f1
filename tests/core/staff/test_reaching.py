"""A TA is offered, or said to be called, only where one can be reached."""

import re
from dataclasses import replace

import pytest

from core.conditions import Conditions
from core.messages import Act, Button
from tests.lesson import COURSE, WITH_TAS, Lesson

ON_DISCORD = replace(COURSE, discord_staff_role="42", discord_ta_channel="43")
OUT_OF_REACH = [
    (COURSE, ()),
    (WITH_TAS, ("slack",)),
    (ON_DISCORD, ("discord",)),
    (replace(ON_DISCORD, ta_channel="C1"), ("slack",)),
]
IN_REACH = [(WITH_TAS, ("discord",)), (ON_DISCORD, ("slack",))]

PROMISE = re.compile(r"I've (called|flagged|let)|“ask a TA”|已經(呼叫|通知|把)|「找助教」")
WHOM_TO_ASK = re.compile(r"ask your teacher|tell the course's staff|問你的老師|告訴課程的老師")
NEEDING_A_PERSON = {
    "asking": ["ohm-1", "can I talk to a TA"],
    "out of tries": ["ohm-1", *(f"24/3 = {11 + n} A" for n in range(5))],
    "out of hints": ["solve 2x + 3 = 11", "hmm", "hmm", "hmm"],
    "no key": ["Tom has 12 pens and gives away 5. How many are left?", "12 - 5 = 7"],
    "distress": ["ohm-1", "i want to die"],
}


def lesson(course, absent, *model_says):
    ada = Lesson(*model_says, course=course)
    ada.conditions = Conditions(absent_platforms=absent)
    return ada


async def replies_to(texts, course, absent, language):
    ada = lesson(course, absent)
    if language == "zh-TW":  # a few Chinese words in each message keep the lesson in Chinese
        return [await ada.says(f"{text}\n老師你看") for text in texts]
    return [await ada.says(text) for text in texts]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("need", NEEDING_A_PERSON)
@pytest.mark.parametrize(("course", "absent"), OUT_OF_REACH)
async def test_with_no_ta_in_reach_the_student_is_told_whom_to_ask(course, absent, need, language):
    replies = await replies_to(NEEDING_A_PERSON[need], course, absent, language)
    assert replies[-1].language == language
    assert WHOM_TO_ASK.search(replies[-1].text)
    assert not any(PROMISE.search(r.text) or Button.ASK_TA in r.buttons for r in replies)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("need", NEEDING_A_PERSON)
@pytest.mark.parametrize(("course", "absent"), IN_REACH)
async def test_a_ta_in_reach_is_offered_or_called(course, absent, need, language):
    replies = await replies_to(NEEDING_A_PERSON[need], course, absent, language)
    assert PROMISE.search(replies[-1].text)
    assert Button.ASK_TA in replies[0].buttons


async def test_the_model_is_not_told_that_a_ta_was_called():
    ada = lesson(WITH_TAS, ("slack",), "Which law fits?", "Shall we go on?")
    await ada.says("ohm-1", "can I talk to a TA")
    briefing = ada.model.requests[-1].turn[0].text
    assert WHOM_TO_ASK.search(briefing)
    assert not PROMISE.search(briefing)


async def test_a_student_is_told_when_the_ta_who_has_their_thread_is_out_of_reach():
    ada = Lesson(course=WITH_TAS)
    await ada.says("ohm-1")
    await ada.ta(Act.TAKE_OVER)
    assert "gone to them" in (await ada.taps(Button.HINT)).text
    ada.conditions = Conditions(absent_platforms=("slack",))
    assert "can't reach them" in (await ada.taps(Button.HINT)).text
    assert "can't reach them" in (await ada.says("are you there?")).text
