import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from bot.settings import Settings, SetupError, read_settings

ROOT = Path(__file__).parents[2]
NAMES = {field.upper() for field in Settings.model_fields}


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_the_example_lists_every_setting_and_changes_none(dotenv):
    defaults = read_settings()
    example = (ROOT / ".env.example").read_text()
    dotenv.write_text(example)
    assert set(re.findall(r"^(\w+)=", example, re.MULTILINE)) == NAMES
    assert read_settings() == defaults


def test_the_environment_wins_and_secrets_stay_out_of_sight(dotenv, monkeypatch):
    dotenv.write_text("OPENAI_API_KEY=from-file\nREDIS_URL=redis://:hunter2@host\nOTHER=1")
    monkeypatch.setenv("OPENAI_API_KEY", "from-environment")
    settings = read_settings()
    assert (settings.api_key("openai"), settings.redis) == (
        "from-environment",
        "redis://:hunter2@host",
    )
    assert not re.search("hunter2|from-environment", repr(settings))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"TUTORGATE_AUDIENCE=kids", "TUTORGATE_AUDIENCE: .*'minors' or 'adults'"),
        (b"TUTORGATE_TURN_DEADLINE=0", "TUTORGATE_TURN_DEADLINE: .*greater than 0"),
        (b"TUTORGATE_TURN_DEADLINE=nan", "TUTORGATE_TURN_DEADLINE"),
        (b"COMPATIBLE_MAX_TOKENS=0", "COMPATIBLE_MAX_TOKENS: .*greater than or equal to 1"),
        (b"COMPATIBLE_REASONING_EFFORT=off", "COMPATIBLE_REASONING_EFFORT: .*'none'"),
        (b"ANTHROPIC_WORKSPACE_ID=My workspace", "ANTHROPIC_WORKSPACE_ID"),
        ("A=1".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_named(dotenv, content, message):
    dotenv.write_bytes(content)
    with pytest.raises(SetupError, match=message):
        read_settings()


def test_a_course_may_be_in_the_home_folder(dotenv):
    dotenv.write_text("TUTORGATE_COURSE=~/courses")
    assert read_settings().tutorgate_course == Path.home() / "courses"


def test_compose_publishes_only_to_loopback():
    services = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert ports == ["127.0.0.1:8080:8080"]
