"""What the bot needs from Discord, and how an admin grants it."""

import asyncio
import time
from collections.abc import Iterator, Mapping

import discord
import structlog
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from adapters.store.platform import Notes
from core.course import Course

# Discord resets the token at 1,000 logins in a day. These allow 820.
LOGIN_BURST = 100
SECONDS_PER_LOGIN = 120
HIDDEN_NAME = "___hidden___"

BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN. In the Discord Developer Portal, open your application, "
    "choose Bot, then Reset Token, and put the new token in .env."
)
MISSING_INTENT = (
    "Discord will not let the bot read messages. In the Discord Developer Portal, open your "
    "application, choose Bot, switch on Message Content Intent, and start tutorgate again."
)
PUBLIC_BOT = (
    "Public Bot is on, so anyone can add the bot to a server and use your model's key. In the "
    "Discord Developer Portal, set Install Link to None under Installation, then switch off "
    "Public Bot under Bot."
)
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "create_private_threads": "Create Private Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}

log = structlog.get_logger()


def point_at(api_url: str | None, gateway_url: str | None) -> None:
    """For the whole process: the library has no setting for either."""
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)


def intents() -> discord.Intents:
    return discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=True)


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def named(channel: discord.abc.GuildChannel, course: Course) -> str:
    """Discord hides the name of a channel that the bot cannot view."""
    name = "" if channel.name == HIDDEN_NAME else f"#{channel.name}, "
    return f"channel {channel.id} ({name}course {course.id})"


def problems(client: discord.Client, channels: Mapping[str, Course]) -> Iterator[str]:
    """What a connected bot lacks, each with its fix."""
    if not client.guilds and client.application_id:
        yield f"The bot is in no server. Invite it: {invite_link(client.application_id)}"
    for id, course in channels.items():
        channel = client.get_channel(int(id))
        if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
            yield (
                f"Course {course.id} lists {id}, which is no text or forum channel of the bot's "
                "servers. Copy the channel's id again, or invite the bot to its server."
            )
        elif channel.guild.me:
            held = channel.permissions_for(channel.guild.me)
            if missing := [name for flag, name in PERMISSIONS.items() if not getattr(held, flag)]:
                yield (
                    f"In {named(channel, course)} the bot lacks {', '.join(missing)}. "
                    "Allow them under Edit Channel, Permissions."
                )


class Logins:
    """Counted in the store, so that a process which keeps restarting slows down."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def wait(self) -> None:
        early = await self._paid_off() - time.time() - LOGIN_BURST * SECONDS_PER_LOGIN
        if early > 0:
            log.warning("discord_login_delayed", seconds=round(early), cause="many restarts")
            await asyncio.sleep(early)

    async def count(self) -> None:
        await self._notes.set("logins-paid-off", str(await self._paid_off() + SECONDS_PER_LOGIN))

    async def _paid_off(self) -> float:
        return max(float(await self._notes.get("logins-paid-off") or 0), time.time())
