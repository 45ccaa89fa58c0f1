"""The same lessons through real discord.py, real Bolt and the page in Chromium, on one `serve`."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from types import SimpleNamespace

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect

from adapters.store.queue import Queue
from core.catalogue import catalogue, languages
from core.messages import Address, Message, Student
from tests.bot.web.browser import chromium, visiting
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until
from tests.standins.models.gemini import GeminiServer
from tests.standins.product import Process, Serve, chatting
from tests.standins.redis_server import RedisServer
from tests.standins.slack import rules
from tests.standins.slack.server import SlackServer

pytestmark = pytest.mark.asyncio(loop_scope="module")
everywhere = pytest.mark.parametrize("place", ["discord", "slack", "page"])


@dataclass(frozen=True)
class Press:
    label: str


@dataclass(frozen=True)
class Photo:
    content: bytes


# What the student does, then the verdict and the badge that they should see.
LESSONS = {
    "a guess, a slip and an inequality": [
        ("solve 2x + 1 < 7", None, None),
        ("x < 3", None, None),
        ("2x < 6\nx < 4", "incorrect", None),
        ("x < 3", "correct", "✓ Verified answer: x < 3"),
    ],
    "a course's problem and the calculator's button": [
        ("ohm-1 這題怎麼做？", None, None),
        ("I = V/R = 24/3", None, None),
        (Press("幫我計算"), None, "✓ 答案已驗證：8 A"),
    ],
    "a formula that no key confirms": [
        ("歐姆定律是 I = V/R，電壓12V、電阻4Ω，所以電流是4A，這樣對嗎？", "incorrect", None),
        ("I = 12/4 = 3 A", "correct", "✓ 已精確驗算：3 A"),
    ],
}
JACKET = "A jacket costs 120 dollars. In a sale its price is cut by 35%. What does it cost now?"
APPLES = "A shop has 5 boxes. Each holds 4 rows of 6 apples. 10 are rotten. How many are good?"
TANK = "A tank holds 90 litres and loses 15 litres an hour. How long does it last?"
FINAL, NEW, MATCH = "doubt.final", "doubt.new-problem", "doubt.match"
MISSES, UNCONFIRMED = "remark.misses", "remark.unconfirmed"
YES, NO = Press("Yes"), Press("No")

# What the student does, then the question, remark or badge that they should see.
DOUBTS = {
    "not final": [
        ("jacket-1", None),
        ("120 * 0.35 = 42", FINAL),
        (NO, None),
        ("120 - 42 = 78", "✓ Verified answer: 78"),
    ],
    "final": [("jacket-1", None), ("120 - 35 = 85", FINAL), (YES, MISSES)],
    "final, in Chinese": [
        ("jacket-1 這題怎麼做？", None),
        ("120 - 35 = 85", FINAL),
        (Press("是"), MISSES),
    ],
    "not a new problem": [
        ("ohm-1", None),
        (TANK, NEW),
        (NO, None),
        ("I = 24/3 = 8 A", "✓ Verified answer: 8 A"),
    ],
    "a new problem": [
        ("ohm-1", None),
        ("solve 5x = 35", NEW),
        (YES, None),
        ("x = 35/5 = 7", "✓ Verified answer: x = 7"),
    ],
    "the key's problem": [
        (APPLES.replace("rotten", "bruised"), MATCH),
        (YES, None),
        ("5*4*6 - 10 = 110", "✓ Verified answer: 110"),
    ],
    "not the key's problem": [
        (APPLES.replace("rotten", "bruised"), MATCH),
        (NO, None),
        ("5*4*6 - 10 = 110", UNCONFIRMED),
    ],
}
COURSE = """
name: Physics
discord_channels: [{discord}]
slack_channels: [{slack}]
problems:
  - id: ohm-1
    text: A 24 V battery is connected across a 3 Ω resistor. What current flows?
    answer: 8 A
    givens: {{V: 24 V, R: 3 Ω}}
    solution: I = V / R
  - {{id: jacket-1, text: "{jacket}", answer: 78}}
  - {{id: apples-1, text: "{apples}", answer: 110}}
"""
MARKUP = "@everyone <!channel> <script>alert(document.title)</script> <b>a</b> _b_ ~c~ [d](e) &lt;"
SUGGESTION = "Is <!channel> @everyone <img src=x> _fine_?"
TRANSCRIPT = "solve 5x = 35"


def speaks(request):
    """Reads any photo, and says back any markup that reached it whole."""
    last = json.dumps(request["contents"][-1], ensure_ascii=False)
    if "inlineData" in last:
        return {"lines": [TRANSCRIPT]}
    reply = f"You wrote {MARKUP} and what else?" if MARKUP in last else "What do you notice?"
    return {"reply": reply, "suggested_questions": [SUGGESTION]}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    async with DiscordServer() as discord, SlackServer() as slack, chromium() as browser:
        channels = {"discord": discord.channel("physics"), "slack": slack.channel("physics")}
        course = COURSE.format(jacket=JACKET, apples=APPLES, **channels)
        (folder / "physics.yaml").write_text(course, "utf-8")
        with GeminiServer() as gemini:
            gemini.otherwise = speaks
            settings = discord.env | slack.env | gemini.env
            settings["TUTORGATE_COURSE"] = folder / "physics.yaml"
            serve = Serve(folder, **settings)
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: discord.commands and slack.socket is not None)
                yield SimpleNamespace(
                    discord=discord,
                    slack=slack,
                    browser=browser,
                    channels=channels,
                    serve=serve,
                    settings=settings,
                    folder=folder,
                )
            finally:
                serve.kill()


class OnDiscord:
    def __init__(self, school):
        self.server, self.channel = school.discord, school.channels["discord"]
        self.user, self.thread, self.said = self.server.user("Ada"), None, None

    async def does(self, act):
        before = len(self.server.replies(self.thread))
        if isinstance(act, Press):
            self.server.click(self.user, self.last, act.label)
        else:
            files = [("work.png", "image/png", act.content)] if isinstance(act, Photo) else []
            text, bot = "" if files else act, self.server.bot
            place = self.thread or self.channel
            self.said = self.server.say(
                self.user, place, f"<@{bot['id']}> {text}", mentions=[bot], files=files
            )
            self.thread = self.thread or self.said["id"]
        await until(lambda: any(m.get("components") for m in self.sent()[before:]))
        *_, self.last = messages = self.sent()[before:]
        text = "\n".join(message["content"] for message in messages)
        badge = next((embed["title"] for embed in self.last["embeds"]), None)
        return self.shown(text), badge and self.shown(badge)

    def sent(self):
        return self.server.replies(self.thread)

    def shown(self, markdown):
        return re.sub(r"\\(\W|_)|\u200b", r"\1", markdown)

    def reactions(self):
        return self.server.reactions[self.said["id"]]

    async def has_live_markup(self):
        """The stand-in itself refuses any message that is allowed to ping."""
        unescaped = re.sub(r"\\.", "", "\n".join(message["content"] for message in self.sent()))
        return re.search(r"@everyone|[_~]|\[d\]\(", unescaped)


class OnSlack:
    def __init__(self, school):
        self.server, self.channel = school.slack, school.channels["slack"]
        self.user, self.root, self.said = self.server.user("Ada"), None, None

    async def does(self, act):
        before = len(self.sent()) if self.root else 0
        if isinstance(act, Press):
            self.server.click(self.user, self.last, act.label)
        else:
            files = {"files": [self.server.file(act.content)]} if isinstance(act, Photo) else {}
            text = "" if files else act
            self.said = self.server.say(self.user, self.root or self.channel, text, **files)
            self.root = self.root or self.said
        await until(
            lambda: any(p.get("type") == "button" for p in rules.parts_of(self.blocks(before)))
        )
        self.last = self.sent()[-1]
        words = [b for b in self.blocks(before) if b["type"] == "section" and "accessory" not in b]
        text = "\n".join(rules.texts(words))
        badge = next(iter(rules.texts(self.last.get("attachments"))), None)
        return html.unescape(text), badge and html.unescape(badge).strip("*\u200b")

    def sent(self):
        return self.server.replies(self.root)

    def blocks(self, start):
        return [block for message in self.sent()[start:] for block in message.get("blocks", ())]

    def reactions(self):
        emoji = {"white_check_mark": "✅", "abacus": "🧮"}
        return [emoji[name] for name in self.server.reactions[self.said["ts"]]]

    async def has_live_markup(self):
        styled = [p["text"] for p in rules.parts_of(self.sent()) if p.get("type") == "mrkdwn"]
        return any(map(rules.pings, self.sent())) or re.search("[_~]", "".join(styled))


class OnThePage:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page

    async def does(self, act):
        match act:
            case Press(label):
                reply = await self.visitor.taps(label)
            case Photo(content):
                file = {"name": "work.png", "mimeType": "image/png", "buffer": content}
                reply = await self.visitor.reply_to(self.page.set_input_files("#photo", file))
            case _:
                reply = await self.visitor.says(act)
                await expect(self.page.locator(".student .bubble").last).to_have_text(act)
        badges = await reply.locator(".badge strong").all_inner_texts()
        return await reply.locator(".bubble").inner_text(), next(iter(badges), None)

    async def has_live_markup(self):
        return await self.page.locator(":is(#log, #choices) :is(script, b, img, a, em)").count()


class InTheTerminal:
    """A pick that is always refused shows where each reply ends."""

    def __init__(self, process):
        self.process, self.numbers = process, {}

    async def does(self, act):
        line = self.numbers[act.label] if isinstance(act, Press) else act
        self.process.stdin.write(f"{line}\n/99\n".encode())
        shown = (await self.process.stdout.readuntil(b" 99")).decode().partition(" › ")[2]
        self.numbers = {label: n for n, label in re.findall(r"^  (/\d) (.*)", shown, re.M)}
        return shown, next(iter(re.findall("^✓.*", shown, re.M)), None)


@asynccontextmanager
async def student(school, place):
    if place == "terminal":
        async with chatting(school.folder, **school.settings) as process:
            yield InTheTerminal(process)
    elif place == "page":
        async with visiting(school.browser, school.serve.url) as visitor:
            yield OnThePage(visitor)
    else:
        yield {"discord": OnDiscord, "slack": OnSlack}[place](school)


def has_words(text, key):
    """The last line of any of that key's wordings, in any language."""
    wordings = (wording for language in languages() for wording in catalogue(language)[key])
    return any(wording.splitlines()[-1] in text for wording in wordings)


def verdict_in(text):
    if has_words(text, "verdict.holds"):  # where no key confirms it
        return "correct"
    verdicts = ("correct", "close", "incorrect", "unclear")
    return next((verdict for verdict in verdicts if has_words(text, f"verdict.{verdict}")), None)


def homework():
    Image.new("RGB", (60, 40), "white").save(png := BytesIO(), "png")
    return png.getvalue()


@everywhere
@pytest.mark.parametrize("name", LESSONS)
async def test_a_lesson_has_the_same_verdicts_and_badges(school, place, name):
    async with student(school, place) as ada:
        for act, *expected in LESSONS[name]:
            text, badge = await ada.does(act)
            assert [verdict_in(text), badge] == expected, text
        if place != "page" and not isinstance(act, Press):
            await until(ada.reactions)
            assert ada.reactions() == ["🧮" if "精確驗算" in badge else "✅"]


@pytest.mark.parametrize("place", ["discord", "slack", "page", "terminal"])
@pytest.mark.parametrize("name", DOUBTS)
async def test_a_doubt_is_settled_by_a_button(school, place, name):
    async with student(school, place) as ada:
        for act, expected in DOUBTS[name]:
            text, badge = await ada.does(act)
            said = [key for key in (FINAL, NEW, MATCH, MISSES, UNCONFIRMED) if has_words(text, key)]
            assert (badge or " ".join(said) or verdict_in(text)) == expected, text


@everywhere
async def test_markup_from_a_student_or_a_model_stays_text(school, place):
    async with student(school, place) as ada:
        text, _ = await ada.does(f"What does {MARKUP} mean?")
        assert f"You wrote {MARKUP} and" in text
        await ada.does(Press(SUGGESTION))
        assert not await ada.has_live_markup()


@everywhere
async def test_a_photo_is_read_and_then_confirmed(school, place):
    async with student(school, place) as ada:
        text, _ = await ada.does(Photo(homework()))
        assert TRANSCRIPT in text
        await ada.does(Press("Yes, that's what I wrote"))
        assert (await ada.does("x = 35/5 = 7"))[1] == "✓ Verified answer: x = 7"


async def test_a_worker_fetches_photos_from_both_chat_platforms(school, tmp_path):
    discord, files = school.discord, [("work.png", "image/png", homework())]
    post = discord.say(discord.user("Ada"), discord.channel("elsewhere"), "", files=files)
    references = {
        "discord": f"{post['channel_id']}/{post['id']}/{post['attachments'][0]['id']}",
        "slack": school.slack.file(homework())["url_private"],
    }
    with RedisServer(tmp_path) as redis:
        worker = Process(tmp_path, "worker", REDIS_URL=redis.url, **school.settings)
        await asyncio.to_thread(worker.start)
        try:
            async with Queue.open(redis.url) as queue, asyncio.timeout(30):
                for platform, reference in references.items():
                    address = Address(f"{platform}-1", "physics", Student(platform), platform)
                    await queue.enqueue(address, Message(platform, "", photos=(reference,)))
                    while await queue.is_waiting(address):  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
                    (reply,) = [sent async for sent in queue.store.outbox(address)]
                    assert TRANSCRIPT in reply.text
        finally:
            assert await asyncio.to_thread(worker.stop) == 0
    assert "Unclosed" not in worker.log
