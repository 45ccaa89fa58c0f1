from dataclasses import replace

from core.staff.replay import replay
from core.staff.story import tell
from tests.lesson import COURSE, OHM, InlinePool, Lesson, calls


async def a_lesson():
    ada = Lesson(
        "It's 8 A.", "Which law?", calls("calculate", expression="24/3", context=""), "Good."
    )
    await ada.says("ohm-1", "24/3 oof\x1bc")
    return ada


async def test_the_story_tells_what_was_read_decided_called_and_rejected():
    story = tell((await a_lesson()).audit)
    for line in (
        "Problem: ohm-1 (reference: key)",
        "The guard rejected that reply: leak",
        "Read: work 24/3",
        "Gate: set-up sound",
        "Call by scripted: calculate",
        "Result: 8 A",
        "Badge (answer): 8 A",
    ):
        assert line in story
    assert "\x1b" not in story


async def test_a_call_points_at_the_response_that_made_it():
    ada = await a_lesson()
    (call,) = ada.events("tool_call_requested")
    (response,) = [r for r in ada.events("model_response") if r["calls"]]
    assert call["raw_response_ref"] == response["reference"]


async def test_a_replay_differs_only_where_the_course_has_changed():
    ada = await a_lesson()
    assert await replay(COURSE, InlinePool(), ada.thread.address, ada.audit) == []
    changed = replace(COURSE, problems=(replace(OHM, answer="72 A", solution=""),))
    (difference,) = await replay(changed, InlinePool(), ada.thread.address, ada.audit)
    assert difference.turn == 2
    assert "answer badge" in difference.then
    assert "no badge" in difference.now
