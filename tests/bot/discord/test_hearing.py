from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from discord import MessageFlags
from PIL import Image
from redis import ConnectionError

from adapters.store.platform import Gone
from bot.discord import hearing, photos
from bot.photos import PlatformPhotos
from core.messages import Edit, Post
from core.turn.photos import MAX_PHOTO_BYTES
from tests.standins.discord.world import PRIVATE_THREAD
from tests.standins.mailbox import until


async def test_a_question_opens_a_thread_where_follow_ups_need_no_mention(school, discord):
    async with school.bot():
        thread = (await school.ask("is 2*x*y < 3?"))["id"]
        discord.say(school.ada, thread, "and then?")
        assert await school.texts(thread, 2) == [r"re: is 2\*x\*y < 3?", "re: and then?"]
    assert discord.channels[thread]["name"] == "is 2*x*y < 3?"
    assert school.tutor.heard[0].post == Post(school.physics, thread)
    assert school.tutor.addresses[0].link.endswith(f"/{discord.guild}/{school.physics}/{thread}")


async def test_typing_shows_in_the_thread_while_the_tutor_thinks(school, discord):
    async with school.bot():
        school.tutor.free.clear()
        thread = discord.say(school.ada, school.physics, "why?")["id"]
        await until(lambda: discord.typing)
        assert (discord.typing, discord.replies(thread)) == ([thread], [])
        school.tutor.free.set()


@pytest.mark.parametrize(
    ("title", "body", "question"),
    [("Homework 3", "2x = 8", "2x = 8"), ("2x = 8", "help", "2x = 8\nhelp")],
)
async def test_a_forum_post_is_answered_in_place(school, discord, title, body, question):
    async with school.bot():
        post = discord.forum_post(school.ada, school.forum, title, body)
        assert await school.texts(post["id"], 1) == [f"re: {question}"]
    assert school.tutor.addresses[0].course == "algebra"
    assert "open_thread" not in discord.calls


async def test_a_mention_of_the_bot_or_its_role_is_answered_anywhere(school, discord):
    async with school.bot():
        for mention, users in [(discord.bot["id"], [discord.bot]), (f"&{discord.bot_role}", [])]:
            asked = discord.say(school.ada, school.lounge, f"<@{mention}> why?", mentions=users)
            assert await school.texts(asked["id"], 1) == ["re: why?"]


async def test_a_channel_added_to_a_course_is_served_without_a_restart(school, discord):
    async with school.bot():
        algebra = school.courses["algebra"]
        school.courses["algebra"] = replace(algebra, discord_channels=(school.lounge,))
        await school.replies(discord.say(school.ada, school.lounge, "why?")["id"], 1)
    assert school.tutor.addresses[0].course == "algebra"


async def test_direct_messages_follow_the_course_last_used(school, discord):
    chat = discord.direct_chat(school.ada)
    async with school.bot():
        discord.say(school.ada, chat, "one")
        await school.replies(chat, 1)
        await school.replies(discord.forum_post(school.ada, school.forum, "t", "two")["id"], 1)
        discord.say(school.ada, chat, "three")
        assert await school.texts(chat, 2) == ["re: one", "re: three"]
    seen = [(address.course, address.private) for address in school.tutor.addresses]
    assert seen == [("physics", True), ("algebra", False), ("algebra", True)]


async def test_announcements_bots_and_chatter_get_no_reply(school, discord):
    ada, ben, physics = school.ada, school.ben, school.physics
    async with school.bot():
        question = await school.ask()
        discord.say(ben, physics, "@everyone quiz on Friday")
        discord.say(discord.user("other", bot=True), physics, "beep")
        discord.say(ben, physics, "a webhook", webhook_id="7")
        discord.say(ben, physics, "a thread's name", type=18)
        discord.say(ben, physics, "")
        discord.say(ben, physics, f"<@{ada['id']}> lunch?", mentions=[ada])
        discord.say(ben, physics, "same here", reply_to=question)
        discord.say(ben, school.lounge, "what is 2 + 2?")
        remark = discord.say(ben, question["id"], "I got 5")
        discord.say(ada, question["id"], "thanks Ben", reply_to=remark)
        assert await school.all_heard() == ["why?"]


async def test_a_classmate_who_calls_is_offered_a_thread_of_their_own(school, discord):
    async with school.bot():
        thread = (await school.ask())["id"]
        call = f"<@{discord.bot['id']}> 那我這題呢？"
        discord.emit(
            "MESSAGE_CREATE", discord.say(school.ben, thread, call, mentions=[discord.bot])
        )
        offer = (await school.replies(thread, 2))[1]
        discord.click(school.ada, offer, "開我自己的討論串")
        await until(lambda: discord.private_answers)
        discord.click(school.ben, offer, "開我自己的討論串")
        await until(lambda: len(school.tutor.heard) == 2)
    (bens,) = [a for a in school.tutor.addresses if a.student.name == "Ben"]
    assert bens.thread != f"discord-{thread}"
    assert "那我這題呢？" in [event.text for event in school.tutor.heard]
    assert len(discord.replies(thread)) == 2


async def test_a_link_in_a_forum_post_that_the_bot_opens_gets_no_preview(school, discord):
    async with school.bot():
        discord.slash(school.ada, school.forum, "ask", question="see https://example.org")
        await until(lambda: school.tutor.heard)
    opening = discord.replies(school.tutor.heard[0].post.channel)[0]
    assert opening["flags"] == MessageFlags(suppress_embeds=True).value


async def test_a_question_asked_from_a_private_thread_stays_private(school, discord):
    async with school.bot():
        discord.slash(school.ada, school.physics, "ask", question="one", private=True)
        await until(lambda: school.tutor.heard)
        discord.slash(school.ada, school.tutor.heard[0].post.channel, "ask", question="two")
        await until(lambda: len(school.tutor.heard) == 2)
    assert discord.channels[school.tutor.heard[1].post.channel]["type"] == PRIVATE_THREAD


async def test_repeated_events_are_answered_once(school, discord):
    school.tutor.fields = {"suggestions": ("More?",)}
    async with school.bot():
        question = await school.ask()
        discord.emit("MESSAGE_CREATE", question)
        click = discord.click(school.ada, discord.replies(question["id"])[0], "More?")
        discord.emit("INTERACTION_CREATE", click)
        await school.replies(question["id"], 3)
        assert await school.all_heard() == ["why?", "More?"]


async def test_real_edits_and_deletions_reach_the_tutor(school, discord):
    async with school.bot():
        question = await school.ask("x = 4")
        remark = discord.say(school.ben, question["id"], "nice")
        discord.edit(question, "x = 4")
        discord.edit(remark, "very nice")
        discord.delete(remark)
        discord.edit(question, "x = 5")
        discord.emit("MESSAGE_UPDATE", question)
        discord.delete(question)
        assert await school.all_heard() == ["x = 4", "x = 5", None]
    edits = [event for event in school.tutor.heard if isinstance(event, Edit)]
    assert {edit.post for edit in edits} == {Post(school.physics, question["id"])}


async def test_a_moderators_purge_counts_as_deleting_each_message(school, discord):
    async with school.bot():
        thread = (await school.ask("why?"))["id"]
        ids = [discord.say(school.ada, thread, text)["id"] for text in ("x = 4", "x = 5")]
        await school.replies(thread, 3)
        discord.emit("MESSAGE_DELETE_BULK", {"ids": ids, "channel_id": thread})
        await until(lambda: len(school.tutor.heard) == 5)
    deletions = [(event.post.id, event.text) for event in school.tutor.heard[3:]]
    assert deletions == [(id, None) for id in ids]


async def test_an_edit_that_comes_again_late_does_not_hide_a_change_back(school, discord):
    async with school.bot():
        question = await school.ask("x = 4")
        discord.edit(question, "x = 5")
        stale = dict(question)
        await until(lambda: len(school.tutor.heard) == 2)
        discord.edit(question, "x = 6")
        discord.emit("MESSAGE_UPDATE", stale)
        await until(lambda: len(school.tutor.heard) == 3)
        discord.edit(question, "x = 5")
        assert await school.all_heard() == ["x = 4", "x = 5", "x = 6", "x = 5"]


async def test_messages_wait_in_order_while_redis_is_away(school, discord, monkeypatch):
    faults, enqueue = [ConnectionError()] * 3, school.queue.enqueue

    async def flaky(address, event):
        if faults:
            raise faults.pop()
        return await enqueue(address, event)

    monkeypatch.setattr(hearing, "STORE_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(school.queue, "enqueue", flaky)
    async with school.bot():
        post = discord.forum_post(school.ada, school.forum, "one", "one")
        discord.say(school.ada, post["id"], "two")
        assert await school.texts(post["id"], 2) == ["re: one", "re: two"]


async def test_a_worker_fetches_a_photo_without_the_gateway(school, discord, monkeypatch):
    files = [("a.png", "image/png", b"pixels"), ("b.pdf", "application/pdf", b"pages")]
    async with school.bot():
        message = discord.say(school.ada, school.physics, "", files=files)
        await school.replies(message["id"], 1)
    (reference,) = school.tutor.heard[0].photos
    worker = school.new_front()
    assert await worker.fetch_photo(reference) == b"pixels"
    monkeypatch.setattr(photos, "MAX_DOWNLOAD_BYTES", 5)
    with pytest.raises(Gone, match="larger"):
        await worker.fetch_photo(reference)
    discord.delete(message)
    with pytest.raises(Gone, match="deleted"):
        await worker.fetch_photo(reference)
    await worker.close()
    assert discord.logins == 1


async def test_a_forwarded_question_is_answered_with_its_photo(school, discord):
    files = [("a.png", "image/png", b"pixels")]
    original = discord.say(school.ben, school.lounge, "@everyone solve 2x = 8", files=files)
    async with school.bot():
        forwarded = discord.forward(school.ada, school.physics, original)
        await school.replies(forwarded["id"], 1)
        (event,) = school.tutor.heard
        assert event.text == original["content"]
        assert [await school.front.fetch_photo(photo) for photo in event.photos] == [b"pixels"]


async def test_forwarding_ones_own_question_to_another_course_asks_it_there(school, discord):
    school.courses["algebra"] = replace(
        school.courses["algebra"], discord_channels=(school.lounge,)
    )
    async with school.bot():
        forwarded = discord.forward(school.ada, school.lounge, await school.ask())
        await school.replies(forwarded["id"], 1)
    assert [address.course for address in school.tutor.addresses] == ["physics", "algebra"]


@pytest.mark.parametrize("text", ["", "help with 3"])
async def test_a_file_that_cannot_be_read_is_told_what_can(school, discord, text):
    files = [("sheet.pdf", "application/pdf", b"%PDF")]
    async with school.bot():
        discord.say(school.ben, school.lounge, text, files=files)
        discord.say(school.ada, school.physics, text, files=files)
        await school.replies(school.physics, 1)
        await school.front.client.scan(after_login=False)
        await until(lambda: len(school.tutor.heard) == bool(text))
        assert await school.all_heard() == [text] * bool(text)
    (remark,) = discord.replies(school.physics)
    assert "PNG, JPEG or WebP" in remark["content"] and not discord.replies(school.lounge)


async def test_a_photo_of_nine_megabytes_is_scaled_down_for_the_model(school, discord):
    noise = Image.frombytes("RGB", (2000, 1500), Random(1).randbytes(9_000_000))
    noise.save(png := BytesIO(), "PNG", compress_level=0)
    async with school.bot():
        files = [("work.png", "image/png", png.getvalue())]
        await school.replies(discord.say(school.ada, school.physics, "", files=files)["id"], 1)
        (source := PlatformPhotos()).add([school.front])
        photo = await source.fetch("discord", *school.tutor.heard[0].photos)
    assert len(photo) < MAX_PHOTO_BYTES < len(png.getvalue())
    assert Image.open(BytesIO(photo)).size == noise.size
