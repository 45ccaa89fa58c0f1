"""One `serve` with both chat platforms, a model and a real Redis, which it had to wait for."""

import asyncio
import subprocess
import threading
from types import SimpleNamespace

import httpx2
import pytest
import pytest_asyncio
from playwright.async_api import expect
from prometheus_client.parser import text_string_to_metric_families

from adapters.store.queue import Queue
from bot.discord import buttons
from core.messages import Address, Message, Student
from tests.bot.web.browser import chromium, visiting
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until
from tests.standins.models.gemini import GeminiServer
from tests.standins.product import Process, Serve
from tests.standins.redis_server import RedisServer, free_port
from tests.standins.slack.rules import shown
from tests.standins.slack.server import SlackServer

pytestmark = pytest.mark.asyncio(loop_scope="module")

QUESTION = "marzipan: solve 2x + 3 = 11"
WORDS = {
    "reply": "What do you notice?",
    "suggested_questions": ["Is it " + "very " * 15 + "odd?"],
}
COURSE = "name: Physics\ndiscord_channels: [{}]\nslack_channels: [{}]"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    redis = RedisServer(folder, "--repl-diskless-sync-delay", "0")
    async with DiscordServer() as discord, SlackServer() as slack:
        channels = discord.channel("physics"), slack.channel("physics")
        (course := folder / "physics.yaml").write_text(COURSE.format(*channels))
        with GeminiServer() as gemini:
            gemini.otherwise = lambda _: WORDS
            # The first model is not there, so the first turn fails over.
            settings = gemini.env | {
                "TUTORGATE_COURSE": course,
                "TUTORGATE_MODELS": f"compatible/absent,{gemini.name}",
                "COMPATIBLE_BASE_URL": f"http://127.0.0.1:{free_port()}/v1",
            }
            serve = Serve(folder, REDIS_URL=redis.url, **discord.env, **slack.env, **settings)
            serve.ready = "Start Redis or correct REDIS_URL"
            await asyncio.to_thread(serve.start)
            try:
                with redis:
                    await until(lambda: discord.commands and slack.socket is not None)
                    yield SimpleNamespace(**locals())
            finally:
                serve.kill()


async def test_metrics_count_what_turns_did(school):
    school.gemini.otherwise = lambda _: WORDS | {"reply": "The answer is x = 4."}
    await asyncio.to_thread(school.serve.say, "solve 2x + 3 = 11")
    school.gemini.otherwise = lambda _: WORDS
    async with httpx2.AsyncClient(base_url=school.serve.url, trust_env=False) as client:
        page = await client.get("/metrics")
        assert (await client.get("/metrics", headers={"host": "a.example"})).status_code == 403
    figures = {
        (sample.name.removeprefix("tutorgate_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page.text)
        for sample in family.samples
    }
    assert figures["turns_total", "physics"] == figures["turn_seconds_count", "physics"] >= 1
    assert figures["queue_depth", "physics"] == figures["dead_letters_total", "physics"] == 0
    assert figures["tokens_total", "physics"] > 0
    assert figures["replies_total", "physics", "concept"] >= 1
    assert figures["guard_rejections_total", "physics", "leak"] >= 1
    assert figures["failovers_total", "physics", "compatible/absent"] >= 1


async def test_a_student_is_forgotten_from_discord(school):
    discord, channel = school.discord, school.channels[0]
    ada = discord.user("Lovelace")
    question = discord.say(ada, channel, QUESTION)
    await until(lambda: discord.replies(question["id"]))
    traces = ada["id"], "Lovelace", question["id"], "marzipan"
    assert all(map(school.redis.mentions, traces))

    discord.slash(ada, channel, "forget")
    await until(lambda: discord.private_answers)
    assert "your threads (1)" in discord.private_answers[0]
    assert all(map(school.redis.mentions, traces))
    preview = discord.say(discord.bot, channel, "The stand-in keeps no private message.")
    preview["components"] = button = buttons.forget("en").to_components()
    discord.click(ada, preview, "Delete my data")
    await until(lambda: preview["components"] != button)
    assert school.redis.mentions(*traces) == []


async def test_a_student_is_forgotten_from_slack(school):
    slack, channel = school.slack, school.channels[1]
    mei = slack.user("Meiling", "zh-TW")
    question = slack.say(mei, channel, "nougat: solve 2x + 3 = 11")
    await until(lambda: slack.replies(question))
    traces = mei, "Meiling", question["ts"], "nougat"

    assert "1 個討論串" in shown(await slack.slash(mei, channel, "forget").acked())
    assert all(map(school.redis.mentions, traces))
    assert "已經刪除" in shown(await slack.slash(mei, channel, "forget yes").acked())
    assert school.redis.mentions(*traces) == []
    assert "沒有保存" in shown(await slack.slash(mei, channel, "forget").acked())


async def test_a_student_is_forgotten_from_the_page(school):
    async with chromium() as browser, visiting(browser, school.serve.url) as ada:
        await ada.says("praline: solve 2x + 3 = 11")
        ada.agrees = False
        await ada.sends("/forget")
        await ada.button("New thread").click()
        assert school.redis.mentions("praline")

        ada.agrees = True
        await ada.button("Delete my data").click()
        await expect(ada.page.locator("#notice")).to_contain_text("deleted")
        assert school.redis.mentions("praline") == []
        assert "praline" not in await ada.page.evaluate("JSON.stringify(localStorage)")


async def test_a_restored_backup_gets_its_turn_from_a_worker_that_sigterm_lets_finish(
    school, tmp_path
):
    thread = (await asyncio.to_thread(school.serve.say, "solve 3x = 21"))["thread_id"]
    backup = ["redis-cli", "-u", school.redis.url, "--rdb", tmp_path / "appendonly.aof"]
    await asyncio.to_thread(subprocess.run, backup, capture_output=True, check=True)

    asked, may_answer = threading.Event(), threading.Event()
    school.gemini.otherwise = lambda _: (asked.set(), may_answer.wait(30), WORDS)[-1]
    address = Address(thread, "physics", Student(thread), "web")
    with (
        RedisServer(tmp_path) as redis,
        Process(tmp_path, "worker", REDIS_URL=redis.url, **school.settings) as worker,
    ):
        async with Queue.open(redis.url) as queue:
            await queue.enqueue(address, Message("after", "x = 21/3 = 7"))
            await until(asked.is_set)
            worker.process.terminate()
            await until(lambda: "stopping" in worker.log)
            may_answer.set()
            assert await asyncio.to_thread(worker.process.wait, 30) == 0
            *_, reply = [item async for item in queue.store.outbox(address)]
            assert reply.badge.value == "x = 7"
            assert {event.turn for event in await queue.store.audit(address)} == {1, 2}
