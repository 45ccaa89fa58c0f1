"""A teacher's changes from chat, on a real Redis, seen by a second process and after a restart."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from adapters.courses import importing, merging
from adapters.courses.answer_key import AnswerKey
from adapters.courses.live import LiveCourses
from adapters.courses.upkeep import Upkeep
from adapters.store import setup_code
from adapters.store.queue import Queue
from adapters.store.setup_code import Redeemed
from adapters.store.turns import Turns
from core.course import Course, Enrolled, Entry, HomeworkSet
from core.messages import Address, Message, Scope, Student
from core.ports import NO_MODELS
from core.staff.changes import ChangeRefused, with_problems
from core.tutor import Tutor
from tests.adapters.store.test_formats import STORED
from tests.lesson import COURSE, JACKET, OHM, InlinePool
from tests.standins.redis_server import RedisServer

WRONG = Entry(OHM.id, OHM.text, "72 A")
GRACE = "slack-U1"


@pytest.fixture
def server(tmp_path, monkeypatch):
    for module in (importing, merging):  # a process for each file would take seconds
        monkeypatch.setattr(module, "with_pool", lambda work, *_: asyncio.run(work(InlinePool())))
    with RedisServer(tmp_path) as server:
        yield server


class Process:
    def __init__(self, queue, file, is_sample):
        self.queue, self.store = queue, queue.store
        self.files = SimpleNamespace(courses={file.id: file})
        self.live = LiveCourses(self.files, self.store, is_sample=is_sample)
        self.key = AnswerKey(self.live, self.store, InlinePool())
        self.upkeep = Upkeep(self.live, queue, settling=0)
        tutor = Tutor(NO_MODELS, InlinePool())
        self.turns = Turns(self.store, tutor, lambda: self.files.courses, 60)

    async def hears(self, name, *lines, course="physics"):
        """The replies, after any that were waiting."""
        address = await self.store.settle(Address(name, course, Student(name, name), "discord"))
        for line in lines:
            await self.store.append(address, Message(f"{name}{line}", line))
        await self.turns.drain(address)
        return [reply async for reply in self.store.outbox(address)]

    async def uploads(self, course, *entries):
        rows = ["Question,Answer", *(f'"{entry.text}",{entry.answer}' for entry in entries)]
        return await self.key.upload(course, "../key.csv", "\n".join(rows).encode())


@asynccontextmanager
async def process(server, file=COURSE, is_sample=False):
    async with Queue.open(server.url) as queue:
        started = Process(queue, file, is_sample)
        await started.live.refresh()
        yield started


async def refusal(call):
    with pytest.raises(ChangeRefused) as refused:
        await call
    return refused.value.told("en")


async def test_a_course_is_made_taught_and_mended_with_no_file(server):
    sample = replace(COURSE, id="sample")
    async with process(server, sample, True) as serve, process(server, sample, True) as worker:
        assert "sample" in await refusal(serve.live.change("sample", lambda course: course))
        made = await serve.live.create("Physics", lambda c: replace(c, staff=("U1",)))
        assert (list(serve.live.courses), made.problems) == (["physics"], ())
        upload = await serve.uploads("physics", WRONG, replace(JACKET, answer=""))
        assert "Row 3: The answer is empty" in upload.preview and not serve.live.default.problems
        await serve.key.confirm("physics", upload.id, GRACE)
        assert "upload the file again" in await refusal(serve.key.confirm("physics", upload.id, ""))
        await serve.upkeep.catch_up()

        assert not (await worker.hears("ada", "Q1", "I = 24/3 = 8 A"))[-1].badge
        assert (await worker.hears("ben", "Q1", "I = 24*3 = 72 A"))[-1].badge
        await serve.key.save("physics", await serve.key.with_answer("physics", "q1", "8 A"), GRACE)

    server.kill()  # before anything was marked again
    server.start()
    async with process(server, sample, True) as serve:
        assert serve.live.default.staff == ("U1",)
        for _ in range(2):
            await Upkeep(serve.live, serve.queue).catch_up()
        [told] = await serve.hears("ada")
        assert told.badge.value == "8 A" and await serve.hears("ben") == []
        [old] = await serve.key.old_badges("physics", "Q1")
        assert (old.thread.student.name, old.thread.thread, old.value) == ("ben", "ben", "72 A")
        assert "already a course" in await refusal(serve.live.create("physics"))


async def test_mending_the_file_marks_again_once_it_has_settled(server):
    async with process(server, replace(COURSE, problems=(WRONG,))) as serve:
        patient = Upkeep(serve.live, serve.queue, settling=60)
        await patient.catch_up()
        await serve.hears("ada", "ohm-1", "I = 24/3 = 8 A")
        serve.files.courses = {"physics": COURSE}
        await patient.catch_up()
        assert await serve.hears("ada") == []
        await serve.upkeep.catch_up()
        assert (await serve.hears("ada"))[0].badge.scope is Scope.ANSWER


async def test_two_tas_at_once_lose_nothing_and_a_flawed_change_is_refused(server):
    async with process(server) as one, process(server) as two:
        await asyncio.gather(
            *(
                each.live.change("physics", lambda c, n=n: replace(c, staff=(*c.staff, f"U{n}")))
                for n, each in enumerate([one, two] * 4)
            )
        )
        await one.live.refresh()
        assert sorted(one.live.default.staff) == [f"U{n}" for n in range(8)]
        overheard = one.live.change(
            "physics", lambda c: replace(c, ta_channel="C1", slack_channels=("C1",))
        )
        assert "students would read" in await refusal(overheard)


async def test_sets_and_a_roster_are_checked_and_kept(server):
    week = HomeworkSet("w1", problems=("ohm-1",), due="2027-01-08")
    keys = {"sets": (week,), "students": (Enrolled("007", "Ada", discord="7"),)}
    async with process(server) as serve:
        vague = serve.live.change(
            "physics", lambda c: replace(c, sets=(replace(week, due="soon"),))
        )
        assert "not a date" in await refusal(vague)
        assert await serve.live.change("physics", lambda course: replace(course, **keys)) is None
    async with process(server) as serve:
        assert {key: getattr(serve.live.default, key) for key in keys} == keys


async def test_one_change_is_undone_and_a_stale_upload_is_refused(server):
    async with process(server) as serve:
        stale = await serve.uploads("physics", replace(JACKET, answer="80"))
        removal = await serve.key.remove("physics", "jacket-1", GRACE)
        assert "jacket-1" in await refusal(serve.key.confirm("physics", stale.id, GRACE))
        await serve.key.confirm("physics", (await serve.uploads("physics", WRONG)).id, GRACE)
        await serve.key.undo("physics", removal.id, GRACE)
        assert [entry.answer for entry in serve.live.default.problems] == ["72 A", "78"]
        assert "undone already" in await refusal(serve.key.undo("physics", removal.id, GRACE))
        assert "No header row" in await refusal(serve.key.upload("physics", "", b"hello"))


async def test_what_the_file_has_taken_in_does_not_come_back(server):
    async with process(server) as serve:
        await serve.live.change("physics", lambda c: replace(c, staff=("U9",)))
        for file in (serve.live.default, COURSE):  # exported, and then struck out
            serve.files.courses = {"physics": file}
            await serve.upkeep.catch_up()
        assert serve.live.default.staff == ()


async def test_a_turn_sends_no_command_for_changes_that_it_knows(server):
    async def commands(serve, name):
        with server.client() as client:
            client.config_resetstat()
            await serve.hears(name, "hello")
            return {name: each["calls"] for name, each in client.info("commandstats").items()}

    async with process(server) as serve:
        await serve.hears("ada", "hello")
        before = await commands(serve, "ben")
        await serve.key.remove("physics", "jacket-1", GRACE)
        after = await commands(serve, "cy")
    counted = ("cmdstat_evalsha", "cmdstat_get", "cmdstat_hget", "cmdstat_hgetall")
    assert [after[name] for name in counted] == [before[name] for name in counted]


async def test_format_1_keeps_its_confirmed_problem_and_its_work_is_marked_again(server):
    with server.client() as client:
        for line in STORED:
            client.execute_command(*json.loads(line))
    async with process(server, Course("physics", "Physics", problems=(WRONG,))) as serve:
        await serve.upkeep.catch_up()
        address = await serve.store.address("discord-1")
        await serve.turns.drain(address)
        assert not (await serve.store.standings("physics", "discord-7"))["ohm-1"].badge
        await serve.live.change("physics", lambda course: with_problems(course, [OHM]))
        await serve.upkeep.catch_up()
        await serve.turns.drain(address)
        assert (await serve.store.standings("physics", "discord-7"))["ohm-1"].badge
        assert [entry.answer for entry in serve.live.default.problems] == ["8 A", "15 m/s"]


async def test_a_set_up_code_is_hashed_expires_works_once_and_limits_guesses(server, monkeypatch):
    monkeypatch.setattr(setup_code, "TRIES_IN_ALL", 7)
    async with process(server) as serve:
        codes = serve.store.setup_code
        assert await codes.redeem("", GRACE) is Redeemed.WRONG
        old, code = await codes.make(), await codes.make()
        assert not server.mentions(code, code.replace("-", ""))
        assert 0 < server.client().ttl("tg:setup-code") <= 1800
        assert [await codes.redeem(old, "eve") for _ in range(5)] == [Redeemed.WRONG] * 5
        assert await codes.redeem(code, "eve") is Redeemed.TOO_MANY
        both = await asyncio.gather(*(codes.redeem(f" {code.lower()} ", who) for who in "ab"))
        assert sorted(both) == [Redeemed.ACCEPTED, Redeemed.WRONG]

        code = await codes.make()
        for who in range(7):
            await codes.redeem(old, str(who))
        assert await codes.redeem(code, GRACE) is Redeemed.TOO_MANY
