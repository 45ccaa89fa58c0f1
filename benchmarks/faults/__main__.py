"""2,000 turns in 200 threads on Discord and Slack, while processes are killed and services fail.

    python -m benchmarks.faults
    python -m benchmarks.faults --threads 20 --turns 3 --kills 6    # a minute or two
    python -m benchmarks.faults --threads 20 --turns 3 --kills 6 --forgetful-redis --patience 30

It runs one `tutorgate serve`, two `tutorgate worker`s and a redis-server. Each student goes on
until they have had their turns and the last kill is over. The last command must fail.
"""

import argparse
import asyncio
import logging
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count, cycle
from pathlib import Path
from random import Random

from adapters.store.connection import connect
from adapters.store.store import Store
from benchmarks.faults.havoc import UP_SECONDS, Victim, Weather, kill_redis
from benchmarks.faults.students import DiscordThread, SlackThread, Student
from benchmarks.faults.tally import tally, turns_in
from tests.standins.discord.server import DiscordServer
from tests.standins.models.gemini import GeminiServer
from tests.standins.product import Process, Serve
from tests.standins.redis_server import RedisServer
from tests.standins.slack.server import SlackServer

CHANNELS = 4  # on each platform
WORKERS = 2
REDIS_KILLS = 2
LINGER_SECONDS = 15  # after the last reply, for a duplicate to show
COURSE = """
name: Algebra
discord_channels: {discord}
slack_channels: {slack}
quotas: {{messages_a_minute: 1000, model_turns_a_day: 10000, tokens_a_day: 999999999}}
"""
ROWS = (
    "asked",
    "answered",
    "lost",
    "out of order",
    "duplicates",
    "turns",
    "merged",
    "by the model",
)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.faults",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    option = parser.add_argument
    option("--seed", type=int, default=1, help="fixes the choices, though not the timing")
    option("--threads", type=int, default=200)
    option("--turns", type=int, default=10, help="in each thread, at least")
    option("--kills", type=int, default=30, help="of the front-end and the workers, at least")
    option("--rate", type=float, default=0.1, help="the share of calls to a service that fail")
    option("--pause", type=float, default=20, help="mean seconds that a student thinks")
    option("--patience", type=float, default=300, help="seconds until a question counts as lost")
    option("--slack-limits", action="store_true", help="Slack also enforces its rates: slow")
    option("--forgetful-redis", action="store_true", help="Redis keeps nothing on disk")
    option("--log", type=Path, help="a file for all that the processes logged")
    return parser.parse_args()


class Trial:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.weather = Weather(options.seed, options.rate)
        self.students: dict[str, list[Student]] = {"Discord": [], "Slack": []}
        self.victims: list[Victim] = []
        self.redis_kills = self.replies_amid_kills = 0

    @property
    def everyone(self) -> list[Student]:
        return [student for each in self.students.values() for student in each]

    def random(self, name: object) -> Random:
        return Random(f"{self.options.seed} {name}")

    async def set_up(self, parts: AsyncExitStack, folder: Path) -> None:
        options = self.options
        self.discord = discord = await parts.enter_async_context(DiscordServer())
        self.slack = slack = SlackServer(enforces_limits=options.slack_limits)
        await parts.enter_async_context(slack)
        model = parts.enter_context(GeminiServer())
        self.weather.unsettle_model(model)
        disk = ("--appendonly", "no") if options.forgetful_redis else ()
        self.redis = parts.enter_context(RedisServer(folder, "--maxmemory", "512mb", *disk))

        on_discord = [discord.channel(f"help-{number}") for number in range(CHANNELS)]
        on_slack = [slack.channel(f"help-{number}") for number in range(CHANNELS)]
        course = folder / "algebra.yaml"
        course.write_text(COURSE.format(discord=on_discord, slack=on_slack))
        places = [("Discord", DiscordThread, discord, cycle(on_discord))]
        places.append(("Slack", SlackThread, slack, cycle(on_slack)))
        serial = count()
        for number in range(options.threads):
            name, thread, server, channels = places[number % 2]
            student = Student(thread(server, next(channels)), self.random(number), serial)
            self.students[name].append(student)

        settings = {"REDIS_URL": self.redis.url, "TUTORGATE_COURSE": course}
        settings |= {"TUTORGATE_AUDIENCE": "adults"} | discord.env | slack.env | model.env
        workers = [Process(folder, "worker", **settings) for _ in range(WORKERS)]
        for number, process in enumerate([Serve(folder, **settings), *workers]):
            victim = Victim(process, self.random(f"process {number}"))
            await victim.start()
            parts.push_async_callback(victim.kill)
            self.victims.append(victim)
        async with asyncio.timeout(60):  # what is written before the first start is not for it
            while not (discord.commands and slack.connections):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        self.weather.unsettle(discord, slack)

    async def kill(self) -> None:
        each = -(-self.options.kills // len(self.victims))
        within = each * sum(UP_SECONDS) / 2
        self.redis_kills, *_ = await asyncio.gather(
            kill_redis(self.redis, self.random("redis"), REDIS_KILLS, within),
            *(victim.suffer(each) for victim in self.victims),
        )
        self.replies_amid_kills = sum(len(student.thread.shown()) for student in self.everyone)

    async def run(self) -> None:
        options = self.options
        async with asyncio.TaskGroup() as tasks:
            kills = tasks.create_task(self.kill())
            drops = [
                tasks.create_task(self.weather.drop_sockets(name, server))
                for name, server in (("Discord", self.discord), ("Slack", self.slack))
            ]

            def is_enough(replies: int) -> bool:
                return replies >= options.turns and kills.done()

            await asyncio.gather(
                kills, *(s.study(is_enough, options.pause, options.patience) for s in self.everyone)
            )
            for drop in drops:
                drop.cancel()

    async def count(self, store: Store) -> dict[str, Counter[str]]:
        counts = {name: Counter() for name in self.students}
        for name, students in self.students.items():
            for student in students:
                shown = student.thread.shown()
                address = await store.address(student.thread.id)
                turns = turns_in(await store.audit(address) if address else [])
                counts[name].update(tally(student.asked, shown, turns))
            counts[name]["duplicates"] += self.strays(name)
        return counts

    def strays(self, name: str) -> int:
        """The bot's messages outside the students' threads."""
        if name == "Discord":
            sent = sum(len(self.discord.replies(channel)) for channel in self.discord.channels)
        else:
            posts = [post for channel in self.slack.messages.values() for post in channel]
            sent = sum("bot_id" in post for post in posts)
        return sent - sum(len(student.thread.shown()) for student in self.students[name])

    async def settle(self) -> tuple[dict[str, Counter[str]], int]:
        """The counts once the last questions have had their time, and the dead letters."""
        async with connect(self.redis.url) as redis:
            store, ends = Store(redis), time.monotonic() + self.options.patience
            while time.monotonic() < ends:
                if not any(each["lost"] for each in (await self.count(store)).values()):
                    break
                await asyncio.sleep(5)
            await asyncio.sleep(LINGER_SECONDS)
            return await self.count(store), len(await store.dead_letters("algebra"))

    def report(self, counts: dict[str, Counter[str]], dead_letters: int) -> bool:
        print(f"{'':14}", *(f"{name:>8}" for name in counts))
        for row in ROWS:
            print(f"{row:14}", *(f"{each[row]:8}" for each in counts.values()))
        front, *workers = self.victims
        unheard = sum(
            any(start < at < end for start, end in front.outages)
            for student in self.everyone
            for at in student.asked_at
        )
        crashes = sum(victim.crashes for victim in self.victims)
        orphans = sum(victim.orphans for victim in self.victims)
        print(f"dead letters: {dead_letters}")
        print(f"replies before the last kill was over: {self.replies_amid_kills}")
        print(f"asked while the front-end was down: {unheard}")
        print(
            f"kills: {front.kills} of the front-end, {sum(each.kills for each in workers)} of "
            f"workers, {self.redis_kills} of Redis"
        )
        print(f"processes that died unasked: {crashes}; that outlived their parent: {orphans}")
        calls = self.weather.model_calls
        print("calls to the model:", ", ".join(f"{n} for {job}" for job, n in calls.items()))
        for name, faults in self.weather.counts().items():
            print(f"faults of {name}:", ", ".join(f"{n} {f}" for f, n in sorted(faults.items())))
        print(f"calls over Slack's limits: {len(self.slack.limited)}")
        total = sum(counts.values(), Counter())
        misses = total["lost"] + total["out of order"] + counts["Discord"]["duplicates"]
        is_full = total["turns"] >= self.options.threads * self.options.turns
        has_every_call = all(calls.values())
        return is_full and has_every_call and not (misses or dead_letters or crashes or orphans)


def is_news(record: logging.LogRecord) -> bool:
    """A stand-in need not report that its caller was killed in mid-request."""
    return not (record.exc_info and isinstance(record.exc_info[1], ConnectionError))


async def main(options: argparse.Namespace, folder: Path) -> bool:
    logging.getLogger("aiohttp.server").addFilter(is_news)
    trial = Trial(options)
    try:
        async with AsyncExitStack() as parts:
            await trial.set_up(parts, folder)
            started = time.monotonic()
            await trial.run()
            counts, dead_letters = await trial.settle()
            print(f"seed {options.seed}, {time.monotonic() - started:.0f} s")
            passed = trial.report(counts, dead_letters)
    finally:
        if options.log:
            options.log.write_text("".join(victim.logs for victim in trial.victims))
    print("passed" if passed else "FAILED")
    return passed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(main(arguments(), Path(folder))) else 1)
