"""Each test searches the whole of a real Redis."""

import asyncio
import json
import time
from dataclasses import replace

import pytest

from adapters.store.queue import Queue
from core.messages import Act, Address, Button, Message, Staff, StaffAction, Student, Tap
from core.staff.desk import Dissent, Note
from tests.adapters.store.classroom import COURSE, Classroom
from tests.standins.echo_tutor import EchoTutor, turns_for
from tests.standins.mailbox import address, running, until

ADA = Address("mailbox-home", "physics", Student("mailbox-1815", "愛達 Lovelace"), "mailbox")
ELSEWHERE = replace(ADA, thread="mailbox-away", course="chemistry")
TRACES = ("mailbox-1815", "愛達", "Lovelace", "mailbox-home", "mailbox-away", "marzipan")


@pytest.fixture
def url(server):
    return server.url


async def leave_traces(queue):
    await Classroom(queue).says(ADA, "marzipan: solve 2x + 3 = 11", Tap("ask", Button.ASK_TA))
    await queue.desk.count_dissent(ADA, Note("n", 0, dissent=Dissent("p", "x = 11/2", "5.5")))
    await queue.enqueue(ELSEWHERE, Message("bad", "marzipan poison"))
    await turns_for(queue, EchoTutor(), replace(COURSE, id="chemistry")).drain(ELSEWHERE)
    await queue.enqueue(ADA, Message("waits", "more marzipan"))
    await queue.enqueue(ADA, StaffAction("take", Act.TAKE_OVER, Staff("slack-U1", "Grace")))
    await queue.notes("mailbox").set("title", "marzipan", owner=ADA)
    await queue.notes("mailbox").set(
        "course:mailbox-1815", "physics", seconds=99, owner="mailbox-1815"
    )


async def test_forgetting_leaves_no_trace_and_spares_a_classmate(queue, server):
    await Classroom(queue).says("ben", "solve 2x + 3 = 11")
    before = server.mentions("ben")
    await leave_traces(queue)
    assert all(map(server.mentions, TRACES))

    held = await queue.privacy.holdings("mailbox-away")
    assert (held.student, held.threads, held.problems) == ("mailbox-1815", (ELSEWHERE, ADA), 1)
    exported = await queue.privacy.export(held)
    away, home = exported["threads"]
    assert "marzipan poison" in away["dead_letters"][0]["event"]
    assert home["inbox"][0]["text"] == "more marzipan"
    assert home["notes_for_staff"][1]["flag"] == "asked"
    assert "student-of-ben" not in json.dumps(exported)
    assert sorted(exported["platform_notes"].values()) == ["marzipan", "physics"]

    await queue.privacy.forget(held.student)
    assert server.mentions(*TRACES) == []
    assert server.mentions("ben") == before
    assert await queue.privacy.holdings("mailbox-1815") is None


async def test_nothing_in_flight_brings_a_student_back(queue, server):
    room = Classroom(queue)
    room.seconds = 0.2
    await queue.enqueue(ADA, question := Message("1", "marzipan"))
    turn = asyncio.create_task(room.turns.drain(ADA))
    await until(lambda: room.heard)
    await queue.privacy.forget(ADA.student.id)
    await turn
    await queue.notes("mailbox").set("sent", "marzipan", owner=ADA)
    assert not await queue.enqueue(ADA, question)
    assert not await queue.store.append(ADA, Message("2", "marzipan"))
    assert server.mentions(*TRACES) == []

    await room.says(ADA, "I am back")
    await queue.notes("mailbox").set("sent", "hello", owner=ADA)
    assert await queue.notes("mailbox").get("sent") == "hello"


async def test_a_running_task_holds_no_id(queue, server):
    tutor = EchoTutor(seconds=3600)
    async with running(queue.work(turns_for(queue, tutor))):
        for number in "12":
            await queue.enqueue(ADA, Message(number, "marzipan"))
        await until(lambda: tutor.heard)
        await queue.privacy.forget(ADA.student.id)
        assert server.mentions(*TRACES) == []


async def test_retention_counts_from_the_last_activity(queue, server):
    await leave_traces(queue)
    await queue.store.settle(address("never-used"))
    await queue.notes("mailbox").set("course:visitor", "physics", owner="visitor")
    idle_since = time.time()
    await queue.enqueue(ELSEWHERE, Message("later", "still here"))

    assert await queue.privacy.expire(idle_since) == 2
    assert server.mentions("mailbox-home", "never-used", "visitor", "{physics}:standings") == []
    assert await queue.notes("mailbox").get("title") is None
    assert await queue.notes("mailbox").get("course:mailbox-1815") == "physics"
    assert len(await queue.store.dead_letters("chemistry")) == 1

    assert await queue.privacy.expire(time.time()) == 1
    assert server.mentions(*TRACES) == []


async def test_standings_stay_while_any_thread_in_the_course_does():
    async with Queue.open(None) as queue:
        await Classroom(queue).says(ADA, "solve 2x + 3 = 11")
        idle_since = time.time()
        await queue.store.settle(replace(ADA, thread="newer"))
        assert await queue.privacy.expire(idle_since) == 1
        assert await queue.standings("physics", ADA.student.id)
