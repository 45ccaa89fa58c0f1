"""The real client, store and outbox between a loopback Discord and a tutor that only echoes."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.store.courier import Courier
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot import routing
from bot.discord.front import DiscordFront
from core.course import Course, Entry
from core.messages import Edit, Reply
from core.thread import Turn
from tests.standins.discord.server import DiscordServer
from tests.standins.discord.world import FORUM
from tests.standins.gallery import Gallery
from tests.standins.mailbox import until


class Echo:
    def __init__(self):
        self.heard = []
        self.addresses = []
        self.fields = {}  # for every reply
        self.free = asyncio.Event()
        self.free.set()

    async def respond(self, course, thread, standings, events, conditions):
        await self.free.wait()
        event = events[0]
        self.heard.append(event)
        self.addresses.append(thread.address)
        reply = Reply(event.id, f"re: {event.text}", "en", react_to=getattr(event, "post", None))
        outgoing = () if isinstance(event, Edit) else (replace(reply, **self.fields),)
        return Turn(thread, 1, outgoing, {}, ())


class InThisProcess:
    async def run(self, job, *arguments):
        return job(*arguments)


async def stop(task):
    while task.cancel():
        await asyncio.wait([task], timeout=0.5)


class School:
    def __init__(self, discord, queue):
        self.discord, self.queue = discord, queue
        self.tutor = Echo()
        self.pool = InThisProcess()
        self.ada, self.ben = discord.user("Ada"), discord.user("Ben")
        self.physics = discord.channel("physics")
        self.forum = discord.channel("algebra", FORUM)
        self.lounge = discord.channel("lounge")
        problems = (Entry("A1", "Solve $x^2 = 9$.", "3"),)
        self.courses = {
            "physics": Course("physics", "Physics", discord_channels=(self.physics,)),
            "algebra": Course("algebra", "Algebra", "en", problems, discord_channels=(self.forum,)),
        }
        self.default = self.courses["physics"]

    def new_front(self, token=None):
        env = self.discord.env
        front = DiscordFront(
            token or env["DISCORD_TOKEN"],
            self.queue,
            self,
            self.pool,
            images=Gallery(),
            api_url=env["DISCORD_API_URL"],
            gateway_url=env["DISCORD_GATEWAY_URL"],
        )
        front.client._connection.guild_ready_timeout = 0.01
        return front

    @asynccontextmanager
    async def bot(self):
        self.front = self.new_front()
        courier = Courier(self.queue.store, self.front)
        tasks = [asyncio.create_task(work) for work in (courier.run(), self.front.run())]
        try:
            await until(lambda: self.front.connected and self.discord.commands)
            yield
        finally:
            for task in tasks:
                await stop(task)

    async def replies(self, channel, count):
        await until(lambda: len(self.discord.replies(channel)) >= count)
        return self.discord.replies(channel)

    async def texts(self, channel, count):
        return [message["content"] for message in await self.replies(channel, count)]

    async def ask(self, text="why?"):
        """Ada's question, once it has its reply. Its id is also its thread's."""
        question = self.discord.say(self.ada, self.physics, text)
        await self.replies(question["id"], 1)
        return question

    async def all_heard(self):
        """What reached the tutor ahead of one last question, which shows that no more is coming."""
        await self.ask("last")
        return [event.text for event in self.tutor.heard if event.text != "last"]


@pytest.fixture
async def school(monkeypatch):
    """With the bot not yet started."""
    monkeypatch.setattr(routing, "FRAGMENT_SECONDS", 0)  # tests ask anew within milliseconds
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with DiscordServer() as discord, Queue.open(None) as queue:
        school = School(discord, queue)
        turns = Turns(queue.store, school.tutor, lambda: school.courses, time_limit=10)
        work = asyncio.create_task(queue.work(turns))
        yield school
        await stop(work)


@pytest.fixture
def discord(school):
    return school.discord
