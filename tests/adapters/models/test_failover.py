import asyncio
import socket
import time

import pytest
from structlog.testing import capture_logs

from adapters.models.failover import Failover
from adapters.models.failure import ModelFailure, Trouble
from adapters.models.health import REST_SECONDS, STRIKES_BEFORE_REST
from core.ports import NoModel, StaleContext
from core.transcript import Image, Prompt, Request, Step
from tests.adapters.models.talking import asking, take_turn
from tests.standins.models import CompatibleServer, GeminiServer
from tests.standins.models.script import Fail, Fault

EARLIER = (Prompt("Help?"), Step("Why?"))


class Fake:
    """Raises or sleeps as told, one item a request, and then answers with its name."""

    def __init__(self, name, *script):
        self.name, self.script, self.asked = name, list(script), []

    async def answer(self, request):
        self.asked.append(time.monotonic())
        match self.script.pop(0) if self.script else 0:
            case Trouble() as trouble:
                raise ModelFailure(trouble)
            case Exception() as error:
                raise error
            case seconds:
                await asyncio.sleep(seconds)
        return self.name


class Clock:
    now = 0

    def __call__(self):
        return self.now


def over(*fakes, deadline=30, **options):
    return Failover({f"openai/{f.name}": f for f in fakes}, deadline=deadline, **options)


async def ask(models, request=None, **options):
    return await models.first_that_works(lambda model: model.answer(request or asking()), **options)


def limited(wait):
    return ModelFailure(Trouble.RATE_LIMIT, 429, wait)


async def test_with_none_configured_there_is_no_model():
    with pytest.raises(NoModel):
        await ask(over())


@pytest.mark.parametrize(
    ("trouble", "attempts"),
    [(Trouble.OUTAGE, 3), (Trouble.EMPTY, 2), (Trouble.BLOCKED, 1), (Trouble.BAD_KEY, 1)],
)
async def test_only_what_may_pass_is_retried_before_the_next_model(trouble, attempts):
    first, heard = Fake("a", *[trouble] * 9), []
    models = over(first, Fake("b"), Fake("c"), on_failover=lambda *event: heard.append(event))
    assert await ask(models) == "b"
    assert (len(first.asked), heard) == (attempts, [("openai/a", trouble)])


async def test_a_short_wait_hint_is_sat_out():
    first = Fake("a", limited(0.1))
    assert await ask(over(first, Fake("b"))) == "a"
    assert first.asked[1] - first.asked[0] >= 0.1


async def test_a_long_wait_hint_is_honoured_by_asking_the_next_model_meanwhile():
    clock = Clock()
    models = over(Fake("a", limited(10)), Fake("b"), clock=clock)
    assert [await ask(models), await ask(models)] == ["b", "b"]
    clock.now = 10
    assert await ask(models) == "a"


async def test_a_wait_past_the_deadline_is_not_begun():
    models = over(Fake("a", limited(86_400)))
    with pytest.raises(NoModel, match="rate limit"):
        await ask(models)


async def test_hanging_models_leave_time_for_the_last():
    assert await ask(over(Fake("a", 99), Fake("b", 99), Fake("c"), deadline=1)) == "c"


async def test_a_slow_model_has_the_whole_deadline_when_no_other_is_ready():
    models = over(Fake("a", Trouble.BLOCKED, 0.6), Fake("b", Trouble.BAD_KEY), deadline=1)
    with pytest.raises(NoModel):
        await ask(models)
    assert await ask(models) == "a"


async def test_the_deadline_covers_all_the_steps_of_a_turn():
    async def endless(model):
        while True:
            await model.answer(asking())

    with pytest.raises(NoModel, match="did not answer in time"):
        await over(Fake("a"), deadline=0.05).first_that_works(endless)


async def test_a_model_that_keeps_failing_is_rested_and_then_tried_again():
    clock, first = Clock(), Fake("a", *[Trouble.OUTAGE] * 3 * STRIKES_BEFORE_REST)
    models = over(first, Fake("b"), clock=clock)
    assert {await ask(models) for _ in range(STRIKES_BEFORE_REST + 2)} == {"b"}
    assert list(models.last_failures) == ["openai/a"]
    clock.now = REST_SECONDS
    assert await ask(models) == "a"
    assert models.last_failures == {}


async def test_one_students_blocked_messages_do_not_rest_the_model():
    models = over(Fake("a", *[Trouble.BLOCKED] * 9), Fake("b"))
    assert [await ask(models) for _ in range(10)] == ["b"] * 9 + ["a"]


@pytest.mark.parametrize("error", [StaleContext, TimeoutError, KeyError])
async def test_what_is_not_a_models_failure_passes_through(error):
    with pytest.raises(error):
        await ask(over(Fake("a", error()), Fake("b")), asking(history=(EARLIER,)))


async def test_a_context_that_holds_nothing_of_the_models_cannot_be_stale():
    assert await ask(over(Fake("a", StaleContext()), Fake("b"))) == "b"


async def test_a_model_that_cannot_see_is_skipped_for_photos_only(connected):
    photo = Request("Read.", (), (Prompt("This.", (Image("image/png", b"png"),)),))
    with CompatibleServer() as blind, GeminiServer() as sighted:
        blind.sees = False
        models = connected(blind, sighted)
        for _ in range(2):
            assert (await ask(models, photo, needs_sight=True)).origin.provider == "gemini"
        assert len(blind.requests) == 1
        assert (await ask(models)).origin.provider == "compatible"


async def test_a_small_context_gets_the_newest_turns_that_fit(connected):
    history = tuple((Prompt(f"Question {n}. " * 20), Step("Why?")) for n in range(16))
    with CompatibleServer() as small:
        small.context = 2000
        models = connected(small)
        await ask(models, asking(history=history))
        kept = [message["content"] for message in small.requests[-1]["messages"][1:-1:2]]
        assert kept == [prompt.text for prompt, _ in history[-4:]]
        with pytest.raises(NoModel, match="too small a context"):
            await ask(models, asking("Too long. " * 300, history))


async def test_a_server_that_hangs_or_is_gone_is_explained(server, connected):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        gone = type(server)()
        gone.url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(NoModel, match=f"{server.provider.upper()}_BASE_URL.$"):
            await ask(connected(gone))
    server.script(Fail(Fault.HANG))
    with pytest.raises(NoModel, match="did not answer in time"):
        await ask(connected(server, deadline=0.1))


async def test_logs_hold_the_fix_but_no_key_and_no_students_words(server, connected):
    server.script(Fail(Fault.BAD_KEY))
    models = connected(server)
    with capture_logs() as logs, pytest.raises(NoModel) as raised:
        await models.first_that_works(lambda model: take_turn(model, text="my own words"))
    told = f"{logs} {raised.value} {models.last_failures}"
    assert f"Set {server.provider.upper()}_API_KEY" in logs[0]["advice"]
    assert server.key not in told
    assert "my own words" not in told


@pytest.mark.parametrize("trouble", Trouble)
def test_every_trouble_has_advice(trouble):
    assert ModelFailure(trouble).explain("openai/a").startswith("openai/a ")
