from dataclasses import replace
from types import SimpleNamespace

import pytest

from adapters.store import keys
from adapters.store.queue import Queue
from core.catalogue import catalogue
from core.messages import Address, Student
from core.staff.front_desk import FrontDesk
from core.staff.requests import DeskRequest, Member, Via, control_id, read_control, tag, ticket
from core.staff.table import ACTIONS
from core.staff.views import MAX_ARGUMENT_LENGTH, ActionButton
from tests.lesson import COURSE

ADA = Address("web-1", "physics", Student("web-1", "Ada"), "web")
PHYSICS = replace(COURSE, ta_channel="C1", staff=("U1",), discord_staff_role="42")
CHEMISTRY = replace(COURSE, id="chem", ta_channel="C2", staff=("U2",))
LIBRARY = SimpleNamespace(courses={"physics": PHYSICS, "chem": CHEMISTRY}, default=PHYSICS)
OUTSIDERS = (
    Member("slack", "U3"),
    Member("slack", "U2"),
    Member("discord", "7", "", frozenset({"43"})),
)


@pytest.mark.parametrize("who", OUTSIDERS, ids=["student", "other staff", "other role"])
async def test_nobody_but_a_courses_staff_gets_through_by_any_way(who):
    async with Queue.open(None) as queue:
        await queue.store.settle(ADA)
        front = FrontDesk(LIBRARY, queue, *[None] * 6)
        for name in (name for name, action in ACTIONS.items() if not action.is_open):
            asked = DeskRequest("1", who, "C1", Via.BUTTON, name, ticket(ADA.thread))
            for request in (
                replace(asked, course=tag("physics")),
                replace(asked, course=tag("physics"), argument="~a-kept-form"),
                replace(asked, via=Via.FORM, course=tag("physics"), values={"text": "8 A"}),
                replace(asked, via=Via.TYPED, thread=ADA),
                replace(asked, via=Via.COMMAND),
            ):
                answer = await front.answer(request, None)
                assert answer.is_refusal and "Only the staff of Physics" in answer.headline, request
        assert not await queue.is_waiting(ADA) and not await queue.staffroom.audit("physics")


def test_only_the_ways_in_with_a_code_are_open():
    assert {name for name, row in ACTIONS.items() if row.is_open} == {"setup", "join", "new-course"}


def test_every_row_has_its_words_and_fits_a_button():
    for name, action in ACTIONS.items():
        assert not action.is_command or f"desk-help.{name}" in catalogue("en")
        assert not action.is_on_help or f"desk-button.{name}" in catalogue("en")
        id = control_id("物理" * 99, name, argument := ":" * MAX_ARGUMENT_LENGTH)
        assert len(id) <= 100 and read_control(id) == (name, tag("物理" * 99), argument)
    with pytest.raises(ValueError, match="64 characters"):
        ActionButton("Press", "queue", "a" * 65)


def test_a_ticket_leads_to_its_threads_address():
    assert keys.address_by_digest(ticket("web-1")) == keys.address("web-1")
