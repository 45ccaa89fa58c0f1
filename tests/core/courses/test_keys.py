import pytest

from core.course import Course, Quotas
from core.courses.keys import clashes, key_errors, key_slips

ROOM, DESK, TA, SNOWFLAKE = "C0123ABCDEF", "G0456ABCDEF", "U0789ABCDEF", "1234567890123456789"


def course(id="p", **keys):
    return Course(id, "Physics", **keys)


def test_a_sound_set_up_has_no_flaw():
    slack = {"slack_channels": (ROOM,), "ta_channel": DESK, "staff": (TA,)}
    sound = course(**slack, discord_channels=(SNOWFLAKE,), timezone="Asia/Taipei")
    assert [*key_errors(sound), *key_slips(sound), *clashes(sound, [course(ta_channel=DESK)])] == []


@pytest.mark.parametrize(
    ("keys", "place", "says"),
    [
        ({"timezone": "london"}, ("timezone",), "such as Europe/London"),
        ({"timezone": "UTC+8"}, ("timezone",), "such as Asia/Taipei"),
        ({"timezone": "Asia"}, ("timezone",), "not a time zone"),
        ({"timezone": "../UTC"}, ("timezone",), "not a time zone"),
        ({"discord_channels": (SNOWFLAKE, "#physics")}, ("discord_channels", 1), "Copy ID"),
        ({"discord_staff_role": "1.23E+18"}, ("discord_staff_role",), "not a Discord id"),
        ({"slack_channels": (ROOM,), "ta_channel": ROOM}, ("ta_channel",), "students would read"),
        ({"quotas": Quotas(messages_a_minute=0)}, ("quotas", "messages_a_minute"), "at least 1"),
    ],
)
def test_an_error(keys, place, says):
    [flaw] = key_errors(course(**keys))
    assert flaw.place == place
    assert says in f"{flaw.cause} {flaw.fix}"


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"ta_channel": DESK}, ("ta_channel",)),
        ({"staff": (TA,)}, ("staff",)),
        ({"ta_channel": DESK, "staff": (TA, "@grace")}, ("staff", 1)),
        ({"slack_channels": (TA,)}, ("slack_channels", 0)),
        ({"discord_channels": ("12345",)}, ("discord_channels", 0)),
        ({"discord_ta_channel": SNOWFLAKE}, ("discord_ta_channel",)),
        ({"quotas": Quotas(tokens_a_day=500)}, ("quotas", "tokens_a_day")),
    ],
)
def test_a_slip(keys, place):
    assert list(key_errors(course(**keys))) == []
    assert [flaw.place for flaw in key_slips(course(**keys))] == [place]


def test_two_courses_clash_whichever_is_read_first():
    taught, staffed = course("a", slack_channels=(ROOM,)), course("b", ta_channel=ROOM)
    assert [flaw.place for flaw in clashes(staffed, [taught])] == [("ta_channel",)]
    assert [flaw.place for flaw in clashes(taught, [staffed])] == [("slack_channels",)]
    assert [flaw.place for flaw in clashes(taught, [taught])] == [("slack_channels", 0)]
