"""The page in a real browser, with the real tutor behind it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from io import BytesIO

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect

from adapters.courses.library import Library
from core.catalogue import languages, say
from core.messages import Act, Badge, Button, Mark, Reply, Scope, Staff, StaffAction
from tests.bot.web.browser import chromium, visiting
from tests.bot.web.site import open_site, replies
from tests.standins.echo_tutor import EchoTutor
from tests.standins.mailbox import until
from tests.standins.redis_server import RedisServer

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHYSICS = """
name: Physics
problems:
  - {id: ohm-1, text: A 24 V battery is across a 3 Ω resistor. What current flows?, answer: 8 A}
  - {id: linear-1, text: Solve 6x - 7 = 4x + 15, answer: x = 11, image: line.jpg}
"""
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


async def lose_the_response(route):
    await route.fetch()
    await route.abort()


def photo_file(content=None):
    Image.new("RGB", (3000, 1500), "white").save(png := BytesIO(), "png")
    return {"name": "work.png", "mimeType": "image/png", "buffer": content or png.getvalue()}


def ta_says(text):
    return StaffAction(text, Act.REPLY, Staff("slack-1", "Grace"), text)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def visit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("courses")
    (folder / "algebra.yaml").write_text("name: Algebra")
    Image.new("RGB", (900, 300)).save(folder / "line.jpg")
    (folder / "physics.yaml").write_text(PHYSICS, "utf-8")
    library = Library.open(folder)

    @asynccontextmanager
    async def start(token="", tutor=None, redis=None, **device):
        async with (
            open_site(library, tutor, token=token, redis=redis) as site,
            visiting(browser, site.url, **device) as visitor,
        ):
            yield site, visitor

    async with chromium() as browser:
        yield start


async def test_each_line_is_marked_in_words_that_cannot_pass_for_the_badge(visit):
    async with visit(viewport=PHONE["viewport"]) as (_, ada):
        await ada.says("solve 3(x - 2) = 2x + 9")
        await expect(ada.page.locator(".marks")).to_have_count(0)
        guess = await ada.says("x = 15")
        await expect(guess.locator(".marks li")).to_have_text(["x = 15 not checked"])
        long = "3x - 6 = 2x + 9" + " + 1 - 1" * 9
        await ada.says(f"{long}\n3x = 2x + 3")
        await ada.page.reload()
        marks = ada.replies.last.get_by_role("list", name="Your lines").get_by_role("listitem")
        await expect(marks).to_have_text([f"{long} holds", "3x = 2x + 3 look again"])
        await expect(ada.page.locator(".badge")).to_have_count(0)
        assert await ada.page.evaluate("document.querySelector('main').scrollWidth") <= 320
    for language in languages():
        words = [say(language, f"page.mark-{mark.replace('_', '-')}") for mark in Mark]
        assert all(re.fullmatch(r"[\w ]+", each) for each in words)


async def test_practice_is_offered_at_the_start_and_after_a_badge(visit):
    async with visit() as (_, ada):
        await ada.page.select_option("#course", "physics")
        await expect(await ada.taps("Set me a practice problem")).to_contain_text("ohm-1")
        await ada.says("24/3 = 8 A")
        await expect(await ada.taps("Practise")).to_contain_text("linear-1")
        await expect(ada.page.get_by_alt_text("The picture for problem linear-1")).to_be_visible()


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
        await expect(ada.threads).to_contain_text("✓ x = 4")
        await ada.threads.click()
        await expect(ada.replies).to_have_count(2)


async def test_a_phone_in_chinese_picks_a_course_and_a_problem_then_follows_the_student(visit):
    async with visit(locale="zh-TW", **PHONE) as (site, ada):
        await ada.page.get_by_role("combobox", name="課程").select_option("Physics")
        reply = await ada.reply_to(ada.page.get_by_role("button", name="ohm-1").tap())
        await expect(reply).to_have_attribute("lang", "zh-TW")

        site.model.lines = ["Is it like $" + "a + " * 40 + "b$?"]
        await ada.box.fill("can you help me " + "x" * 200)
        await ada.reply_to(ada.button("送出").tap())
        await expect(ada.button("New thread")).to_be_visible()
        main = ada.page.locator("main")
        assert await main.evaluate("main => main.scrollWidth") == PHONE["viewport"]["width"]


async def test_a_failed_message_is_kept_and_a_retry_is_heard_once(visit):
    async with visit(tutor=EchoTutor()) as (_, ada):
        await ada.page.route("**/replies*", lambda route: route.abort())
        await ada.page.route("**/messages", lose_the_response, times=1)
        await ada.sends("solve 2x + 3 = 11")
        await expect(ada.page.locator(".fault")).to_contain_text("can't reach the tutor")
        await ada.page.reload()
        await ada.button("Try again").click()
        await ada.page.unroute_all()
        await expect(ada.replies).to_have_count(1)
        await expect(await ada.says("2x = 8")).to_contain_text("2: 2x = 8")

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
        address = await site.queue.address(await ada.starts("hello"))
        reply = await ada.reply_to(site.queue.enqueue(address, ta_says("Is <b>x</b> < 3?")))
        await expect(reply).to_contain_text("Is <b>x</b> < 3?")


async def test_a_photo_is_shrunk_read_and_confirmed(visit):
    async with visit() as (site, ada):
        site.model.lines = [{"lines": ["solve 2x + 3 = 11", "2x = 8", "x = 4"]}]
        async with ada.page.expect_file_chooser() as chooser:
            await ada.button("Send a photo of your work").click()
        await (await chooser.value).set_files(photo_file(b"not a picture"))
        await expect(ada.page.get_by_role("alert")).to_contain_text("can't open that picture")

        reply = await ada.reply_to(ada.page.set_input_files("#photo", photo_file()))
        await expect(reply).to_contain_text("2x = 8")
        (seen,) = site.model.requests[0].turn[0].images
        assert Image.open(BytesIO(seen.data)).size == (2000, 1000)
        await expect(await ada.taps("Yes, that's what I wrote")).to_contain_text("Verified answer")


async def test_every_thread_stays_listed_until_it_is_deleted_here_and_in_redis(visit, tmp_path):
    with RedisServer(tmp_path) as redis:
        async with visit(tutor=EchoTutor(), redis=redis.url) as (_, ada):
            await ada.page.get_by_role("combobox").select_option("Physics")
            ids = []
            for number in range(9):
                ids.append(await ada.starts(f"marzipan {number}"))
                await ada.button("New thread").click()
            await ada.button("Show 4 more").click()
            await expect(ada.threads).to_have_count(9)

            await ada.page.route("**/forget", lambda route: route.abort(), times=1)
            await ada.button("Delete this thread: marzipan 4").click()
            await expect(ada.notice).to_contain_text("has not been deleted")
            await ada.button("Delete this thread: marzipan 4").click()
            await expect(ada.threads).to_have_count(8)
            assert [id for id in ids if not redis.mentions(id)] == [ids[4]]

            await ada.box.fill("marzipan draft")
            await ada.button("Delete my data").click()
            await expect(ada.notice).to_contain_text("are deleted")
            await expect(ada.box).to_be_empty()
            assert await ada.stored() == {}
            assert redis.mentions("marzipan", "web-") == []


async def test_nothing_comes_back_from_another_tab_or_a_request_under_way(visit, tmp_path):
    with RedisServer(tmp_path) as redis:
        async with visit(tutor=EchoTutor(), redis=redis.url) as (_, ada):
            held = []
            await ada.says("marzipan")
            await ada.page.route("**/photos/*", lambda route: held.append(route))
            await ada.page.set_input_files("#photo", photo_file())
            await ada.box.fill("marzipan draft")
            opening = await ada.in_another_tab()
            await opening.page.route("**/api/threads", lambda route: held.append(route))
            await opening.sends("more marzipan")
            await until(lambda: len(held) == 2)

            deleting = await ada.in_another_tab()
            await expect(deleting.threads).to_have_count(2)
            await deleting.button("Delete my data").click()
            await expect(ada.notice).to_contain_text("are deleted")
            await expect(ada.replies).to_have_count(0)
            await expect(ada.box).to_be_empty()
            async with (
                ada.page.expect_response("**/photos/*"),
                opening.page.expect_response("**/forget"),
            ):
                await asyncio.gather(*(route.continue_() for route in held))
            assert [await tab.stored() for tab in (ada, opening, deleting)] == [{}, {}, {}]
            assert redis.mentions("marzipan", "web-") == []


async def test_an_earlier_version_s_threads_open_and_a_full_browser_loses_none(visit):
    def listed(key):
        said = [{"id": f"{key}{n}", "mine": True, "state": "sent", "message": key} for n in "123"]
        said[1]["message"] *= 20_000
        return {"key": key, "id": None, "course": "algebra", "entries": said}

    fill = """() => { for (let size = 2 ** 23, n = 0; size >= 1; )
        try { localStorage[n++] = "x".repeat(size) } catch { size /= 2 } }"""
    async with visit(tutor=EchoTutor()) as (_, ada):
        threads = json.dumps([listed("a"), listed("b")])
        await ada.page.evaluate("list => localStorage['tutorgate:1:threads'] = list", threads)
        await ada.page.reload()
        await expect(ada.threads).to_have_count(2)
        await ada.page.evaluate(fill)
        await ada.says("the newest")
        await ada.page.go_back()
        await ada.page.reload()
        await expect(ada.threads).to_have_count(3)


@pytest.mark.parametrize(
    ("fate", "rewrite", "heard", "left_in_the_box"),
    [
        (lose_the_response, "x = 5", "x = 5", ""),
        (lose_the_response, "x = 4", "x = 5", "x = 4"),
        (lambda route: route.abort(), "x = 4", "x = 4", ""),
    ],
)
async def test_an_edited_message_is_answered_once(visit, fate, rewrite, heard, left_in_the_box):
    async with visit(tutor=EchoTutor()) as (_, ada):
        held = []
        await ada.says("hello")
        await ada.page.route("**/replies*", lambda route: route.abort())
        await ada.page.route("**/withdraw", lambda route: held.append(route))
        await ada.page.route("**/messages", fate, times=1)
        await ada.sends("x = 5")
        await ada.button("Edit").click()
        await ada.sends(rewrite)
        await until(lambda: held)
        await ada.page.unroute_all()

        await expect(ada.replies.nth(1)).to_contain_text(f"2: {heard}")
        await expect(ada.page.locator(".student .bubble")).to_have_text(["hello", heard])
        await expect(ada.box).to_have_value(left_in_the_box)
        await expect(await ada.says("next")).to_contain_text("3: next")


async def test_chinese_stays_when_the_first_message_is_only_maths(visit):
    async with visit() as (_, ada):
        await ada.button("繁體中文").click()
        await expect(await ada.says("3x+1=10")).to_have_attribute("lang", "zh-TW")
        await expect(ada.button("新對話")).to_be_visible()


async def test_a_picked_problem_is_shown_and_listed_and_back_stays_on_the_site(visit):
    async with visit(tutor=EchoTutor()) as (_, ada):
        await ada.page.get_by_role("combobox").select_option("Physics")
        reply = await ada.reply_to(ada.page.get_by_role("button", name="linear-1").click())
        await expect(ada.page.locator(".student")).to_contain_text("6x - 7 = 4x + 15")
        await expect(reply).not_to_contain_text("6x")
        await ada.says("2x = 22")

        await ada.page.go_back()
        await expect(ada.threads).to_contain_text(
            re.compile(r"4x \+ 15.*\d:\d\d.* · Physics · 2x = 22", re.DOTALL)
        )
        await ada.page.go_forward()
        await expect(ada.replies).to_have_count(2)


async def test_a_tas_reply_is_marked_in_the_list_and_the_thread_and_leaves_the_buttons(visit):
    async with visit() as (site, ada):
        thread = await ada.starts("solve 2x + 3 = 11")
        choices = await ada.page.locator("#choices button").all_text_contents()
        await ada.button("New thread").click()
        await site.queue.enqueue(await site.queue.address(thread), ta_says("Try a sketch."))
        await replies(site, f"/api/threads/{thread}", 2)
        await ada.page.reload()
        await ada.page.get_by_role("button", name="A TA replied").click()

        await expect(ada.page.locator(".staff")).to_contain_text(re.compile("not the AI.*sketch"))
        assert choices
        await expect(ada.page.locator("#choices button")).to_have_text(choices)
        await ada.page.go_back()
        await expect(ada.threads).not_to_contain_text("A TA replied")


async def test_a_phone_keeps_values_with_their_units_and_draws_emphasis_and_any_button(visit):
    values = " ".join(f"{'i' * n} {n}.5 km/h" for n in range(1, 15))
    lines_of_each = r"""log => {
        const texts = document.createTreeWalker(log, NodeFilter.SHOW_TEXT), lines = [];
        for (let node; (node = texts.nextNode()); )
            for (const { 0: pair, index } of node.data.matchAll(/\.5\skm\/h/g)) {
                const range = new Range();
                range.setStart(node, index), range.setEnd(node, index + pair.length);
                lines.push(range.getClientRects().length);
            }
        return lines;
    }"""
    buttons = tuple(button for button in Button if button is not Button.SUGGESTION)
    badge = Badge(Scope.ANSWER, "", values, values)
    sent = Reply("r", f"*Both* sides: {values} `{values}`", "en", buttons=buttons, badge=badge)
    async with visit(tutor=EchoTutor(), **PHONE) as (site, ada):
        await ada.box.fill(values)
        async with ada.page.expect_response("**/api/threads") as opening:
            await ada.reply_to(ada.button("Send").tap())
        address = await site.queue.address((await (await opening.value).json())["thread_id"])
        reply = await ada.reply_to(site.web.deliver(address, sent))

        assert await ada.page.locator("#log").evaluate(lines_of_each) == [1] * 14 * 6
        await expect(reply.locator(".bubble strong")).to_have_text("Both")
        await expect(ada.page.locator("#choices .action")).to_have_count(len(buttons))
