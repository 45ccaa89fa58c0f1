"""What a desk needs from its server, and who can read it."""

from collections.abc import Iterable, Iterator

import discord

from bot.discord.access import PERMISSIONS, named
from bot.discord.limits import PLATFORM
from core.course import Course
from core.messages import Address
from core.staff.rooms import Room

NEEDED = (
    "view_channel",
    "send_messages",
    "create_public_threads",
    "send_messages_in_threads",
    "read_message_history",
    "attach_files",
)


def serves(course: Course) -> bool:
    return course.desk_platform == PLATFORM


def is_visitable(address: Address, guild: discord.Guild | None) -> bool:
    """Whether that server's staff can go to the thread and write in it."""
    return guild is not None and f"discord.com/channels/{guild.id}/" in address.link


def staff_role(client: discord.Client, course: Course) -> discord.Role | None:
    roles = (guild.get_role(int(course.discord_staff_role or 0)) for guild in client.guilds)
    return next((role for role in roles if role and not role.is_default()), None)


def ta_channel(client: discord.Client, course: Course) -> discord.TextChannel | None:
    channel = client.get_channel(int(course.discord_ta_channel or 0))
    return channel if isinstance(channel, discord.TextChannel) else None


def is_for_staff_only(client: discord.Client, course: Course) -> bool:
    """A channel that is hidden from @everyone may still be open to a role of students."""
    channel = ta_channel(client, course)
    return channel is not None and _readers(channel).is_only_for_staff_of(course)


def room(client: discord.Client, id: str) -> Room | None:
    channel = client.get_channel(int(id))
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return None
    held = channel.permissions_for(channel.guild.me)
    return _readers(channel) if held.view_channel and held.send_messages else None


def _readers(channel: discord.TextChannel | discord.ForumChannel) -> Room:
    """A forum cannot hold a desk's cards, so it never counts as private."""
    roles = [role for role in channel.guild.roles if channel.permissions_for(role).view_channel]
    is_open = isinstance(channel, discord.ForumChannel) or channel.guild.default_role in roles
    people = (r for r in roles if not (r.is_bot_managed() or r.permissions.administrator))
    return Room(not is_open, {str(role.id): role.name for role in people})


def problems(client: discord.Client, courses: Iterable[Course]) -> Iterator[str]:
    """What would keep a call from the TAs or show it to students, each with its fix."""
    for course in filter(serves, courses):
        role = staff_role(client, course)
        if course.discord_staff_role and role is None:
            yield (
                f"The discord_staff_role of {course.id} is no role of the bot's servers. "
                "Copy the id of the TAs' role from Server Settings, Roles."
            )
            continue
        if role and not (role.mentionable or role.guild.me.guild_permissions.mention_everyone):
            yield (
                f"The bot cannot ping the role {role.name}. "
                "In its settings, switch on Allow anyone to @mention this role."
            )
        if course.discord_ta_channel:
            yield from _channel_problems(ta_channel(client, course), course, role)


def _channel_problems(
    channel: discord.TextChannel | None, course: Course, role: discord.Role | None
) -> Iterator[str]:
    if channel is None or (role and role.guild != channel.guild):
        yield (
            f"The bot cannot write in {course.discord_ta_channel}, the discord_ta_channel of "
            f"{course.id}. Choose a text channel of the staff's server."
        )
        return
    held, where = channel.permissions_for(channel.guild.me), named(channel, course)
    if missing := [PERMISSIONS[flag] for flag in NEEDED if not getattr(held, flag)]:
        fix = "Allow them under Edit Channel, Permissions."
        yield f"In {where} the bot lacks {', '.join(missing)}. {fix}"
    if channel.permissions_for(channel.guild.default_role).view_channel:
        yield f"Students can read what staff are told in {where}. Make it private."
