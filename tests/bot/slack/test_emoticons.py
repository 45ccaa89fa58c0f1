import pytest

from bot.slack.content import text_of
from tests.standins.slack.workspace import as_sent


@pytest.mark.parametrize(
    "typed",
    [
        "(x - 2)(x - 8) = 0",
        "(x - 8)(x + 8) = 0",
        "x is in [2, 8)",
        "((x + 8) * 2 + 8)",
        "x <3",
        "0 < 2x <3",
        "x > 5 or x <3",
        "a = 1 so speed <3",
        "(x - 8) <3",
        "x <3.5",
        "0 <= 2 x <3",
        "x > 1 且x <3",
        "所以 x <3",
    ],
)
def test_maths_that_the_composer_made_an_emoji_is_read_as_typed(typed):
    assert ":" in as_sent(typed)
    assert text_of({"text": as_sent(typed)}) == typed


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("x = 4 8)", "x = 4"),
        ("(x - 8) = 0 8)", "(x - 8) = 0"),
        ("I = 2 A <3", "I = 2 A"),
        ("x <3 <3", "x <3"),
        ("x <3 :)", "x <3"),
        ("thanks! <3", "thanks!"),
        ("<3", ""),
        ("x = 4 D:", "x = 4"),
    ],
)
def test_a_smile_adds_no_number(typed, read):
    assert text_of({"text": as_sent(typed)}) == read
