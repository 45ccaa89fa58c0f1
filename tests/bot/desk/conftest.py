"""The real tutor, store and clients. Each test runs with the desk in Slack, and in Discord."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.courses import importing, merging
from adapters.courses.library import Library
from adapters.courses.live import LiveCourses
from adapters.courses.upkeep import Upkeep
from adapters.store.courier import Courier
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot import mirror
from bot.discord import client
from bot.discord.desk import board
from bot.mirror import rounds
from bot.slack import connection, desk
from bot.slack.desk import asking
from core.messages import Address, Message, Post, Student
from core.ports import NO_MODELS
from core.staff.commands import threads
from core.tutor import Tutor
from tests.bot.desk.seats import InDiscord, InSlack
from tests.bot.discord.conftest import stop
from tests.lesson import COURSE, InlinePool
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import Mailbox, until
from tests.standins.redis_server import RedisServer
from tests.standins.slack.server import SlackServer

WAITS = {
    connection: ["WATCH_SECONDS"],
    desk: ["POST_SECONDS", "EDIT_SECONDS"],
    asking: ["ACK_SECONDS"],
    client: ["POST_SECONDS", "EDIT_SECONDS"],
    board: ["RETRY_SECONDS"],
    threads: ["OUTCOME_LOOK_SECONDS"],
    rounds: ["ROUND_SECONDS"],
    mirror: ["LOOK_SECONDS", "REST_SECONDS"],
}


class Reader:
    """Waits for what staff are shown."""

    def __init__(self, seat):
        self.seat, self._read = seat, []

    async def posted(self, *words):
        return await self._first(self.seat.posts, words)

    async def under(self, card, *words):
        return await self._first(lambda: self.seat.under(card), words)

    async def answered(self, *words):
        """The next private answer with these words."""

        def unread():
            return [m for m in self.seat.private_answers() if not any(m is r for r in self._read)]

        self._read.append(answer := await self._first(unread, words))
        return answer

    async def _first(self, look, words):
        def found():
            return [m for m in look() if all(w in self.seat.words(m) for w in words)]

        await until(found)
        return found()[0]


class School(Reader):
    """Students are on a platform of their own, and each has a thread named after them."""

    def __init__(self, seat, queue):
        super().__init__(seat)
        self.queue, self.rosters = queue, {}
        self.library = LiveCourses(self, queue.store)
        self.mailbox, self.pool = Mailbox(), InlinePool()
        self.courses = {"physics": replace(COURSE, **seat.keys)}
        self._ids = map(str, count())

    @property
    def default(self):
        return self.courses["physics"]

    def change_course(self, **changes):
        self.courses["physics"] = replace(self.default, **changes)

    @asynccontextmanager
    async def bot(self):
        front = self.seat.front(self.queue, self.library, self.pool)
        task = asyncio.create_task(front.run())
        try:
            await until(lambda: front.connected)
            yield
        finally:
            await stop(task)

    def address(self, name):
        return Address(f"t{name.encode().hex()}", "physics", Student(name, name), "mailbox")

    def told(self, name):
        return self.mailbox.texts[self.address(name).thread]

    async def sends(self, name, text):
        id = next(self._ids)
        await self.queue.enqueue(self.address(name), Message(id, text, Post("c", id)))

    async def says(self, name, *texts):
        for text in texts:
            before = len(self.told(name))
            await self.sends(name, text)
            await until(lambda before=before: len(self.told(name)) > before)
        return self.told(name)[-1]

    async def is_told(self, name, words):
        await until(lambda: any(words in text for text in self.told(name)))


class NewTutor(Reader):
    """As it is first started: a real Redis, the sample course, and students on the platform too."""

    def __init__(self, seat, redis):
        super().__init__(seat)
        self.redis = redis

    @asynccontextmanager
    async def running(self):
        """Nothing but Redis is carried from one run to the next."""
        files, pool = sample(), InlinePool()
        async with Queue.open(self.redis.url) as queue:
            self.queue, self.library = queue, LiveCourses(files, queue.store, is_sample=True)
            await self.library.refresh()
            front = self.seat.front(queue, self.library, pool)
            turns = Turns(queue.store, Tutor(NO_MODELS, pool), lambda: files.courses, 60)
            upkeep = Upkeep(self.library, queue).run(every=0.03)
            parts = front.run(), Courier(queue.store, front).run(), queue.work(turns), upkeep
            tasks = [asyncio.create_task(part) for part in parts]
            try:
                await until(lambda: front.connected)
                yield
            finally:
                for task in tasks:
                    await stop(task)

    async def code(self):
        """What `tutorgate setup-code` prints."""
        return await self.queue.store.setup_code.make()

    async def student(self, user, *texts, thread=None):
        """Each text waits for its reply. Gives their thread."""
        for text in texts:
            before = len(self.seat.lesson(thread)) if thread else 0
            thread = self.seat.write(user, thread, text)
            await until(lambda n=before, thread=thread: len(self.seat.lesson(thread)) > n)
        return thread

    async def told(self, thread, *words):
        return await self._first(lambda: self.seat.lesson(thread), words)


def read_files_in_this_process(monkeypatch):
    """A process for each file would take seconds, and its limits have their own tests."""
    for module in importing, merging:
        monkeypatch.setattr(module, "with_pool", lambda work, *_: asyncio.run(work(InlinePool())))


@cache
def sample():
    return Library.open(None)


@pytest.fixture(
    params=[(SlackServer, InSlack), (DiscordServer, InDiscord)], ids=["slack", "discord"]
)
async def seat(request, monkeypatch):
    """With no waiting."""
    for module, names in WAITS.items():
        for name in names:
            monkeypatch.setattr(module, name, 0.03)
    read_files_in_this_process(monkeypatch)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    server, seat = request.param
    async with server() as platform:
        yield seat(platform)


@pytest.fixture
async def closed_school(seat):
    """With the bot not yet started."""
    async with Queue.open(None) as queue:
        school = School(seat, queue)
        turns = Turns(queue.store, Tutor(NO_MODELS, school.pool), lambda: school.courses, 60)
        parts = queue.work(turns), Courier(queue.store, school.mailbox).run()
        tasks = [asyncio.create_task(part) for part in parts]
        yield school
        for task in tasks:
            await stop(task)


@pytest.fixture
async def school(closed_school):
    async with closed_school.bot():
        yield closed_school


@pytest.fixture
def tutor(seat, tmp_path):
    with RedisServer(tmp_path) as redis:
        yield NewTutor(seat, redis)
