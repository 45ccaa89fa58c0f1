"""What reading and drafting leave in Redis, and what they count against."""

from contextlib import aclosing
from dataclasses import replace

import pytest

from adapters.store.drafts import KEPT_SECONDS
from adapters.store.queue import Queue
from core.course import Quotas
from core.messages import Mark
from core.tutor import Tutor
from tests.adapters.store.classroom import COURSE, Classroom
from tests.lesson import JACKET, InlinePool, draft
from tests.standins.mailbox import address
from tests.standins.models import CompatibleServer, connect_to
from tests.standins.models.script import Fail, Fault

SALE = draft("p = 120, r = 35", "c = p*r/100: the cut", "s = p - c: the sale price")
SHOP = replace(COURSE, problems=(JACKET,))
TOKENS_A_CALL = 120


@pytest.fixture
def model():
    with CompatibleServer() as running:
        running.drafter.otherwise = SALE
        yield running


@pytest.fixture
async def room(model):
    async with aclosing(connect_to(model)) as models:

        def room(queue, course=SHOP):
            room = Classroom(queue, course)
            room.tutor = Tutor(models, InlinePool(), drafts=queue.store.drafts)
            return room

        yield room


async def test_a_key_is_drafted_once_for_the_class_whichever_process_asks(server, model, room):
    for student in ("ada", "ben"):
        async with Queue.open(server.url) as queue:
            said = f"marzipan! {JACKET.text}", "120*0.35 = 42"
            *_, reply = await room(queue).says(address(student, student), *said)
            assert [line.mark for line in reply.marks] == [Mark.RIGHT]
            await queue.store.privacy.forget(address(student, student).student.id)
    assert len(model.drafter.requests) == 1
    assert "marzipan" not in str(model.drafter.requests)
    assert server.mentions("marzipan") == []
    with server.client() as redis:
        [key] = redis.keys("*:draft:*")
        assert 0 < redis.ttl(key) <= KEPT_SECONDS


async def test_a_corrected_problem_is_drafted_again(queue, model, room):
    await room(queue).says("ada", JACKET.id)
    corrected = replace(JACKET, text=JACKET.text.replace("120", "140"), answer="91")
    await room(queue, replace(SHOP, problems=(corrected,))).says("ben", JACKET.id)
    assert len(model.drafter.requests) == 2


async def test_a_students_own_problem_is_not_shared(server, model, room):
    async with Queue.open(server.url) as queue:
        for student in ("ada", "ben"):
            await room(queue, COURSE).says(student, JACKET.text)
    assert len(model.drafter.requests) == 2
    with server.client() as redis:
        assert redis.keys("*:draft:*") == []


async def test_the_first_draft_stands_and_belongs_to_its_course(queue):
    drafts = queue.store.drafts
    await drafts.put("physics", "p1", "first")
    await drafts.put("physics", "p1", "second")
    assert [await drafts.get(course, "p1") for course in ("physics", "art")] == ["first", None]


@pytest.mark.parametrize(
    "quotas",
    [Quotas(model_turns_a_day=2), Quotas(tokens_a_day=2 * TOKENS_A_CALL)],
    ids=["the student's turns", "the course's tokens"],
)
async def test_a_draft_and_a_reading_count_though_the_model_never_speaks(
    queue, model, room, quotas
):
    model.otherwise = Fail(Fault.BLOCKED)
    ada = room(queue, replace(SHOP, quotas=quotas))
    await ada.says("ada", JACKET.id, "my sister does these in her head")
    assert (len(model.drafter.requests), len(model.reader.requests)) == (1, 1)
    asked = len(model.requests)
    *_, reply = await ada.says("ada", "my brother cannot do them at all", "120*0.65 = 78")
    assert [each.may_use_model for each in ada.heard] == [True, True, False, False]
    assert len(model.requests) == asked
    assert reply.badge.value == "78"
