"""Stepping into a student's thread. What each act does there is the turn's to decide."""

import asyncio

from core.messages import MAX_MESSAGE_LENGTH, Act, Address, StaffAction
from core.staff import cards
from core.staff.office import Office
from core.staff.requests import DeskRequest, Via, ticket
from core.staff.views import Dialog, Field, View, plain

WITH_WORDS = (Act.REPLY, Act.OVERRIDE, Act.WITHDRAW)
OUTCOME_LOOK_SECONDS = 0.25
OUTCOME_LOOKS = 480


def thread_of(request: DeskRequest) -> Address:
    assert request.thread, "the front desk finds it for each action that is `on_thread`"
    return request.thread


async def show_card(office: Office, request: DeskRequest) -> View:
    if (card := await office.store.desk.card(thread_of(request))) is None:
        raise office.declined("desk.forgotten")
    return cards.card_view(office.course, card)


async def act(act: Act, office: Office, request: DeskRequest) -> Dialog | None:
    if act in WITH_WORDS and request.via is Via.BUTTON:
        return await _ask(office, thread_of(request), act)
    if act in (Act.TAKE_OVER, Act.HAND_BACK):
        await _check_holder(office, request, act)
    text = request.values.get("text", request.argument) if act in WITH_WORDS else ""
    await _send(office, request, act, text)
    return None


async def pass_on(office: Office, request: DeskRequest) -> None:
    """A reply to one of the desk's posts. With no TA in the thread, it was for a colleague."""
    card = await office.store.desk.card(thread_of(request))
    if not (card and card.holder):
        raise office.declined("desk.take-over-first")
    await _send(office, request, Act.REPLY, request.argument)


async def wrote(office: Office, request: DeskRequest) -> None:
    """A TA wrote where the student can read it, so only the tutor needs telling."""
    await _send(office, request, Act.REPLY, request.argument, relayed=False)


async def usage(office: Office, request: DeskRequest) -> None:
    raise office.declined("desk.usage")


async def _ask(office: Office, address: Address, act: Act) -> Dialog:
    course, card = office.course, await office.store.desk.card(address)
    about = (
        f"{cards.student_name(course, card)}\n{cards.problem_line(course, card)}" if card else ""
    )
    is_reply = act is Act.REPLY
    field = Field("text", office.say(f"desk-ask.{act}"), is_optional=not is_reply, is_long=is_reply)
    title, send = office.say(f"act.{act}"), office.say("desk.send")
    return Dialog(title, act, ticket(address.thread), (field,), send, about)


async def _check_holder(office: Office, request: DeskRequest, act: Act) -> None:
    """The turn decides. This only spares a TA the wait for a refusal."""
    if await office.store.is_waiting(address := thread_of(request)):
        return
    card = await office.store.desk.card(address)
    holder = card.holder if card else ""
    if bool(holder) == (act is Act.TAKE_OVER):
        outcome = "staff.already-held" if holder else "staff.not-held"
        raise office.declined(outcome, name=request.who.as_staff.name, holder=holder)


async def _send(
    office: Office, request: DeskRequest, act: Act, text: str, *, relayed: bool = True
) -> None:
    if act is Act.REPLY and not text:
        raise office.declined("desk.empty")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise office.declined("desk.too-long", length=len(text), limit=MAX_MESSAGE_LENGTH)
    address, who = thread_of(request), request.who
    action = StaffAction(f"{who.platform}-{request.id}", act, who.as_staff, text, relayed)
    office.cards.attend(address)
    is_new = await office.store.enqueue(address, action)
    await office.store.staffroom.end_call(address.course, ticket(address.thread))
    if is_new and act is not Act.REPLY:
        office.later(_if_in_vain(office, address, action))


async def _if_in_vain(office: Office, address: Address, action: StaffAction) -> View | None:
    """The thread's record says so too, but whoever clicked on the card is not looking there."""
    store = office.store
    for _ in range(OUTCOME_LOOKS):
        await asyncio.sleep(OUTCOME_LOOK_SECONDS)
        if not await store.is_waiting(address):
            break
    audit, card = await store.audit(address), await store.desk.card(address)
    turns = {
        event.turn
        for event in audit
        if event.event_type == "heard"
        and any(heard["id"] == action.id for heard in event.details["events"])
    }
    for event in (e for e in audit if e.turn in turns and e.event_type == "staff_action"):
        if card and (outcome := event.details["outcome"]) != action.act:
            name = action.staff.name
            return View(plain(office.say(f"staff.{outcome}", name=name, holder=card.holder)))
    return None
