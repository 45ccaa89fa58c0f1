import asyncio
from types import SimpleNamespace

import pytest

from adapters.store.platform import PlatformError, RetryAfter
from bot.discord import access, front, limits
from core.messages import Reply
from tests.standins.discord.server import Fault
from tests.standins.mailbox import address, running, until


async def test_a_bad_token_gives_the_cause_and_the_fix(school):
    with pytest.raises(PlatformError, match=r"DISCORD_TOKEN.*Reset Token") as error:
        await school.new_front(token="mistyped").run()
    assert "mistyped" not in str(error.value)


async def test_a_missing_intent_gives_the_cause_and_the_fix(school, discord):
    discord.has_content_intent = False
    refused = school.new_front()
    with pytest.raises(PlatformError, match="switch on Message Content Intent"):
        await refused.run()
    with pytest.raises(RetryAfter):
        await refused.deliver(address("discord-1"), Reply("r", "This is kept.", "en"))
    assert discord.logins == 1


async def test_an_outage_at_start_up_is_waited_out(school, discord, monkeypatch):
    monkeypatch.setattr(front, "MAX_RECONNECT_SECONDS", 0.01)
    discord.fail("me", Fault(503))
    discord.fail("gateway", Fault(503))
    async with school.bot():
        assert await school.texts((await school.ask())["id"], 1) == ["re: why?"]


async def test_a_restart_loop_stays_under_the_daily_login_limit(school, monkeypatch):
    clock = SimpleNamespace(now=1e9)

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(access, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(access, "asyncio", SimpleNamespace(sleep=sleep))
    times = []
    while clock.now < 1e9 + 24 * 3600 and len(times) < 1000:
        logins = access.Logins(school.queue.notes("discord"))
        await logins.wait()
        await logins.count()
        times.append(clock.now)
    assert len(times) < 900
    assert times[50] == times[0]


async def test_a_bot_that_has_used_up_its_logins_does_not_dial(school, discord, monkeypatch):
    async with school.bot():
        monkeypatch.setattr(access, "LOGIN_BURST", 0)
    async with running(school.new_front().run()):
        await until(lambda: discord.calls.count("application") == 2)
        await asyncio.sleep(0.1)
    assert discord.logins == 1


async def test_missing_permissions_and_unknown_channels_are_named(school, discord):
    discord.denied = {"add_reactions", "embed_links"}
    course = school.courses["physics"]
    async with school.bot():
        channels = {school.physics: course, "123": course}
        lacking, unknown = access.problems(school.front.client, channels)
    assert "(#physics, course physics) the bot lacks Embed Links, Add Reactions" in lacking
    assert "lists 123" in unknown
    assert "permissions=377957239872" in access.invite_link(1)


async def test_what_was_written_during_downtime_is_answered_once_and_in_order(school, discord):
    ada, chat = school.ada, discord.direct_chat(school.ada)
    discord.say(ada, school.physics, "from before the bot was ever started")
    await asyncio.sleep(0.002)
    async with school.bot():
        active, archived = (await school.ask("a"))["id"], (await school.ask("b"))["id"]
        discord.say(ada, chat, "c")
        await school.replies(chat, 1)
    for _ in range(150):
        discord.say(discord.bot, school.physics, "more than a page of other messages")
    new = discord.say(ada, school.physics, "new")["id"]
    called = discord.say(ada, school.lounge, "called", mentions=[discord.bot])["id"]
    post = discord.forum_post(ada, school.forum, "Homework", "post")["id"]
    for channel in (active, archived, chat):
        discord.say(ada, channel, "missed")
    discord.archive(archived)
    async with school.bot():
        discord.say(ada, active, "live")
        assert await school.texts(active, 3) == ["re: a", "re: missed", "re: live"]
        for channel, count in {archived: 2, chat: 2, new: 1, called: 1, post: 1}.items():
            assert len(await school.replies(channel, count)) == count
        assert len(await school.all_heard()) == 10
    assert discord.calls.count("sync") == 1


@pytest.mark.parametrize("call", ["history", "archived_threads"])
async def test_a_fault_while_catching_up_lets_no_live_message_ahead(
    school, discord, monkeypatch, call
):
    monkeypatch.setattr(limits, "RETRY_WAITS", (0.01,))
    async with school.bot():
        thread = (await school.ask("one"))["id"]
    discord.say(school.ada, thread, "two")
    discord.fail(call, Fault(503))
    async with school.bot():
        discord.say(school.ada, thread, "three")
        assert await school.texts(thread, 3) == ["re: one", "re: two", "re: three"]


async def test_a_chat_that_cannot_be_read_holds_up_no_other_and_is_read_later(
    school, discord, monkeypatch
):
    monkeypatch.setattr(limits, "RETRY_WAITS", ())
    chat = discord.direct_chat(school.ada)
    async with school.bot():
        discord.say(school.ada, chat, "one")
        await school.replies(chat, 1)
    discord.say(school.ada, chat, "two")
    question = discord.say(school.ben, school.physics, "mine")
    discord.fail("history", None, Fault(503))
    async with school.bot():
        await school.replies(question["id"], 1)
        assert len(school.tutor.heard) == 2
        await school.front.client.scan(after_login=False)
        assert await school.texts(chat, 2) == ["re: one", "re: two"]


async def test_commands_are_published_in_spite_of_a_passing_fault(school, discord):
    discord.fail("sync", Fault(503))
    async with school.bot():
        assert discord.calls.count("sync") == 2


async def test_an_event_that_never_came_is_found_by_the_next_scan(school, discord, monkeypatch):
    monkeypatch.setattr(front, "SCAN_SECONDS", 0.05)
    async with school.bot():
        thread = (await school.ask())["id"]
        discord.loses_events = True
        discord.say(school.ada, thread, "lost")
        assert await school.texts(thread, 2) == ["re: why?", "re: lost"]


async def test_a_scan_does_not_answer_what_was_said_before_the_tutor_was_called(school, discord):
    async with school.bot():
        thread = discord.thread(school.lounge, "Study group", school.ada)
        discord.say(school.ada, thread, "hello all")
        discord.say(school.ada, thread, "why?", mentions=[discord.bot])
        await school.replies(thread, 1)
        await school.front.client.scan(after_login=False)
        assert await school.all_heard() == ["why?"]


async def test_a_resumed_session_carries_on_without_a_login(school, discord):
    async with school.bot():
        discord.ask_to_resume()
        await until(lambda: "resume" in discord.calls and school.front.connected)
        await school.ask()
    assert discord.logins == 1


async def test_what_is_written_while_the_line_is_down_comes_with_the_resume(school, discord):
    async with school.bot():
        thread = (await school.ask())["id"]
        assert discord.drop_connection()
        discord.say(school.ada, thread, "meanwhile")
        assert await school.texts(thread, 2) == ["re: why?", "re: meanwhile"]
    assert discord.logins == 1


async def test_a_command_in_a_forum_opens_a_post(school, discord):
    async with school.bot():
        here = discord.thread(school.forum, "Somebody's post", school.ben)
        discord.slash(school.ada, here, "problem", id="a1")
        await until(lambda: school.tutor.heard and discord.private_answers)
        post = school.tutor.heard[0].post
        shown, reply = await school.texts(post.channel, 2)
        discord.slash(school.ada, here, "ask", question="secret", private=True)
        await until(lambda: len(discord.private_answers) == 2)
    assert post.id == post.channel != here
    assert (shown.splitlines()[1], reply) == ("> A1: Solve x² = 9.", "re: #A1")
    assert "direct message" in discord.private_answers[1]
