"""The queue: who is waiting for a TA, the longest wait first."""

import time

from core.staff import cards
from core.staff.commands.duty import rota
from core.staff.desk import Status, ThreadCard
from core.staff.office import Office
from core.staff.requests import DeskRequest, ticket
from core.staff.views import ActionButton, Menu, MenuItem, Style, Text, View, plain

MAX_LISTED = 15


async def queue(office: Office, request: DeskRequest) -> View:
    course, desk = office.course, office.store.desk
    text = [Text(office.say("queue.title", course=course.name), Style.HEADING)]
    if (until := await desk.closed_until(course.id)) > time.time():
        text += plain(office.say("queue.paused", until=cards.clock(course, until)))
    waiting = await desk.open_cards(course.id)
    waiting.sort(key=lambda card: (card.status is not Status.WAITING, card.waiting_since))
    for card in (listed := waiting[:MAX_LISTED]):
        flags = (office.say(f"flag.{flag}") for flag in card.flags)
        text += plain("\n".join([_heading(office, card), cards.problem_line(course, card), *flags]))
        if link := await office.cards.link(course, card.address):
            text.append(Text(office.say("queue.open"), Style.SMALL, link))
    if not waiting:
        text += plain(office.say("queue.nobody"))
    if waiting[MAX_LISTED:]:
        text += plain(office.say("queue.more", count=len(waiting) - MAX_LISTED))
    on_duty, duty = await rota(office, request.who)
    options = tuple(
        MenuItem(cards.student_name(course, c), ticket(c.address.thread)) for c in listed
    )
    return View(
        (*text, Text(on_duty, Style.SMALL)),
        (ActionButton(office.say("queue.refresh"), "queue"), duty),
        Menu(office.say("act.card"), "card", options) if options else None,
    )


def _heading(office: Office, card: ThreadCard) -> str:
    hours, minutes = divmod(max(int(time.time() - card.waiting_since), 0) // 60, 60)
    waited = office.say(
        "queue.waited-hours" if hours else "queue.waited", hours=hours, minutes=minutes
    )
    state = waited if card.status is Status.WAITING else cards.status(office.course, card)
    return f"{cards.student_name(office.course, card)} · {state}"
