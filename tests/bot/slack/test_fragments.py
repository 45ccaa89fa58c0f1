import pytest

from bot import routing
from bot.routing import FRAGMENT_SECONDS
from tests.standins.mailbox import until


@pytest.fixture(autouse=True)
def real_gap(school, monkeypatch):
    monkeypatch.setattr(routing, "FRAGMENT_SECONDS", FRAGMENT_SECONDS)


async def test_quick_messages_in_a_channel_share_the_thread_of_the_first(school, slack):
    first = slack.say(school.ada, school.physics, "help")
    bens = slack.say(school.ben, school.physics, "mine")
    elsewhere = slack.say(school.ada, school.exams, "another course")
    second = slack.say(school.ada, school.physics, "2x = 8")
    assert await school.texts(first, 2) == ["re: help", "re: 2x = 8"]
    assert await school.texts(bens, 1) == ["re: mine"]
    assert await school.texts(elsewhere, 1) == ["re: another course"]
    assert slack.replies(second) == []


async def test_a_message_after_a_pause_is_a_new_question(school, slack):
    later = float((await school.ask("one"))["ts"]) + FRAGMENT_SECONDS + 1
    assert await school.texts(await school.ask("two", ts=f"{later:.6f}"), 1) == ["re: two"]


async def test_a_question_deleted_and_typed_again_gets_a_new_thread(school, slack):
    slack.delete(await school.ask("2x = 9"))
    await until(lambda: len(school.tutor.heard) == 2)
    assert await school.texts(await school.ask("2x = 8"), 1) == ["re: 2x = 8"]


async def test_the_rest_is_answered_when_the_first_message_is_deleted(school, slack):
    # Once Ben is answered the start-up scan is over, so Ada's messages come live and in order.
    await school.replies(slack.say(school.ben, school.physics, "hello"), 1)
    school.tutor.free.clear()
    first, second, _ = [slack.say(school.ada, school.physics, t) for t in ("oops", "a", "b")]
    slack.say(school.ben, school.physics, "@here notice")
    slack.delete(first)
    await slack.envelopes[-1].acked()
    school.tutor.free.set()
    slack.say(school.ada, second, "c")
    assert await school.texts(second, 3) == ["re: a", "re: b", "re: c"]
    assert slack.posts(school.physics) == []
