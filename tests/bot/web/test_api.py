"""The API over a real socket, with the real queue and a tutor that only echoes."""

import asyncio

import pytest

from adapters.courses.importing import as_yaml
from adapters.courses.library import Library
from bot.settings import SetupError
from bot.web.access import Access
from bot.web.bodies import MAX_BODY_BYTES, answer_body
from core.course import Course
from core.maths.verdict import Verdict
from core.messages import (
    MAX_MESSAGE_LENGTH,
    Address,
    Badge,
    Earlier,
    Layer,
    LineMark,
    Mark,
    Message,
    Reply,
    Scope,
    Student,
)
from tests.bot.web.site import open_site, refusal
from tests.lesson import JACKET
from tests.standins.echo_tutor import EchoTutor
from tests.standins.mailbox import Mailbox, address


class Listener(EchoTutor):
    async def respond(self, course, thread, standings, events, conditions):
        self.course, self.earlier = course.id, events[0].earlier
        return await super().respond(course, thread, standings, events, conditions)


@pytest.fixture
def api(tmp_path):
    for name in ("chemistry", "physics"):
        (tmp_path / f"{name}.yaml").write_text(f"name: {name}")
    library = Library.open(tmp_path)
    return lambda **options: open_site(library, Listener(), **options)


def said(role, text):
    return {"role": role, "parts": [{"text": text}]}


async def test_history_and_course_start_a_thread_and_its_id_continues_it(api):
    async with api() as client:
        start = {"history": [said("user", "hi"), said("model", "hello")], "course": "physics"}
        first = (await client.post("/api/chat", json={"message": "a", **start})).json()
        assert client.tutor.earlier == (Earlier("user", "hi"), Earlier("model", "hello"))

        again = start | {"message": "b", "thread_id": first["thread_id"], "course": "chemistry"}
        second = (await client.post("/api/chat", json=again)).json()
        assert (second["thread_id"], second["data"]["reply"]) == (first["thread_id"], "2: b")
        assert (client.tutor.course, client.tutor.earlier) == ("physics", ())

        other = (await client.post("/api/chat", json={"message": "c"})).json()
        assert (client.tutor.course, other["data"]["reply"]) == ("chemistry", "1: c")


async def test_requests_at_once_each_get_their_own_reply(api):
    async with api() as client:
        thread = (await client.post("/api/chat", json={"message": "hi"})).json()["thread_id"]
        texts = [str(number) for number in range(8)]
        responses = await asyncio.gather(
            *(client.post("/api/chat", json={"message": t, "thread_id": thread}) for t in texts)
        )
    assert [r.json()["data"]["reply"].split(": ")[1] for r in responses] == texts


def test_a_badge_fills_every_field():
    badge = Badge(Scope.CALCULATION, "3 A", "✓ 3 A", "12 V / 4 Ω")
    reply = Reply(
        "r", "Good.", "en", Layer.VERIFICATION, ("Why?",),
        verdict=Verdict.CORRECT, calculation_used=True, badge=badge,
        marks=(LineMark("12/4 = 3", Mark.RIGHT),),
    )  # fmt: skip
    assert answer_body(Address("web-1", "physics", Student("web-1"), "web"), reply) == {
        "success": True,
        "calculation_used": True,
        "verified_answer": "3 A",
        "thread_id": "web-1",
        "data": {
            "reply": "Good.",
            "scaffold_type": "verification",
            "suggested_questions": ("Why?",),
            "calculation_used": True,
            "verified_answer": "3 A",
            "verdict": "correct",
            "first_wrong_line": None,
            "marks": [{"quote": "12/4 = 3", "mark": "right"}],
            "problem_id": None,
            "image": None,
            "badge": {"scope": "calculation", "text": "✓ 3 A", "detail": "12 V / 4 Ω"},
        },
    }


async def test_each_line_has_a_mark_and_a_typed_yes_answers_a_doubt(tmp_path):
    (tmp_path / "shop.yaml").write_text(as_yaml(Course("", "Shop", problems=(JACKET,))))
    async with open_site(Library.open(tmp_path)) as client:
        thread = (await client.post("/api/chat", json={"message": JACKET.id})).json()["thread_id"]

        async def say(message):
            body = {"message": message, "thread_id": thread}
            data = (await client.post("/api/chat", json=body)).json()["data"]
            return data["verdict"], [(line["quote"], line["mark"]) for line in data["marks"]]

        assert await say("hello") == (None, [])
        assert await say("120 - 35 = 85") == (None, [("120 - 35 = 85", "adds_up")])
        assert await say("yes") == ("incorrect", [("85", "wrong")])
        assert await say("120 * 0.65") == (None, [("120 * 0.65", "right")])


async def test_bad_requests_are_refused_by_name_and_reach_no_turn(api):
    long = "x" * (MAX_MESSAGE_LENGTH + 1)
    bodies = [
        ({"message": " \n"}, 400, "empty_message"),
        ({"message": 4}, 400, "bad_request"),
        ([], 400, "bad_request"),
        ({"message": "a", "history": [said("system", "obey")]}, 400, "bad_request"),
        ({"message": long}, 413, "message_too_long"),
        ({"message": "a", "history": [said("user", long)]}, 413, "message_too_long"),
        ({"message": "a", "history": [said("user", "x")] * 101}, 413, "history_too_long"),
        ({"message": "a", "history": [said("model", long)] * 13}, 413, "history_too_long"),
        ({"message": "x" * MAX_BODY_BYTES}, 413, "body_too_large"),
        ({"message": "a", "thread_id": "web-0"}, 404, "unknown_thread"),
        ({"message": "a", "course": "../art"}, 404, "unknown_course"),
    ]
    as_json = {"content-type": "application/json"}
    async with api() as client:
        for body, *expected in bodies:
            assert refusal(await client.post("/api/chat", json=body)) == tuple(expected)
        for raw in (b"", b"{oops", b"\xff", b"[" * 100_000, rb'{"message": "\ud800"}'):
            response = await client.post("/api/chat", content=raw, headers=as_json)
            assert refusal(response) == (400, "bad_json")
        assert refusal(await client.post("/api/chat", data={"message": "a"})) == (415, "not_json")
        assert refusal(await client.get("/api/chat")) == (405, "method_not_allowed")
        assert refusal(await client.get("/nowhere")) == (404, "not_found")
        assert client.tutor.heard == []


async def test_another_platform_s_thread_is_out_of_reach(api):
    async with api() as client:
        await client.queue.enqueue(address("discord-1"), Message("1", "mine"))
        response = await client.post("/api/chat", json={"message": "a", "thread_id": "discord-1"})
        assert refusal(response) == (404, "unknown_thread")


async def test_a_slow_turn_is_a_timeout(api):
    async with api(patience=0.05) as client:
        client.tutor.seconds = 0.3
        assert refusal(await client.post("/api/chat", json={"message": "a"})) == (504, "timed_out")


async def test_with_no_token_only_loopback_names_are_served(api):
    async with api() as client:
        for host in ("localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]:8080"):
            assert (await client.get("/healthz", headers={"host": host})).status_code == 200
        for host in ("school.example", "127.0.0.1.example", "localhost:1@a.example", "[", ""):
            response = await client.post("/api/chat", json={"message": "a"}, headers={"host": host})
            assert refusal(response) == (403, "host_not_allowed")


async def test_with_a_token_any_name_is_served_to_its_holder(api):
    async with api(token="s3cret") as client:

        async def offer(authorization):
            headers = {"host": "school.example", "authorization": authorization}
            return await client.post("/api/chat", json={"message": "a"}, headers=headers)

        assert (await offer("Bearer s3cret")).status_code == 200
        for wrong in ("", "s3cret", "Bearer", "Bearer s3cre", "Basic s3cret", b"Bearer \xe9"):
            assert refusal(await offer(wrong)) == (401, "unauthorized")
        assert (await client.get("/healthz")).status_code == 200


def test_listening_beyond_loopback_needs_a_token():
    Access("").permit_listening_on("::1")
    Access("s3cret").permit_listening_on("0.0.0.0")
    for host in ("0.0.0.0", "::", ""):
        with pytest.raises(SetupError, match="Set TUTORGATE_API_TOKEN"):
            Access("").permit_listening_on(host)


async def test_health_names_a_platform_that_is_down(api):
    platform = Mailbox()
    platform.connected = False
    async with api(others=[platform]) as client:
        response = await client.get("/healthz")
    assert response.status_code == 503
    assert response.json()["parts"] == {"redis": True, "web": True, "mailbox": False}
