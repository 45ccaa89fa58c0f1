from dataclasses import replace

import pytest

from adapters.store import keys
from adapters.store.connection import RedisUnreachable, connect
from adapters.store.queue import Queue
from adapters.store.records import EVENT, THREAD, NewerFormat
from core.messages import Button, Earlier, Edit, Message, Post, Reply, Scope, Tap, Unreact
from core.thread import Standing, Thread, Turn
from core.transcript import Native, Origin, Prompt, Results, Step, ToolCall, ToolResult
from tests.standins.echo_tutor import PHYSICS, EchoTutor, turns_for
from tests.standins.mailbox import address
from tests.standins.redis_server import RedisServer, free_port

ADA = address()


def turn(taken=1, text="hello"):
    outgoing = (Reply("r", text, "en"), Unreact("u", Post("c", "1"), Scope.ANSWER))
    return Turn(Thread(ADA, "en", turns=1), taken, outgoing, {"歐姆": Standing(text, 2)}, ())


async def sent(store):
    return [item async for item in store.outbox(ADA)]


async def test_a_repeated_event_is_stored_once(queue):
    assert await queue.enqueue(ADA, Message("1", "hi"))
    assert not await queue.enqueue(ADA, Message("1", "hi"))
    assert (await queue.store.begin(ADA, PHYSICS)).events() == [Message("1", "hi")]


async def test_the_first_event_fixes_the_address(queue):
    assert await queue.address("t1") is None
    await queue.enqueue(ADA, Message("1", "hi"))
    await queue.enqueue(replace(ADA, course="chemistry"), Message("2", "hi"))
    assert await queue.address("t1") == ADA
    assert len((await queue.store.begin(ADA, PHYSICS)).events()) == 2


async def test_only_the_first_of_two_commits_counts(queue):
    store = queue.store
    for number in "123":
        await queue.enqueue(ADA, Message(number, "same words"))
    first, second = await store.begin(ADA, PHYSICS), await store.begin(ADA, PHYSICS)

    assert await store.commit(first, turn(taken=2, text="first")) == 1
    assert await store.commit(second, turn(text="second")) is None

    assert await sent(store) == list(turn(text="first").outgoing)
    assert await queue.standings("physics", ADA.student.id) == {"歐姆": Standing("first", 2)}
    following = await store.begin(ADA, PHYSICS)
    assert (following.number, following.thread().turns) == (1, 1)
    assert following.events() == [Message("3", "same words")]


@pytest.mark.parametrize("taken", [0, 2])
async def test_a_turn_cannot_take_what_it_was_not_given(queue, taken):
    await queue.enqueue(ADA, Message("1", "hi"))
    with pytest.raises(ValueError, match="take"):
        await queue.store.commit(await queue.store.begin(ADA, PHYSICS), turn(taken))
    assert await queue.is_waiting(ADA)


async def test_an_item_stays_in_the_outbox_until_it_is_sent(queue):
    await queue.enqueue(ADA, Message("1", "hi"))
    await queue.store.commit(await queue.store.begin(ADA, PHYSICS), turn())
    assert not await queue.is_waiting(ADA)
    assert await queue.store.stalled(-1) == []

    assert await anext(queue.store.outbox(ADA)) == turn().outgoing[0]
    assert await sent(queue.store) == list(turn().outgoing)
    assert await sent(queue.store) == []


async def test_notes_belong_to_one_platform(queue):
    await queue.notes("discord").set("cursor", "18446744073709551615", seconds=60)
    assert await queue.notes("discord").get("cursor") == "18446744073709551615"
    assert await queue.notes("slack").get("cursor") is None
    await queue.notes("discord").delete("cursor")
    assert await queue.notes("discord").get("cursor") is None


def test_records_come_back_as_they_went_in():
    native = Native(Origin("gemini", "api", "url", "m"), '{"signature": "q+/\\u0000=="}')
    exchange = (
        Prompt("電流？"),
        Step("", (ToolCall("1", "calculate", "{oops"),), native),
        Results((ToolResult("1", "calculate", "{}"),)),
    )
    thread = Thread(ADA, "zh-TW", history=(exchange,))
    assert THREAD.read(THREAD.write(thread)) == thread
    for event in (
        Message("1", "hi", Post("c", "1"), earlier=(Earlier("user", "x"),)),
        Tap("2", Button.HINT),
        Edit("3", Post("c", "1"), None),
    ):
        assert EVENT.read(EVENT.write(event)) == event


def test_a_newer_format_says_what_to_do():
    with pytest.raises(NewerFormat, match=r"format 99.*Upgrade"):
        THREAD.read(b'{"format": 99, "value": {}}')


@pytest.mark.parametrize("record", [b'{"format": 99, "value": {}}', b"{}", b"[]", b"\xff"])
async def test_an_unreadable_thread_is_never_overwritten(server, record):
    with server.client() as client:
        client.set(keys.of(ADA).thread, record)
        async with Queue.open(server.url) as queue:
            await queue.enqueue(ADA, Message("1", "hi"))
            await turns_for(queue, EchoTutor()).drain(ADA)
            [apology] = await sent(queue.store)
        assert apology.answers == ("1",)
        assert client.get(keys.of(ADA).thread) == record


async def refusal(url, wait=True):
    with pytest.raises(RedisUnreachable) as caught:
        async with connect(url, wait=wait):
            pass
    assert "hunter2" not in str(caught.value)
    return str(caught.value)


async def test_a_bad_redis_url_names_its_fix_and_no_password(tmp_path):
    port = free_port()
    assert f"reach Redis at 127.0.0.1:{port}" in await refusal(
        f"redis://:hunter2@127.0.0.1:{port}", wait=False
    )
    assert "redis://host:6379" in await refusal("hunter2")
    assert "rediss://" in await refusal(f"redis://:hunter2@127.0.0.1:{port}?ssl=true")
    with RedisServer(tmp_path, "--requirepass", "other") as server:
        assert "refused the password" in await refusal(f"redis://:hunter2@127.0.0.1:{server.port}")
        assert "out of range" in await refusal(f"redis://:other@127.0.0.1:{server.port}/99")
