import asyncio
import json

import pytest
from typer.testing import CliRunner

from adapters.store.queue import Queue
from bot.cli import app
from core.messages import Address, Student
from tests.adapters.store.classroom import Classroom
from tests.standins.redis_server import RedisServer

ADA = Address("discord-5678", "physics", Student("discord-1234", "Lovelace"), "discord")


@pytest.fixture
def server(tmp_path, monkeypatch):
    async def lesson():
        async with Queue.open(server.url) as queue:
            await Classroom(queue).says(ADA, "解方程式 2x + 3 = 11")

    with RedisServer(tmp_path) as server:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("REDIS_URL", server.url)
        asyncio.run(lesson())
        yield server


def run(*arguments, typed=""):
    return CliRunner().invoke(app, arguments, input=typed)


def test_forget_shows_and_asks_before_it_deletes(server):
    for typed in ("n\n", ""):
        declined = run("forget", "discord-5678", typed=typed)
        assert declined.exit_code == 1
        assert "Lovelace" in declined.stdout and "discord-5678 in physics" in declined.stdout
        assert server.mentions("解方程式")

    assert run("forget", "discord-1234", typed="y\n").exit_code == 0
    assert server.mentions("discord-1234", "discord-5678", "Lovelace", "解方程式") == []
    assert "holds nothing on 'discord-1234'" in run("forget", "discord-1234", "--yes").stderr


def test_export_is_json_and_yes_needs_no_answer(server, monkeypatch):
    exported = json.loads(run("export", "discord-1234").stdout)
    [thread] = exported["threads"]
    assert thread["audit"][0]["details"]["events"][0]["text"] == "解方程式 2x + 3 = 11"
    assert len(exported["courses"]["physics"]["standings"]) == 1

    assert run("forget", "discord-5678", "--yes").exit_code == 0
    assert server.mentions("Lovelace") == []
    monkeypatch.delenv("REDIS_URL")
    assert "REDIS_URL is not set" in run("export", "discord-1234").stderr
