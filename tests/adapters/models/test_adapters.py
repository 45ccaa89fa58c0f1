"""What holds for all four adapters, through the real SDKs."""

import base64
import json
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from adapters.models.failure import ModelFailure, Trouble
from core.ports import StaleContext
from core.transcript import Exchange, Image, Policy, Prompt, Request, Step
from tests.adapters.models.talking import REPLY, SUM, asking, signatures_in, take_turn
from tests.standins.models import ResponsesServer
from tests.standins.models.script import Call, Fail, Fault, Raw, Say

TROUBLES = {
    Fault.EMPTY: Trouble.EMPTY,
    Fault.BLOCKED: Trouble.BLOCKED,
    Fault.TRUNCATED: Trouble.TRUNCATED,
    Fault.MALFORMED: Trouble.MALFORMED,
    Fault.NOT_JSON: Trouble.MALFORMED,
    Fault.RATE_LIMIT: Trouble.RATE_LIMIT,
    Fault.NO_CREDIT: Trouble.NO_CREDIT,
    Fault.OUTAGE: Trouble.OUTAGE,
    Fault.BAD_KEY: Trouble.BAD_KEY,
    Fault.REGION: Trouble.REGION,
    Fault.TOO_LONG: Trouble.TOO_LONG,
    Fault.DROP: Trouble.UNREACHABLE,
}


async def failure_of(model):
    with pytest.raises(ModelFailure) as raised:
        await model.answer(asking())
    return raised.value


async def test_a_step_comes_with_what_the_audit_needs(server, model):
    server.script("電流是什麼？")
    response = await model.answer(asking())
    assert (response.step.text, response.step.calls) == ("電流是什麼？", ())
    assert (response.origin.model, response.origin.endpoint) == (server.model, server.url)
    assert (response.input_tokens, response.output_tokens) == (100, 20)
    assert response.sdk_version[0].isdigit()
    assert signatures_in(json.loads(response.raw), server) == server.issued


async def test_each_fault_is_named_and_the_sdk_does_not_retry(server, model):
    server.script(*map(Fail, TROUBLES))
    assert {fault: (await failure_of(model)).trouble for fault in TROUBLES} == TROUBLES
    assert len(server.requests) == len(TROUBLES)


async def test_json_of_another_shape_is_a_failure(server, model):
    fields = ("candidates", "choices", "output", "content", "usage")
    ends = {"status": "completed", "stop_reason": "end_turn"}
    odd = [dict.fromkeys(fields, value) | ends for value in (None, 7, "x", [], [None], [{}], {})]
    moves = [Fail(Fault.WRONG_SHAPE), *map(Raw, [[], "ok", None, *odd]), Raw("no", 400)]
    server.script(*moves)
    for _ in moves:
        await failure_of(model)


async def test_the_wait_hint_is_read(server, model):
    server.script(Fail(Fault.RATE_LIMIT, wait=53))
    assert (await failure_of(model)).wait == 53


async def test_signatures_come_back_unchanged_after_a_restart(server, adapter):
    server.script([SUM, SUM], "First.", "Second.")
    stored = TypeAdapter(tuple[Exchange, ...])
    saved = stored.dump_json(await take_turn(adapter(server)))
    await take_turn(adapter(server), stored.validate_json(saved))
    assert signatures_in(server.requests[-1], server) == server.issued[:2]


async def test_signatures_go_to_no_other_endpoint(server, model, adapter):
    server.script(SUM, "First.")
    history = await take_turn(model)
    with type(server)() as elsewhere:
        await take_turn(adapter(elsewhere), history)
    assert signatures_in(elsewhere.requests, server) == []
    assert "12/4" in json.dumps(elsewhere.requests)


async def test_a_disowned_signature_is_stale_context(server, model):
    history = await take_turn(model)
    server.forget_signatures()
    with pytest.raises(StaleContext):
        await take_turn(model, history)
    assert len(server.take_rejections()) == 1


async def test_trimming_replacing_and_a_new_system_prompt_are_all_accepted(server, model):
    history = ()
    for edit in ("", "", "replace", "", "trim", "", "", "replace", "trim", "release", ""):
        if edit == "trim":
            history = history[1:]
        if edit == "replace":
            history = (*history[:-1], (*history[-1][:-1], Step("What next?")))
        server.script(SUM, Say("One more.", SUM), "Well done.")
        system = "Be a kind tutor." if edit == "release" else "Be a tutor."
        history = await take_turn(model, history, system=system)
        assert signatures_in(server.requests[-1], server)[-2:] == server.issued[-3:-1]


async def test_text_around_a_call_stays_with_it(server, model):
    server.script(Say("Let me see. ", SUM, after="One moment."), "Done.")
    [[_, step, _, _]] = await take_turn(model)
    assert step.text == "Let me see. One moment."
    assert [json.loads(call.arguments) for call in step.calls] == [SUM.arguments]


async def test_a_foreign_call_that_never_parsed_does_not_spoil_the_thread(server, model, adapter):
    broken = ['{"expression": ', "[]", '{"a": NaN}', '{"a": 1e999}', r'{"a": "\ud83d"}', "[" * 9999]
    with ResponsesServer() as first:
        first.script([Call("functions.calc ulate", text) for text in broken], "Sorry.")
        history = await take_turn(adapter(first))
    assert len(await take_turn(model, history + history)) == 3


async def test_every_policy_is_lawful(server, model):
    for policy in Policy:
        await model.answer(asking(policy=policy))
    auto, none, _, forced = server.requests
    assert auto != none != forced != auto


async def test_a_photo_or_a_draft_needs_no_tools_and_no_history(server, model):
    photo = Image("image/png", b"not much of a photo")
    request = Request("Transcribe.", (), (Prompt("Read this.", (photo,)),))
    await model.answer(request)
    await model.answer(replace(request, turn=(Prompt("Draft it."),), reply_schema=REPLY))
    with_photo, draft = map(json.dumps, server.requests)
    assert base64.b64encode(photo.data).decode() in with_photo
    assert json.dumps(REPLY) in draft
    assert "tool" not in with_photo + draft
