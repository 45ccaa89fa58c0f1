import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.discord.layout import parts
from bot.discord.markup import escape, render, typed
from core.display.clipping import length
from core.display.spans import spans
from core.messages import Reply


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("2*x*y, ||v|| and a_1", r"2\*x\*y, \|\|v\|\| and a\_1"),
        ("x < 3 and [0, 1]", "x < 3 and [0, 1]"),
        ("<@123> <#4> <t:5> <script>", r"\<@123> \<#4> \<t:5> <script>"),
        ("[notes](https://a.example/b_c)", r"\[notes](https://a.example/b_c)"),
        ("- 3\n> 2\n# big\n1. one\n1.5 m", "\\- 3\n\\> 2\n\\# big\n1\\. one\n1.5 m"),
        ("1:100:1000", r"1\:100:1000"),
        ("@every$one$ $<$@5>", "@\u200beveryone <@5>".replace("<", r"\<")),
        ("**Is $x^2$ `a*b`?**", "**Is x² `a*b`?**"),
    ],
)
def test_only_the_replys_own_markup_is_markup(text, sent):
    assert render(spans(text)) == sent


@given(st.text("*_~|`\\<@#>-[]():1. \nx"))
def test_escaped_text_reads_back_as_it_was(text):
    assert re.sub(r"\\(\W|_)", r"\1", escape(text)) == text
    assert not re.search(r"[*_~|`]|<@", re.sub(r"\\.", " ", escape(text)))


def test_ids_in_mentions_and_emoji_do_not_reach_the_tutor():
    assert typed(r"<@12> <@&3> is 2\*x < 3? <:think:456>") == "is 2*x < 3?"


@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        ("x ❤️ and y ❤", "x <3 and y <3"),
        ("y = 2\n-1 <= x ❤️", "y = 2\n-1 <= x <3"),
        ("f(x) = x^2 for x ❤️", "f(x) = x^2 for x <3"),
        ("x = 4 ❤️", "x = 4 ❤️"),
        ("x > 5 ❤️", "x > 5 ❤️"),
        ("x ❤️ ❤️", "x <3 ❤️"),
        ("Well done! ❤️", "Well done! ❤️"),
    ],
)
def test_a_heart_is_less_than_three_where_there_is_something_to_compare(shown, meant):
    assert typed(shown) == meant


PIECES = ["*_" * 400, "😀" * 300, "word " * 150, "$$x^2$$", "`a`", "**b** ", "```\nc\n```", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_message_passes_the_limit(text):
    assert all(length(part.unicode) <= 2000 for part in parts(Reply("r", text, "en")))
