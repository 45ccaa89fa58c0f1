"""App Home: who is waiting, the longest wait first."""

import time
from functools import partial

from bot.slack.client import Json
from bot.slack.desk import layout
from bot.slack.desk.office import Office
from bot.slack.markup import literal
from core.catalogue import say
from core.course import Course
from core.staff.desk import Card, Status

MAX_BLOCKS = 100
MAX_HEADER_LENGTH = 150
BLOCKS_BESIDE_CARDS = 4  # for each course


class Home:
    def __init__(self, office: Office) -> None:
        self._office = office
        office.front.app.event("app_home_opened")(self._opened)
        office.on_click("refresh", lambda user, _, __: self._publish(user))

    async def _opened(self, event: Json) -> None:
        if event.get("tab") == "home":
            await self._publish(event["user"])

    async def _publish(self, user: str) -> None:
        courses, language = self._office.courses_of(user), await self._office.language(user)
        if courses:
            blocks = [layout.actions(layout.button("refresh", say(language, "home.refresh"), "-"))]
        else:
            blocks = layout.sections(say(language, "home.not-staff"))
        for course in courses:
            room = (MAX_BLOCKS // len(courses) - BLOCKS_BESIDE_CARDS) // 2
            blocks += await self._queue(course, max(room, 0))
        view = {"type": "home", "blocks": blocks[:MAX_BLOCKS]}
        await self._office.front.client.views_publish(user_id=user, view=view)

    async def _queue(self, course: Course, room: int) -> list[Json]:
        desk, words = self._office.queue.desk, partial(say, course.language)
        title = literal(words("home.title", course=course.name), MAX_HEADER_LENGTH)
        blocks = [{"type": "header", "text": title}]
        if (until := await desk.closed_until(course.id)) > time.time():
            blocks += layout.sections(words("home.paused", until=layout.clock(course, until)))
        cards = await desk.open_cards(course.id)
        cards.sort(key=lambda card: (card.status is not Status.WAITING, card.waiting_since))
        if not cards:
            blocks += layout.sections(words("home.nobody"))
        for card in cards[:room]:
            blocks += await self._row(course, card)
        if cards[room:]:
            blocks += layout.sections(words("home.more", count=len(cards) - room))
        return blocks

    async def _row(self, course: Course, card: Card) -> list[Json]:
        office, words = self._office, partial(say, course.language)
        hours, minutes = divmod(max(int(time.time() - card.waiting_since), 0) // 60, 60)
        waited = words(
            "home.waited-hours" if hours else "home.waited", hours=hours, minutes=minutes
        )
        state = waited if card.status is Status.WAITING else layout.status(course, card)
        lines = [
            f"{layout.student_name(course, card)} · {state}",
            layout.problem_line(course, card),
        ]
        row = [layout.paragraph([*lines, *(words(f"flag.{flag}") for flag in card.flags)])]
        if root := await office.mirror.root(course, card.address.thread):
            url = office.front.workspace.link(course.ta_channel, root)
            row.append(layout.context(layout.link(url, words("home.open"))))
        return row
