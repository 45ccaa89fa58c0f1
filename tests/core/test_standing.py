"""What a standing remembers for the gradebook."""

from core.messages import Act, Button, Scope
from core.thread import HelpUsed, Standing
from tests.lesson import WITH_TAS, Lesson


async def test_a_badge_keeps_the_time_when_it_was_first_earned():
    ada = Lesson()
    await ada.says("ohm-1", "I = 24/3 = 8 A")
    earned = ada.now
    ada.now += 3600
    await ada.says("thanks")
    assert (ada.standings["ohm-1"].badge_time, ada.standings["ohm-1"].at) == (earned, ada.now)


async def test_a_badge_of_format_1_is_not_made_later_by_coming_back():
    ada = Lesson()
    ada.standings["ohm-1"] = Standing("ohm-1", badge=Scope.ANSWER, at=5)
    await ada.says("ohm-1", "I = 24/3 = 8 A")
    assert ada.standings["ohm-1"].badge_time == 5


async def test_an_accepted_answer_dates_from_the_work_and_not_from_the_tas_reading_it():
    ada = Lesson(course=WITH_TAS)
    await ada.says("ohm-1", "I = 24/3 = 9 A")
    worked = ada.now
    ada.now += 86400
    await ada.ta(Act.OVERRIDE, "8 A")
    assert ada.standings["ohm-1"].earned_at == worked
    await ada.ta(Act.WITHDRAW)
    assert ada.standings["ohm-1"].earned_at == 0


async def test_hints_examples_and_calls_to_a_ta_are_counted():
    ada = Lesson(course=WITH_TAS)
    await ada.says("ohm-1", "hint", "hint", "show me an example")
    await ada.taps(Button.ASK_TA)
    await ada.taps(Button.ASK_TA)
    assert ada.standings["ohm-1"].help_used == HelpUsed(hints=2, examples=1, ta_calls=1)
