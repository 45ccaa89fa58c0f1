import asyncio
import json
from dataclasses import asdict
from hashlib import sha256

import pytest

from adapters.store.courier import Courier
from bot.slack import desk
from core.course import Entry
from tests.bot.discord.conftest import stop
from tests.standins.mailbox import until
from tests.standins.slack.rules import shown


@pytest.fixture
async def card(room):
    await room.says("Ada", "ohm-1", "I want to talk to a TA")
    await room.thread(card := await room.posted("Ada", "Waiting"), "asked for a TA")
    return card


async def test_buttons_follow_the_card(room, card):
    on_the_problem = ["Open the gate", "Accept answer"]
    assert room.buttons(card) == ["Take over", "Reply", *on_the_problem, "Resolve"]
    room.slack.click(room.grace, card, "Take over")
    await room.posted("With Grace")
    assert room.buttons(card) == ["Reply", "Hand back", *on_the_problem, "Resolve"]

    room.slack.click(room.grace, card, "Open the gate")
    await room.is_told("Ada", "has opened the calculator")
    room.slack.submit(room.grace, await room.opens(room.grace, card, "Accept answer"), text="8 A")
    await room.posted("Badge: 8 A")
    room.slack.click(room.grace, card, "Resolve")
    await room.posted("Resolved")
    assert room.buttons(card) == ["Take over", "Reply", "Withdraw badge"]

    room.slack.submit(room.alan, await room.opens(room.alan, card, "Withdraw badge"), text="Oops")
    await room.is_told("Ada", "**Alan**, a TA, has withdrawn the badge for this problem. Oops")


async def test_of_two_tas_who_click_at_once_one_wins_and_the_other_is_told(room, card):
    names = {room.grace: "Grace", room.alan: "Alan"}
    for user in names:
        room.slack.click(user, card, "Take over")

    await until(lambda: room.slack.ephemeral)
    [told] = room.slack.ephemeral
    loser, [winner] = names.pop(told["user"]), names.values()
    assert shown(told) == f"{loser} did not take over: {winner} already has this thread."
    await room.posted(f"With {winner}")
    await room.is_told("Ada", winner)
    assert loser not in str(room.told("Ada"))


@pytest.mark.parametrize("who", ["visitor", "chemist"])
async def test_only_this_courses_staff_can_act_or_look(room, card, who):
    slack, user = room.slack, getattr(room, who)
    for label in room.buttons(card):
        slack.click(user, card, label)
    slack.say(user, card, "!reply the answer is 8")
    await until(lambda: len(slack.ephemeral) == len(room.buttons(card)) + 1)
    for told in slack.ephemeral:
        assert told["user"] == user and "Only the staff of Physics" in shown(told)
    for command in "pause 2h", "resume", "report":
        assert "Only the staff of Physics" in await room.command(user, command)
    assert "Only the staff of Physics" in await room.command(user, "report physics", room.labs)
    await slack.open_home(user).acked()

    assert "Ada" not in shown(slack.homes[user])
    assert not slack.views and not await room.actions("Ada")
    assert not await room.queue.desk.closed_until("physics")


async def test_a_ta_who_leaves_the_staff_cannot_send_a_modal_that_was_open(room, card):
    modal = await room.opens(room.alan, card, "Reply")
    room.change_course(staff=(room.grace,))
    answer = await room.slack.submit(room.alan, modal, text="It is 8").acked()
    assert "Only the staff of Physics" in answer["errors"]["text"]
    assert not await room.queue.is_waiting(room.address("Ada")) and not await room.actions("Ada")


async def test_a_take_over_silences_a_slow_model_which_later_learns_what_was_said(room, card):
    room.model.lines = ["Here is a late thought."]
    room.model.free.clear()
    await room.sends("Ada", "is it about charge?")
    await room.model.thinking.wait()
    room.slack.click(room.grace, card, "Take over")
    await room.is_told("Ada", "has joined")  # while the model is still thinking
    room.model.free.set()
    await room.thread(card, "is it about charge?")
    room.slack.say(room.grace, card, "!reply Think of a hose.")
    room.slack.say(room.grace, card, "!back")
    await room.is_told("Ada", "handed back")
    assert "late thought" not in str(room.told("Ada"))

    await room.says("Ada", "so what now?")
    assert "Think of a hose." in json.dumps(asdict(room.model.requests[-1]), default=str)


async def test_only_commands_are_relayed_and_each_once(room, card):
    slack, before = room.slack, len(room.told("Ada"))
    slack.say(room.grace, card, "!take")
    for talk in "she has not read the notes", "!!! again", "try !reply next time":
        slack.say(room.alan, card, talk)
    typed = slack.say(room.grace, card, "！Reply is x < 3 & y > 2?\nLook again.")
    slack.message_event(room.tas, typed)
    link = "!reply see <https://a.example/n|the notes>"
    slack.add(room.tas, room.grace, text=link, thread_ts=card["ts"])

    await room.is_told("Ada", "the notes")
    assert room.told("Ada")[before + 1 :] == [
        "**Grace (TA):** is x < 3 & y > 2?\nLook again.",
        "**Grace (TA):** see the notes (https://a.example/n)",
    ]


async def test_a_tas_maths_reaches_the_student_as_typed(room, card):
    room.slack.say(room.grace, card, "!reply In part 8) try D: is (x - 8) <3 there?")
    await room.is_told("Ada", "In part 8) try D: is (x - 8) <3 there?")


async def test_a_command_that_does_nothing_says_why(room, card):
    for where, text, why in [
        (card, "!repyl hello", "you can type: !reply"),
        (card, "!reply", "the message is empty"),
        (card, "!reply " + "a" * 4001, "the limit is 4000"),
        (card, "!back", "nothing to hand back"),
        (card, "!accept", "claimed no value"),
        (room.tas, "!reply hello", "under a student's card"),
    ]:
        room.slack.say(room.grace, where, text)
        await room.whispered(room.grace, why)
    assert len(room.told("Ada")) == 2


async def test_a_thread_with_a_ta_goes_ahead_of_the_backlog(closed_room, monkeypatch):
    room = closed_room
    monkeypatch.setattr(desk, "POST_SECONDS", 0.3)
    await room.says("Ada", "I want to talk to a TA")
    for name in "BCDEFGHIJK":
        await room.says(name, "hello")
    async with room.bot():
        room.slack.click(room.grace, card := await room.posted("Ada"), "Take over")
        await room.thread(card, "Grace took over")
        assert len(room.slack.posts(room.tas)) < 11


async def test_a_student_in_slack_is_answered_in_their_own_thread(room):
    slack = room.slack
    room.change_course(slack_channels=(channel := slack.channel("physics"),))
    courier = asyncio.create_task(Courier(room.queue.store, room.front).run())
    question = slack.say(slack.user("Ben"), channel, "ohm-1")
    await room.thread(card := await room.posted("Ben", "Slack"), "ohm-1")
    slack.say(room.grace, card, "!reply Is I < V? @channel")
    *_, reply = await room.thread(question, "Is I < V?")
    await stop(courier)
    assert "Grace (TA)" in shown(reply) and "<!channel>" not in str(reply)


async def test_the_buttons_of_an_earlier_releases_posts_still_work(room, card):
    thread = room.address("Ada").thread
    await room.front.notes.set(
        f"ticket:{(ticket := sha256(thread.encode()).hexdigest()[:32])}", thread
    )
    await room.queue.desk.add_entry("physics", Entry("train-1", "How fast is it?", "60 km/h"))

    def older(id, value):
        label = {"type": "plain_text", "text": "Press"}
        button = {"type": "button", "action_id": f"desk:{id}", "text": label, "value": value}
        return card | {"blocks": [{"type": "actions", "elements": [button]}]}

    reply = await room.opens(room.grace, older("reply", ticket), "Press")
    room.slack.submit(room.grace, reply, text="Still here")
    await room.is_told("Ada", "Still here")
    form = await room.opens(room.alan, older("correct-entry", '["physics", "train-1"]'), "Press")
    assert "60 km/h" in str(form)
    room.slack.click(room.visitor, older("take-over", ticket), "Press")
    await room.whispered(room.visitor, "Only the staff of Physics")
