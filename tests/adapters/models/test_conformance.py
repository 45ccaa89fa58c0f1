"""One suite for all four adapters: the real tutor, the real SDKs and strict servers.

The servers fail any test in which a request breaks a rule of their provider's.
"""

import json
import time
from dataclasses import replace
from itertools import permutations
from string import ascii_lowercase

import pytest

from adapters.store.records import THREAD
from core.calculator.tools import run
from core.catalogue import say
from core.ports import TooHeavy
from core.speaking.history import TURNS_DROPPED, TURNS_REMEMBERED
from tests.adapters.models.talking import signatures_in
from tests.lesson import OHM, InlinePool, Lesson
from tests.standins.models import SERVERS
from tests.standins.models.script import UNFINISHED, Call, Fail, Fault, Say

SET_UP = "I = V/R = 24/3"
ASKS = "Which quantity would you like to look at first?"
GOES_ON = "What would change with a longer wire?"


def calculating(expression="24/3"):
    return Call("calculate", {"expression": expression, "context": "stuck"})


def replying(text):
    suggestions = ["What is voltage?", "What is resistance?", "What is current?"]
    return {"reply": text, "suggested_questions": suggestions}


def restart_notice():
    return say("en", "notice.restarted")


def results(lesson):
    return [result.get("error", "success") for result in lesson.events("tool_result")]


@pytest.fixture
def begin(connected):
    async def begin(*servers, **options):
        lesson = Lesson(models=connected(*servers), **options)
        await lesson.says(OHM.text)
        return lesson

    return begin


@pytest.fixture
async def ada(begin, server):
    """A student who has asked her question and had one reply."""
    return await begin(server)


async def test_a_normal_call(server, ada):
    server.script(calculating(), replying(GOES_ON))
    reply = await ada.says(SET_UP)
    assert (reply.badge.value, len(reply.suggestions)) == ("8 A", 3)
    assert GOES_ON in reply.text
    [call] = ada.events("tool_call_requested")
    assert call["provider"] == server.provider
    assert json.dumps(server.requests[-1]).count(call["call_id"]) == 2


@pytest.mark.parametrize(
    ("slip", "error"),
    [
        (Call("calculate", {"context": "stuck"}), "invalid_arguments"),
        (Call("solve", {"expression": "24/3"}), "unknown_tool"),
    ],
    ids=["a missing field", "an unknown tool"],
)
async def test_a_slip_is_named_and_may_be_put_right(server, ada, slip, error):
    server.script(slip, calculating(), GOES_ON)
    assert (await ada.says(SET_UP)).badge
    assert results(ada) == [error, "success"]
    assert error in json.dumps(server.requests[-2])


async def test_unparseable_arguments_are_asked_for_again(server, ada):
    server.script(Call("calculate", '{"expression": "24/'), calculating(), GOES_ON)
    assert (await ada.says(SET_UP)).badge
    assert results(ada).count("success") == 1
    server.script(ASKS)
    assert ASKS in (await ada.says("why is that?")).text


async def test_a_call_while_locked(server, ada):
    server.script(calculating(), ASKS)
    reply = await ada.says("just tell me")
    assert (reply.badge, reply.calculation_used) == (None, False)
    assert results(ada) == ["calculator_locked"]
    assert ASKS in reply.text


async def test_someone_elses_expression(server, ada):
    server.script(calculating("1234*5678"), ASKS)
    reply = await ada.says(SET_UP)
    assert (reply.badge, results(ada)) == (None, ["not_the_students_work"])
    assert "7006652" not in json.dumps(server.requests)


async def test_parallel_calls_are_matched_by_id(server, ada):
    server.script([calculating("1234*5678"), calculating(), calculating()], GOES_ON)
    assert (await ada.says(SET_UP)).badge
    _, step, answered, _ = ada.thread.history[-1]
    assert [result.call_id for result in answered.results] == [call.id for call in step.calls]
    assert [result.failed for result in answered.results] == [True, False, False]


async def test_text_after_a_call_is_not_shown(server, ada):
    server.script(Say("", calculating("1234*5678"), after="So the current is 8 A."), ASKS)
    reply = await ada.says(SET_UP)
    assert ASKS in reply.text
    assert "8 A" not in reply.text


async def test_a_tool_timeout_is_never_a_success(server, begin):
    class SlowCalculator(InlinePool):
        async def run(self, job, *arguments):
            if job is run:
                raise TooHeavy
            return await super().run(job, *arguments)

    ada = await begin(server, pool=SlowCalculator())
    server.script(calculating(), "The calculator says 8 A.", ASKS)
    reply = await ada.says(SET_UP)
    assert (reply.badge, reply.calculation_used, results(ada)) == (None, False, ["timeout"])
    assert "8 A" not in reply.text


@pytest.mark.parametrize("loss", ["a result", "the signatures"])
async def test_lost_history_restarts_the_context_once_and_keeps_the_gate(server, ada, loss):
    server.script(calculating("1234*5678"), ASKS)
    await ada.says(SET_UP)
    if loss == "a result":
        first, (prompt, call, _, words) = ada.thread.history
        ada.thread = replace(ada.thread, history=(first, (prompt, call, words)))
    else:
        server.forget_signatures()
    server.script(GOES_ON, ASKS)
    told, later = await ada.says("what now?"), await ada.says("I = 8 A")
    assert len(server.take_rejections()) == (loss == "the signatures")
    assert restart_notice() in told.text
    assert GOES_ON in told.text
    assert restart_notice() not in later.text
    assert later.badge


async def test_a_restart(server, ada, connected):
    server.script(calculating("1234*5678"), ASKS)
    await ada.says(SET_UP)
    again = Lesson(models=connected(server))
    again.thread = THREAD.read(THREAD.write(ada.thread))
    assert (await again.does(ada.message("I = 8 A"))).badge
    assert signatures_in(server.requests[-1], server) == server.issued[:3]


async def test_trimming(server, ada):
    said = [OHM.text]
    while len(said) < TURNS_REMEMBERED + TURNS_DROPPED:
        server.script(calculating(), ASKS)
        said.append(f"what about {ascii_lowercase[len(said)] * 4}?")
        await ada.says(said[-1])
    sent = json.dumps(server.requests[-1], ensure_ascii=False)
    assert [text for text in said[1:] if text in sent] == said[TURNS_DROPPED:]
    assert len(ada.thread.history) == TURNS_REMEMBERED
    assert not ada.events("context_restarted") + ada.events("no_model")


@pytest.mark.parametrize("leaks", [1, 2], ids=["written again", "replaced"])
async def test_a_reply_that_the_guard_rejects(server, ada, leaks):
    server.script(*["Fine, the current is 8 A."] * leaks)
    assert "8 A" not in (await ada.says("just tell me")).text
    server.script(calculating("1234*5678"), GOES_ON)
    assert GOES_ON in (await ada.says(SET_UP)).text
    assert len(ada.events("guard_rejection")) == leaks
    assert "Fine, the current" not in json.dumps(server.requests)


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (Fault.EMPTY, 2),
        (Fault.BLOCKED, 1),
        (Fault.TRUNCATED, 1),
        (Fault.OUTAGE, 3),
        (Fault.BAD_KEY, 1),
    ],
)
async def test_when_the_model_fails_checking_goes_on(server, ada, fault, attempts):
    server.otherwise = Fail(fault)
    reply = await ada.says(f"{SET_UP} = 8 A")
    assert reply.badge.value == "8 A"
    assert UNFINISHED not in reply.text + THREAD.write(ada.thread).decode()
    assert len(server.requests) == 1 + attempts
    assert list(ada.model.last_failures) == [server.name]


async def test_a_429_is_waited_out_as_hinted(server, ada):
    asked = []

    def noting(move):
        return lambda _: asked.append(time.monotonic()) or move

    server.script(noting(Fail(Fault.RATE_LIMIT, wait=0.1)), noting(ASKS))
    assert ASKS in (await ada.says("where do I start?")).text
    assert asked[1] - asked[0] >= 0.1


async def test_a_passing_5xx_goes_unnoticed(server, ada):
    server.script(calculating(), Fail(Fault.OUTAGE), GOES_ON)
    assert GOES_ON in (await ada.says(SET_UP)).text
    assert results(ada) == ["success"]


@pytest.mark.parametrize(
    "pair",
    list(permutations(SERVERS, 2)),
    ids=lambda pair: "-".join(kind.provider for kind in pair),
)
async def test_failing_over_in_mid_thread_and_back(begin, pair):
    with pair[0]() as first, pair[1]() as second:
        ada = await begin(first, second)
        first.script([calculating(), calculating("1234*5678")], ASKS)
        await ada.says("just tell me")

        # The first falls in the middle of a tool round.
        first.script(Call("calculate", {}), *[Fail(Fault.OUTAGE)] * 3)
        second.script(calculating(), GOES_ON)
        reply = await ada.says(SET_UP)
        assert reply.badge.value == "8 A"
        assert GOES_ON in reply.text
        assert ASKS in json.dumps(second.requests[0])

        ada.thread = THREAD.read(THREAD.write(ada.thread))
        first.script("Where else have you met this law?")
        assert "Where else" in (await ada.says("why is that?")).text
        assert GOES_ON in json.dumps(first.requests[-1])
        assert signatures_in(first.requests[-1], first) == first.issued[:3]
        assert signatures_in(second.requests, first) == signatures_in(first.requests, second) == []
