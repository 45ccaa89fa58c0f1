import asyncio

from redis import RedisError

from bot.slack import workspace
from core.messages import Button
from tests.standins.mailbox import until
from tests.standins.slack.rules import pings, shown

LONG = "Why is x < 3 & " + "not anything else, " * 6 + "in the end?"


async def answer(slack, user, channel, text):
    return shown(await slack.slash(user, channel, text).acked())


async def test_buttons_outlive_a_restart_and_serve_only_the_threads_student(school):
    slack = school.slack
    school.tutor.fields = {"suggestions": (LONG,), "buttons": (Button.HINT,)}
    async with school.bot():
        question = await school.ask()
    (reply,) = slack.replies(question)
    async with school.bot():
        await slack.click(school.ben, reply, "Hint").acked()
        await slack.click(school.ada, reply, "Hint").acked()
        await slack.click(school.ada, reply, shown(reply).split("\n")[1]).acked()
        texts = await school.texts(question, 5)
    taps = [(tap.button, tap.text) for tap in school.tutor.heard[1:]]
    assert taps == [(Button.HINT, ""), (Button.SUGGESTION, LONG)]
    assert f"Ada chose: {LONG}" in texts
    (refusal,) = slack.ephemeral
    assert (refusal["user"], refusal["thread_ts"]) == (school.ben, question["ts"])
    assert "for a classmate" in shown(refusal)


async def test_a_classmate_is_offered_a_thread_of_their_own(school, slack):
    question = await school.ask()
    slack.say(school.ben, question, f"<@{slack.bot_user}> and if x < 0?")
    await until(lambda: slack.ephemeral)
    for _ in range(2):
        await slack.click(school.ben, slack.ephemeral[0], "Open my own thread").acked()
    (own,) = slack.posts(school.physics)
    assert await school.texts(own, 1) == ["re: and if x < 0?"]
    assert school.tutor.addresses[-1].student.name == "Ben"


async def test_help_and_progress_speak_the_language_of_the_students_slack(school, slack):
    mei = slack.user("Mei", "zh-TW")
    for text in ("help", "", "nonsense"):
        assert "`/tutor problem ID`" in await answer(slack, school.ada, school.physics, text)
    assert "AI 家教" in await answer(slack, mei, school.physics, "help")
    assert "progress in Exams" in await answer(slack, school.ada, school.exams, "Progress")


async def test_practice_opens_a_thread_with_a_tap(school, slack):
    assert "/archives/" in await answer(slack, school.ada, school.physics, "practice")
    (root,) = slack.posts(school.physics)
    assert shown(root) == "Ada asked:\nSet me a practice problem"
    await school.texts(root, 1)
    assert [tap.button for tap in school.tutor.heard] == [Button.PRACTICE]


async def test_a_problem_opens_a_thread_that_the_student_carries_on(school, slack):
    assert "/archives/" in await answer(slack, school.ada, school.physics, "problem a1")
    (root,) = slack.posts(school.physics)
    assert shown(root) == "Ada asked:\nA1: Solve x² < 9."
    slack.say(school.ada, root, "x < 3")
    assert await school.texts(root, 2) == ["re: #A1", "re: x < 3"]


async def test_a_private_course_or_a_closed_channel_opens_a_direct_chat(school, slack):
    closed = slack.channel("closed", joined=False)
    for user, channel in ((school.ada, school.exams), (school.ben, closed)):
        assert "direct message" in await answer(slack, user, channel, "problem E1")
        assert (await school.texts(slack.direct(user), 2))[1] == "re: #E1"
        assert slack.posts(channel) == []
    assert {address.course for address in school.tutor.addresses} == {"exams"}


async def test_an_unknown_problem_lists_those_there_are(school, slack):
    said = await slack.slash(school.ada, school.physics, "problem <!channel>").acked()
    assert shown(said) == "I can't find problem <!channel>.\nProblems you can pick: A1"
    assert not pings(said)
    assert "/tutor problem A1" in await answer(slack, school.ada, school.physics, "problem")


async def test_with_redis_away_a_command_or_click_asks_for_another_try(school, slack, monkeypatch):
    async def away(*_):
        raise RedisError

    school.tutor.fields = {"buttons": (Button.HINT,)}
    (reply,) = slack.replies(await school.ask())
    monkeypatch.setattr(school.queue, "standings", away)
    monkeypatch.setattr(school.queue, "address", away)
    assert "try again" in await answer(slack, school.ada, school.physics, "progress")
    await slack.click(school.ada, reply, "Hint").acked()
    assert "try again" in shown(slack.ephemeral[0])


async def test_a_name_goes_when_its_student_is_forgotten(school, slack):
    await school.ask()
    await answer(slack, school.ada, school.physics, "forget yes")
    slack.users[school.ada]["profile"]["display_name"] = "Somebody"
    await school.ask()
    assert [address.student.name for address in school.tutor.addresses] == ["Ada", "Somebody"]


async def test_a_name_is_not_kept_for_long(school, slack, monkeypatch):
    monkeypatch.setattr(workspace, "MEMORY_SECONDS", 0)
    await school.front.workspace.person(school.ada)
    slack.users[school.ada]["profile"]["display_name"] = "Somebody"
    await asyncio.sleep(0.01)
    assert (await school.front.workspace.person(school.ada)).name == "Somebody"
