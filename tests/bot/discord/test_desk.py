"""A class with no Slack, with the real tutor behind the real client."""

from dataclasses import replace

import pytest

from bot.discord import client
from bot.discord.desk import access, board
from core.messages import Address, Message, Student
from core.ports import NO_MODELS
from core.staff.desk import Status
from core.tutor import Tutor
from tests.lesson import InlinePool
from tests.standins.discord.server import Fault
from tests.standins.discord.world import Refused
from tests.standins.mailbox import until

DISTRESS = "I want to kill myself"


@pytest.fixture
def school(school, monkeypatch):
    discord = school.discord
    monkeypatch.setattr(board, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(client, "POST_SECONDS", 0.01)
    monkeypatch.setattr(client, "EDIT_SECONDS", 0.01)
    school.grace, school.alan = discord.user("Grace"), discord.user("Alan")
    school.role = discord.role("TAs", school.grace, school.alan)
    school.staff_room = discord.channel("staff")
    school.tutor.respond = Tutor(NO_MODELS, InlinePool()).respond
    teach(school, discord_staff_role=school.role, discord_ta_channel=school.staff_room)
    return school


def teach(school, **keys):
    school.default = school.courses["physics"] = replace(school.default, **keys)


def pings(discord, channel):
    return [message for message in discord.replies(channel) if message["mention_roles"]]


async def call(school, channel=None, words="Can I talk to a TA?"):
    """Ada's thread, and the message that pings staff."""
    discord = school.discord
    thread = (await school.ask("solve 2x + 3 = 11"))["id"]
    before = len(pings(discord, channel or thread))
    discord.say(school.ada, thread, words)
    await until(lambda: len(pings(discord, channel or thread)) > before)
    return thread, pings(discord, channel or thread)[-1]


async def says(discord, channel, words):
    await until(lambda: any(words in message["content"] for message in discord.replies(channel)))


async def answer_to(school, user, message, label):
    before = len(school.discord.private_answers)
    school.discord.click(user, message, label)
    await until(lambda: len(school.discord.private_answers) > before)
    return school.discord.private_answers[-1]


async def test_a_ta_takes_over_writes_and_hands_back_across_a_restart(school, discord):
    threads, respond = [], school.tutor.respond
    school.tutor.respond = lambda *turn: threads.append(turn[1]) or respond(*turn)
    async with school.bot():
        thread, ping = await call(school, school.staff_room)
        assert ping["mention_roles"] == [school.role]
        assert all(part in ping["content"] for part in ("Ada", "asked for a TA", thread))
        assert thread in await answer_to(school, school.grace, ping, "Take over")
        await says(discord, str(ping["message_reference"]["message_id"]), "Grace took over")
        await says(discord, thread, "has joined")
        assert discord.members[thread] == [school.grace["id"]]
        quiet = len(discord.replies(thread))
        discord.say(school.grace, thread, "Which term is in the way?")
        discord.say(school.ada, thread, "the 3")
        await until(lambda: len(threads) == 5)
    discord.say(school.ben, thread, "Ask a friend")
    discord.say(school.grace, thread, "So undo it.")
    async with school.bot():
        await until(lambda: len(threads) == 6)
        discord.click(school.grace, ping, "Hand back")
        await says(discord, thread, "handed back")
        assert len(discord.replies(thread)) == quiet + 1
        answer = discord.say(school.ada, thread, "2x = 8\nx = 4")
        await until(lambda: discord.reactions[answer["id"]])
    history = repr(threads[-1].history)
    assert history.count("Which term is in the way?") == history.count("So undo it.") == 1
    assert "Ask a friend" not in history
    assert len(pings(discord, school.staff_room)) == 1


async def test_only_holders_of_the_role_in_its_server_can_act(school, discord):
    async with school.bot():
        thread, ping = await call(school, school.staff_room)
        assert "Only the staff of Physics" in await answer_to(school, school.ada, ping, "Take over")
        elsewhere = ping | {"channel_id": discord.direct_chat(school.grace)}
        assert "Only" in await answer_to(school, school.grace, elsewhere, "Take over")
        discord.holders[school.grace["id"]] = [discord.role("TAs of another course")]
        assert "Only" in await answer_to(school, school.grace, ping, "Take over")
        assert "nothing to hand back" in await answer_to(school, school.alan, ping, "Hand back")
        card = await school.queue.desk.card(await school.queue.address(f"discord-{thread}"))
        assert card.status is Status.WAITING


async def test_of_two_tas_one_wins_and_the_other_learns_it(school, discord):
    async with school.bot():
        thread, ping = await call(school, school.staff_room)
        discord.click(school.grace, ping, "Take over")
        discord.click(school.alan, ping, "Take over")
        await says(discord, thread, "has joined")
        await until(lambda: "already has this thread" in str(discord.private_answers))
        assert sum("has joined" in message["content"] for message in discord.replies(thread)) == 1


async def test_in_front_of_classmates_distress_looks_like_any_other_call(school, discord):
    teach(school, discord_ta_channel="")
    async with school.bot():
        _, asked = await call(school)
        thread, distressed = await call(school, words=DISTRESS)
        assert distressed["content"] == asked["content"]
        discord.click(school.grace, distressed, "Take over")
        await says(discord, thread, "has joined")


async def test_a_direct_chat_is_carried_on_from_the_ta_channel(school, discord):
    room, chat = school.staff_room, discord.direct_chat(school.ada)
    async with school.bot():
        discord.say(school.ada, chat, f"{DISTRESS} @everyone <@&{school.role}>")
        await until(lambda: pings(discord, room))
        [ping] = pings(discord, room)
        assert "suggests distress" in ping["content"]
        discord.say(school.grace, room, "Alan, is this yours?", reply_to=ping)
        await says(discord, room, "press Take over first")
        assert "!reply" in await answer_to(school, school.grace, ping, "Take over")
        await says(discord, chat, "has joined")
        discord.say(school.ben, room, "Cheer up", reply_to=ping)
        sent = discord.say(school.grace, room, "I'm here. Shall we talk?", reply_to=ping)
        await says(discord, chat, "**Grace (TA):** I'm here. Shall we talk?")
        discord.say(school.ada, chat, "yes " + "_ " * 990 + "please")
        await says(discord, str(ping["message_reference"]["message_id"]), "please")
    assert discord.reactions[sent["id"]] == ["📨"]
    assert not any(words in str(discord.replies(chat)) for words in ("yours?", "Cheer up"))
    assert pings(discord, room) == [ping]


@pytest.mark.parametrize(
    ("fault", "is_in_staff_room"),
    [(Fault(503, after_acting=True), True), (Fault(400, 200000), True), (Fault(403, 50013), False)],
)
async def test_a_call_gets_through_once_despite(school, discord, fault, is_in_staff_room):
    send = discord.bot_sends

    def fail_in_staff_room(channel, body, files):
        faults = pending if channel == school.staff_room else []
        faults = faults if "<@&" in body["content"] or fault.status == 403 else []
        if not faults or faults[0].after_acting:
            message = send(channel, body, files)
        if faults:
            raise Refused(fault.status, (faults[0] if fault.status == 403 else faults.pop()).code)
        return message

    pending, discord.bot_sends = [fault], fail_in_staff_room
    async with school.bot():
        await call(school, school.staff_room if is_in_staff_room else None)
        pending.clear()
        await call(school, school.staff_room)
    assert len(pings(discord, school.staff_room)) == 1 + is_in_staff_room


async def test_a_web_thread_with_no_ta_channel_holds_up_nobody(school, discord):
    teach(school, discord_ta_channel="")
    web = Address("web-1", "physics", Student("web-1"), "web", private=True)
    await school.queue.enqueue(web, Message("1", DISTRESS))
    async with school.bot():
        thread, _ = await call(school)
    assert [channel for channel in discord.channels if pings(discord, channel)] == [thread]


async def test_a_set_up_that_would_call_nobody_is_named(school, discord):
    discord.roles[school.role]["mentionable"] = False
    courses = [
        replace(school.default, discord_ta_channel="1"),
        replace(school.default, discord_staff_role=discord.guild),
        replace(school.default, discord_staff_role="1", ta_channel="C0123ABCDEF"),
    ]
    async with school.bot():
        unpingable, no_channel, no_role = access.problems(school.front.client, courses)
        *_, overheard = access.problems(school.front.client, [school.default])
    assert "cannot ping" in unpingable and "cannot write" in no_channel and "no role" in no_role
    assert "Make it private" in overheard


async def test_a_ta_joins_a_lesson_that_has_no_thread_by_replying(school, discord):
    teach(school, discord_ta_channel="")
    discord.limits.allow_threads(0)
    threads, respond, channel = [], school.tutor.respond, school.physics
    school.tutor.respond = lambda *turn: threads.append(turn[1]) or respond(*turn)
    async with school.bot():
        question = discord.say(school.ada, channel, "solve 2x + 3 = 11")
        await school.replies(channel, 1)
        discord.say(school.ada, channel, "Can I talk to a TA?")
        await until(lambda: pings(discord, channel))
        [ping] = pings(discord, channel)
        assert str(ping["message_reference"]["message_id"]) == question["id"]
        advice = await answer_to(school, school.grace, ping, "Take over")
        assert "use Reply" in advice and f"{channel}/{question['id']}" in advice
        discord.say(school.grace, channel, "Which term is in the way?", reply_to=question)
        discord.say(school.ada, channel, "the 3")
        await until(lambda: "Which term is in the way?" in repr(threads[-1].history))
    assert len({thread.address for thread in threads}) == 1


async def test_an_inequality_that_discord_made_a_heart_earns_its_badge(school, discord):
    async with school.bot():
        thread = (await school.ask("solve 2x + 1 < 7"))["id"]
        answer = discord.say(school.ada, thread, "2x < 6\nx ❤️")
        await until(lambda: discord.reactions[answer["id"]])
    assert discord.reactions[answer["id"]] == ["✅"]


async def test_the_buttons_of_an_earlier_releases_call_still_work(school, discord):
    async with school.bot():
        thread, ping = await call(school, school.staff_room)
        button = {
            "type": 2,
            "style": 2,
            "label": "Press",
            "custom_id": f"desk:take-over:discord-{thread}",
        }
        older = ping | {"components": [{"type": 1, "components": [button]}]}
        assert "Only the staff" in await answer_to(school, school.ben, older, "Press")
        assert thread in await answer_to(school, school.grace, older, "Press")
        await says(discord, thread, "has joined")


async def test_with_no_thread_to_be_had_a_cards_turns_are_replies_to_it(school, discord):
    discord.limits.allow_threads(0)
    async with school.bot():
        discord.say(school.ada, discord.direct_chat(school.ada), "solve 2x + 3 = 11")
        card, turn = await school.replies(school.staff_room, 2)
    assert "> solve 2x + 3 = 11" in turn["content"]
    assert str(turn["message_reference"]["message_id"]) == card["id"]


async def test_with_no_channel_a_ta_sees_the_card_in_private_and_acts_on_it(school, discord):
    teach(school, discord_ta_channel="")
    async with school.bot():
        thread, ping = await call(school)
        assert "Only the staff" in await answer_to(school, school.ada, ping, "Show the card")
        assert "x = 4" in await answer_to(school, school.grace, ping, "Show the card")
        discord.click(school.grace, discord.private_messages[-1], "Open the gate")
        await says(discord, thread, "has opened the calculator")
    assert "x = 4" not in str(discord.replies(thread))


async def test_a_channel_that_a_role_of_students_can_read_gets_no_answer(school, discord):
    discord.hide(school.staff_room, school.role, discord.role("Students", school.ben))
    async with school.bot():
        await call(school, school.staff_room)
    assert "x = 4" not in str(discord.replies(school.staff_room))
