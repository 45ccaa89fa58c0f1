"""What is particular to one provider."""

import json

import pytest

from adapters.models.failure import ModelFailure, Trouble
from core.transcript import Policy, Prompt, Request
from tests.adapters.models.talking import SUM, asking, signatures_in, take_turn
from tests.standins.models import ClaudeServer, CompatibleServer, GeminiServer, ResponsesServer
from tests.standins.models.compatible import completion
from tests.standins.models.script import Raw


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (GeminiServer, "gemini-2.5-flash"),
        (ClaudeServer, "claude-haiku-4-5"),
        (ClaudeServer, "claude-sonnet-5-5"),
        (ResponsesServer, "gpt-4.1-mini"),
    ],
)
async def test_a_model_is_sent_only_the_settings_it_takes(adapter, kind, name):
    with kind(name) as server:
        model = adapter(server)
        for policy in Policy:
            assert (await model.answer(asking(policy=policy))).step.text


@pytest.mark.parametrize(
    ("ending", "version"), [("", "v1beta"), ("/v1", "v1"), ("/v1beta/", "v1beta")]
)
async def test_geminis_address_may_name_the_api_version(adapter, ending, version):
    with GeminiServer() as server:
        server.url += ending
        await adapter(server).answer(asking())
    assert server.version == version


async def test_gemini_gets_no_id_back_for_a_call_that_had_none(adapter):
    with GeminiServer() as server:
        server.call_ids = False
        server.script([SUM, SUM], "Done.")
        [[_, step, _, _]] = await take_turn(adapter(server))
    assert len({call.id for call in step.calls} - {""}) == 2


async def test_claude_keeps_the_thinking_that_came_after_a_trim(adapter):
    with ClaudeServer() as server:
        model = adapter(server)
        history = await take_turn(model, await take_turn(model), "Two")
        await take_turn(model, await take_turn(model, history[1:], "Three"), "Four")
    assert signatures_in(server.requests[-1], server) == [server.issued[2]]


async def test_claude_caches_what_the_class_shares_and_what_a_thread_sends_again(adapter):
    async def cached(request):
        response = await model.answer(request)
        assert response.input_tokens == 100
        return json.loads(response.raw)["usage"]["cache_read_input_tokens"]

    with ClaudeServer() as server:
        model = adapter(server)
        history = await take_turn(model)
        assert await cached(asking("Another student")) == 40
        assert await cached(asking("The same student", history)) == 80
        once = Request("Draft it.", (), (Prompt("A problem"),))
        assert [await cached(once), await cached(once)] == [0, 40]


async def test_openai_commentary_is_not_the_reply(adapter):
    def message(phase, text):
        content = [{"type": "output_text", "text": text}]
        return {"type": "message", "role": "assistant", "phase": phase, "content": content}

    output = [message("commentary", "It is 3 A."), message("final_answer", "Which law?")]
    with ResponsesServer() as server:
        server.script(Raw({"status": "completed", "output": output}))
        assert (await adapter(server).answer(asking())).step.text == "Which law?"


@pytest.fixture
def local():
    with CompatibleServer(key="") as server:
        yield server


async def test_a_compatible_server_gets_tools_or_a_schema(adapter, local):
    model = adapter(local)
    for policy in (Policy.AUTO, Policy.NONE):
        await model.answer(asking(policy=policy))
    sent = [{"tools", "response_format"} & set(body) for body in local.requests]
    assert sent == [{"tools"}, {"response_format"}]


async def test_a_keyless_server_is_not_sent_the_openai_key(adapter, local, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-only")
    model = adapter(local)
    local.key = "sk-for-openai-only"
    with pytest.raises(ModelFailure):
        await model.answer(asking())
    assert local.take_rejections() == ["Incorrect API key."]


async def test_sloppy_calls_are_repaired_before_they_go_back(adapter, local):
    function = {"name": "calculate", "arguments": {"expression": "12/4"}}
    calls = [{"function": function}, *[{"id": "0", "function": function}] * 2]
    local.script(Raw(completion({"tool_calls": calls}, "tool_calls")), "Done.")
    [[_, step, _, _]] = await take_turn(adapter(local))
    assert len({call.id for call in step.calls}) == 3
    assert {call.arguments for call in step.calls} == {SUM.written}


async def test_thoughts_in_the_text_reach_neither_student_nor_history(adapter, local):
    model = adapter(local)
    local.script("<think>It is 3 A.</think>Which law?")
    history = await take_turn(model, await take_turn(model))
    assert history[0][-1].text == "Which law?"
    assert "3 A" not in json.dumps(local.requests)


async def test_a_reply_cut_short_by_a_full_context_is_an_overflow(adapter, local):
    model = adapter(local)
    history = await take_turn(model)
    local.script(Raw(completion({"content": "Wh"}, "length", written=1)))
    with pytest.raises(ModelFailure) as raised:
        await take_turn(model, history)
    assert raised.value.trouble is Trouble.TOO_LONG


async def test_openais_own_settings_go_to_no_other_server(adapter, monkeypatch):
    for name in ("ORG_ID", "PROJECT_ID", "API_KEY", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private\nAuthorization: private")
    headers = []
    with CompatibleServer(key="") as server:
        server.check = lambda request, _: headers.extend(request.headers.values())
        await adapter(server).answer(asking())
    assert "Bearer none" in headers and "private" not in " ".join(headers)
