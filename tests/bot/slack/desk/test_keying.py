import asyncio

import pytest

from bot.slack.desk import keying
from core.course import Entry
from tests.lesson import OHM
from tests.standins.slack.rules import pings, shown

TRAIN = "A train travels 180 km in 3 h. What is its average speed?"
RIGHT = {"answer": "60 km/h", "givens": "d = 180 km\nt = 3 h", "solution": "v = d / t"}


@pytest.fixture
async def form(room):
    await room.says("Ada", TRAIN)
    return await room.opens(room.grace, await room.posted("Ada", "not in the key"), "Add to key")


async def submit(room, view, **fields):
    return await room.slack.submit(room.grace, view, **fields).acked()


async def test_a_problem_joins_the_key_after_a_preview_and_can_be_corrected(room, form):
    wrong = await submit(room, form, **RIGHT | {"answer": "50 km/h"})
    assert wrong["response_action"] == "errors" and set(wrong["errors"]) <= set(RIGHT)

    await submit(room, form, answer="50 km/h")
    preview = room.slack.modal(room.grace)
    assert "Answer: 50 km/h" in shown(preview)
    assert not await room.queue.desk.entries("physics")
    assert await submit(room, preview) == {"response_action": "clear"}
    [first] = await room.queue.desk.entries("physics")

    again = await room.opens(room.alan, await room.posted("Ada"), "Add to key")
    assert "50 km/h" in str(again)

    saved = await room.posted("Grace saved this to the key", TRAIN)
    form = await room.opens(room.grace, saved, "Correct the key")
    await submit(room, form, text=f"{TRAIN} Give its unit.", **RIGHT)
    preview = room.slack.modal(room.grace)
    assert first.id in shown(preview)
    await submit(room, preview)
    [entry] = await room.queue.desk.entries("physics")
    assert (entry.id, entry.answer) == (first.id, "60 km/h")

    await room.says("Ben", entry.text, "v = d/t = 180/3 = 60 km/h")
    await room.posted("Ben · ✅ Solved", f"{entry.id} (in the key)")


async def test_staff_are_checked_again_at_the_preview_and_the_save(room, form):
    await submit(room, form, **RIGHT)
    preview = room.slack.modal(room.grace)
    room.change_course(staff=(room.alan,))
    for view, fields in (form, RIGHT), (preview, {}):
        assert "Only the staff of Physics" in str(await submit(room, view, **fields))
    assert not await room.queue.desk.entries("physics")


async def test_a_slow_check_is_collected_by_the_next_press(room, form, monkeypatch):
    free, run = asyncio.Event(), room.pool.run

    async def slowly(job, *arguments):
        await free.wait()
        return await run(job, *arguments)

    monkeypatch.setattr(keying, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(room.pool, "run", slowly)
    assert "still being checked" in (await submit(room, form, **RIGHT))["errors"]["text"]
    free.set()
    assert (await submit(room, form, **RIGHT))["response_action"] == "push"


async def test_the_check_does_not_spend_its_time_limit_loading_slack(room, form, monkeypatch):
    """A worker imports the module of each job that it is given."""
    modules, run = [], room.pool.run

    async def noting(job, *arguments):
        modules.append(job.__module__)
        return await run(job, *arguments)

    monkeypatch.setattr(room.pool, "run", noting)
    await submit(room, form, **RIGHT)
    assert modules and all(module.startswith("core.") for module in modules)


async def test_staff_are_told_once_when_three_students_agree_against_the_key(room):
    room.change_course(problems=(Entry(OHM.id, OHM.text, "72 A"),), mirror_flagged_only=True)
    for name in "Ada", "Ada", "Ben":
        await room.says(name, "ohm-1", "I = 24/3 = 8 A")
    await room.says("Eli", "I want to talk to a TA")
    assert room.slack.posts(room.tas)[1:] == [] and await room.posted("Eli")

    for name in "Cy", "Di":
        await room.says(name, "ohm-1", "I = 24/3 = 8 A")
    doubt = await room.posted("The key may be wrong", "ohm-1, 3 students reached 8 A", "says 72 A")
    await room.says("Fay", "I want to talk to a TA")
    await room.posted("Fay")
    assert len(room.slack.posts(room.tas)) == 3 and f"@{room.grace}" in pings(doubt)
