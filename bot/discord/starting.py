"""Where a lesson begins when a command or a click asks for one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
import structlog

from bot.discord.asides import Asides
from bot.discord.hearing import heard_in, inside, student
from bot.discord.rest import ThreadsLimited
from bot.discord.sending import nonce
from bot.discord.threads import Threads
from bot.posts import RecentChats
from bot.routing import Arrival, Router, Venue
from core.course import Course
from core.messages import Address, Post

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Enquiry:
    interaction: discord.Interaction
    course: Course
    name: str  # for a thread
    opening: Sequence[str]  # messages that show the question, which the student could not post


@dataclass(frozen=True, slots=True)
class Start:
    address: Address
    post: Post | None
    notice: str  # the key of what the student is told
    where: str = ""


class Starts:
    def __init__(
        self, router: Router, threads: Threads, asides: Asides, direct_chats: RecentChats
    ) -> None:
        self._router = router
        self._threads = threads
        self._asides = asides
        self._direct_chats = direct_chats

    async def begin(self, asked: Enquiry, private: bool | None) -> Start:
        """In the best place that Discord allows, and never in a more public one than was meant."""
        interaction = asked.interaction
        if interaction.guild is None:
            chat = interaction.client.get_partial_messageable(channel_of(interaction).id)
            return await self._in_direct_chat(asked, chat, "chat.opened")
        heard = heard_from(interaction)
        own = Arrival(heard.student, Venue.DIRECT, str(interaction.user.id), heard.channel)
        aside = await self._router.open(own, asked.course)
        if private is False or not await self._asides.is_open(aside):
            if (
                private is None
            ):  # after a long think, /ask may still be a private lesson's next step
                is_usual = heard.private or asked.course.private_threads
                private = is_usual or await self._asides.was_used(aside)
            if start := await self._anywhere(asked, private):
                return start
        await self._asides.renew(aside, interaction)
        return Start(aside, None, "chat.opened-aside")

    async def _anywhere(self, asked: Enquiry, private: bool) -> Start | None:
        here = channel_of(asked.interaction)
        parent = here.parent if isinstance(here, discord.Thread) else here
        try:
            match parent:
                case discord.TextChannel() if private:
                    return await self._in_private_thread(asked, parent)
                case discord.TextChannel():
                    return await self._in_public(asked, parent)
                case discord.ForumChannel() if not private:
                    return await self._in_forum(asked, parent)
        except (discord.HTTPException, ThreadsLimited) as refusal:
            code = refusal.code if isinstance(refusal, discord.HTTPException) else "limited"
            log.warning("discord_thread_refused", channel=here.id, code=code)
        with suppress(discord.HTTPException):  # many students take no messages from a server
            chat = await asked.interaction.user.create_dm()
            return await self._in_direct_chat(asked, chat, "chat.opened-direct")
        return None

    async def _in_private_thread(self, asked: Enquiry, channel: discord.TextChannel) -> Start:
        kind = discord.ChannelType.private_thread
        thread = await channel.create_thread(name=asked.name, type=kind, invitable=False)
        await thread.add_user(asked.interaction.user)
        return await self._started_in(asked, thread, await _show(asked, thread))

    async def _in_public(self, asked: Enquiry, channel: discord.TextChannel) -> Start:
        kind = discord.ChannelType.public_thread
        try:
            thread = await channel.create_thread(name=asked.name, type=kind)
        except (discord.HTTPException, ThreadsLimited):
            first = await _show(asked, channel)
            heard = inside(heard_from(asked.interaction), first.jump_url, first.id)
            address = await self._router.open(replace(heard, private=False), asked.course)
            await self._threads.stay_in_channel(address)
            return Start(address, _post(first), "chat.opened-in-channel", channel.mention)
        with suppress(discord.HTTPException):  # they can read it without joining
            await thread.add_user(asked.interaction.user)
        return await self._started_in(asked, thread, await _show(asked, thread))

    async def _in_forum(self, asked: Enquiry, forum: discord.ForumChannel) -> Start:
        thread, first = await forum.create_thread(
            name=asked.name, content=asked.opening[0], suppress_embeds=True
        )
        with suppress(discord.HTTPException):
            await thread.add_user(asked.interaction.user)
        return await self._started_in(asked, thread, await _show(asked, thread, first))

    async def _started_in(
        self, asked: Enquiry, thread: discord.Thread, first: discord.Message
    ) -> Start:
        heard = heard_in(thread, asked.interaction.guild, student(asked.interaction.user))
        address = await self._router.open(heard, asked.course)
        return Start(address, _post(first), "chat.opened", thread.mention)

    async def _in_direct_chat(
        self, asked: Enquiry, chat: discord.DMChannel | discord.PartialMessageable, notice: str
    ) -> Start:
        first = await _show(asked, chat)
        heard = heard_in(chat, None, student(asked.interaction.user))
        address = await self._router.open(heard, asked.course)
        await self._direct_chats.add(address)
        return Start(address, _post(first), notice, f"<#{chat.id}>")


def channel_of(interaction: discord.Interaction) -> discord.abc.Snowflake:
    assert interaction.channel, "commands and clicks always come from a channel"
    return interaction.channel


def heard_from(interaction: discord.Interaction) -> Arrival:
    return heard_in(channel_of(interaction), interaction.guild, student(interaction.user))


async def _show(
    asked: Enquiry,
    place: discord.TextChannel | discord.Thread | discord.DMChannel | discord.PartialMessageable,
    first: discord.Message | None = None,
) -> discord.Message:
    """Send what is left of the opening, and give its first message."""
    sent = [first] if first else []
    for number in range(len(sent), len(asked.opening)):
        key = nonce(asked.interaction.id, place.id, number)
        sent.append(await place.send(asked.opening[number], nonce=key, suppress_embeds=True))
    return sent[0]


def _post(message: discord.Message) -> Post:
    return Post(str(message.channel.id), str(message.id))
