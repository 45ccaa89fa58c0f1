import time
from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from adapters.store import store
from adapters.store.turns import Turns
from core.catalogue import say
from core.course import Quotas
from core.messages import Act, Message, Staff, StaffAction
from core.ports import NO_MODELS, TooHeavy
from core.tutor import Tutor
from tests.adapters.store.classroom import COURSE, Classroom
from tests.standins.mailbox import address

RESOLVE = StaffAction("resolve", Act.RESOLVE, Staff("slack-U1", "Grace"))


@pytest.fixture
def clock(monkeypatch):
    """Two minutes to midnight in Taipei."""
    clock = SimpleNamespace(now=datetime(2030, 1, 1, 15, 58, tzinfo=UTC).timestamp())
    monkeypatch.setattr(store, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def room_with(queue, **quotas):
    return Classroom(queue, replace(COURSE, timezone="Asia/Taipei", quotas=Quotas(**quotas)))


async def test_a_students_messages_count_across_threads_for_a_minute(queue, clock):
    room = room_with(queue, messages_a_minute=2)
    await room.says(address("a", "ada"), "one", RESOLVE)
    await room.says(address("b", "ada"), "two", "three")
    await room.says(address("c", "ben"), "one")
    clock.now += 60
    await room.says(address("b", "ada"), "four")
    assert [c.is_too_fast for c in room.heard] == [False, False, False, True, False, False]


@pytest.mark.parametrize("quota", [30, 24])
async def test_maths_that_must_be_stopped_uses_up_the_minute_sooner(queue, clock, quota):
    class Overloaded:
        async def run(self, job, *arguments):
            raise TooHeavy

    course = replace(COURSE, quotas=Quotas(messages_a_minute=quota))
    turns = Turns(queue.store, Tutor(NO_MODELS, Overloaded()), lambda: {course.id: course}, 60)
    ada = await queue.store.settle(address("a", "ada"))
    for number in range(7):
        clock.now += 60 * (number == 6)
        await queue.store.append(ada, Message(str(number), "integrate something endless"))
        await turns.drain(ada)
    slowed = [say("en", "notice.too-fast") in reply.text async for reply in queue.store.outbox(ada)]
    assert slowed == [False] * 5 + [True, False]


async def test_model_turns_and_tokens_run_out_until_the_courses_midnight(queue, clock):
    room = room_with(queue, model_turns_a_day=2, tokens_a_day=300)
    room.tokens = 100
    await room.says("ada", "one", "two", "past her quota")
    await room.says("ben", "one")
    clock.now += 60
    await room.says("ben", "past the budget")
    clock.now += 60
    await room.says("ada", "a new day")
    assert [c.may_use_model for c in room.heard] == [True, True, False, True, False, True]


async def test_an_exam_closes_the_class_until_it_is_opened(queue):
    room = Classroom(queue)
    await queue.desk.close_until("physics", until := time.time() + 3600)
    [closed] = await room.says("a", "solve 2x + 3 = 11")
    assert await queue.desk.closed_until("physics") == until
    await queue.desk.close_until("physics", 0)
    [opened] = await room.says("a", "solve 2x + 3 = 11")
    assert (bool(closed.buttons), bool(opened.buttons)) == (False, True)


async def test_a_full_inbox_tells_the_student_once_and_still_lets_staff_in(queue, monkeypatch):
    monkeypatch.setattr(store, "MAX_INBOX", 2)
    kept = [await queue.enqueue(address(), Message(str(n), "還在嗎")) for n in range(4)]
    assert kept == [True, True, False, False]
    assert await queue.enqueue(address(), RESOLVE)
    [notice] = [item async for item in queue.store.outbox(address())]
    assert (notice.text, notice.answers) == (say("zh-TW", "service.inbox-full"), ("2",))


async def test_a_long_audit_trail_keeps_its_end(queue, monkeypatch):
    monkeypatch.setattr(store, "MAX_AUDIT_EVENTS", 3)
    await Classroom(queue).says("t1", "one", "two", "three")
    assert [event.turn for event in await queue.store.audit(address())] == [3, 3, 3]


async def test_a_turn_is_two_round_trips(queue, monkeypatch):
    room, redis, sent = Classroom(queue), queue.store._redis, []
    await room.says("t1", "loads the scripts")
    await queue.enqueue(address(), Message("1", "hello"))
    send = redis.execute_command
    monkeypatch.setattr(
        redis, "execute_command", lambda *a, **k: sent.append(a[0]) or send(*a, **k)
    )
    await room.turns.drain(address())
    assert sent == ["EVALSHA", "EVALSHA"]
