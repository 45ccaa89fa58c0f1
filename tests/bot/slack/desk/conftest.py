"""The real tutor, store and Bolt app, with the desk in a loopback Slack."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count

import pytest

from adapters.courses.live import LiveCourses
from adapters.store.courier import Courier
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot import mirror
from bot.mirror import rounds
from bot.slack import connection, desk, front
from bot.slack.desk import board
from core.course import Course
from core.messages import Address, Message, Post, Student
from core.staff.commands import threads
from core.tutor import Tutor
from tests.bot.discord.conftest import stop
from tests.lesson import COURSE, InlinePool, ScriptedModel
from tests.standins.mailbox import Mailbox, until
from tests.standins.slack.rules import parts_of, shown
from tests.standins.slack.server import SlackServer


class Model(ScriptedModel):
    """It thinks for as long as `free` is clear."""

    def __init__(self):
        super().__init__()
        self.free, self.thinking = asyncio.Event(), asyncio.Event()
        self.free.set()

    async def answer(self, request):
        if not self.free.is_set():
            self.thinking.set()
        await self.free.wait()
        return await super().answer(request)


class Staffroom:
    """Students are on a platform of their own, and each has a thread named after them."""

    def __init__(self, slack, queue):
        self.slack, self.queue = slack, queue
        self.model, self.mailbox, self.pool = Model(), Mailbox(), InlinePool()
        self.grace, self.alan = slack.user("Grace"), slack.user("Alan")
        self.chemist, self.visitor = slack.user("Marie"), slack.user("Eve")
        self.tas, self.labs = slack.channel("tas", private=True), slack.channel("labs")
        self.courses = {
            "physics": replace(COURSE, ta_channel=self.tas, staff=(self.grace, self.alan)),
            "chem": Course("chem", "Chemistry", ta_channel=self.labs, staff=(self.chemist,)),
        }
        self._ids = map(str, count())

    @property
    def default(self):
        return self.courses["physics"]

    def change_course(self, **changes):
        self.courses["physics"] = replace(self.default, **changes)

    @asynccontextmanager
    async def bot(self):
        slack = self.slack
        tokens, url = (slack.bot_token, slack.app_token), slack.env["SLACK_API_URL"]
        library = LiveCourses(self, self.queue.store)
        self.front = desk.SlackWithDesk(*tokens, self.queue, library, self.pool, api_url=url)
        task = asyncio.create_task(self.front.run())
        try:
            await until(lambda: self.front.connected)
            yield
        finally:
            await stop(task)
            await until(lambda: slack.socket is None)

    def address(self, name):
        link = "https://chat.example/t/1"
        return Address(
            f"t{name.encode().hex()}", "physics", Student(name, name), "mailbox", link=link
        )

    async def sends(self, name, text):
        id = next(self._ids)
        await self.queue.enqueue(self.address(name), Message(id, text, Post("c", id)))

    async def says(self, name, *texts):
        """Each text is a turn. Gives the last reply."""
        for text in texts:
            before = len(self.told(name))
            await self.sends(name, text)
            await until(lambda before=before: len(self.told(name)) > before)
        return self.told(name)[-1]

    def told(self, name):
        return self.mailbox.texts[self.address(name).thread]

    async def is_told(self, name, words):
        await until(lambda: any(words in text for text in self.told(name)))

    async def posted(self, *words):
        """The post in the TA channel, outside threads, once it shows these words."""

        def found():
            return [m for m in self.slack.posts(self.tas) if all(w in shown(m) for w in words)]

        await until(found)
        return found()[0]

    async def thread(self, card, words):
        """What is under the card, once it shows these words."""
        await until(lambda: any(words in shown(post) for post in self.slack.replies(card)))
        return self.slack.replies(card)

    async def whispered(self, user, words):
        seen = self.slack.ephemeral
        await until(lambda: any(m["user"] == user and words in shown(m) for m in seen))

    async def opens(self, user, surface, label):
        await self.slack.click(user, surface, label).acked()
        return self.slack.modal(user)

    async def command(self, user, text, channel=None):
        return shown(await self.slack.slash(user, channel or self.tas, text).acked())

    async def actions(self, name):
        audit = await self.queue.store.audit(self.address(name))
        return [event.details for event in audit if event.event_type == "staff_action"]

    @staticmethod
    def buttons(message):
        return [p["text"]["text"] for p in parts_of(message) if p.get("type") == "button"]


@pytest.fixture
async def closed_room(monkeypatch):
    """With the bot not yet started, and Slack's limits a hundred times looser."""
    monkeypatch.setattr(connection, "WATCH_SECONDS", 0.03)
    monkeypatch.setattr(front, "FIRST_RECONNECT_SECONDS", 0.02)
    monkeypatch.setattr(desk, "POST_SECONDS", 0.01)
    monkeypatch.setattr(desk, "EDIT_SECONDS", 0.01)
    monkeypatch.setattr(board, "OUTAGE_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(threads, "OUTCOME_LOOK_SECONDS", 0.02)
    monkeypatch.setattr(rounds, "ROUND_SECONDS", 0.03)
    monkeypatch.setattr(mirror, "LOOK_SECONDS", 0.03)
    monkeypatch.setattr(mirror, "REST_SECONDS", 0.05)
    async with SlackServer() as slack, Queue.open(None) as queue:
        room = Staffroom(slack, queue)
        turns = Turns(queue.store, Tutor(room.model, room.pool), lambda: room.courses, 60)
        parts = queue.work(turns), Courier(queue.store, room.mailbox).run()
        tasks = [asyncio.create_task(part) for part in parts]
        yield room
        for task in tasks:
            await stop(task)


@pytest.fixture
async def room(closed_room):
    async with closed_room.bot():
        yield closed_room
