"""A provider's refusal is traced to its cause, and the admin is told the setting that cures it."""

import json
from contextlib import aclosing

import pytest
from structlog.testing import capture_logs

from adapters.models.failure import ModelFailure, Trouble
from bot.doctor.models import try_models
from bot.settings import Settings
from bot.wiring import open_models
from core.ports import NoModel
from tests.adapters.models.talking import asking, take_turn
from tests.standins.models import ClaudeServer, CompatibleServer, GeminiServer, ResponsesServer
from tests.standins.models.script import Fail, Fault, Raw
from tests.standins.models.server import Rejected

REGION_CODES = {
    "gemini": "FAILED_PRECONDITION",
    "anthropic": "forbidden",
    "openai": "unsupported_country_region_territory",
    "compatible": "unsupported_country_region_territory",
}


def settings_for(server, **more):
    env = {name.lower(): value for name, value in server.env.items()}
    return Settings(_env_file=None, tutorgate_audience="adults", **env, **more)


async def reply_from(server, **settings):
    async with aclosing(open_models(settings_for(server, **settings))) as models:
        return (await models.first_that_works(take_turn))[-1][-1].text


def refusal(server, *rejection):
    response = server.error(Rejected(*rejection))
    return Raw(json.loads(response.text), response.status)


async def test_a_key_with_no_workspace_works_once_the_workspace_is_set():
    with ClaudeServer() as server:
        server.workspace = "wrkspc_01"
        with pytest.raises(NoModel, match="Set ANTHROPIC_WORKSPACE_ID"):
            await reply_from(server)
        assert len(server.take_rejections()) == 1
        assert await reply_from(server, anthropic_workspace_id="wrkspc_01") == server.otherwise


@pytest.mark.parametrize("cure", [{"reasoning_effort": "none"}, {"max_tokens": 4096}])
async def test_a_local_model_that_thinks_past_the_limit_has_two_cures(cure):
    [(name, value)] = cure.items()
    with CompatibleServer() as server:
        server.thinks = 3000
        with pytest.raises(NoModel, match=f"COMPATIBLE_{name.upper()}"):
            await reply_from(server)
        assert await reply_from(server, **{f"compatible_{name}": value}) == server.otherwise


@pytest.mark.parametrize(
    ("kind", "status", "code", "trouble"),
    [
        (ClaudeServer, 400, "contract_spend_limit_reached", Trouble.NO_CREDIT),
        (ClaudeServer, 429, "enforced_spend_limit_reached", Trouble.NO_CREDIT),
        (ClaudeServer, 429, "ramp_limit_exceeded", Trouble.RATE_LIMIT),
        (ResponsesServer, 429, "project_spend_limit_exceeded", Trouble.NO_CREDIT),
        (ResponsesServer, 429, "rate_limit_exceeded", Trouble.RATE_LIMIT),
        (ResponsesServer, 400, "model_not_found", Trouble.UNKNOWN_MODEL),
        (ResponsesServer, 403, "a_new_code", Trouble.FORBIDDEN),
        (GeminiServer, 400, "API_KEY_INVALID", Trouble.BAD_KEY),
    ],
)
async def test_the_code_decides_whatever_the_wording(adapter, kind, status, code, trouble):
    misleading = "Spend less: credit balance, context window, thought signature, prompt is too long"
    with kind() as server:
        server.script(refusal(server, misleading, status, code))
        with pytest.raises(ModelFailure) as raised:
            await adapter(server).answer(asking())
    assert (raised.value.trouble, raised.value.code) == (trouble, code)


@pytest.mark.parametrize(
    "words", ["Your credit balance is too low.", "You have reached your specified API usage limits"]
)
async def test_a_cause_with_no_code_is_read_from_its_wording(words):
    with ClaudeServer() as server:
        server.script(refusal(server, words))
        with pytest.raises(NoModel, match="out of credit"):
            await reply_from(server)


async def test_a_region_block_is_logged_with_its_code_and_rests_the_model(server, connected):
    server.script(Fail(Fault.REGION))
    models = connected(server)
    with capture_logs() as logs:
        for _ in range(2):
            with pytest.raises(NoModel):
                await models.first_that_works(take_turn)
    [log] = logs
    assert (log["trouble"], log["code"]) == ("region", REGION_CODES[server.provider])
    assert "API_KEY" not in log["advice"]


async def test_only_the_live_check_quotes_the_provider_and_never_the_key(server):
    said = f"Odd\n\x1b[2J\ud83d {server.key} " + "and so on " * 999
    server.otherwise = refusal(server, said, 400, server.key)
    first, *_ = [finding.text async for finding in try_models(settings_for(server))]
    assert "The provider said: “Odd [2J [the key] and so on" in first
    assert len(first) < 900
    with capture_logs() as logs, pytest.raises(NoModel) as raised:
        await reply_from(server)
    assert "Odd" not in f"{logs} {raised.value}"
    assert server.key not in f"{first} {logs} {raised.value}"
