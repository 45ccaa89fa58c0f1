"""The doctor's checks of both chat platforms."""

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.doctor.discord import check_discord
from bot.doctor.slack import check_slack
from tests.bot.test_doctor import no_settings, troubles  # noqa: F401
from tests.standins.discord.server import DiscordServer
from tests.standins.slack.server import SlackServer


def settings(server, folder, course):
    (folder / "physics.yaml").write_text(f"name: Physics\n{course}\n")
    return {name.lower(): value for name, value in server.env.items()} | {
        "tutorgate_course": folder
    }


async def test_each_fault_of_slack_ends_with_its_fix(tmp_path):
    async with SlackServer() as slack:
        tas = slack.channel("tas", private=True)
        good = settings(
            slack, tmp_path, f"slack_channels: [{slack.channel('a')}]\nta_channel: {tas}"
        )
        assert await troubles(check_slack, **good) == ""
        assert slack.connections == 0
        for name in ("slack_bot_token", "slack_app_token"):
            found = await troubles(check_slack, **good | {name: "wrong"})
            assert found.startswith("FAIL") and found.endswith(f"as {name.upper()}.")
        slack.scopes.remove("files:read")
        slack.channels[tas]["joined"] = False
        scopes, channel = (await troubles(check_slack, **good)).split("\n")
        assert "files:read" in scopes and scopes.endswith("reinstall the app.")
        assert tas in channel and channel.endswith("/invite @tutorgate there.")
        await slack.go_down()
        assert (await troubles(check_slack, **good)).startswith("FAIL Cannot reach Slack.")


async def test_a_ta_channel_with_no_token_is_a_failure(tmp_path):
    (tmp_path / "physics.yaml").write_text("name: P\nta_channel: C00000001\nstaff: [U00000001]\n")
    found = await troubles(check_slack, tutorgate_course=tmp_path)
    assert found.startswith("FAIL physics:") and "SLACK_BOT_TOKEN" in found


@pytest.mark.parametrize(
    ("change", "fix"),
    [({"type": "channel"}, "to a private channel."), ({"archived": True}, "Unarchive it.")],
)
async def test_a_ta_channel_must_be_private_and_open(tmp_path, change, fix):
    async with SlackServer() as slack:
        tas = slack.channel("tas", private=True)
        good = settings(slack, tmp_path, f"ta_channel: {tas}\nstaff: [{slack.user('Grace')}]")
        assert await troubles(check_slack, **good) == ""
        slack.channels[tas] |= change
        found = await troubles(check_slack, **good)
        assert found.startswith(f"FAIL physics: the ta_channel {tas}") and found.endswith(fix)
        slack.scopes -= {"channels:read", "groups:read"}
        scopes, channel = (await troubles(check_slack, **good)).split("\n")
        assert "channels:read, groups:read" in scopes and "may be public" in channel


async def test_each_staff_id_must_be_a_person_in_the_workspace(tmp_path):
    async with SlackServer() as slack:
        grace, left, bot = map(slack.user, ("Grace", "Left", "Bot"))
        slack.users[left]["deleted"] = slack.users[bot]["is_bot"] = True
        wrong, tas = ["U99999999", left, bot], slack.channel("tas", private=True)
        course = settings(slack, tmp_path, f"ta_channel: {tas}\nstaff: {[grace, *wrong]}")
        found = (await troubles(check_slack, **course)).split("\n")
    assert [line.split(",")[0] for line in found] == [f"FAIL physics: {id}" for id in wrong]
    assert all("Copy member ID" in line for line in found)


async def test_each_fault_of_discord_ends_with_its_fix(tmp_path, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with DiscordServer() as discord:
        good = settings(discord, tmp_path, f"discord_channels: [{discord.channel('physics')}]")
        assert await troubles(check_discord, **good) == ""
        found = await troubles(check_discord, **good | {"discord_token": "wrong"})
        assert found.endswith("put the new token in .env.")
        discord.denied = {"add_reactions"}
        assert "lacks Add Reactions. Allow" in await troubles(check_discord, **good)
        discord.has_content_intent = False
        assert "switch on Message Content Intent" in await troubles(check_discord, **good)
    assert (await troubles(check_discord, **good)).startswith("FAIL Cannot reach Discord.")


@pytest.mark.parametrize(
    ("check", "key"), [(check_slack, "slack_channels"), (check_discord, "discord_channels")]
)
async def test_a_missing_token_matters_only_if_a_course_lists_channels(tmp_path, check, key):
    assert await troubles(check) == ""
    channel = "C00000001" if check is check_slack else "123456789012345678"
    (tmp_path / "physics.yaml").write_text(f"name: Physics\n{key}: [{channel}]\n")
    assert (await troubles(check, tutorgate_course=tmp_path)).startswith("warn")
