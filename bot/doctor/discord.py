"""Does Discord's token work, and may the bot read and write in the courses' channels?"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence

import discord

from bot.discord import access
from bot.discord.desk import access as desk
from bot.discord.limits import PASSING_FAULTS
from bot.doctor.diagnosis import Diagnosis, Severity
from bot.doctor.teaching import courses_that_load
from bot.settings import Settings
from core.course import Course

PATIENCE_SECONDS = 20


async def check_discord(settings: Settings) -> AsyncIterator[Diagnosis]:
    courses = await courses_that_load(settings)
    channels = {channel: course for course in courses for channel in course.discord_channels}
    if not (token := settings.discord_token.get_secret_value()):
        text = "Not in use. To use it, set DISCORD_TOKEN (docs/discord.md)."
        yield Diagnosis(Severity.WARN if channels else Severity.OK, text)
        for course in filter(desk.serves, courses):
            key = "discord_staff_role" if course.discord_staff_role else "discord_ta_channel"
            cause = f"{course.id}: no call can reach its {key}."
            fix = "Remove discord_staff_role and discord_ta_channel, or set DISCORD_TOKEN."
            yield Diagnosis(Severity.FAIL, f"{cause} {fix}")
        return
    access.point_at(settings.discord_api_url, settings.discord_gateway_url)
    async with _Visitor(channels, courses) as client:
        try:
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
            link = access.invite_link(client.application_id or 0)
            yield Diagnosis(Severity.OK, f"DISCORD_TOKEN works. To add the bot to a server: {link}")
            if client.application and client.application.bot_public:
                yield Diagnosis(Severity.WARN, access.PUBLIC_BOT)
            await asyncio.wait_for(client.connect(), PATIENCE_SECONDS)
        except discord.LoginFailure:
            yield Diagnosis(Severity.FAIL, access.BAD_TOKEN)
            return
        except discord.PrivilegedIntentsRequired:
            yield Diagnosis(Severity.FAIL, access.MISSING_INTENT)
            return
        # The library raises AttributeError when it tries to resume a gateway that never answered.
        except (discord.DiscordException, AttributeError, *PASSING_FAULTS):
            pass  # the visit found nothing, which is reported below
    if client.problems is None:
        fix = "Check the network, DISCORD_API_URL and DISCORD_GATEWAY_URL."
        yield Diagnosis(Severity.FAIL, f"Cannot reach Discord. {fix}")
        return
    yield Diagnosis(Severity.OK, "Message Content Intent is on.")
    for problem in client.problems:
        yield Diagnosis(Severity.FAIL, problem)
    if channels and not client.problems:
        yield Diagnosis(Severity.OK, "The bot has every permission that it needs in each channel.")


class _Visitor(discord.Client):
    """Logs in once, looks round and leaves."""

    def __init__(self, channels: Mapping[str, Course], courses: Sequence[Course]) -> None:
        super().__init__(intents=access.intents(), guild_ready_timeout=0.5)
        self.problems: list[str] | None = None
        self._channels = channels
        self._courses = courses

    async def on_ready(self) -> None:
        self.problems = [
            *access.problems(self, self._channels),
            *desk.problems(self, self._courses),
        ]
        await self.close()
