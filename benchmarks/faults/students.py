"""Students, who write whether or not anything is listening."""

import asyncio
import html
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from random import Random

from benchmarks.faults.tally import tag
from tests.standins.discord.server import DiscordServer
from tests.standins.slack.server import SlackServer

HASTE = 0.15  # how often a student writes again without waiting for the reply


class DiscordThread:
    def __init__(self, discord: DiscordServer, channel: str) -> None:
        self.discord, self.channel, self.user = discord, channel, discord.user("Ada")
        self.root = ""

    @property
    def id(self) -> str:
        return f"discord-{self.root}"

    def say(self, text: str) -> None:
        where = self.root if self.shown() else self.channel
        message = self.discord.say(self.user, where, text)
        self.root = self.root or message["id"]

    def shown(self) -> list[str]:
        return [message["content"] for message in self.discord.replies(self.root)]


class SlackThread:
    def __init__(self, slack: SlackServer, channel: str) -> None:
        self.slack, self.channel, self.user = slack, channel, slack.user("Ada")
        self.root: dict = {}

    @property
    def id(self) -> str:
        return f"slack-{self.channel}-{self.root['ts']}"

    def say(self, text: str) -> None:
        message = self.slack.say(self.user, self.root if self.shown() else self.channel, text)
        self.root = self.root or message

    def shown(self) -> list[str]:
        replies = self.slack.replies(self.root) if self.root else []
        return [html.unescape(message["text"]) for message in replies]


def lesson(random: Random) -> Iterator[str]:
    """Equations take turns with stories, which need a draft. Each is worked to its badge."""
    for x in count(random.randrange(10, 500)):
        if x % 2:
            yield f"new problem: solve 2x + 3 = {2 * x + 3}"
            yield from ("where do I start?", "why undo it?", f"2x = {2 * x}", f"x = {x}")
        else:
            yield f"new problem: A tray holds {x} eggs. How many eggs are there on 3 trays?"
            yield from ("not sure what to do with the trays", f"3 * {x} = {3 * x} eggs")


class Student:
    def __init__(self, thread: DiscordThread | SlackThread, random: Random, serial: count) -> None:
        self.thread, self.asked, self.asked_at = thread, [], []
        self._random, self._serial, self._lines = random, serial, lesson(random)

    async def study(self, is_enough: Callable[[int], bool], pause: float, patience: float) -> None:
        """Until `is_enough` replies have come, or one has not."""
        with suppress(TimeoutError):
            while not is_enough(len(self.thread.shown())):
                await asyncio.sleep(self._random.uniform(0, 2 * pause))
                replies = len(self.thread.shown())
                self._ask()
                while self._random.random() < HASTE:
                    await asyncio.sleep(self._random.uniform(0, 3))
                    self._ask()
                async with asyncio.timeout(patience):
                    while len(self.thread.shown()) == replies:  # noqa: ASYNC110
                        await asyncio.sleep(1)

    def _ask(self) -> None:
        self.asked.append(tag(next(self._serial)))
        self.asked_at.append(time.monotonic())
        self.thread.say(f"{next(self._lines)}\nThanks, {self.asked[-1]}.")
