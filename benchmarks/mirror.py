"""200 students × 6 turns at once, mirrored to a Slack that enforces its limits.

    python -m benchmarks.mirror

It runs `tutorgate serve` with no model and a real redis-server. At a post a second, the mirror
needs about eight minutes to catch up.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp

from tests.standins.product import Serve
from tests.standins.redis_server import RedisServer
from tests.standins.slack.rules import shown
from tests.standins.slack.server import SlackServer

STUDENTS = 200
TURNS = 6
ESCALATION_SECONDS = 5
LATER_ESCALATIONS = 4  # while the mirror catches up
PATIENCE_SECONDS = 900


def lines(student: int) -> list[str]:
    x = student + 10
    talk = ["where do I start?", "why undo it?", "let me think"]
    return [f"solve 2x + 3 = {2 * x + 3}", *talk, f"2x = {2 * x}", f"x = {x}"]


class Burst:
    def __init__(self, slack: SlackServer, channel: str, http: aiohttp.ClientSession) -> None:
        self.slack, self.channel, self.http = slack, channel, http
        self.turns = 0
        self.half_way = asyncio.Event()

    async def say(self, message: str, thread: str | None = None) -> str:
        body = {"message": message} | ({"thread_id": thread} if thread else {})
        async with self.http.post("/api/chat", json=body) as response:
            return (await response.json())["thread_id"]

    async def study(self, student: int) -> None:
        thread = None
        for line in lines(student):
            thread = await self.say(line, thread)
            self.turns += 1
            if self.turns == STUDENTS * TURNS // 2:
                self.half_way.set()

    async def escalate(self) -> tuple[float, float]:
        """Seconds until staff are called: from the message, and from the tutor's reply to it."""
        before, sent = len(self.calls()), time.time()
        await self.say("I want to talk to a TA")
        raised = time.time()
        await self.until(lambda: len(self.calls()) > before)
        posted = float(self.calls()[before]["ts"])
        return posted - sent, posted - raised

    def calls(self) -> list[dict]:
        return [m for m in self.slack.messages[self.channel] if m.get("reply_broadcast")]

    def whole_threads(self) -> int:
        """Those with a solved card and all of their turns under it, once each and in order."""
        expected = {tuple(lines(student)) for student in range(STUDENTS)}
        found = set()
        for root in self.slack.posts(self.channel):
            said = "\n".join(map(shown, self.slack.replies(root))).split("A student\n")[1:]
            if "Solved" in shown(root):
                found.add(tuple(turn.partition("\n")[0] for turn in said))
        return len(found & expected)

    async def until(self, condition) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def measure(self) -> bool:
        started = time.monotonic()
        students = asyncio.gather(*map(self.study, range(STUDENTS)))
        await self.half_way.wait()
        delays = [await self.escalate()]
        await students
        print(f"{self.turns} turns answered in {time.monotonic() - started:.0f} s")
        for _ in range(LATER_ESCALATIONS):
            await asyncio.sleep(20)
            delays.append(await self.escalate())
        for sent, raised in delays:
            print(f"staff called {sent:.2f} s after the message, {raised:.2f} s after its reply")
        with suppress(TimeoutError):
            await self.until(lambda: self.whole_threads() == STUDENTS)
        whole, calls = self.whole_threads(), self.slack.calls
        print(f"{whole} of {STUDENTS} threads whole after {time.monotonic() - started:.0f} s")
        print(f"{calls.count('chat.postMessage')} posts, {calls.count('chat.update')} edits")
        print(f"{len(self.slack.limited)} calls were over a limit")
        cards = len(self.slack.posts(self.channel)) - len(delays)
        return whole == cards == STUDENTS and all(d <= ESCALATION_SECONDS for _, d in delays)


async def main(folder: Path) -> bool:
    async with SlackServer(enforces_limits=True) as slack:
        channel, course = slack.channel("tas", private=True), folder / "algebra.yaml"
        course.write_text(f"name: Algebra\nta_channel: {channel}\nstaff: [{slack.user('Grace')}]\n")
        with RedisServer(folder) as redis:
            serve = Serve(folder, REDIS_URL=redis.url, TUTORGATE_COURSE=course, **slack.env)
            await asyncio.to_thread(serve.start)
            try:
                unlimited = aiohttp.TCPConnector(limit=0, force_close=True)
                async with aiohttp.ClientSession(
                    serve.url, connector=unlimited, raise_for_status=True
                ) as http:
                    return await Burst(slack, channel, http).measure()
            except aiohttp.ClientError:
                print(serve.log, file=sys.stderr)
                raise
            finally:
                serve.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(main(Path(folder))) else 1)
