from adapters.models.live import try_lesson
from tests.adapters.models.talking import SUM, signatures_in
from tests.standins.models.script import Fail, Fault, Raw


async def outcomes(server, model):
    return {o.step: o.explanation async for o in try_lesson(server.name, model, 20)}


async def test_a_sound_model_passes_every_step(server, model):
    server.script(SUM)
    steps = ["tool turn", "restart", "lock", "trim", "replaced reply"]
    assert await outcomes(server, model) == dict.fromkeys(steps)
    _, _, restart, lock, trim, replaced = server.requests
    assert signatures_in(restart, server) == server.issued[:2]
    assert "5678" in str(lock)
    assert "5678" not in str(trim)
    assert "What do you think it is?" in str(replaced)


async def test_each_oddity_is_explained_and_the_lesson_goes_on(server, model):
    server.script("7006652", "Times.", SUM, "A result.", Fail(Fault.STALE))
    no_call, restart, lock, trim, stale = (await outcomes(server, model)).values()
    assert "without calling the calculator" in no_call
    assert "while it was locked" in lock
    assert "rejected its own earlier thinking" in stale
    assert restart is trim is None


async def test_a_bad_key_ends_the_lesson_and_nothing_passes(server, model):
    server.script(Fail(Fault.BAD_KEY))
    first, *rest = (await outcomes(server, model)).values()
    assert f"Set {server.provider.upper()}_API_KEY" in first
    assert [explanation[:9] for explanation in rest] == ["Not tried"] * 4
    assert len(server.requests) == 1


async def test_a_rejected_history_is_reported_and_not_worked_around(server, model):
    server.script(SUM, "7006652", Raw({"error": {"message": "No."}}, 400))
    assert "rejected the request" in (await outcomes(server, model))["restart"]
