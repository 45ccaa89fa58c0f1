from tests.standins.slack.rules import shown
from tests.standins.slack.server import Fault


async def test_home_lists_the_longest_wait_first(room):
    for name in "Cy", "Ben", "Ada":
        await room.says(name, "I want to talk to a TA")
    await room.says("Di", "ohm-1")
    room.slack.click(room.alan, await room.posted("Cy"), "Take over")
    await room.posted("With Alan")
    await room.slack.open_home(room.grace).acked()

    home = room.slack.homes[room.grace]
    rows = [line for line in shown(home).splitlines() if " · " in line]
    assert rows == ["Ben · Waiting 0 min", "Ada · Waiting 0 min", "Cy · 🧑‍🏫 With Alan"]
    assert (await room.posted("Ben"))["ts"].replace(".", "") in shown(home)

    room.slack.click(room.alan, await room.posted("Ben"), "Resolve")
    await room.posted("Resolved")
    await room.slack.click(room.grace, home, "Refresh").acked()
    assert "Ben" not in shown(room.slack.homes[room.grace])


async def test_a_pause_stops_tutoring_until_it_is_lifted_and_both_are_posted(room):
    room.change_course(timezone="Asia/Taipei")
    room.slack.fail("chat.postMessage", Fault(500))
    assert "15:30 CST" in await room.command(room.grace, "pause until 15:30")
    await room.posted("Grace paused tutoring in Physics until", "15:30 CST")
    assert "15:30 CST" in await room.says("Ada", "ohm-1")

    await room.command(room.alan, "resume", room.slack.direct(room.alan))
    await room.posted("Alan resumed tutoring in Physics.")
    assert "15:30" not in await room.says("Ada", "ohm-1")


async def test_a_pause_that_cannot_be_made_says_why(room):
    lounge = room.slack.channel("lounge")
    room.change_course(staff=(room.grace, room.chemist))
    for text, why in [
        ("pause", "Say until when"),
        ("pause until 2020-01-01", "2020-01-01 00:00 has already passed"),
        ("pause 9999d", "120 days at most"),
        ("resume", "is not paused"),
    ]:
        assert why in await room.command(room.grace, text)
    assert "Only a course's staff" in await room.command(room.visitor, "pause 2h", lounge)
    assert "physics, chem" in await room.command(room.chemist, "pause 2h", lounge)
    assert "Chemistry" in await room.command(room.chemist, "pause chem 2h", lounge)
    assert not await room.queue.desk.closed_until("physics")


async def test_a_ta_goes_on_duty_and_opens_a_card_from_home(room):
    slack = room.slack
    await room.says("Ada", "ohm-1", "I want to talk to a TA")
    await slack.open_home(room.grace).acked()
    await slack.click(room.grace, slack.homes[room.grace], "Go on duty").acked()
    assert "On duty: Grace" in shown(slack.homes[room.grace])

    await slack.choose(room.grace, slack.homes[room.grace], "Ada").acked()
    assert "The key's answer: 8 A" in shown(slack.modal(room.grace))
    slack.click(room.grace, slack.modal(room.grace), "Take over")
    await room.is_told("Ada", "has joined")


async def test_a_student_gets_the_students_help(room):
    for words in "help", "", "nonsense":
        assert "AI tutor" in await room.command(room.visitor, words)
        assert "/tutor pause" in await room.command(room.grace, words)
    assert "Your progress" in await room.command(room.grace, "progress")
