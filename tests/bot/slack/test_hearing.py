import asyncio

import pytest
from redis import RedisError

from adapters.store.platform import PlatformError
from bot.slack import catchup
from core.messages import Post
from tests.standins.mailbox import until
from tests.standins.slack.server import Fault


async def test_a_question_gets_a_thread_in_which_follow_ups_need_no_mention(school, slack):
    question = await school.ask("is x < 3 && y > 2?")
    slack.say(school.ada, question, "&lt; is how HTML writes it :sweat_smile:")
    assert await school.texts(question, 2) == [
        "re: is x < 3 && y > 2?",
        "re: &lt; is how HTML writes it",
    ]
    address = school.tutor.addresses[0]
    assert (address.course, address.student.name, address.private) == ("physics", "Ada", False)
    assert address.link.endswith(f"/archives/{school.physics}/p{question['ts'].replace('.', '')}")


async def test_only_what_is_meant_for_the_tutor_is_answered(school, slack):
    question = await school.ask("mine")
    slack.say(school.ben, question, "a classmate's chatter")
    slack.say(school.ada, question, f"<@{school.ben}> see you at six")
    slack.say(school.ben, school.physics, "@channel no class today")
    slack.say(school.ben, school.physics, "joined", subtype="channel_join")
    slack.say(school.ben, school.physics, "another app", bot_id="B2")
    slack.say(school.ben, school.lounge, "lunch?")
    called = slack.say(school.ben, school.lounge, f"<@{slack.bot_user}> what is 2:3:4?")
    await school.replies(called, 1)
    await slack.open_home(school.ada).acked()
    assert await school.all_heard() == ["mine", "what is 2:3:4?"]


async def test_a_ta_channel_goes_to_the_desk_and_never_to_the_tutor(school, slack):
    heard = []

    async def listen(event):
        heard.append(event["text"])

    school.front.staff_listeners.append(listen)
    slack.say(school.ben, school.tas, f"<@{slack.bot_user}> hello")
    assert await school.all_heard() == []
    assert heard == [f"<@{slack.bot_user}> hello"]


async def test_a_direct_chat_is_one_lesson_answered_where_the_student_wrote(school, slack):
    chat = slack.direct(school.ada)
    first = slack.say(school.ada, chat, "one")
    slack.say(school.ada, chat, "two")
    assert await school.texts(chat, 2) == ["re: one", "re: two"]
    school.tutor.fields = {"answers": (f"slack-{chat}-{slack.say(school.ada, first, '3')['ts']}",)}
    assert await school.texts(first, 1) == ["re: 3"]
    (address,) = set(school.tutor.addresses)
    assert address.private


async def test_a_burst_keeps_its_order_and_repeats_are_dropped(school, slack):
    question = await school.ask("0")
    for number in range(1, 6):
        slack.say(school.ada, question, str(number))
    for envelope in slack.envelopes:
        slack.send(envelope)
    await school.replies(question, 6)
    assert await school.all_heard() == list("012345")


async def test_only_a_real_edit_or_deletion_counts(school, slack):
    question = await school.ask("x = 4")
    slack.change(question, attachments=[{"text": "a link's preview"}])
    slack.edit(question, "x < 5")
    slack.send(slack.envelopes[0])
    more = slack.say(school.ada, question, "more")
    await school.replies(question, 2)
    slack.delete(more)
    slack.delete(question)
    await until(lambda: len(school.tutor.heard) == 5)
    assert await school.all_heard() == ["x = 4", "x < 5", "more", None, None]
    assert school.tutor.heard[1].post == Post(school.physics, question["ts"])


async def test_an_event_is_acked_only_once_it_is_stored(school, slack, monkeypatch):
    await school.ask("first")
    slack.redelivery_seconds = 0.3
    enqueue, was_acked = school.queue.enqueue, []

    async def away_at_first(address, event):
        was_acked.append(envelope.ack.done())
        if len(was_acked) == 1:
            raise RedisError
        return await enqueue(address, event)

    monkeypatch.setattr(school.queue, "enqueue", away_at_first)
    question = slack.say(school.ada, school.physics, "second")
    envelope = slack.envelopes[-1]
    await envelope.acked()
    assert was_acked == [False, False]
    assert await school.texts(question, 1) == ["re: second"]


async def test_what_was_written_during_downtime_is_read_first_and_once(school, monkeypatch):
    monkeypatch.setattr(catchup, "OVERLAP_SECONDS", 0)
    slack, chat = school.slack, school.slack.direct(school.ben)
    slack.say(school.ada, school.physics, "before the first start")
    async with school.bot():
        question = await school.ask("one")
        slack.say(school.ben, chat, "hello")
        await school.replies(chat, 1)
    slack.edit(question, "uno")
    slack.say(school.ada, question, "two")
    slack.say(school.ben, chat, "still there?")
    new = slack.say(school.ben, school.physics, "new")
    for _ in range(110):  # more than a page
        slack.say(school.ben, school.physics, "@here notice")
    slack.fail("conversations.history", Fault(429))
    async with school.bot():
        slack.say(school.ada, question, "three")
        assert await school.texts(question, 3) == ["re: one", "re: two", "re: three"]
        assert await school.texts(new, 1) == ["re: new"]
        assert await school.texts(chat, 2) == ["re: hello", "re: still there?"]
        heard = await school.all_heard()
    assert sorted(heard) == ["hello", "new", "one", "still there?", "three", "two", "uno"]


@pytest.mark.parametrize("fault", [Fault(429), Fault(503)])
@pytest.mark.parametrize("method", ["conversations.history", "conversations.replies"])
async def test_a_fault_while_catching_up_lets_no_live_message_ahead(school, method, fault):
    slack = school.slack
    async with school.bot():
        question = await school.ask("one")
    slack.say(school.ada, question, "two")
    slack.fail(method, *[fault] * 10_000)
    async with school.bot():
        slack.say(school.ada, question, "three")
        await until(lambda: len(slack.faults[method]) < 10_000 - 2)
        await asyncio.sleep(0.1)
        slack.faults.clear()
        assert await school.texts(question, 3) == ["re: one", "re: two", "re: three"]


async def test_catching_up_keeps_what_it_has_read_when_it_meets_a_limit(school):
    slack = school.slack
    async with school.bot():
        pass
    questions = [slack.say(school.ada, school.physics, "one") for _ in range(3)]
    for question in questions:
        slack.say(school.ada, question, "two")
    for _ in range(110):  # more than a page
        slack.say(school.ben, school.physics, "@here notice")
    for method in ("conversations.history", "conversations.replies"):
        slack.fail(method, *[None, Fault(429)] * 1000)
    async with school.bot():
        for question in questions:
            assert await school.texts(question, 2) == ["re: one", "re: two"]
    assert slack.calls.count("conversations.replies") < 10


async def test_a_message_that_redis_missed_is_not_overtaken(school, slack, monkeypatch):
    question = await school.ask("one")
    enqueue, faults = school.queue.enqueue, [RedisError]

    async def away_at_first(address, event):
        if faults:
            raise faults.pop()
        return await enqueue(address, event)

    monkeypatch.setattr(school.queue, "enqueue", away_at_first)
    slack.say(school.ada, question, "two")
    slack.say(school.ada, question, "three")
    assert await school.texts(question, 3) == ["re: one", "re: two", "re: three"]


async def test_the_bot_outlasts_a_swapped_socket_and_an_outage(school, slack):
    question = await school.ask("one")
    await slack.ask_to_reconnect()
    await until(lambda: slack.connections == 2)
    await slack.go_down()
    await until(lambda: not school.front.connected)
    slack.say(school.ada, question, "two")
    await slack.come_back()
    assert await school.texts(question, 2) == ["re: one", "re: two"]


@pytest.mark.parametrize("token", ["", "wrong"])
@pytest.mark.parametrize(("name", "fix"), [("bot_token", "xoxb-"), ("app_token", "xapp-")])
async def test_a_bad_token_gives_the_cause_and_the_fix(school, name, fix, token):
    with pytest.raises(PlatformError, match=f"SLACK_{name.upper()}.*{fix}"):
        await school.new_front(**{name: token}).run()


async def test_a_shared_message_is_read_before_its_comment(school, slack):
    photo = slack.file(b"pixels")
    original = slack.say(school.ben, school.lounge, "@channel solve x <3 & y > 2", files=[photo])
    await school.replies(slack.share(school.ada, school.physics, original), 1)
    await school.replies(slack.share(school.ada, school.physics, original, "how?"), 1)
    await school.ask("see", attachments=[{"text": "a link's preview", "is_msg_unfurl": True}])
    assert [(event.text, event.photos) for event in school.tutor.heard] == [
        ("solve x <3 & y > 2", (photo["url_private"],)),
        ("solve x <3 & y > 2\nhow?", (photo["url_private"],)),
        ("see", ()),
    ]


async def test_a_shared_mention_calls_nobody(school, slack):
    original = slack.add(slack.channel("other", joined=False), school.ben, text="<@U0TUTOR> hi")
    slack.share(school.ada, school.lounge, original)
    assert await school.all_heard() == []
