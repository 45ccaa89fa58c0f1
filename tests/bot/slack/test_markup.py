import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack import layout
from bot.slack.markup import escape, render, typed, unescape
from core.display.spans import spans
from core.messages import Badge, Button, Reply, Scope
from tests.standins.slack.rules import check_message, pings

PIECES = ["<!here>", "&", "&lt;", ">", "*", "**", "`", "$", "$$x$$", "\n", " ", "a", "電", "😀"]
awkward = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("x &lt; 3 &amp;&amp; y &gt; 2", "x < 3 && y > 2"),
        ("&amp;lt;", "&lt;"),
        ("<@U123> is <http://x.id|x.id> right?", "is x.id right?"),
        (
            "see <#C1|physics> and <https://a.example/?b&amp;c>",
            "see physics and https://a.example/?b&c",
        ),
    ],
)
def test_what_a_person_typed_is_recovered(sent, meant):
    assert typed(sent) == meant


@pytest.mark.parametrize(
    ("text", "type", "sent"),
    [
        ("**Good.** Try `2*x < 3`.", "mrkdwn", "*Good.* Try `2*x &lt; 3`."),
        ("這是**電壓**喔", "mrkdwn", "這是\u200b*電壓*\u200b喔"),
        ("**So** 2 *x* y", "plain_text", "So 2 *x* y"),
        ("1:100:1000", "plain_text", "1:100:1000"),
        ("> 3", "plain_text", "&gt; 3"),
        ("_a_ ~b~", "plain_text", "_a_ ~b~"),
    ],
)
def test_only_the_tutors_own_styles_are_markup(text, type, sent):
    rendered = render(spans(text))
    assert (rendered["type"], rendered["text"]) == (type, sent)


@given(awkward)
def test_escaping_loses_nothing(text):
    assert unescape(escape(text)) == text


@settings(max_examples=40, deadline=None)
@given(awkward, st.sampled_from([1, 40, 400]))
def test_no_reply_passes_a_limit_or_pings(piece, times):
    text = "Look " + piece * times
    badge = Badge(Scope.ANSWER, text, text, text)
    suggestions = tuple(f"{number} {text}" for number in range(5))
    reply = Reply("r", text, "en", suggestions=suggestions, buttons=(Button.HINT,), badge=badge)
    for part in layout.parts(reply):
        message = layout.ending(layout.message(part), reply, "slack-C1-1.2", None)
        check_message(message)
        assert not pings(message)
