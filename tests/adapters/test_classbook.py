"""A class's week of real turns in a real Redis, and what its staff then see."""

import asyncio
import csv
import io
import time
from dataclasses import replace
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from typer.testing import CliRunner

from adapters.classbook import Classbook
from adapters.courses import loading
from adapters.pictures import Pictures
from adapters.store.connection import connect
from adapters.store.records import STANDING, NewerFormat
from adapters.store.store import Store
from adapters.store.turns import Turns
from bot.cli import app
from core.course import Enrolled
from core.messages import Address, Message, Student
from core.ports import NO_MODELS
from core.staff.changes import BLANK, Changes
from core.staff.homework import Unavailable
from core.thread import Standing
from core.tutor import Tutor
from tests.lesson import InlinePool
from tests.standins.redis_server import RedisServer

ADA, BEN, CY, EVE = (f"discord-{n}23456789012345678" for n in "1234")
ADA_IN_SLACK = "slack-U012ABCDEF"
COURSE = """\
name: Physics
roster: class.csv
problems:
  - {id: ohm-1, text: A 24 V battery drives a 3 Ω resistor. What current flows?, answer: 8 A,
     givens: {V: 24 V, R: 3 Ω}, solution: I = V / R}
  - {id: ride-1, text: A cyclist rides 100 m in 20 s. What is her speed?, answer: 5 m/s}
  - {id: lamp-1, text: A 7 Ω lamp carries 2 A. What is the voltage?, answer: 14 V}
sets:
  - {id: w1, name: Week 1, problems: [ohm-1, ride-1], due: 2026-01-08}
  - {id: w2, name: Week 2, problems: [lamp-1], opens: 2199-01-01}
"""
ROSTER = f"""\
Student ID,Name,Email,Discord ID,Slack ID
001,Ada Lovelace,ada@school.edu,{ADA[8:]},{ADA_IN_SLACK[6:]}
002,Ben Okri,,{BEN[8:]},
003,Cy Twombly,,{CY[8:]},
004,Ada Yonath,,,
"""
WEEK = [
    (ADA, "ada", 6, ["ohm-1", "I = 24/3 = 9 A", "I = 24/3 = 8 A"]),
    (ADA_IN_SLACK, "Ada L.", 10, ["ride-1", "hint", "v = 100/20 = 5 m/s"]),
    (BEN, "ben", 7, ["ohm-1", "I = 24/3 = 7 A", "I = 24/3 = 6 A", "hint"]),
    (CY, "cy", 7, ["solve 2x = 10", "x = 10/2 = 5", "I = V/R = 12 V / 4 Ω = 3 A"]),
    (EVE, '=HYPERLINK("x")', 7, ["ohm-1", "I = 24/3 = 8 A", "what if V = 6 V", "I = 6/3 = 2 A"]),
    ("web-1", "", 7, ["hello"]),
]


def on(day):
    return datetime(2026, 1, day, 12, tzinfo=UTC).timestamp()


async def work(store, course, id, name, day, lines):
    tutor = Tutor(NO_MODELS, InlinePool(), clock=lambda: on(day))
    turns = Turns(store, tutor, lambda: {course.id: course}, 60)
    address = Address(f"{id}-thread", course.id, Student(id, name), id.partition("-")[0])
    for line in lines:
        await store.append(await store.settle(address), Message(uuid4().hex, line))
        await turns.drain(address)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    async def teach():
        async with connect(redis.url) as client:
            for lesson in WEEK:
                await work(Store(client), redis.course, *lesson)

    folder = tmp_path_factory.mktemp("class")
    (folder / "physics.yaml").write_text(COURSE, "utf-8")
    (folder / "class.csv").write_text(ROSTER, "utf-8")
    with RedisServer(folder) as redis, pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "_maths_flaws", lambda *_: [])  # which would start a process
        redis.course, redis.files = loading.load(folder / "physics.yaml").course, folder
        asyncio.run(teach())
        yield redis


@pytest.fixture
async def store(school):
    async with connect(school.url) as client:
        yield Store(client)


@pytest.fixture
def book(school, store):
    return Classbook(store.class_standings, lambda: {"physics": school.files / "class.csv"})


@pytest.fixture
def run(school):
    env = {"REDIS_URL": school.url, "TUTORGATE_COURSE": str(school.files / "physics.yaml")}
    return lambda *arguments: CliRunner().invoke(app, ["gradebook", *arguments], env=env)


def rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_each_student_is_one_row_and_only_a_tick_on_the_courses_problems_counts(run, tmp_path):
    result = run("--csv", str(tmp_path / "out.csv"))
    heads, *students = rows((tmp_path / "out.csv").read_bytes())
    wanted = "SIS User ID,Week 1,Solved,Solved late,Days late,Wrong tries,Hints,Problem ohm-1"
    assert [[row[heads.index(name)] for name in wanted.split(",")] for row in students] == [
        ["001", "2", "2", "1", "2", "1", "1", "1"],
        ["004", "0", "0", "0", "0", "0", "0", ""],
        ["002", "0", "0", "0", "0", "2", "1", "0"],
        ["003", "0", "0", "0", "0", "0", "0", ""],
        [EVE, "1", "1", "0", "0", "0", "0", "1"],
    ]
    assert students[-1][0] == f'\'=HYPERLINK("x") ({EVE})'
    assert not {"Week 2", "Problem lamp-1"} & {*heads}
    assert "not on the roster (1)" in result.stderr
    assert "marks are 0 (1): Ada Yonath (004)" in result.stderr


def test_the_file_for_canvas_or_moodle_has_only_known_students_and_marks(run):
    result = run("--set", "week 1", "--marks-only", "--csv", "-")
    assert rows(result.stdout_bytes) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1"],
        ["Ada Lovelace", "", "001", "ada@school.edu", "", "2"],
        ["Ada Yonath", "", "004", "", "", "0"],
        ["Ben Okri", "", "002", "", "", "0"],
        ["Cy Twombly", "", "003", "", "", "0"],
    ]
    assert "are left out" in result.stderr


def test_an_unknown_set_is_refused_with_the_choices(run):
    result = run("--set", "w9", "--csv", "-")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Choose from: w1, w2" in result.stderr


async def test_who_has_finished_who_is_stuck_and_who_has_not_started(school, book):
    progress = await book.set_progress(school.course)
    assert progress.paragraphs == [
        "Week 1\nWas due Thu 2026-01-08 23:59 (UTC)",
        "Stuck (1)\nBen Okri: ohm-1 (2 wrong tries, 1 hint)",
        "Not started (2)\nAda Yonath · Cy Twombly",
        f'Under way (1)\n=HYPERLINK("x") ({EVE})',
        "Finished late (1)\nAda Lovelace",
    ]
    picture = await Pictures(InlinePool()).set_chart(progress.chart)
    assert picture.png.startswith(b"\x89PNG")
    assert picture.alt.endswith("Most are stuck on: ohm-1 (1).")


async def test_with_no_roster_the_class_is_whoever_has_used_the_course(school, book):
    book, course = replace(book, rosters=dict), replace(school.course, language="zh-TW")
    paragraphs = (await book.set_progress(course, "w1")).paragraphs
    assert paragraphs[1:3] == [
        "卡住了：1 人\nben：ohm-1（答錯 2 次、提示 1 次）",
        "還沒開始：1 人\ncy",
    ]
    with pytest.raises(Unavailable, match="名冊"):
        await book.gradebook(course, marks_only=True)


@pytest.mark.parametrize("words", ["okri", "@Ben", "002", BEN, BEN[8:], f"<@{BEN[8:]}>"])
async def test_one_student_is_found_by_name_or_id(school, book, words):
    assert await book.student(school.course, words) == [
        f"Ben Okri\n002 · {BEN}",
        "Course problems solved: 0 of 2\n2 wrong tries, 1 hint\nLast active: 2026-01-07 12:00",
        "Homework\nWeek 1: 0 of 2 done",
        "Not solved yet\nohm-1: 2 wrong tries, 1 hint",
    ]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("ada", r"matches 2 students.*\nAda Lovelace \(001\)\nAda Yonath \(004\)"),
        ("Zed", "Nobody in this course matches"),
        ("", "Add a student's name"),
    ],
)
async def test_a_name_that_is_not_one_students_shows_nobodys_record(school, book, words, why):
    with pytest.raises(Unavailable, match=why):
        await book.student(school.course, words)


def test_marks_in_a_newer_format_are_never_guessed_at():
    today = STANDING.write(Standing("ohm-1", tries=2))
    assert [each.tries for each in STANDING.read_all([today, today])] == [2, 2]
    with pytest.raises(NewerFormat):
        STANDING.read_all([today, today.replace(b'"format":1', b'"format":12')])


async def test_a_roster_that_cannot_be_read_gives_no_gradebook(school, book):
    book = replace(book, rosters=lambda: {"physics": school.files / "gone.csv"})
    with pytest.raises(Unavailable, match=r"cannot be read\. gone\.csv: No such file"):
        await book.gradebook(school.course)


async def test_forget_export_and_retention_cover_marks_and_an_uploaded_roster(school, tmp_path):
    uploaded = Enrolled("001", "Lovelace", ADA[8:]), Enrolled("002", "Okri", BEN[8:])
    with RedisServer(tmp_path) as redis:
        async with connect(redis.url) as client:
            store = Store(client)
            held = Changes(after=replace(BLANK, students=uploaded))
            await store.changes.update("physics", lambda _: (held, None))
            for id in (ADA, CY):
                await work(store, school.course, id, id, 6, ["ohm-1", "I = 24/3 = 8 A"])

            async def marks():
                course = await store.desk.with_entries(school.course)
                file = await Classbook(store.class_standings, dict).gradebook(course)
                return {row[2]: row[5] for row in rows(file.content)[1:]}

            assert await marks() == {"001": "1", "002": "0", CY: "1"}
            exported = await store.privacy.export(await store.privacy.holdings(ADA))
            assert exported["rosters"]["physics"]["name"] == "Lovelace"
            assert exported["courses"]["physics"]["standings"]["ohm-1"]["earned_at"] == on(6)
            await store.privacy.forget(ADA)
            assert await marks() == {"002": "0", CY: "1"}
            assert redis.mentions("Lovelace", ADA[8:]) == []
            assert await store.privacy.holdings(BEN)
            await store.privacy.expire(before=time.time() + 1)
            assert await marks() == {}
            assert redis.mentions("Okri") == []
