"""A platform that keeps what it is sent."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager

from core.messages import Address, Student


def address(thread="t1", student=None):
    return Address(thread, "physics", Student(student or f"student-of-{thread}"), "mailbox")


class Mailbox:
    name = "mailbox"
    connected = True

    def __init__(self):
        self.texts = defaultdict(list)
        self.faults = defaultdict(list)  # by thread: raised one at a time, before any delivery

    async def deliver(self, address, outgoing):
        if self.faults[address.thread]:
            raise self.faults[address.thread].pop(0)
        self.texts[address.thread].append(outgoing.text)

    async def holds(self, count):
        await until(lambda: sum(map(len, self.texts.values())) >= count)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def running(*coroutines):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(coroutine) for coroutine in coroutines]
        yield
        for task in tasks:
            task.cancel()
