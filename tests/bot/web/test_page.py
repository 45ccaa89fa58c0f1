"""The page in a real browser, with the real tutor behind it."""

import re
from contextlib import asynccontextmanager
from io import BytesIO

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect

from adapters.courses.library import Library
from core.messages import Act, Staff, StaffAction
from tests.bot.web.browser import chromium, visiting
from tests.bot.web.site import open_site

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHYSICS = """
name: Physics
problems:
  - {id: ohm-1, text: A 24 V battery is across a 3 Ω resistor. What current flows?, answer: 8 A}
"""
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def visit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("courses")
    (folder / "algebra.yaml").write_text("name: Algebra")
    (folder / "physics.yaml").write_text(PHYSICS, "utf-8")
    library = Library.open(folder)

    @asynccontextmanager
    async def start(token="", **device):
        async with (
            open_site(library, token=token) as site,
            visiting(browser, site.url, **device) as visitor,
        ):
            yield site, visitor

    async with chromium() as browser:
        yield start


async def test_a_lesson_has_maths_a_badge_and_a_graph_and_outlives_a_reload(visit):
    async with visit() as (site, ada):
        site.model.lines = [r"What undoes the $+3$, as $$\frac{6}{3}$$ undoes a tripling?"]
        reply = await ada.taps("solve 2x + 3 = 11")
        await expect(reply.locator("math[display=block] mfrac")).to_have_text("63")
        await ada.says("2x = 8\nx = 4")
        await ada.box.fill("half a thought")
        await ada.page.reload()

        await expect(ada.replies).to_have_count(2)
        await expect(ada.page.locator(".badge")).to_contain_text("Verified answer: x = 4")
        await expect(ada.page.get_by_role("img", name=re.compile("Graph of"))).to_be_visible()
        await expect(ada.box).to_have_value("half a thought")

        await ada.button("New thread").click()
        await expect(ada.replies).to_have_count(0)
        await ada.page.locator("#earlier .row").click()
        await expect(ada.replies).to_have_count(2)


async def test_a_phone_in_chinese_picks_a_course_and_a_problem_then_follows_the_student(visit):
    async with visit(locale="zh-TW", **PHONE) as (site, ada):
        await ada.page.get_by_role("combobox", name="課程").select_option("Physics")
        reply = await ada.reply_to(ada.page.get_by_role("button", name="ohm-1").tap())
        await expect(reply).to_contain_text(re.compile("我是 AI 家教.*24 V battery"))

        site.model.lines = ["Is it like $" + "a + " * 40 + "b$?"]
        await ada.box.fill("can you help me " + "x" * 200)
        await ada.reply_to(ada.button("送出").tap())
        await expect(ada.button("New thread")).to_be_visible()
        main = ada.page.locator("main")
        assert await main.evaluate("main => main.scrollWidth") == PHONE["viewport"]["width"]


async def test_a_failed_message_is_kept_and_a_retry_is_heard_once(visit):
    async def lose_the_response(route):
        await route.fetch()
        await route.abort()

    async with visit() as (_, ada):
        await ada.page.route("**/replies*", lambda route: route.abort())
        await ada.page.route("**/messages", lose_the_response, times=1)
        await ada.sends("solve 2x + 3 = 11")
        await expect(ada.page.locator(".fault")).to_contain_text("can't reach the tutor")
        await ada.page.reload()
        await ada.button("Try again").click()
        await ada.page.unroute_all()
        await expect(ada.replies).to_have_count(1)
        await expect(await ada.says("2x = 8")).to_contain_text("sound set-up")

        await ada.page.route("**/messages", lambda route: route.abort(), times=1)
        await ada.sends("x = 5")
        await ada.button("Edit").click()
        await expect(ada.box).to_have_value("x = 5")

        await ada.sends("x" * 4001)
        await expect(ada.page.get_by_role("alert")).to_contain_text("4001 characters")
        await expect(ada.box).to_have_value("x" * 4001)


async def test_the_token_is_asked_for_until_it_is_right_and_a_ta_can_write_unasked(visit):
    async with visit(token="s3cret") as (site, ada):
        token = ada.page.get_by_role("textbox", name="Access token")
        await token.fill("guess")
        await token.press("Enter")
        await expect(ada.page.get_by_text("That token didn't work")).to_be_visible()
        await token.fill("s3cret")
        await token.press("Enter")
        async with ada.page.expect_response("**/api/threads") as opening:
            await ada.says("hello")

        address = await site.queue.address((await (await opening.value).json())["thread_id"])
        action = StaffAction("s", Act.REPLY, Staff("slack-1", "Grace"), "Is <b>x</b> < 3?")
        reply = await ada.reply_to(site.queue.enqueue(address, action))
        await expect(reply).to_contain_text("Is <b>x</b> < 3?")


async def test_a_photo_is_shrunk_read_and_confirmed(visit):
    def file(content):
        return {"name": "work.png", "mimeType": "image/png", "buffer": content}

    Image.new("RGB", (3000, 1500), "white").save(png := BytesIO(), "png")
    async with visit() as (site, ada):
        site.model.lines = [{"lines": ["solve 2x + 3 = 11", "2x = 8", "x = 4"]}]
        async with ada.page.expect_file_chooser() as chooser:
            await ada.button("Send a photo of your work").click()
        await (await chooser.value).set_files(file(b"not a picture"))
        await expect(ada.page.get_by_role("alert")).to_contain_text("can't open that picture")

        reply = await ada.reply_to(ada.page.set_input_files("#photo", file(png.getvalue())))
        await expect(reply).to_contain_text("2x = 8")
        (seen,) = site.model.requests[0].turn[0].images
        assert Image.open(BytesIO(seen.data)).size == (2000, 1000)
        await expect(await ada.taps("Yes, that's what I wrote")).to_contain_text("Verified answer")
