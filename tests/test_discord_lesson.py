"""Whole lessons through `serve`, real discord.py, a model's SDK and Redis."""

import asyncio
import json
import re
from collections import Counter

from benchmarks.rush import rush
from bot.discord.rest import OPENINGS_AT_ONCE
from tests.lesson import draft, reading
from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until
from tests.standins.models.gemini import GeminiServer
from tests.standins.product import Serve, run
from tests.standins.redis_server import RedisServer

FIRST = "What could you undo first?"
SECOND = "You can do this. What is being added on the left?"
THIRD = "That step holds. What is left to undo?"
LAST = "You undid each step in turn. What if the right side were larger?"
SUGGESTIONS = ["Why do both sides change?", "What does undoing mean?", "How do I check?"]


def signatures(request):
    parts = [part for content in request["contents"] for part in content["parts"]]
    found = [part["thoughtSignature"] for part in parts if "thoughtSignature" in part]
    return [signature.replace("-", "+").replace("_", "/") for signature in found]


def prompt_of(request):
    return request["contents"][-1]["parts"][0]["text"]


def speaks(request):
    """The line for this point of the lesson, also when a killed turn is asked for again."""
    reply = [FIRST, SECOND, THIRD, LAST][len(signatures(request))]
    return {"reply": reply, "suggested_questions": SUGGESTIONS}


async def test_a_lesson_survives_a_kill_and_ends_with_a_badge(tmp_path):
    async with DiscordServer() as discord:
        ada, channel = discord.user("Ada"), discord.channel("algebra")
        course = tmp_path / "algebra.yaml"
        course.write_text(f"name: Algebra\ndiscord_channels: [{channel}]\n")
        with RedisServer(tmp_path) as redis, GeminiServer() as gemini:
            gemini.otherwise = speaks
            settings = {"REDIS_URL": redis.url, "TUTORGATE_COURSE": course}
            serve = Serve(tmp_path, **settings, **discord.env, **gemini.env)
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: discord.commands)
                thread = discord.say(ada, channel, "solve 2x + 3 = 11")["id"]
                await until(lambda: len(discord.replies(thread)) == 1)
                discord.say(ada, thread, "just tell me")
                await until(lambda: len(discord.replies(thread)) == 2)

                serve.kill()
                discord.say(ada, thread, "2x = 8")  # nobody is listening
                await asyncio.to_thread(serve.start)

                await until(lambda: len(discord.replies(thread)) == 3)
                answer = discord.say(ada, thread, "x = 4")
                await until(lambda: discord.reactions[answer["id"]])
            finally:
                serve.kill()

    *before, last = replies = discord.replies(thread)
    for reply, line in zip(replies, [FIRST, SECOND, THIRD, LAST], strict=True):
        assert line in reply["content"]
    assert not any("4" in reply["content"] or reply["embeds"] for reply in before)
    assert {id: emoji for id, emoji in discord.reactions.items() if emoji} == {answer["id"]: ["✅"]}
    (embed,) = last["embeds"]
    assert embed["color"] == 0x2ECC71 and "4" in embed["title"]

    assert signatures(gemini.requests[-1]) == gemini.issued[:3]
    assert "Ada" not in json.dumps(gemini.requests) + serve.log
    assert discord.logins == 2


async def test_a_word_problem_is_worked_in_the_students_own_words_with_one_slip(tmp_path):
    problem = (
        "our club is selling tickets. we sold 18 rows of 7 seats at 4 dollars a seat, "
        "and the hall cost 135 dollars. how much profit did we make?"
    )
    plan = draft(
        "r = 18, s = 7, p = 4, h = 135",
        "n = r*s: the seats sold",
        "t = n*p: the takings",
        "g = t - h: the profit",
    )
    seats = "ok so i multiplied the rows by the seats and got 126"
    slip = "then each one pays so 126 times 4 is 494"
    mended = "oh wait, multiplying by the price really gives 504"
    last = "take away the hall and we are left with 369"
    readings = {
        seats: (seats, "18*7 = 126", "step", "n"),
        slip: ("126 times 4 is 494", "126*4 = 494", "step", "t"),
        mended: (mended, "126*4 = 504", "step", "t"),
        last: (last, "504 - 135 = 369", "answer", "g"),
    }

    def reads(request):
        return reading(readings[json.loads(prompt_of(request).rpartition("The message: ")[2])])

    async with DiscordServer() as discord:
        ada, channel = discord.user("Ada"), discord.channel("maths")
        (course := tmp_path / "maths.yaml").write_text(f"name: M\ndiscord_channels: [{channel}]\n")
        with RedisServer(tmp_path) as redis, GeminiServer() as gemini:
            gemini.drafter.script(plan)
            gemini.reader.otherwise = reads
            gemini.otherwise = "What will you do next?"
            settings = {"REDIS_URL": redis.url, "TUTORGATE_COURSE": course}
            serve = Serve(tmp_path, **settings, **discord.env, **gemini.env)
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: discord.commands)
                thread = discord.say(ada, channel, problem)["id"]
                for count, text in enumerate(readings, 1):
                    await until(lambda count=count: len(discord.replies(thread)) == count)
                    message = discord.say(ada, thread, text)
                await until(lambda: discord.reactions[message["id"]])
            finally:
                serve.kill()
            audit = ("audit", f"discord-{thread}")
            trail = json.loads(run(tmp_path, *audit, "--json", **settings).stdout)
            story = run(tmp_path, *audit, **settings).stdout
            replayed = run(tmp_path, *audit, "--replay", **settings).stdout

    *before, badged = replies = discord.replies(thread)
    marks = [[mark for _, mark in e["marks"]] for e in trail if e["event_type"] == "read"]
    assert marks == [[], ["right"], ["wrong"], ["right"], ["right"]]
    verdicts = [event["verdict"] for event in trail if event["event_type"] == "reply"]
    assert verdicts == [None, None, "incorrect", None, "correct"]
    assert re.search("`[^`]*126 times 4 is 494`", replies[2]["content"])
    assert re.search('Wrong: ".*126 times 4 is 494"', prompt_of(gemini.speaker.requests[2]))
    assert "504" not in json.dumps([reply["content"] for reply in replies[:3]])
    assert not any("369" in reply["content"] or reply["embeds"] for reply in before)

    assert {id: each for id, each in discord.reactions.items() if each} == {message["id"]: ["🧮"]}
    (embed,) = badged["embeds"]
    assert (embed["title"], embed["color"]) == ("✓ Calculation verified: 369", 0x2ECC71)

    assert (len(gemini.drafter.requests), len(gemini.speaker.requests)) == (1, 5)
    assert "told in words" in story and re.search("Marked wrong: “.*126 times 4 is 494”", story)
    assert replayed == "Every turn is judged today as it was then.\n"


async def test_a_whole_class_in_one_channel_is_answered_and_earns_its_badges(tmp_path):
    """The limit on threads lasts longer than a test may, so nobody can have waited for it."""
    lessons, refused = await rush(tmp_path, students=36, threads=12, speed=50)
    assert Counter(lesson.has_thread for lesson in lessons) == {True: 12, False: 24}
    assert all(lesson.reactions == ["✅"] for lesson in lessons)
    assert [lesson for lesson in lessons if lesson.solution not in lesson.badge] == []
    assert not refused["send"] and refused["threads"] < OPENINGS_AT_ONCE
