import pytest

from bot.doctor.models import check_models, try_models
from bot.doctor.storage import check_redis
from bot.doctor.teaching import check_courses
from bot.settings import Settings
from tests.standins.redis_server import RedisServer, free_port


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for field in Settings.model_fields:
        monkeypatch.delenv(field.upper(), raising=False)


async def troubles(check, **settings):
    findings = [finding async for finding in check(Settings(_env_file=None, **settings))]
    assert findings
    return "\n".join(f"{f.level} {f.text}" for f in findings if f.level != "ok")


async def test_a_durable_redis_has_no_trouble(tmp_path):
    with RedisServer(tmp_path) as server:
        assert await troubles(check_redis, redis_url=server.url) == ""


@pytest.mark.parametrize(
    ("options", "level", "fix"),
    [
        (("--appendonly", "no"), "FAIL", "--appendonly yes."),
        (("--appendfsync", "everysec"), "warn", "--appendfsync always."),
        (("--maxmemory-policy", "allkeys-lru"), "FAIL", "--maxmemory-policy noeviction."),
        (("--maxmemory", "1"), "FAIL", "Raise maxmemory."),
        (("--rename-command", "CONFIG", ""), "warn", "maxmemory-policy noeviction."),
    ],
)
async def test_each_weakness_of_redis_ends_with_its_fix(tmp_path, options, level, fix):
    with RedisServer(tmp_path, *options) as server:
        found = await troubles(check_redis, redis_url=server.url)
    assert found.startswith(level)
    assert found.endswith(fix)


async def test_no_redis_is_a_warning_and_an_absent_one_a_failure():
    assert (await troubles(check_redis)).startswith("warn Threads are kept in memory")
    absent = f"redis://127.0.0.1:{free_port()}"
    assert (await troubles(check_redis, redis_url=absent)).startswith("FAIL Cannot reach")


async def test_a_faulty_course_or_model_is_a_failure(tmp_path):
    assert (await troubles(check_courses, tutorgate_course=tmp_path)).startswith("FAIL")
    assert "Set OPENAI_API_KEY" in await troubles(check_models, tutorgate_models="openai/x")


async def test_live_fails_with_no_model_and_with_one_that_is_down():
    assert (await troubles(try_models)).startswith("FAIL There is no model")
    down = f"http://127.0.0.1:{free_port()}/v1"
    found = await troubles(try_models, compatible_base_url=down, tutorgate_turn_deadline=0.3)
    assert found.startswith("FAIL compatible/default, tool turn.")


async def test_a_problem_that_is_left_out_is_named_with_its_fix(tmp_path):
    (file := tmp_path / "c.yaml").write_text("problems: [{id: a, text: t}]")
    found = await troubles(check_courses, tutorgate_course=file)
    assert found.startswith(f"warn {file}:1: left out: problem 'a': ")
    assert found.endswith("Add it after 'answer:'.")
