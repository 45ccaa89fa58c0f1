"""What a release stored opens whole. `format-1.jsonl` holds the Redis commands that restore it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from adapters.store.connection import connect
from adapters.store.store import Store
from adapters.store.turns import Turns
from core.messages import Scope
from core.staff.desk import Flag
from core.tutor import Tutor
from tests.lesson import COURSE, InlinePool, ScriptedModel

STORED = Path(__file__).with_name("format-1.jsonl").read_text("utf-8").splitlines()


@pytest.fixture
async def store(url):
    async with connect(url) as redis:
        for line in STORED:
            await redis.execute_command(*json.loads(line))
        yield Store(redis)


async def test_a_lesson_goes_on_where_it_stopped(store):
    course, model = replace(COURSE, ta_channel="C1"), ScriptedModel("Well reasoned.")
    address = await store.address("discord-1")
    await Turns(store, Tutor(model, InlinePool()), lambda: {course.id: course}, 10).drain(address)

    *earlier, latest = [reply async for reply in store.outbox(address)]
    assert [reply.badge.value for reply in [*earlier, latest] if reply.badge] == ["x = 5", "8 A"]
    assert "Try the division again." in earlier[-1].text
    assert "++//c2lnbmVk" in model.requests[0].history[0][-1].native.payload
    standing = (await store.standings("physics", "discord-7"))["ohm-1"]
    assert (standing.tries, standing.badge) == (1, Scope.ANSWER)


async def test_staff_and_admins_can_read_all_of_it(store):
    address = await store.address("discord-1")
    assert {event.turn for event in await store.audit(address)} == set(range(1, 8))
    assert Flag.ASKED in [note.flag for note in (await store.desk.backlog(address)).notes]
    assert (await store.desk.card(address)).tries == 1
    assert [entry.answer for entry in await store.desk.entries("physics")] == ["15 m/s"]
    exported = await store.privacy.export(await store.privacy.holdings("discord-7"))
    assert "I = V/R" in json.dumps(exported["threads"])
    assert await store.notes("discord").get("cursor:1") == "m6"
