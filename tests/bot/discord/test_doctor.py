import pytest

from bot.doctor.diagnosis import Severity
from bot.doctor.discord import check_discord
from bot.settings import Settings


@pytest.fixture
def findings(school, discord, tmp_path):
    course = tmp_path / "mechanics.yaml"
    course.write_text(f"name: Mechanics\ndiscord_channels: [{school.physics}]\n")
    values = {name.lower(): value for name, value in discord.env.items()}

    async def check(level):
        settings = Settings(_env_file=None, tutorgate_course=course, **values)
        return [each.text async for each in check_discord(settings) if each.level is level]

    return check


async def test_a_public_bot_is_warned_of(findings, discord):
    assert await findings(Severity.WARN) == []
    discord.is_public = True
    (warning,) = await findings(Severity.WARN)
    assert "switch off Public Bot" in warning


async def test_a_channel_that_the_bot_cannot_view_is_named_by_id_and_course(
    findings, school, discord
):
    discord.denied = {"view_channel"}
    (fault,) = await findings(Severity.FAIL)
    assert f"channel {school.physics} (course mechanics) the bot lacks View Channel" in fault


async def test_a_staff_role_with_no_token_is_a_failure(tmp_path):
    course = tmp_path / "mechanics.yaml"
    course.write_text("name: Mechanics\ndiscord_staff_role: 1234567890123456780\n")
    settings = Settings(_env_file=None, tutorgate_course=course, discord_token="")
    (fault,) = [each.text async for each in check_discord(settings) if each.level is Severity.FAIL]
    assert "mechanics: no call can reach" in fault and "DISCORD_TOKEN" in fault
