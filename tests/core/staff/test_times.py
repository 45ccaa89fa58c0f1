from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.course import Course
from core.staff.commands.reporting import last_due
from core.staff.times import end_of

LONDON = ZoneInfo("Europe/London")
SATURDAY = datetime(2027, 3, 27, 14, 0, tzinfo=LONDON)  # the clocks change that night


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
