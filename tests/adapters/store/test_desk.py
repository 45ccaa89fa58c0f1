"""The real tutor's cards and notes, on their way through the store."""

import asyncio
from dataclasses import replace

import pytest

from adapters.store import store
from adapters.store.turns import MAX_ATTEMPTS
from core.course import Entry
from core.messages import Act, Button, Message, Scope, Staff, StaffAction, Tap
from core.staff.desk import Dissent, Flag, Note, Status
from tests.adapters.store.classroom import COURSE, Classroom
from tests.standins.echo_tutor import EchoTutor, turns_for
from tests.standins.mailbox import address, running, until

TAKE_OVER = StaffAction("take", Act.TAKE_OVER, Staff("slack-U1", "Grace"))
ASK = Tap("ask", Button.ASK_TA)


@pytest.fixture
def room(queue):
    return Classroom(queue)


async def mirror_next(desk):
    backlog = await desk.backlog(await desk.next_thread("physics"))
    await desk.acknowledge(backlog, len(backlog.notes))
    return backlog


async def test_a_flagged_thread_is_mirrored_first_and_then_the_longest_waiting(room, queue):
    for thread in ("b", "a", "c", "b"):
        await room.says(thread, "hello")
    await room.says("c", ASK)
    assert (await queue.desk.next_thread("physics", skip={"c"})).thread == "b"

    c, b, a = [await mirror_next(queue.desk) for _ in range(3)]
    assert [each.address.thread for each in (c, b, a)] == ["c", "b", "a"]
    assert [note.flag for note in c.notes] == [None, Flag.ASKED]
    assert c.card.status is Status.WAITING

    waiting = asyncio.create_task(mirror_next(queue.desk))
    await room.says("a", "again")
    assert [note.student_said for note in (await waiting).notes] == ["again"]


async def test_acknowledging_twice_spares_what_came_later(room, queue):
    await room.says("a", ASK, "one")
    await room.says("b", "hello")
    backlog = await queue.desk.backlog(address("a"))
    await room.says("a", "two")
    for _ in range(2):
        await queue.desk.acknowledge(backlog, 2)
    assert (await mirror_next(queue.desk)).address.thread == "b"
    assert [note.student_said for note in (await mirror_next(queue.desk)).notes] == ["two"]


async def test_a_full_backlog_drops_its_oldest_unflagged_note(room, queue, monkeypatch):
    monkeypatch.setattr(store, "MAX_BACKLOG", 3)
    await room.says("a", ASK, "one", "two", "three")
    first, *rest = (await mirror_next(queue.desk)).notes
    assert (first.flag, [note.student_said for note in rest]) == (Flag.ASKED, ["two", "three"])


async def test_a_course_with_no_desk_has_cards_but_no_backlog(queue):
    await Classroom(queue, replace(COURSE, ta_channel="")).says("a", "hello")
    backlog = await queue.desk.backlog(address("a"))
    assert (backlog.card.status, backlog.notes) == (Status.TUTORING, ())


async def test_a_card_keeps_its_place_until_it_is_resolved(room, queue):
    await room.says("b", ASK)
    await room.says("a", replace(ASK, id="other"))
    await room.says("c", "hello")
    await room.says("b", TAKE_OVER)
    cards = await queue.desk.open_cards("physics")
    assert [(card.address.thread, card.holder) for card in cards] == [("b", "Grace"), ("a", "")]
    await room.says("b", replace(TAKE_OVER, id="done", act=Act.RESOLVE))
    assert await queue.desk.open_cards("physics") == [await queue.desk.card(address("a"))]


async def test_a_turn_that_began_before_a_take_over_is_refused(room, queue):
    await queue.enqueue(address(), Message("1", "hello"))
    attempt = await queue.store.begin(address(), COURSE)
    turn = await room.tutor.respond(COURSE, attempt.thread(), {}, attempt.events())
    for number in range(30):
        await queue.enqueue(address(), Message(f"more-{number}", "hello"))
    await queue.enqueue(address(), TAKE_OVER)

    assert await queue.store.commit(attempt, turn) is None
    rerun = await queue.store.begin(address(), COURSE)
    assert (rerun.number, rerun.events()[-1], rerun.events(1)[-1]) == (1, TAKE_OVER, TAKE_OVER)


async def test_a_take_over_stops_a_slow_turn_and_ends_with_the_hand_back(room, queue):
    room.seconds = 3600
    async with running(queue.work(room.turns)):
        await queue.enqueue(address(), Message("1", "solve 2x + 3 = 11"))
        await until(lambda: room.heard)
        room.seconds = 0
        await queue.enqueue(address(), TAKE_OVER)
        await until(lambda: len(room.heard) == 3)
    assert "gate" not in [event.event_type for event in await queue.store.audit(address())]

    await room.says("t1", replace(TAKE_OVER, id="back", act=Act.HAND_BACK), "solve 2x + 3 = 11")
    assert "gate" in [event.event_type for event in await queue.store.audit(address())]


async def test_a_confirmed_entry_is_key_for_the_whole_class(room, queue):
    entry = Entry("cart", "A cart goes 12 m in 4 s. What is its speed?", "3 m/s")
    await queue.desk.add_entry("physics", replace(entry, answer="4 m/s"))
    await room.says("a", entry.text)
    await queue.desk.add_entry("physics", entry)
    await room.says("b", entry.text)
    [reply] = await room.says("a", "v = d/t = 12 m / 4 s = 3 m/s")
    assert (reply.problem_id, reply.badge.scope) == ("cart", Scope.ANSWER)
    assert room.courses[0] is not room.courses[1] is room.courses[2]

    standings = await queue.desk.standings("physics")
    badges = {student: each["cart"].badge for student, each in standings.items()}
    assert badges == {"student-of-a": Scope.ANSWER, "student-of-b": None}
    assert await queue.desk.threads("physics", "student-of-a") == [address("a")]

    exported = replace(COURSE, problems=(replace(entry, answer="3.0 m/s"),))
    assert (await queue.desk.with_entries(exported)).problems == exported.problems


async def test_only_the_third_student_to_dissent_alike_is_reported(room, queue):
    told = []
    for number, (thread, value) in enumerate(["a1", "a1", "b1", "c2", "c1", "c1", "d1"]):
        await room.says(thread, "hello")
        note = Note(str(number), 0, dissent=Dissent("p", "v = d*t", value))
        told.append([await queue.desk.count_dissent(address(thread), note) for _ in range(2)])
    assert told == [[number == 4] * 2 for number in range(7)]


async def test_a_dead_letter_calls_the_staff(queue):
    tutor = EchoTutor()
    await queue.enqueue(address(), Message("1", "poison"))
    await turns_for(queue, tutor, COURSE).drain(address())
    backlog = await mirror_next(queue.desk)
    assert len(tutor.heard) == MAX_ATTEMPTS
    assert [(n.flag, n.student_said) for n in backlog.notes] == [(Flag.TURN_FAILED, "poison")]
    assert await queue.desk.open_cards("physics") == [backlog.card]
