import pytest

from adapters.store.platform import Gone
from core.messages import Badge, Graph, Post, Reply, Scope, Unreact
from tests.standins.mailbox import until
from tests.standins.slack.rules import pings, shown
from tests.standins.slack.server import Fault

BADGE = Badge(Scope.ANSWER, "x < 4", "✓ Checked: x < 4", "2*x < 8")


def kinds(message):
    return [block["type"] for block in message["blocks"]]


@pytest.mark.parametrize(
    ("scope", "name"), [(Scope.ANSWER, "white_check_mark"), (Scope.CALCULATION, "abacus")]
)
async def test_a_badge_is_a_green_attachment_and_a_reaction(school, slack, scope, name):
    school.tutor.fields = {"badge": Badge(scope, "4", BADGE.text, BADGE.detail)}
    question = await school.ask()
    await until(lambda: slack.reactions[question["ts"]] == [name])
    (reply,) = slack.replies(question)
    assert reply["attachments"][0]["color"] == "#2eb67d"
    assert shown(reply) == "re: why?\n*✓ Checked: x < 4*\n2*x < 8"
    unreact = Unreact("u", Post(school.physics, question["ts"]), scope)
    for _ in range(2):
        await school.front.deliver(school.tutor.addresses[0], unreact)
    assert slack.reactions[question["ts"]] == []


async def test_nobodys_text_pings_anyone(school, slack):
    words = f"<!channel> <@{school.ben}> <https://x.example|here>"
    badge = Badge(Scope.ANSWER, words, words, words)
    school.tutor.fields = {"text": words, "suggestions": (words,), "badge": badge}
    (reply,) = slack.replies(await school.ask())
    assert not pings(reply) and shown(reply).count(words) == 4


async def test_a_long_reply_is_split_and_ends_with_its_buttons(school, slack):
    school.tutor.fields = {"text": "Is a < b & b > c? " * 300, "suggestions": ("Why?",)}
    question = await school.ask()
    await until(lambda: "actions" in kinds(slack.replies(question)[-1]))
    replies = slack.replies(question)
    assert len(replies) > 2 and all(kinds(reply) == ["section"] for reply in replies[:-1])
    assert "".join(map(shown, replies)).count("Is a < b & b > c?") == 300


async def test_a_problems_picture_follows_its_text(school, slack):
    school.tutor.fields = {"problem_id": "A1", "image": "lamp.png"}
    (reply,) = slack.replies(await school.ask())
    assert kinds(reply) == ["section", "image"]
    assert reply["blocks"][1]["alt_text"] == "The picture for problem A1"
    assert [file["content"] for file in slack.files.values()] == [b"\x89PNG lamp"]
    slack.fail("files.getUploadURLExternal", Fault("missing_scope"))
    (reply,) = slack.replies(await school.ask())
    assert "cannot show" in shown(reply)


async def test_formulas_and_graphs_are_pictures_in_place_with_alt_text(school, slack):
    text = "Look: $$x^2 < 9$$ and so?"
    school.tutor.fields = {"text": text, "graph": Graph(("x^2",)), "badge": BADGE}
    slack.fail("chat.postMessage", Fault(429), Fault("invalid_blocks"))
    (reply,) = slack.replies(await school.ask())
    assert kinds(reply) == ["section", "image", "section", "image"]
    assert [b["alt_text"] for b in reply["blocks"][1::2]] == ["x² &lt; 9", "Graph of x^2"]
    assert [file["content"][:4] for file in slack.files.values()] == [b"\x89PNG"] * 2


@pytest.mark.parametrize(
    ("method", "faults"),
    [
        ("files.getUploadURLExternal", [Fault("missing_scope")]),
        ("chat.postMessage", [Fault("invalid_blocks")] * 2),
    ],
)
async def test_a_refused_picture_leaves_the_formula_as_text(school, slack, method, faults):
    school.tutor.fields = {"text": "Look: $$x^2$$"}
    slack.fail(method, *faults)
    assert await school.texts(await school.ask(), 1) == ["Look: x²"]


@pytest.mark.parametrize(
    "fault",
    [
        Fault(None),
        Fault(None, after_acting=True),
        Fault(503, after_acting=True),
        Fault("internal_error", after_acting=True),
        Fault(429),
        Fault("rate_limited"),
        Fault("not_in_channel"),
    ],
)
async def test_a_failed_post_is_neither_lost_nor_repeated(school, slack, fault):
    slack.fail("chat.postMessage", fault)
    question = await school.ask("one")
    slack.say(school.ada, question, "two")
    assert await school.texts(question, 2) == ["re: one", "re: two"]


async def test_a_lost_answer_is_found_in_a_direct_chat_too(school, slack):
    slack.fail("chat.postMessage", Fault(None, after_acting=True))
    chat = slack.direct(school.ada)
    slack.say(school.ada, chat, "one")
    slack.say(school.ada, chat, "two")
    assert await school.texts(chat, 2) == ["re: one", "re: two"]


@pytest.mark.parametrize("fault", [Fault(429), Fault(500), Fault("too_many_reactions")])
async def test_a_failed_reaction_does_not_repeat_the_reply(school, slack, fault):
    school.tutor.fields = {"badge": BADGE}
    slack.fail("reactions.add", fault)
    question = await school.ask("one")
    second = slack.say(school.ada, question, "two")
    await until(lambda: slack.reactions[second["ts"]])
    assert len(slack.replies(question)) == 2
    assert bool(slack.reactions[question["ts"]]) is isinstance(fault.error, int)


async def test_a_reply_with_nowhere_to_go_is_dropped(school, slack):
    school.tutor.free.clear()
    question = slack.say(school.ada, school.physics, "oops")
    await slack.envelopes[-1].acked()
    slack.delete(question)
    await slack.envelopes[-1].acked()
    school.tutor.free.set()
    await until(lambda: len(school.tutor.heard) == 2)
    await school.ask()
    assert slack.posts(school.physics) == []
    slack.channels[school.physics]["archived"] = True
    with pytest.raises(Gone, match="is_archived"):
        await school.front.deliver(school.tutor.addresses[-1], Reply("r", "hello", "en"))


async def test_a_burst_beyond_slacks_rate_waits_its_turn(school, slack):
    slack.enforces_limits = True
    questions = [slack.say(school.ada, school.physics, str(number)) for number in range(7)]
    await until(lambda: all(map(slack.replies, questions)))
    assert "chat.postMessage" in slack.limited
    assert [len(slack.replies(question)) for question in questions] == [1] * 7


@pytest.mark.parametrize(
    ("long", "layout"),
    [
        ("Why is x < 3?", ["actions"]),
        ("Why do I take 5 from both sides if x < 3?", ["section", "section"]),
        ("為什麼要先在等號的兩邊同時減去五呢？", ["section", "section"]),
    ],
)
async def test_a_suggestion_is_shown_and_sent_whole(school, slack, long, layout):
    school.tutor.fields = {"suggestions": ("Why?", long)}
    (reply,) = slack.replies(await school.ask())
    assert kinds(reply)[1:] == layout
    slack.click(school.ada, reply, long)
    await until(lambda: school.tutor.heard[-1].text == long)
