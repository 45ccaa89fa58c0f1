"""Commands and buttons, against simcord: an imitation of Discord that shares none of our code."""

from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest
import simcord
from redis import ConnectionError

from adapters.store.queue import Queue
from bot.discord.front import DiscordFront
from core.course import Course, Entry
from core.messages import Button, Reply, Scope
from core.thread import Standing

PROBLEMS = (
    Entry("ohm-1", r"A 12 V battery drives a $4\,\Omega$ resistor. What current flows?", "3 A"),
    *(Entry(f"wave-{n}", "A wave " + "goes on and " * 30, "1") for n in range(40)),
)


class Desk:
    """The real store, but events stop here."""

    def __init__(self, queue):
        self.notes, self.address, self._store = queue.notes, queue.address, queue.store
        self.desk, self.staffroom = queue.desk, queue.staffroom
        self.store = queue.store
        self.privacy, self.events = queue.privacy, []

    async def enqueue(self, address, event):
        self.events.append((await self._store.settle(address), event))

    async def is_waiting(self, address):
        return False

    async def standings(self, course, student):
        return {"ohm-1": Standing("2*x*y @everyone", badge=Scope.ANSWER)}


@asynccontextmanager
async def classroom(**settings):
    course = Course("physics", "Physics", problems=PROBLEMS, **settings)
    async with Queue.open(None) as queue:
        desk = Desk(queue)
        library = SimpleNamespace(courses={course.id: course}, default=course)
        room = SimpleNamespace(desk=desk, new=lambda: DiscordFront("x", desk, library, None))
        room.front = room.new()
        async with simcord.run(room.front.client) as room.env:
            guild = room.env.create_guild()
            room.channel = guild.create_text_channel("physics")
            room.ada = guild.add_member(room.env.create_user("ada"))
            room.ben = guild.add_member(room.env.create_user("ben"))
            yield room


def kind_of(room, thread):
    return room.front.client.get_channel(thread.id).type


async def test_ask_opens_a_thread_that_shows_the_question():
    async with classroom() as room:
        result = await room.ada.slash(room.channel, "ask", question="is 2*x*y even? @everyone")
        ((address, event),) = room.desk.events
        (thread,) = room.channel.threads
        (shown,) = [message for message in thread.history() if message.id == int(event.post.id)]
        assert shown.content == f"{room.ada.mention} asked:\n> is 2\\*x\\*y even? @\u200beveryone"
        assert (address.thread, address.private) == (f"discord-{thread.id}", False)
        assert event.text == "is 2*x*y even? @everyone"
        assert result.response.ephemeral and thread.mention in result.response.content


@pytest.mark.parametrize(
    ("course", "options", "private"),
    [
        ({}, {"private": True}, True),
        ({"private_threads": True}, {}, True),
        ({"private_threads": True}, {"private": False}, False),
    ],
)
async def test_a_thread_is_private_by_choice_or_by_the_courses_default(course, options, private):
    async with classroom(**course) as room:
        await room.ada.slash(room.channel, "ask", question="why?", **options)
        (thread,) = room.channel.threads
        assert (kind_of(room, thread) is discord.ChannelType.private_thread) == private
        await room.ada.send(thread, "and then?")
        assert [(a.private, e.text) for a, e in room.desk.events] == [
            (private, "why?"),
            (private, "and then?"),
        ]


async def test_a_private_question_that_gets_no_thread_moves_to_a_direct_chat():
    async with classroom() as room:
        room.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
        result = await room.ada.slash(room.channel, "ask", question="a long one", private=True)
        assert result.response.ephemeral and "direct message" in result.response.content
        ((address, event),) = room.desk.events
        assert address.private and event.text == "a long one" and not room.channel.history()


async def test_problem_completes_ids_and_words():
    async with classroom() as room:

        async def offered(typed):
            return await room.ada.autocomplete(room.channel, "problem", "id", typed)

        (choice,) = await offered("BATTERY")
        assert choice["value"] == "ohm-1" and "4 Ω resistor" in choice["name"]
        waves = await offered("wave")
        assert len(waves) == 25 and all(len(choice["name"]) <= 100 for choice in waves)


async def test_problem_opens_a_thread_on_its_id():
    async with classroom() as room:
        unknown = await room.ada.slash(room.channel, "problem", id="ohm-9")
        assert "can't find problem ohm-9" in unknown.response.content
        await room.ada.slash(room.channel, "problem", id="OHM-1")
        assert [event.text for _, event in room.desk.events] == ["#ohm-1"]
        (thread,) = room.channel.threads
        assert "What current flows?" in thread.last_message.content


async def test_practice_opens_a_thread_unless_the_student_is_in_their_own():
    async with classroom() as room:
        await room.ada.slash(room.channel, "practice")
        (thread,) = room.channel.threads
        again = await room.ada.slash(thread, "practice")
        assert "in this thread" in again.response.content
        await room.ben.slash(thread, "practice")
        first, second, bens = (address for address, _ in room.desk.events)
        assert first.thread == second.thread == f"discord-{thread.id}" != bens.thread
        assert {event.button for _, event in room.desk.events} == {Button.PRACTICE}


async def test_progress_and_help_are_for_the_students_eyes_only():
    async with classroom() as room:
        progress = await room.ada.slash(room.channel, "progress")
        assert progress.response.ephemeral
        assert "✅ 2\\*x\\*y @\u200beveryone" in progress.response.content
        help = await room.ada.slash(room.channel, "help")
        assert help.response.ephemeral and "`/problem`" in help.response.content


async def test_forget_asks_in_private_and_deletes_on_a_click():
    async with classroom() as room:
        await room.ada.slash(room.channel, "ask", question="why?")
        ((address, _),) = room.desk.events
        preview = (await room.ada.slash(room.channel, "forget")).response
        assert preview.ephemeral and await room.desk.address(address.thread)
        await room.ada.click(preview, label="Delete my data")
        assert await room.desk.address(address.thread) is None


async def test_a_command_says_so_when_the_store_is_away():
    async with classroom() as room:

        async def away(*_):
            raise ConnectionError

        room.desk.standings = away
        result = await room.ada.slash(room.channel, "progress")
        assert "try again" in result.response.content
        assert [type(error.original) for error in room.env.errors] == [ConnectionError]


async def test_buttons_outlive_a_restart_and_serve_only_the_threads_student():
    async with classroom() as room:
        await room.ada.slash(room.channel, "ask", question="why?")
        ((address, _),) = room.desk.events
        (thread,) = room.channel.threads
        long = "Why is it that " + "very " * 30 + "large?"
        reply = Reply("r", "Think.", "zh-TW", suggestions=("What is $x^2$?", long))
        await room.front.deliver(address, replace(reply, buttons=(Button.HINT,)))
        message = thread.last_message
        await room.env.restart_bot(room.new().client)

        refused = await room.ben.click(message, label="給我提示")
        assert refused.followups[0].ephemeral and "/ask" in refused.followups[0].content
        for row in message.components:
            await room.ada.click(message, custom_id=row.children[0].custom_id)
        assert [(tap.button, tap.text) for _, tap in room.desk.events[1:]] == [
            (Button.SUGGESTION, "What is x²?"),
            (Button.SUGGESTION, long),
            (Button.HINT, ""),
        ]
        assert thread.last_message.content == f"{room.ada.mention} 選了：\n> 給我提示"
