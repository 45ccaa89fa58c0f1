"""The reader and the drafter on all four providers, through the real tutor and SDKs."""

import json
from itertools import permutations

import pytest

from adapters.models.schemas import portable
from core.asking import schema_of
from core.messages import Scope
from core.problems.drafting import Draft
from core.reading.model import ModelReading
from tests.lesson import Lesson, draft, reading
from tests.standins.models import SERVERS
from tests.standins.models.script import Fail, Fault

BAKER = "a baker makes 14 trays of 12 buns and sells 95. how many buns are left?"
BUNS = draft("t = 14, b = 12, s = 95", "n = t*b: the buns baked", "r = n - s: the buns left")
TOLD = "times the trays by the buns and take away what he sold, 73"
READ = reading((TOLD, "14*12 - 95 = 73", "answer"))
ASKS = "Which quantity would you like to look at first?"


def calls(lesson):
    return [(each["purpose"], each["provider"]) for each in lesson.events("model_response")]


async def test_a_drafted_problem_and_a_step_in_words_earn_a_badge(server, connected):
    server.drafter.script(BUNS)
    server.reader.script(READ)
    ada = Lesson(models=connected(server))
    badge = (await ada.says(BAKER, TOLD)).badge
    assert (badge.scope, badge.value) == (Scope.CALCULATION, "73")
    assert [purpose for purpose, _ in calls(ada)] == ["draft", "reply", "reading", "reply"]
    assert ada.turn.tokens == 2 * 120

    for part, kind in ((server.reader, ModelReading), (server.drafter, Draft)):
        [request] = part.requests
        assert server.reply_schema(request) == portable(schema_of(kind))
        assert "tools" not in request
        assert part.issued[0] not in repr(ada.thread)
    assert "168" not in json.dumps(server.reader.requests)


async def test_the_same_lesson_earns_nothing_if_the_model_reads_nothing(server, connected):
    server.drafter.script(BUNS)
    assert (await Lesson(models=connected(server)).says(BAKER, TOLD)).badge is None


async def test_a_quoted_think_tag_reaches_the_reading_whole(server, connected):
    said = TOLD.replace("and", "</think> and <think>")
    server.drafter.script(BUNS)
    quoted = json.dumps(reading((said, "14*12 - 95 = 73", "answer")))
    server.reader.script(f"<think>What did they do?</think>{quoted}")
    ada = Lesson(models=connected(server))
    assert (await ada.says(BAKER, said)).badge
    assert ada.events("model_response")[2]["text"] == quoted


@pytest.mark.parametrize(
    "move",
    [*map(Fail, (Fault.BLOCKED, Fault.TRUNCATED, Fault.STALE)), "Sure!", {"lines": 7, "givens": 7}],
    ids=["blocked", "truncated", "stale", "prose", "another shape"],
)
async def test_a_failed_reading_or_draft_gives_way_to_the_rules(server, connected, move):
    server.reader.otherwise = server.drafter.otherwise = move
    server.otherwise = ASKS
    ada = Lesson(models=connected(server))
    reply = await ada.says("jacket-1", "on the bus today, 120*0.65 = 78")
    assert server.reader.requests and server.drafter.requests
    assert ada.events("reading")[-1]["by"] == "rules"
    assert ASKS in reply.text
    assert reply.badge.value == "78"


@pytest.mark.parametrize(
    "pair",
    list(permutations(SERVERS, 2)),
    ids=lambda pair: "-".join(kind.provider for kind in pair),
)
async def test_each_call_fails_over_by_itself(connected, pair):
    with pair[0]() as first, pair[1]() as second:
        first.drafter.otherwise = Fail(Fault.OUTAGE)
        first.reader.otherwise = Fail(Fault.TRUNCATED)
        second.drafter.script(BUNS)
        second.reader.script(READ)
        ada = Lesson(models=connected(first, second))
        assert (await ada.says(BAKER, TOLD)).badge.value == "73"
        reply = ("reply", first.provider)
        assert calls(ada) == [
            ("draft", second.provider),
            reply,
            ("reading", second.provider),
            reply,
        ]
        assert ada.events("reading")[-1]["by"] == second.model


@pytest.mark.parametrize("part", ["reader", "drafter"])
async def test_a_call_that_uses_up_the_deadline_leaves_none_for_speaking(server, connected, part):
    ada = Lesson(models=connected(server))
    await ada.says("ohm-1")
    ada.model.deadline = 0.5
    getattr(server, part).script(Fail(Fault.HANG))
    said = {"reader": "on the bus today, I = 24/3 = 8 A", "drafter": "jacket-1"}[part]
    reply = await ada.says(said)
    assert reply.text and len(server.speaker.requests) == 1
    assert ada.events("no_model")

    ada.model.deadline = 20
    server.script(ASKS)
    assert ASKS in (await ada.says("where do I start?")).text


async def test_a_reader_that_hangs_leaves_time_for_the_next_model(server, connected):
    with SERVERS[SERVERS.index(type(server)) - 1]() as first:
        first.drafter.script(BUNS)
        ada = Lesson(models=connected(first, server))
        await ada.says(BAKER)
        ada.model.deadline = 4
        first.reader.script(Fail(Fault.HANG))
        server.reader.script(READ)
        assert (await ada.says(TOLD)).badge
        assert calls(ada)[-2] == ("reading", server.provider)
