import asyncio

import pytest

from adapters.store import courier
from adapters.store.courier import Courier
from adapters.store.platform import Gone, RetryAfter
from adapters.store.queue import Queue
from adapters.store.turns import MAX_ATTEMPTS
from core.catalogue import say
from core.messages import Message
from tests.standins.echo_tutor import PATIENCE, EchoTutor, turns_for
from tests.standins.mailbox import Mailbox, address, running, until


@pytest.fixture
def tutor():
    return EchoTutor()


@pytest.fixture
def mailbox():
    return Mailbox()


@pytest.fixture
def serving(queue, tutor, mailbox):
    return lambda: running(
        queue.work(turns_for(queue, tutor), PATIENCE), Courier(queue.store, mailbox).run()
    )


async def ask(queue, thread, *texts, student=None):
    for text in texts:
        await queue.enqueue(address(thread, student), Message(f"{thread}-{text}", text))


async def test_every_thread_is_answered_once_and_in_order(queue, serving, mailbox):
    threads = [f"t{number}" for number in range(6)]
    async with serving():
        await asyncio.gather(*(ask(queue, thread, *"abcde") for thread in threads))
        await mailbox.holds(30)
    assert mailbox.texts == {t: ["1: a", "2: b", "3: c", "4: d", "5: e"] for t in threads}
    assert [e.details["text"] for e in await queue.store.audit(address("t0"))] == list("abcde")


async def test_two_threads_of_one_student_lose_no_try(queue, serving, mailbox, tutor):
    tutor.seconds = 0.05
    async with serving():
        await asyncio.gather(*(ask(queue, t, "a", student="ada") for t in ("t1", "t2", "t3")))
        await mailbox.holds(3)
    assert (await queue.standings("physics", "ada"))["p"].tries == 3


async def test_the_sweep_finds_a_message_that_was_never_dispatched(queue, serving, mailbox):
    await queue.store.append(await queue.store.settle(address()), Message("1", "lost"))
    async with serving():
        await mailbox.holds(1)
    assert mailbox.texts == {"t1": ["1: lost"]}


async def test_a_message_that_keeps_failing_is_set_aside_alone(queue, serving, mailbox, tutor):
    await ask(queue, "t1", "before", "這是 poison")
    async with serving():
        await mailbox.holds(2)
        await ask(queue, "t1", "after")
        await mailbox.holds(3)
    assert mailbox.texts["t1"] == ["1: before", say("zh-TW", "service.gave-up"), "2: after"]
    assert tutor.heard.count("這是 poison") == MAX_ATTEMPTS
    [letter] = await queue.store.dead_letters("physics")
    assert "這是 poison" in letter.event


async def test_stopping_finishes_the_turn_under_way(queue, tutor):
    tutor.seconds = 0.2
    async with running(queue.work(turns_for(queue, tutor))):
        await ask(queue, "t1", "a")
        await until(lambda: tutor.heard)
    assert [reply.text async for reply in queue.store.outbox(address())] == ["1: a"]


async def test_a_platform_in_trouble_keeps_order(queue, serving, mailbox, monkeypatch):
    monkeypatch.setattr(courier, "FIRST_WAIT", 0.01)
    mailbox.faults["flaky"] = [RetryAfter(0.05), ConnectionError(), ConnectionError()]
    mailbox.faults["deleted"] = [Gone("unknown channel")]
    mailbox.faults["limited"] = [RetryAfter(3600)]
    async with serving():
        for thread in ("limited", "flaky", "deleted"):
            await ask(queue, thread, "a", "b")
        await mailbox.holds(3)
    assert mailbox.texts == {"flaky": ["1: a", "2: b"], "deleted": ["2: b"]}

    async with serving():  # a restart, which hears no bell
        await mailbox.holds(5)
    assert mailbox.texts["limited"] == ["1: a", "2: b"]


async def test_a_turn_that_outlasts_the_stop_is_handed_back(server):
    async with Queue.open(server.url) as queue:
        slow, mailbox = EchoTutor(seconds=3600), Mailbox()
        work = asyncio.create_task(queue.work(turns_for(queue, slow), PATIENCE))
        await ask(queue, "t1", "a")
        await until(lambda: slow.heard)
        while work.cancel():
            await asyncio.wait([work], timeout=0.1)
        others = queue.work(turns_for(queue, EchoTutor()), PATIENCE)
        async with running(others, Courier(queue.store, mailbox).run()):
            await mailbox.holds(1)
    assert mailbox.texts == {"t1": ["1: a"]}
