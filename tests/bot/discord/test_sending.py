import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from adapters.store.platform import Gone, RetryAfter
from bot.discord import sending
from core.messages import Address, Badge, Button, Graph, Post, Reply, Scope, Student, Unreact
from core.ports import TooHeavy
from tests.standins.discord.server import Fault
from tests.standins.mailbox import until

BADGE = Badge(Scope.ANSWER, "4", "✓ Checked: x = 4", "2*4 + 3 = 11")
FORMULA = r"Look: $$\frac{a}{b}$$ What is $a^2$?"


@pytest.fixture
async def thread(school, discord):
    """Ada's thread, and a front-end that sends to it over REST alone."""
    id = discord.thread(school.physics, "Homework", school.ada)
    work = discord.say(school.ada, id, "x = 4")
    address = Address(f"discord-{id}", "physics", Student("discord-1"), "discord", school.physics)
    front = school.new_front()
    post = Post(id, work["id"])

    async def send(text="Well done.", id="r1", **fields):
        await front.deliver(address, Reply(id, text, "en", react_to=post, **fields))

    yield SimpleNamespace(
        id=id,
        send=send,
        unreact=lambda: front.deliver(address, Unreact("u1", post, Scope.ANSWER)),
        texts=lambda: [message["content"] for message in discord.replies(id)],
        reactions=lambda: discord.reactions[work["id"]],
    )
    await front.close()


def an_hour_passes(discord, monkeypatch):
    discord.forget_nonces()
    monkeypatch.setattr(sending, "time", SimpleNamespace(time=lambda: time.time() + 3600))


async def test_a_badge_is_a_green_embed_and_a_reaction_that_can_be_taken_back(thread, discord):
    await thread.send(badge=BADGE)
    (embed,) = discord.replies(thread.id)[0]["embeds"]
    assert (embed["title"], embed["description"]) == ("✓ Checked: x = 4", r"2\*4 + 3 = 11")
    assert embed["color"] == 0x2ECC71
    assert thread.reactions() == ["✅"]
    await thread.unreact()
    assert thread.reactions() == []


async def test_a_formula_is_a_picture_in_its_place_with_alt_text(thread, discord):
    await thread.send(FORMULA, buttons=(Button.HINT,))
    first, second = discord.replies(thread.id)
    assert thread.texts() == ["Look:", "What is a²?"]
    (picture,) = first["attachments"]
    assert picture["description"] == "a/b"
    assert discord.files[picture["id"]].startswith(b"\x89PNG")
    assert not first.get("components") and second["components"]


async def test_a_graph_comes_with_the_badge(thread, discord):
    await thread.send(badge=BADGE, graph=Graph(("2x + 3", "11"), ("4",)))
    (message,) = discord.replies(thread.id)
    (picture,) = message["attachments"]
    assert picture["description"] == "Graph of 2x + 3; 11, with 4 marked"
    assert discord.files[picture["id"]].startswith(b"\x89PNG") and message["embeds"]


async def test_a_problems_picture_is_attached_or_said_to_be_missing(thread, discord):
    await thread.send(problem_id="A1", image="lamp.png")
    await thread.send(id="r2", problem_id="A2", image="gone.png")
    shown, missing = discord.replies(thread.id)
    (picture,) = shown["attachments"]
    assert picture["description"] == "The picture for problem A1"
    assert discord.files[picture["id"]] == b"\x89PNG lamp"
    assert "cannot show" in missing["content"]


async def test_a_formula_that_cannot_be_drawn_goes_as_unicode(thread, school):
    async def too_heavy(*_):
        raise TooHeavy

    school.pool.run = too_heavy
    await thread.send(FORMULA)
    assert thread.texts() == ["Look: a/b", "What is a²?"]


async def test_without_the_extra_permissions_all_is_said_in_text(thread, discord):
    discord.denied = {"attach_files", "embed_links", "add_reactions"}
    await thread.send("So $$x^2 = 16$$.", badge=BADGE)
    assert thread.texts() == ["So x² = 16\n\n> **✓ Checked: x = 4**\n> 2\\*4 + 3 = 11"]


async def test_a_reply_waits_for_the_permission_to_send(thread, discord):
    discord.denied = {"send_messages_in_threads"}
    with pytest.raises(RetryAfter):
        await thread.send()
    discord.denied = set()
    await thread.send()
    assert thread.texts() == ["Well done."]


async def test_everything_overlong_is_brought_within_the_limits(thread, discord):
    long = "*😀" * 3000
    badge = replace(BADGE, text=long, detail=long)
    suggestions = (long, long, *"abcdef")
    await thread.send(long, badge=badge, suggestions=suggestions, buttons=tuple(Button)[1:])
    assert "".join(thread.texts()) == "\\*😀" * 3000
    assert [bool(m.get("embeds")) for m in discord.replies(thread.id)].count(True) == 1


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("arrived", [False, True])
@pytest.mark.parametrize("status", [503, None])
async def test_a_send_with_no_known_outcome_is_posted_once(
    thread, discord, monkeypatch, status, arrived, late
):
    discord.fail("send", Fault(status, after_acting=arrived))
    with pytest.raises(Exception, match=r"503|disconnected"):
        await thread.send()
    if late:
        an_hour_passes(discord, monkeypatch)
    await thread.send()
    assert thread.texts() == ["Well done."]


async def test_an_earlier_reply_in_the_same_words_is_not_taken_for_a_lost_one(
    thread, discord, monkeypatch
):
    await thread.send()
    discord.fail("send", Fault(503))
    with pytest.raises(Exception, match="503"):
        await thread.send(id="r2")
    an_hour_passes(discord, monkeypatch)
    await thread.send(id="r2")
    assert thread.texts() == ["Well done."] * 2


async def test_the_librarys_own_retries_post_once(thread, discord):
    discord.fail("send", Fault(502, after_acting=True), Fault(429))
    await thread.send()
    assert thread.texts() == ["Well done."]


async def test_a_reply_that_was_sent_and_then_deleted_is_not_sent_again(thread, discord):
    discord.fail("send", Fault(503, after_acting=True))
    with pytest.raises(Exception, match="503"):
        await thread.send()
    discord.delete(discord.replies(thread.id)[0])
    await thread.send()
    assert thread.texts() == []


async def test_a_reply_delivered_again_much_later_posts_nothing(thread, discord, monkeypatch):
    await thread.send("word " * 500)
    an_hour_passes(discord, monkeypatch)
    await thread.send("word " * 500)
    assert discord.calls.count("send") == len(thread.texts()) == 2


async def test_a_forum_post_that_is_not_ready_is_left_to_the_outbox(thread, discord):
    discord.fail("send", Fault(400, 40058))
    with pytest.raises(RetryAfter) as wait:
        await thread.send()
    assert wait.value.seconds == 1


async def test_an_archived_thread_is_reopened_before_the_reaction(thread, discord):
    discord.archive(thread.id)
    await thread.send(badge=BADGE)
    assert (thread.texts(), thread.reactions()) == (["Well done."], ["✅"])


async def test_a_locked_or_deleted_thread_ends_the_conversation(thread, discord):
    discord.archive(thread.id, locked=True)
    with pytest.raises(Gone, match="160005"):
        await thread.send()
    discord.delete_thread(thread.id)
    with pytest.raises(Gone, match="10003"):
        await thread.send()


async def test_a_word_filter_leaves_neither_thread_nor_student_without_a_word(school, discord):
    discord.blocked_words = {"darn"}
    async with school.bot():
        thread = (await school.ask("darn fractions"))["id"]
    assert discord.channels[thread]["name"] == "Question"
    assert "word filter" in discord.replies(thread)[0]["content"]


async def test_a_thread_that_already_exists_is_used(school, discord):
    discord.fail("open_thread", Fault(503, after_acting=True))
    async with school.bot():
        thread = (await school.ask())["id"]
    assert discord.calls.count("open_thread") == 2
    assert len(discord.replies(thread)) == 1


async def test_a_global_limit_that_meets_the_typing_notice_ends(school, discord):
    discord.fail("type", Fault(429, retry_after=0.3, is_global=True))
    school.tutor.free.clear()
    async with school.bot():
        question = discord.say(school.ada, school.physics, "why?")
        await until(lambda: "type" in discord.calls)
        await asyncio.sleep(0.05)
        school.tutor.free.set()
        assert await school.texts(question["id"], 1) == ["re: why?"]


async def test_where_threads_are_forbidden_the_talk_goes_on_by_replies(school, discord):
    discord.denied = {"create_public_threads"}
    async with school.bot():
        question = discord.say(school.ada, school.physics, "why?")
        (reply,) = await school.replies(school.physics, 1)
        assert str(reply["message_reference"]["message_id"]) == question["id"]
        discord.say(school.ada, school.physics, "and then?", reply_to=reply)
        await school.replies(school.physics, 2)
    first, second = school.tutor.addresses
    assert first == second


async def test_a_reply_that_may_not_quote_its_question_is_still_sent(school, discord):
    discord.denied = {"create_public_threads", "read_message_history"}
    async with school.bot():
        discord.say(school.ada, school.physics, "why?")
        (text,) = await school.texts(school.physics, 1)
    assert text.endswith("re: why?")
