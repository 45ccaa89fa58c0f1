"""The real Bolt app, store and outbox between a loopback Slack and a tutor that only echoes."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from adapters.store.courier import Courier
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot import routing
from bot.slack import catchup, connection, front, posting, sending
from core.course import Course, Entry
from tests.bot.discord.conftest import Echo, InThisProcess, stop
from tests.standins.gallery import Gallery
from tests.standins.mailbox import until
from tests.standins.slack.rules import shown
from tests.standins.slack.server import SlackServer


class School:
    def __init__(self, slack, queue):
        self.slack, self.queue = slack, queue
        self.tutor = Echo()
        self.ada, self.ben = slack.user("Ada"), slack.user("Ben")
        self.physics, self.exams = slack.channel("physics"), slack.channel("exams")
        self.lounge, self.tas = slack.channel("lounge"), slack.channel("tas", private=True)
        self.default = Course(
            "physics",
            "Physics",
            problems=(Entry("A1", "Solve $x^2 < 9$.", "3"),),
            slack_channels=(self.physics,),
            ta_channel=self.tas,
        )
        exams = Course(
            "exams",
            "Exams",
            problems=(Entry("E1", "Solve 2x = 8.", "4"),),
            slack_channels=(self.exams,),
            private_threads=True,
        )
        self.courses = {"physics": self.default, "exams": exams}

    def new_front(self, bot_token=SlackServer.bot_token, app_token=SlackServer.app_token):
        url = self.slack.env["SLACK_API_URL"]
        return front.SlackFront(
            bot_token, app_token, self.queue, self, InThisProcess(), images=Gallery(), api_url=url
        )

    @asynccontextmanager
    async def bot(self):
        self.front = self.new_front()
        courier = Courier(self.queue.store, self.front)
        tasks = [asyncio.create_task(work) for work in (courier.run(), self.front.run())]
        try:
            await until(lambda: self.front.connected)
            yield
        finally:
            for task in tasks:
                await stop(task)
            await until(lambda: self.slack.socket is None)

    async def replies(self, where, count):
        """In a message's thread, or in a channel."""
        look = self.slack.replies if isinstance(where, dict) else self.slack.posts
        await until(lambda: len(look(where)) >= count)
        return look(where)

    async def texts(self, where, count):
        return [shown(message) for message in await self.replies(where, count)]

    async def ask(self, text="why?", **fields):
        """Ada's question, once it has its reply."""
        question = self.slack.say(self.ada, self.physics, text, **fields)
        await self.replies(question, 1)
        return question

    async def all_heard(self):
        """What reached the tutor, once every envelope so far has been dealt with."""
        for envelope in self.slack.envelopes[-1:]:
            await envelope.acked()
        await self.ask("last")
        return [event.text for event in self.tutor.heard if event.text != "last"]


@pytest.fixture
async def school(monkeypatch):
    """With the bot not yet started."""
    monkeypatch.setattr(routing, "FRAGMENT_SECONDS", 0)  # tests ask anew within milliseconds
    monkeypatch.setattr(catchup, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(connection, "WATCH_SECONDS", 0.03)
    monkeypatch.setattr(front, "FIRST_RECONNECT_SECONDS", 0.02)
    monkeypatch.setattr(posting, "MENDING_RETRY_SECONDS", 0.02)
    monkeypatch.setattr(sending, "PICTURE_WAITS", (0,))
    async with SlackServer() as slack, Queue.open(None) as queue:
        school = School(slack, queue)
        turns = Turns(queue.store, school.tutor, lambda: school.courses, time_limit=10)
        work = asyncio.create_task(queue.work(turns))
        yield school
        await stop(work)


@pytest.fixture
async def slack(school):
    """With the bot running."""
    async with school.bot():
        yield school.slack
