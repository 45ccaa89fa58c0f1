"""Sending and reading apart: retries, replies that nobody waits for, taps and photos."""

import random
import time
from io import BytesIO

import pytest
from PIL import Image

from adapters.courses.library import Library
from adapters.store.platform import Gone
from bot.web.front import KEEP_SECONDS, REPLIES_KEPT
from core.messages import Act, Message, Reply, Staff, StaffAction
from core.turn.photos import MAX_PHOTO_BYTES, MAX_SENT_MEGABYTES, PNG
from tests.bot.web.site import open_site, refusal, replies
from tests.standins.echo_tutor import EchoTutor
from tests.standins.mailbox import address

PHOTO = PNG + b"a page of homework"


@pytest.fixture(scope="module")
def library():
    return Library.open(None)


async def opened(site):
    return "/api/threads/" + (await site.post("/api/threads", json={})).json()["thread_id"]


async def test_a_message_sent_again_is_heard_once_and_ids_are_each_threads_own(library):
    async with open_site(library, EchoTutor()) as site:
        first, second = await opened(site), await opened(site)
        for thread, id in [(first, "a"), (first, "a"), (first, "b"), (second, "a")]:
            sent = await site.post(f"{thread}/messages", json={"id": id, "message": id})
            assert sent.status_code == 202
        a, b = await replies(site, first, 2)
        assert [(r["reply"], r["answers"]) for r in (a, b)] == [("1: a", ["a"]), ("2: b", ["b"])]
        assert await replies(site, first, 1, after=a["id"]) == [b]
        assert len(await replies(site, second, 1)) == 1


async def test_a_reply_that_outlasts_its_request_can_still_be_read(library):
    async with open_site(library, EchoTutor(seconds=0.2), patience=0.01) as site:
        thread = await opened(site)
        question = {"message": "a", "thread_id": thread.split("/")[-1]}
        assert refusal(await site.post("/api/chat", json=question)) == (504, "timed_out")
        assert [reply["reply"] for reply in await replies(site, thread, 1)] == ["1: a"]


async def test_a_tas_reply_reaches_a_client_of_the_chat_route(library):
    async with open_site(library) as site:
        id = (await site.post("/api/chat", json={"message": "hello"})).json()["thread_id"]
        action = StaffAction("s", Act.REPLY, Staff("slack-1", "Grace"), "Try a sketch.")
        await site.queue.enqueue(await site.queue.address(id), action)
        first, reply = await replies(site, f"/api/threads/{id}", 2)
        assert "Grace" in reply["reply"] and "Try a sketch." in reply["reply"]
        assert (first["from_staff"], reply["from_staff"]) == (False, True)

        for after, unread in [(first, {id: {"from_staff": True}}), (reply, {})]:
            asked = await site.post("/api/unread", json={"after": {id: after["id"], "web-0": ""}})
            assert asked.json()["unread"] == unread


async def test_a_tas_reply_is_kept_as_long_as_its_thread(library):
    async with open_site(library) as site:
        id = (await site.post("/api/chat", json={"message": "hello"})).json()["thread_id"]
        action = StaffAction("s", Act.REPLY, Staff("slack-1", "Grace"), "Try a sketch.")
        await site.queue.enqueue(await site.queue.address(id), action)
        await site.post("/api/chat", json={"message": "thanks", "thread_id": id})
        redis = site.queue.store._redis
        assert await redis.ttl(f"tg:note:web:replies:{id}") == -1
        await site.queue.privacy.expire(time.time())
        assert await site.web.kept(id) == []


async def test_a_withdrawn_message_was_heard_already_or_never_is(library):
    async with open_site(library, EchoTutor()) as site:
        thread = await opened(site)
        await site.post(f"{thread}/messages", json={"id": "early", "message": "a"})
        for id, was_heard in 2 * [("early", True), ("late", False)]:
            answer = await site.post(f"{thread}/messages/{id}/withdraw")
            assert answer.json()["was_heard"] is was_heard
        for id in ("late", "next"):
            await site.post(f"{thread}/messages", json={"id": id, "message": id})
        assert [r["reply"] for r in await replies(site, thread, 2)] == ["1: a", "2: next"]


async def test_a_message_under_way_does_not_bring_back_a_deleted_thread(library):
    async with open_site(library, EchoTutor()) as site:
        thread = await opened(site)
        found = await site.web.find_thread(thread.split("/")[-1])
        await site.post(f"{thread}/forget")
        await site.web.send(found, Message("late", "still here?"))
        assert await site.queue.privacy.holdings(found.thread) is None


async def test_a_thread_begins_in_the_chosen_language_and_maths_keeps_it(library):
    async with open_site(library) as site:
        question = {"message": "3x+1=10", "language": "zh-TW"}
        thread = (await site.post("/api/chat", json=question)).json()["thread_id"]
        await site.post("/api/chat", json={"message": "can you help me", "thread_id": thread})
        spoken = [r["language"] for r in await replies(site, f"/api/threads/{thread}", 2)]
        assert spoken == ["zh-TW", "en"]
        unknown = await site.post("/api/threads", json={"language": "fr"})
        assert refusal(unknown) == (400, "bad_request")
        assert "en, zh-TW" in unknown.text


async def test_replies_are_kept_once_each_few_and_not_for_ever(library):
    async with open_site(library) as site:
        for number in [*range(REPLIES_KEPT + 2), REPLIES_KEPT + 1]:
            await site.web.deliver(address("web-1"), Reply(str(number), "", "en", answers=("a",)))
        kept = [int(reply.id) for reply in await site.web.kept("web-1", after="0")]
        assert kept == list(range(2, REPLIES_KEPT + 2))
        redis = site.queue.store._redis
        (note,) = await redis.keys("tg:note:web:*web-1")
        assert 0 < await redis.ttl(note) <= KEEP_SECONDS


async def test_the_same_words_earn_a_badge_when_typed_but_not_when_tapped(library):
    work = {"message": "I = V/R = 6/15 = 0.4 A"}
    async with open_site(library) as site:
        thread = await opened(site)
        for body in ({"message": "circuit-1"}, work | {"button": "suggestion"}, work):
            await site.post(f"{thread}/messages", json=body)
        _, tapped, typed = await replies(site, thread, 3)
    assert (tapped["verified_answer"], typed["verified_answer"]) == (None, "0.4 A")


async def test_a_photo_reaches_the_model_and_is_then_nowhere(library):
    async with open_site(library) as site:
        site.model.lines = [{"lines": ["solve 2x + 3 = 11", "2x = 8"]}]
        thread = await opened(site)
        assert (await site.put(f"{thread}/photos/p", content=PHOTO)).status_code == 200
        (reply,) = await replies(site, thread, 1)
        assert [button["button"] for button in reply["buttons"]] == ["confirm-photo"]
        assert site.model.requests[0].turn[0].images[0].data == PHOTO
        with pytest.raises(Gone):
            await site.web.fetch_photo(f"{thread.split('/')[-1]}-p")


async def test_a_photo_of_nearly_ten_megabytes_is_scaled_down_and_read(library):
    noise = Image.frombytes("RGB", (2000, 1700), random.Random(0).randbytes(3 * 2000 * 1700))
    noise.save(png := BytesIO(), "png", compress_level=0)
    async with open_site(library) as site:
        site.model.lines = [{"lines": ["2x = 8"]}]
        await site.put(f"{await opened(site)}/photos/p", content=png.getvalue())
    assert len(site.model.requests[0].turn[0].images[0].data) < MAX_PHOTO_BYTES < png.tell()


async def test_bad_requests_are_refused_by_name_and_reach_no_turn(library):
    async def endless_photo():
        for _ in range(MAX_SENT_MEGABYTES + 1):
            yield bytes(2**20)

    async with open_site(library, EchoTutor()) as site:
        thread = await opened(site)
        for body, *expected in [
            ({}, 400, "empty_message"),
            ({"button": "suggestion"}, 400, "empty_message"),
            ({"button": "open-gate"}, 400, "bad_request"),
            ({"message": "a", "id": "a b"}, 400, "bad_request"),
            ({"message": "x" * 4001}, 413, "message_too_long"),
        ]:
            assert refusal(await site.post(f"{thread}/messages", json=body)) == tuple(expected)
        too_large = await site.put(f"{thread}/photos/p", content=endless_photo())
        assert refusal(too_large) == (413, "photo_too_large")
        no_course = await site.post("/api/threads", json={"course": "art"})
        assert refusal(no_course) == (404, "unknown_course")
        assert refusal(await site.get(f"{thread}/graphs/none")) == (404, "no_graph")
        assert refusal(await site.get("/page/app.py")) == (404, "not_found")
        assert site.tutor.heard == []

        await site.queue.enqueue(address("discord-1"), Message("1", "mine"))
        assert refusal(await site.get("/api/threads/discord-1/replies")) == (404, "unknown_thread")


async def test_the_page_needs_no_token_but_courses_and_threads_do(library):
    async with open_site(library, token="s3cret") as site:
        assert "default-src 'none'" in (await site.get("/")).headers["content-security-policy"]
        for route in (
            "GET courses",
            "POST threads",
            "POST threads/t/messages",
            "POST threads/t/messages/m/withdraw",
            "POST unread",
            "PUT threads/t/photos/p",
            "GET threads/t/replies",
            "GET threads/t/graphs/r",
            "GET image",
        ):
            method, path = route.split()
            assert refusal(await site.request(method, f"/api/{path}")) == (401, "unauthorized")
        listed = await site.get("/api/courses", headers={"authorization": "Bearer s3cret"})
    (course,) = listed.json()["courses"]
    assert {key for problem in course["problems"] for key in problem} == {"id", "text"}
