"""What goes wrong: processes are killed, and services answer badly or not at all."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import psutil

from benchmarks.faults.tally import tags
from benchmarks.school import READING
from tests.standins.discord import server as discord
from tests.standins.models.script import Fail, Fault
from tests.standins.models.server import NOTHING_DRAFTED, ModelServer
from tests.standins.product import Process
from tests.standins.redis_server import RedisServer
from tests.standins.slack import server as slack

DISCORD_CALLS = "me application send open_thread history active_threads archived_threads type react"
SLACK_CALLS = (
    "auth.test apps.connections.open chat.postMessage conversations.history conversations.replies "
    "users.info reactions.add files.getUploadURLExternal files.completeUploadExternal"
)
MOST_CALLS = 50_000  # of one kind, in a run
UP_SECONDS = (1, 25)
DOWN_SECONDS = (0.5, 5)
SECONDS_BETWEEN_DROPS = (10, 60)  # of each platform's socket


def kind(status: int | None) -> str:
    return "dropped" if status is None else "429" if status == 429 else "5xx"


def reply(prompt: str) -> str:
    said = prompt.rpartition("The student wrote")[2]
    return f"I have read {' and '.join(tags(said))}. What could you try next?"


def draft(prompt: str) -> dict:
    """For the students' story."""
    eggs = re.search(r"(\d+) eggs", prompt)
    if eggs is None:
        return NOTHING_DRAFTED
    givens = [{"name": "n", "value": eggs[1]}, {"name": "t", "value": "3"}]
    return {"givens": givens, "results": [{"name": "w", "formula": "n * t"}], "answer": "w"}


class Weather:
    """A share `rate` of the calls to each service fails. Half of a platform's 5xx and dropped
    connections come after it has acted."""

    def __init__(self, seed: int, rate: float) -> None:
        self._seed, self._rate = seed, rate
        self._random = Random(f"{seed} model")
        self._planned: list[tuple[str, list[int | None], list]] = []
        self._counts: Counter[tuple[str, str]] = Counter()
        self.model_calls = Counter(replies=0, readings=0, drafts=0)

    def unsettle(self, on_discord: discord.DiscordServer, on_slack: slack.SlackServer) -> None:
        for name, server, calls, fault in (
            ("Discord", on_discord, DISCORD_CALLS, discord.Fault),
            ("Slack", on_slack, SLACK_CALLS, slack.Fault),
        ):
            for call in calls.split():
                random, kinds = Random(f"{self._seed} {call}"), []
                for _ in range(MOST_CALLS):
                    status = random.choice([429, 429, 500, 503, None, None])
                    acted = status != 429 and random.random() < 0.5
                    fails = random.random() < self._rate
                    kinds.append(kind(status) if fails else "")
                    server.fail(
                        call, fault(status, after_acting=acted, retry_after=1) if fails else None
                    )
                self._planned.append((name, kinds, server.faults[call]))

    async def drop_sockets(self, name: str, server: discord.DiscordServer | slack.SlackServer):
        random = Random(f"{self._seed} {name} socket")
        while True:
            await asyncio.sleep(random.uniform(*SECONDS_BETWEEN_DROPS))
            self._counts[name, "dropped sockets"] += server.drop_connection()

    def unsettle_model(self, model: ModelServer) -> None:
        model.speaker.otherwise = partial(self._model, "replies", reply)
        model.reader.otherwise = partial(self._model, "readings", lambda _: READING)
        model.drafter.otherwise = partial(self._model, "drafts", draft)

    async def _model(self, job: str, answer: Callable[[str], object], request: dict) -> object:
        """It takes its time, so that kills find turns under way."""
        self.model_calls[job] += 1
        await asyncio.sleep(self._random.uniform(0.2, 2))
        if self._random.random() < self._rate:
            faults = {
                429: Fail(Fault.RATE_LIMIT, 0.5),
                503: Fail(Fault.OUTAGE),
                None: Fail(Fault.DROP),
            }
            status = self._random.choice(list(faults))
            self._counts["the model", kind(status)] += 1
            return faults[status]
        return answer(json.dumps(request["contents"][-1]))

    def counts(self) -> dict[str, Counter[str]]:
        """Of the faults that have been played."""
        counts = {name: Counter() for name in ("Discord", "Slack", "the model")}
        for name, kinds, left in self._planned:
            counts[name].update(filter(None, kinds[: len(kinds) - len(left)]))
        for (name, fault), count in self._counts.items():
            counts[name][fault] += count
        return counts


class Victim:
    """A process that is killed now and then, and started again as Docker would."""

    def __init__(self, process: Process, random: Random) -> None:
        self.process, self._random = process, random
        self.kills = self.crashes = self.orphans = 0
        self.outages: list[tuple[float, float]] = []
        self.logs = ""

    async def start(self) -> None:
        for _ in range(2):  # Redis may be killed under it
            with suppress(RuntimeError):
                return await asyncio.to_thread(self.process.start)
            self.crashes += 1
            self.logs += self.process.log
        return await asyncio.to_thread(self.process.start)

    async def suffer(self, kills: int) -> None:
        while self.kills < kills:
            await asyncio.sleep(self._random.uniform(*UP_SECONDS))
            killed = time.monotonic()
            self.kills += await self.kill()
            await asyncio.sleep(self._random.uniform(*DOWN_SECONDS))
            await self.start()
            self.outages.append((killed, time.monotonic()))

    async def kill(self) -> bool:
        """Whether it was alive. Its pool should then go by itself."""
        was_alive = self.process.process.poll() is None
        self.crashes += not was_alive
        pool = psutil.Process(self.process.process.pid).children(True) if was_alive else []
        self.process.kill()
        self.logs += self.process.log
        _, left = await asyncio.to_thread(psutil.wait_procs, pool, 10)
        for orphan in left:
            with suppress(psutil.NoSuchProcess):
                self.orphans += orphan.status() != psutil.STATUS_ZOMBIE
                orphan.kill()
        return was_alive


async def kill_redis(redis: RedisServer, random: Random, kills: int, within: float) -> int:
    for _ in range(kills):
        await asyncio.sleep(random.uniform(0.5, 1) * within / kills)
        redis.kill()
        await asyncio.sleep(random.uniform(2, 8))
        await asyncio.to_thread(redis.start)
    return kills
