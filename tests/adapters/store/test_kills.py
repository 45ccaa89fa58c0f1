"""Real processes, a real Redis, and `kill -9`."""

import asyncio

import pytest

from adapters.store.courier import Courier
from adapters.store.queue import Queue
from core.messages import Message
from tests.standins.echo_tutor import PHYSICS, take_turns
from tests.standins.forking import warm_context
from tests.standins.mailbox import Mailbox, address, running, until

THREADS = [f"t{number}" for number in range(5)]
TURNS = range(1, 21)


@pytest.fixture
def start_worker(server):
    workers = []

    def start():
        workers.append(warm_context().Process(target=take_turns, args=(server.url,)))
        workers[-1].start()
        return workers[-1]

    yield start
    for worker in workers:
        worker.kill()
        worker.join()


async def test_each_turn_is_committed_once_through_kills(server, start_worker):
    mailbox = Mailbox()
    async with Queue.open(server.url) as queue, running(Courier(queue.store, mailbox).run()):
        for number in TURNS:
            for thread in THREADS:
                await queue.enqueue(address(thread), Message(f"{thread}-{number}", str(number)))
        for delivered in (10, 30):
            worker = start_worker()
            await mailbox.holds(delivered)
            worker.kill()
        start_worker(), start_worker()
        await mailbox.holds(50)
        server.kill()
        await asyncio.sleep(0.2)
        server.start()
        await until(lambda: all(mailbox.texts[t][-1:] == ["20: 20"] for t in THREADS))

        for thread in THREADS:
            # A reply sent just as Redis died is sent again: delivery is at least once.
            assert list(dict.fromkeys(mailbox.texts[thread])) == [f"{n}: {n}" for n in TURNS]
            assert [event.turn for event in await queue.store.audit(address(thread))] == list(TURNS)


async def test_a_turn_that_kills_its_worker_still_counts(server, start_worker):
    async with Queue.open(server.url) as queue:
        await queue.enqueue(address(), Message("1", "kill the worker"))
        worker = start_worker()
        await until(lambda: not worker.is_alive())
        assert (await queue.store.begin(address(), PHYSICS)).number == 2
