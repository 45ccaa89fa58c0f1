import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.posts import WEEK
from bot.slack.desk.digest import last_due
from bot.slack.desk.times import end_of
from core.course import Course
from tests.standins.slack.rules import parts_of, shown
from tests.standins.slack.server import Fault

LONDON = ZoneInfo("Europe/London")
SATURDAY = datetime(2027, 3, 27, 14, 0, tzinfo=LONDON)  # the clocks change that night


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


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("2h", "03-27 16:00"),
        ("for 1 hour 30 minutes", "03-27 15:30"),
        ("1h30m", "03-27 15:30"),
        ("1.5h", "03-27 15:30"),
        ("24h", "03-28 15:00"),
        ("2小時", "03-27 16:00"),
        ("until 15:30", "03-27 15:30"),
        ("until 9:00", "03-28 09:00"),
        ("until 3PM", "03-27 15:00"),
        ("till 12:15 am", "03-28 00:15"),
        ("tomorrow 16:00", "03-28 16:00"),
        ("到明天 9：30", "03-28 09:30"),
        ("until Monday at 9am", "03-29 09:00"),
        ("until sat", "04-03 00:00"),
        ("until 2027-04-02", "04-02 00:00"),
        ("2027/4/2 12:00", "04-02 12:00"),
    ],
)
def test_the_end_of_a_pause(words, end):
    assert end_of(words, SATURDAY).astimezone(LONDON).strftime("%m-%d %H:%M") == end


@pytest.mark.parametrize(
    "words", ["", "until", "at 5", "2", "soon", "25:00", "15pm", "2027-02-30", "4/2", "2 months"]
)
def test_no_end_is_guessed(words):
    with pytest.raises(ValueError):
        end_of(words, SATURDAY)


def test_the_digest_falls_due_on_monday_morning_where_the_course_is():
    course = Course("c", "C", timezone="Asia/Taipei")
    monday = datetime(2027, 1, 4, 8, tzinfo=ZoneInfo("Asia/Taipei"))
    assert last_due(course, monday.timestamp()) == monday.date()
    assert str(last_due(course, monday.timestamp() - 1)) == "2026-12-28"


async def test_the_digest_comes_with_its_chart_once_a_week_across_restarts(closed_room):
    room = closed_room
    await room.says("Ada", "ohm-1", "I = 24*3 = 72 A")

    def digests():
        return [post for post in room.slack.posts(room.tas) if "Ada" not in shown(post)]

    for weeks, count in (0, 0), (1, 1), (1, 1), (2, 2):
        async with room.bot():
            report = await room.command(room.grace, "report")
            await room.front.digests.post_those_due(time.time() + weeks * WEEK)
        assert len(digests()) == count

    assert "ohm-1" in report and shown(digests()[0]) == report
    [chart] = [part["slack_file"] for part in parts_of(digests()[0]) if "slack_file" in part]
    assert room.slack.files[chart["id"]]["content"].startswith(b"\x89PNG")
