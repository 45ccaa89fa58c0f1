import asyncio

from bot import mirror
from bot.slack import desk
from bot.slack.desk import board
from core.staff.calling import everyone
from core.staff.cards import turns_view
from core.staff.desk import Note
from tests.standins.mailbox import until
from tests.standins.slack.rules import pings, shown
from tests.standins.slack.server import Fault

CALL = "I want to talk to a TA"


def said(posts, name):
    return [turn.partition("\n")[0] for turn in "\n".join(map(shown, posts)).split(f"{name}\n")[1:]]


async def test_a_thread_has_a_card_and_a_post_for_each_turn(room):
    await room.says("Ada", "ohm-1")
    card = await room.posted("Ada · 💬 With the tutor", "ohm-1 (in the key)", "Open the original")
    await room.thread(card, "no set-up yet · calculator locked")
    await room.says("Ada", "why?")
    await room.thread(card, "why?")
    await room.says("Ada", "I = V/R = 24/3 = 8 A")

    await room.posted("Solved", "Badge: 8 A")
    posts = await room.thread(card, "claim checked · correct")
    assert [said([post], "Ada") for post in posts] == [
        ["ohm-1"],
        ["why?"],
        ["I = V/R = 24/3 = 8 A"],
    ]
    assert room.slack.calls.count("chat.update") == 1
    assert not any(map(pings, [card, *posts]))
    assert room.address("Ada").thread not in str([card, *posts])


async def test_an_escalation_calls_the_staff_ahead_of_a_merged_backlog(closed_room):
    room = closed_room
    await room.says("Ben", "ohm-1", "why?", "how?")
    await room.says("Ada", "ohm-1", CALL)
    async with room.bot():
        [backlog] = await room.thread(await room.posted("Ben"), "how?")

    card, call, *_ = room.slack.messages[room.tas]
    assert "Ada · 🙋 Waiting for a TA" in shown(card)
    assert "The student asked for a TA. Problem: ohm-1" in shown(call)
    assert call["reply_broadcast"] and pings(call) == {f"@{room.grace}", f"@{room.alan}"}
    assert said([backlog], "Ben") == ["ohm-1", "why?", "how?"]


async def test_an_escalation_does_not_wait_for_the_routine_pace(closed_room, monkeypatch):
    monkeypatch.setattr(desk, "POST_SECONDS", 1000)
    async with (room := closed_room).bot():
        await room.says("Ben", "ohm-1")
        routine = await room.posted("Ben")
        await room.says("Ada", CALL)
        await room.thread(await room.posted("Ada"), "asked for a TA")
        assert not room.slack.replies(routine)


async def test_an_escalation_does_not_wait_for_a_post_that_hangs(room, monkeypatch):
    post, hangs = room.front.client.chat_postMessage, asyncio.Event()

    async def slow_for_ben(**message):
        if "Ben" in message["text"]:
            hangs.set()
            await asyncio.Future()
        return await post(**message)

    monkeypatch.setattr(room.front.client, "chat_postMessage", slow_for_ben)
    await room.says("Ben", "ohm-1")
    await hangs.wait()
    await room.says("Ada", CALL)
    await room.thread(await room.posted("Ada"), "asked for a TA")


async def test_after_an_outage_the_mirror_catches_up_in_order(room):
    await room.says("Ada", "ohm-1")
    card = await room.posted("Ada")
    await room.thread(card, "ohm-1")
    await room.slack.go_down()
    talk = [f"why {letter}?" for letter in "abcdefghijkl"]
    await room.says("Ben", "jacket-1")
    await room.says("Cy", "jacket-1")
    await room.says("Ada", *talk, "I = V/R = 24/3 = 8 A")  # students are not held up
    await room.slack.come_back()

    posts = await room.thread(card, "correct")
    await room.posted("Ada", "Solved")
    assert said(posts, "Ada") == ["ohm-1", *talk, "I = V/R = 24/3 = 8 A"]
    assert len(posts) == 3
    assert [shown(root).split()[0] for root in room.slack.posts(room.tas)] == ["Ada", "Ben", "Cy"]


async def test_a_post_whose_outcome_is_lost_is_made_once_though_the_backlog_grows(
    closed_room, monkeypatch
):
    room, slack = closed_room, closed_room.slack
    monkeypatch.setattr(board, "OUTAGE_RETRY_SECONDS", 1000)
    await room.says("Ada", "ohm-1")
    for posts, text in (1, "why?"), (2, "I = V/R = 24/3 = 8 A"):
        slack.fail("chat.postMessage", Fault(None, after_acting=True))
        async with room.bot():
            await until(lambda posts=posts: len(slack.messages[room.tas]) == posts)
        await room.says("Ada", text)

    async with room.bot():
        posts = await room.thread(card := await room.posted("Solved"), "correct")
    assert slack.posts(room.tas) == [card]
    assert said(posts, "Ada") == ["ohm-1", "why?", "I = V/R = 24/3 = 8 A"]


async def test_a_limit_on_edits_holds_up_no_post_and_a_restart_loses_no_edit(closed_room):
    room = closed_room
    room.slack.fail("chat.update", Fault(429, retry_after=1000))
    room.slack.fail("chat.postMessage", Fault(429))
    async with room.bot():
        await room.says("Ada", "ohm-1")
        card = await room.posted("Ada")
        await room.says("Ada", "I = V/R = 24/3 = 8 A")
        await until(lambda: "chat.update" in room.slack.calls)
        await room.says("Ben", CALL)
        await room.thread(await room.posted("Ben"), "asked for a TA")
        assert "Solved" not in shown(card)
    async with room.bot():
        await room.posted("Ada", "Solved")


async def test_a_flagged_only_course_shows_nothing_until_a_flag_and_then_recent_turns(room):
    room.change_course(mirror_flagged_only=True)
    await room.says("Ben", "ohm-1")
    await room.says("Ada", "ohm-1", "why?", "how?", CALL)

    posts = await room.thread(card := await room.posted("Ada"), "asked for a TA")
    assert said(posts, "Ada") == ["ohm-1", "why?", "how?", CALL]
    assert room.slack.posts(room.tas) == [card]


async def test_names_and_words_stay_text(room):
    name, text = "<!channel> *Ada*", "is a < b & <!here> <@U1> <https://x.example|y> *so*?"
    room.model.lines = ["What do <!everyone> & you think?"]
    await room.says(name, "ohm-1", text)

    posts = await room.thread(card := await room.posted(name), text)
    assert "<!everyone> & you" in shown(posts[0])
    assert not any(map(pings, [card, *posts]))


async def test_the_longest_turn_fits_in_a_post(room):
    await room.says("Ada", CALL)
    card = await room.queue.desk.card(room.address("Ada"))
    channel = board.SlackBoard(room.front.client, room.front.notes, room.front.workspace)
    for sign in '<"\\😀':
        note = Note("n", 0, *[sign * 40_000] * 2, "correct", card.flags[0], sign * 300)
        view = turns_view(room.default, card, [note], everyone(room.default))
        assert channel.fits(view)
        await channel.post(room.default, card, (await room.posted("Ada"))["ts"], view, sign)


async def test_a_deleted_card_is_posted_again(room):
    await room.says("Ada", "ohm-1")
    await room.thread(card := await room.posted("Ada"), "ohm-1")
    room.slack.messages[room.tas].remove(card)
    await room.says("Ada", "I = V/R = 24/3 = 8 A")
    await until(lambda: "chat.update" in room.slack.calls)
    await room.says("Ada", "thanks")
    await room.thread(await room.posted("Ada · "), "thanks")


async def test_staff_read_the_courses_language(room):
    room.change_course(language="zh-TW")
    await room.says("Ada", CALL)
    assert "接手" in room.buttons(await room.posted("等待助教", "學生想找助教"))


async def test_a_thread_that_cannot_be_shown_holds_up_no_other(closed_room, monkeypatch):
    room, lay_out = closed_room, mirror.card_view
    faults = [KeyError("a fault of our own")]

    def faulty(course, card):
        if faults and card.address.student.name == "Ada":
            raise faults[0]
        return lay_out(course, card)

    monkeypatch.setattr(mirror, "card_view", faulty)
    monkeypatch.setattr(mirror, "SET_ASIDE_SECONDS", 0.2)
    await room.says("Ada", CALL)
    await room.says("Ben", "ohm-1")
    async with room.bot():
        await room.thread(await room.posted("Ben"), "ohm-1")
        faults.clear()
        await room.thread(await room.posted("Ada"), CALL)
