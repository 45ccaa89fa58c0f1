"""150 students ask in one Discord channel within a minute, and each works on to a badge.

    python -m benchmarks.rush

The Discord stand-in announces and enforces its rate limits in real time, so this takes about
four minutes. The model takes 2 s.
"""

import asyncio
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from adapters.courses.importing import as_yaml
from benchmarks.matching import problem
from benchmarks.school import lesson, slow
from core.course import Course, Entry
from tests.standins.discord.limits import BUCKETS
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until
from tests.standins.models import CompatibleServer
from tests.standins.product import Serve
from tests.standins.redis_server import RedisServer

STUDENTS = 150
ASKING_SECONDS = 60
THINKING_SECONDS = (10, 30)
MODEL_SECONDS = 2


@dataclass(frozen=True)
class Lesson:
    asked: float
    answered: float
    badged: float
    has_thread: bool
    solution: str
    badge: str
    reactions: list[str]


def at(message: dict) -> float:
    return datetime.fromisoformat(message["timestamp"]).timestamp()


async def study(
    discord: DiscordServer, channel: str, problems: tuple[Entry, ...], number: int, speed: float
) -> Lesson:
    chance, student = Random(number), discord.user(f"Student {number}")
    # One in ten solves an equation, which earns a graph, and the others a course's problem.
    asked, _, *steps = lesson(2 * number + (number % 10 == 0), problems)

    def replies() -> list[dict]:
        in_channel = [sent for sent in discord.messages[channel] if student in sent["mentions"]]
        return discord.replies(question["id"]) or in_channel

    async def wait_for(condition) -> None:
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.25)

    await asyncio.sleep(chance.uniform(0, ASKING_SECONDS) / speed)
    question = discord.say(student, channel, asked)
    await wait_for(replies)
    first = replies()[0]
    await asyncio.sleep(chance.uniform(*THINKING_SECONDS) / speed)
    # Half of them use Discord's Reply, and half just write.
    work, quoted = "\n".join(steps), first if number % 2 else None
    answer = discord.say(student, first["channel_id"], work, reply_to=quoted)
    await wait_for(lambda: discord.reactions[answer["id"]])
    [badged] = [reply for reply in replies() if reply["embeds"]]
    return Lesson(
        at(question),
        at(first),
        at(badged),
        first["channel_id"] != channel,
        steps[-1].split()[2],
        badged["embeds"][0]["title"],
        discord.reactions[answer["id"]],
    )


async def rush(
    folder: Path, students: int, threads: int, speed: float
) -> tuple[list[Lesson], Counter[str]]:
    """The lessons, and the 429s by bucket. `speed` hurries all but the limit on threads."""
    async with DiscordServer(speed) as discord:
        discord.limits.allow_threads(threads)
        problems = tuple(problem(number, Random(number)) for number in range(students))
        channel, file = discord.channel("physics"), folder / "physics.yaml"
        course = Course("", "Physics", problems=problems)
        file.write_text(f"{as_yaml(course)}discord_channels: [{channel}]\n", "utf-8")
        with RedisServer(folder) as redis, slow(CompatibleServer, MODEL_SECONDS / speed) as model:
            settings = {"REDIS_URL": redis.url, "TUTORGATE_COURSE": file} | model.env
            serve = Serve(folder, **settings | discord.env | {"TUTORGATE_AUDIENCE": "adults"})
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: discord.commands)
                lessons = (study(discord, channel, problems, n, speed) for n in range(students))
                return await asyncio.gather(*lessons), discord.limits.refused
            finally:
                serve.kill()


def least_possible(lessons: list[Lesson]) -> float:
    """The slowest first reply of a bot that took no time, and sent the channel nothing else."""
    count, seconds = BUCKETS["send"]
    left, ends, sent, slowest = 0, 0.0, 0.0, 0.0
    for asked in sorted(each.asked for each in lessons if not each.has_thread):
        sent = max(sent, asked + MODEL_SECONDS, 0 if left else ends)
        if sent >= ends:
            left, ends = count, sent + seconds
        left -= 1
        slowest = max(slowest, sent - asked)
    return slowest


def main() -> bool:
    started = time.monotonic()
    with TemporaryDirectory() as folder:
        in_real_time = rush(Path(folder), STUDENTS, BUCKETS["threads"][0], speed=1)
        lessons, refused = asyncio.run(asyncio.wait_for(in_real_time, 600))
    for place, has_thread in (("in a thread", True), ("in the channel", False)):
        some = [each for each in lessons if each.has_thread == has_thread]
        waits = [each.answered - each.asked for each in some]
        print(
            f"{len(some)} {place}: first reply after {statistics.median(waits):.1f} s at the "
            f"median and {max(waits):.1f} s at most; "
            f"badge at most {max(each.badged - each.asked for each in some):.0f} s after asking"
        )
    slowest, least = max(each.answered - each.asked for each in lessons), least_possible(lessons)
    print(f"slowest first reply {slowest:.1f} s; the channel's limit allows {least:.1f} s")
    print(f"429s: {dict(refused)}; {time.monotonic() - started:.0f} s in all")
    is_right = all(each.reactions == ["✅"] and each.solution in each.badge for each in lessons)
    print("every student has their reaction and badge" if is_right else "some marks are wrong")
    return is_right and slowest < least + 2 * BUCKETS["send"][1]


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
