"""`report` and `course export`, on a real Redis that real turns have filled."""

import asyncio
import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from adapters.courses import loading
from adapters.store.queue import Queue
from adapters.store.turns import Turns
from bot.cli import app
from bot.commands.report import as_csv
from core.messages import Address, Message, Student
from core.ports import NO_MODELS
from core.staff.confirming import TypedProblem, confirm
from core.tutor import Tutor
from tests.lesson import InlinePool
from tests.standins.redis_server import RedisServer

COURSE = """\
name: 物理
language: zh-TW
problems:  # 第一週
  - {id: ohm-1, text: 12 V 的電池接上 4 Ω 的電阻，電流是多少？, answer: 3 A}
"""
RIDE = TypedProblem("A cyclist rides 100 m in 20 s. What is her speed?", "5 m/s")
LESSONS = {
    "Ada": ["ohm-1", "I = 12 V / 4 Ω = 3 A"],
    "Ben": ["ohm-1", "I = 12 V / 4 Ω = 5 A"],
    "Cy": [RIDE.text],
}


async def teach(url, course):
    async with Queue.open(url) as queue:
        await queue.desk.add_entry(course.id, confirm(RIDE, course).entry)
        turns = Turns(queue.store, Tutor(NO_MODELS, InlinePool()), lambda: {course.id: course}, 60)
        for number, (name, lines) in enumerate(LESSONS.items()):
            address = Address(f"web-{number}", course.id, Student(f"web-{number}", name), "web")
            for line in lines:
                await queue.enqueue(address, Message(f"{name}{line}", line))
                await turns.drain(address)


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "physics.yaml").write_text(COURSE, "utf-8")
    with RedisServer(folder) as redis, pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "_maths_flaws", lambda *_: [])  # which would start a process
        asyncio.run(teach(redis.url, loading.load(folder / "physics.yaml").course))
        yield redis.url


@pytest.fixture
def run(redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "physics.yaml").write_text(COURSE, "utf-8")
    settings = {"REDIS_URL": redis_url, "TUTORGATE_COURSE": "physics.yaml"}
    return lambda *arguments, **env: CliRunner().invoke(app, arguments, env=settings | env)


def test_the_report_in_words_as_a_spreadsheet_and_as_json(run, tmp_path):
    words = run("report", "--csv", "week.csv").stdout
    assert "拿到徽章的學生：1／3（33%）" in words
    assert "ohm-1：2 人次中有 1 人次還沒拿到徽章，多半卡在最後的答案" in words
    assert "cyclist-rides" in words
    sheet = (tmp_path / "week.csv").read_bytes()
    assert sheet.startswith("\ufeff題目,作答人次".encode())
    assert "ohm-1,2,1,50,1,最後的答案,1,1" in sheet.decode().splitlines()
    assert run("report", "--csv", "-").stdout_bytes == sheet
    data = run("report", "--json", "--course", "physics", "--days", "1").stdout
    assert json.loads(data)["total"]["mistakes"] == {"arithmetic": 1}
    assert not any(name in words + data + sheet.decode() for name in [*LESSONS, "web-"])


def test_export_adds_a_confirmed_problem_once_and_then_the_file_wins(run, tmp_path):
    file = tmp_path / "physics.yaml"
    printed = run("course", "export", "--print").stdout
    assert file.read_text("utf-8") == COURSE
    assert "added cyclist-rides" in run("course", "export").stderr
    assert file.read_text("utf-8") == printed
    assert printed.startswith(COURSE) and printed.endswith("    answer: 5 m/s\n")
    file.write_text(corrected := printed.replace("5 m/s", "5.0 m/s"), "utf-8")
    assert "nothing is new" in run("course", "export", ".").stderr
    assert file.read_text("utf-8") == corrected


@pytest.mark.parametrize(
    ("arguments", "env", "says"),
    [
        (["report"], {"REDIS_URL": ""}, "REDIS_URL is not set"),
        (["report", "--course", "maths"], {}, "one of: physics"),
        (["report", "--csv", "no/where.csv"], {}, "Check the path"),
        (["course", "export"], {"TUTORGATE_COURSE": ""}, "sample course"),
        (["course", "export", "missing.yaml"], {}, "Check the path"),
    ],
)
def test_a_mistaken_command_says_what_to_do(run, arguments, env, says):
    result = run(*arguments, **env)
    assert result.exit_code == 1
    assert says in result.stderr


@given(st.text("=+-@＝ \t\r\n\";,'1電"), st.sampled_from(",;\t"))
def test_no_cell_can_become_a_formula_however_it_is_split(title, delimiter):
    text = as_csv([[title, 3]]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)
