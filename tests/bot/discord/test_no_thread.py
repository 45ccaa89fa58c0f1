"""Lessons that Discord allows no thread, or no place in one."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from adapters.store.platform import RetryAfter
from bot.discord import asides, sending
from core.messages import Badge, Button, Reply, Scope
from tests.standins.discord.server import Fault
from tests.standins.discord.world import DM
from tests.standins.mailbox import until


def sent_to(discord, question):
    replies = discord.replies(question["channel_id"])
    return [m for m in replies if str(m["message_reference"]["message_id"]) == question["id"]]


async def ask_in_channel(school, user, text="why?"):
    question = school.discord.say(user, school.physics, text)
    await until(lambda: sent_to(school.discord, question))
    return question


def lessons(school):
    return len({address.thread for address in school.tutor.addresses})


async def test_every_thread_that_is_allowed_opens_and_the_next_is_not_asked_for(school, discord):
    discord.limits.allow_threads(3)
    async with school.bot():
        for _ in range(3):
            await school.ask()
        question = await ask_in_channel(school, school.ben)
    (reply,) = sent_to(discord, question)
    assert reply["mentions"] == [school.ben] and "Reply to me" in reply["content"]
    assert discord.calls.count("open_thread") == 3


async def test_a_limit_that_was_spent_before_a_restart_costs_one_request(school, discord):
    discord.limits.allow_threads(1)
    async with school.bot():
        await school.ask()
    async with school.bot():
        await ask_in_channel(school, school.ada)
        await ask_in_channel(school, school.ben)
    assert discord.limits.refused["threads"] == 1


async def test_a_limit_of_a_moment_is_waited_out(school, discord):
    discord.fail("open_thread", Fault(429))
    async with school.bot():
        await school.ask()
    assert not discord.replies(school.physics)


async def test_a_lesson_stays_in_the_channel_with_or_without_reply(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        question = await ask_in_channel(school, school.ada)
    discord.limits.allow_threads(50)
    async with school.bot():
        discord.say(school.ada, school.physics, "so $$a$$ and $$b$$ then")
        discord.say(school.ada, school.physics, "next", reply_to=sent_to(discord, question)[0])
        bens = discord.say(school.ben, school.physics, "mine")
        await until(lambda: len(sent_to(discord, question)) == 3 and discord.replies(bens["id"]))
    texts = [message["content"] for message in sent_to(discord, question)[1:]]
    assert texts == ["re: so a and b then", "re: next"]
    assert lessons(school) == 2


async def test_outside_a_course_channel_a_plain_message_is_still_chatter(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        discord.say(school.ada, school.lounge, "why?", mentions=[discord.bot])
        await school.replies(school.lounge, 1)
        discord.say(school.ada, school.lounge, "lunch, anyone?")
        discord.say(school.ada, school.lounge, "and then?", mentions=[discord.bot])
        await school.replies(school.lounge, 2)
    assert [event.text for event in school.tutor.heard] == ["why?", "and then?"]
    assert lessons(school) == 1


async def test_a_lesson_follows_its_student_into_a_thread_on_the_question(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        question = await ask_in_channel(school, school.ada)
        thread = discord.thread(school.physics, "Mine", school.ada, id=question["id"])
        discord.say(school.ada, thread, "here")
        assert await school.texts(thread, 1) == ["re: here"]


async def test_first_replies_go_ahead_of_later_ones_in_a_busy_channel(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        for user in (school.ada, school.ben, *map(discord.user, "CD")):
            await ask_in_channel(school, user)
        line = school.front.client.http._lines.setdefault(school.physics, asyncio.Lock())
        async with line:  # as while the channel's limit is spent
            later = Reply("later", "later", "en")
            sends = [school.front.deliver(address, later) for address in school.tutor.addresses]
            sending_all = asyncio.gather(*sends)
            await until(lambda: line._waiters)
            discord.say(discord.user("Eve"), school.physics, "new")
            await until(lambda: len(school.tutor.heard) == 5 and len(line._waiters) >= 2)
        await sending_all
    texts = [message["content"].split()[-1] for message in discord.replies(school.physics)[4:]]
    assert texts == ["later", "new", "later", "later", "later"]


async def test_a_classmates_reply_in_the_same_words_is_not_taken_for_a_lost_one(
    school, discord, monkeypatch
):
    discord.limits.allow_threads(0)
    reply = Reply("r", "Well done.", "en")
    async with school.bot():
        question = await ask_in_channel(school, school.ada)
        await ask_in_channel(school, school.ben)
        adas, bens = school.tutor.addresses
        discord.fail("send", Fault(503))
        with pytest.raises(Exception, match="503"):
            await school.front.deliver(adas, reply)
        await school.front.deliver(bens, reply)
        monkeypatch.setattr(sending, "time", SimpleNamespace(time=lambda: time.time() + 3600))
        await school.front.deliver(adas, reply)
    assert sent_to(discord, question)[-1]["content"] == "Well done."


async def test_a_public_command_with_no_thread_is_answered_in_the_channel(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        discord.slash(school.ada, school.physics, "ask", question="why?")
        shown, reply = await school.replies(school.physics, 2)
        discord.say(school.ada, school.physics, "and then?")
        await school.replies(school.physics, 3)
    assert shown["content"].endswith("> why?") and reply["content"].endswith("re: why?")
    assert lessons(school) == 1 and school.physics in discord.private_answers[0]


HINDRANCES = {
    "not added": lambda discord: discord.fail("add_member", Fault(403, 50001)),
    "limited": lambda discord: discord.limits.allow_threads(0),
    "forbidden": lambda discord: discord.denied.add("create_private_threads"),
}


def places_with_messages(discord):
    return [discord.channels[id] for id, messages in discord.messages.items() if messages]


@pytest.mark.parametrize("hindrance", HINDRANCES)
async def test_a_private_question_with_no_thread_goes_on_in_a_direct_chat(
    school, discord, hindrance
):
    HINDRANCES[hindrance](discord)
    chat = discord.direct_chat(school.ada)
    async with school.bot():
        discord.slash(school.ada, school.physics, "ask", question="secret", private=True)
        await school.replies(chat, 2)
        discord.say(school.ada, chat, "and then?")
        assert (await school.texts(chat, 3))[1:] == ["re: secret", "re: and then?"]
        await until(lambda: discord.private_answers)
    assert [place["type"] for place in places_with_messages(discord)] == [DM]
    assert lessons(school) == 1 and school.tutor.addresses[0].private
    assert chat in discord.private_answers[0]


async def test_with_direct_messages_closed_only_the_student_sees_the_lesson(
    school, discord, monkeypatch
):
    HINDRANCES["not added"](discord)
    discord.takes_no_direct_messages = {school.ada["id"]}
    school.tutor.fields = {"buttons": (Button.HINT,), "badge": Badge(Scope.ANSWER, "4", "✓", "4")}
    school.tutor.fields["image"] = "lamp.png"

    def replies():
        return [m for m in discord.private_messages if m["content"].startswith("re:")]

    async with school.bot():
        discord.slash(school.ada, school.physics, "ask", question="secret", private=True)
        await until(replies)
        discord.slash(school.ada, school.physics, "ask", question="and then?")
        await until(lambda: len(replies()) == 2)

        monkeypatch.setattr(asides, "time", SimpleNamespace(time=lambda: time.time() + 3600))
        with pytest.raises(RetryAfter):
            await school.front.deliver(school.tutor.addresses[0], Reply("r", "Late.", "en"))
        discord.click(school.ada, replies()[0], "Hint")
        await until(lambda: len(replies()) == 3)
    assert [reply["content"] for reply in replies()] == ["re: secret", "re: and then?", "re:"]
    assert replies()[0]["embeds"][0]["title"] == "✓" and replies()[0]["attachments"]
    assert not places_with_messages(discord)
    assert lessons(school) == 1 and school.tutor.addresses[0].private


async def test_the_next_step_after_a_long_think_is_as_private_as_the_first(
    school, discord, monkeypatch
):
    HINDRANCES["forbidden"](discord)
    discord.takes_no_direct_messages = {school.ada["id"]}
    async with school.bot():
        discord.slash(school.ada, school.physics, "ask", question="secret", private=True)
        await until(lambda: len(discord.private_messages) == 2)
        monkeypatch.setattr(asides, "time", SimpleNamespace(time=lambda: time.time() + 3600))
        discord.slash(school.ada, school.physics, "ask", question="and then?")
        await until(lambda: len(school.tutor.heard) == 2)
        assert lessons(school) == 1 and not places_with_messages(discord)

        discord.slash(school.ada, school.physics, "ask", question="why?", private=False)
        await until(lambda: places_with_messages(discord))
