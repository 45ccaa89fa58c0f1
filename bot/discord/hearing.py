"""Discord's messages, edits and deletions as the tutor's events."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import TypeVar

import discord
import structlog
from redis import RedisError

from adapters.retrying import retry
from adapters.store.platform import Reception
from bot.discord import buttons, photos
from bot.discord.limits import PLATFORM
from bot.discord.markup import escape, typed
from bot.discord.sending import nonce
from bot.discord.threads import Threads, thread_id, title
from bot.posts import Posts, RecentChats
from bot.routing import Arrival, Router, Unanswered, Venue
from core.catalogue import language_of, say
from core.messages import Address, Edit, Message, Post, Student

T = TypeVar("T")

STORE_RETRY_SECONDS = 1
OFFER, UNREADABLE_FILE = "chat.offer", "chat.unreadable-file"

log = structlog.get_logger()


def student(user: discord.abc.User) -> Student:
    return Student(f"{PLATFORM}-{user.id}", user.display_name)


def heard_in(channel: discord.abc.Snowflake, guild: discord.Guild | None, by: Student) -> Arrival:
    id = str(channel.id)
    if guild is None:
        return Arrival(by, Venue.DIRECT, id, id)
    neighbours = {str(neighbour.id) for neighbour in guild.channels}
    heard = Arrival(by, Venue.CHANNEL, id, id, neighbours)
    if isinstance(channel, discord.Thread):
        parent, private = str(channel.parent_id), channel.is_private()
        heard = replace(heard, place=Venue.THREAD, channel=parent, private=private)
    elif not isinstance(channel, discord.abc.GuildChannel):  # a thread that is not in the cache
        heard = replace(heard, place=Venue.THREAD)
    return inside(heard, f"https://discord.com/channels/{guild.id}/{channel.id}", channel.id)


def inside(heard: Arrival, link: str, thread: int) -> Arrival:
    return replace(heard, thread=str(thread), link=link)


class Ear:
    def __init__(
        self,
        client: discord.Client,
        reception: Reception,
        router: Router,
        threads: Threads,
        taken_by_desk: Callable[[discord.Message], Awaitable[bool]],
    ) -> None:
        self._client = client
        self._reception = reception
        self._posts = Posts(PLATFORM, reception)
        self.direct_chats = RecentChats(reception.notes(PLATFORM))
        self._router = router
        self._threads = threads
        self._taken_by_desk = taken_by_desk
        self._order = asyncio.Lock()

    async def hear(self, message: discord.Message) -> None:
        """Take a message, new or edited. Hearing it again changes nothing."""
        is_plain = message.type in (discord.MessageType.default, discord.MessageType.reply)
        if not is_plain or message.author.bot or message.webhook_id:
            return
        if remark := await self._in_order(partial(self._store, message)):
            await self._remark(message, remark)

    async def hear_edit(self, message: discord.Message) -> None:
        if not message.author.bot:
            await self._in_order(partial(self._store_edit, message))

    async def hear_deletion(self, channel: int, message: int) -> None:
        async def store() -> None:
            if address := await self._posts.address(message):
                if thread_id(address) == message:
                    await self._router.start_afresh(address)
                post = Post(str(channel), str(message))
                await self._reception.enqueue(
                    address, Edit(f"{PLATFORM}-{message}-deleted", post, None)
                )

        await self._in_order(store)

    async def _in_order(self, store: Callable[[], Awaitable[T]]) -> T:
        """Each event is a task of its own. They queue here, also while Redis is away."""
        async with self._order:
            return await retry(
                store,
                on=RedisError,
                pauses=repeat(STORE_RETRY_SECONDS),
                warn=lambda *_: log.warning("discord_waiting_for_redis"),
            )

    async def _store(self, message: discord.Message) -> str | None:
        """Gives the key of a remark, if one is due that needs no turn."""
        if await self._posts.is_filed(message.id):
            await self._store_edit(message)
            return None
        if await self._taken_by_desk(message):
            await self._posts.file(message.id, None)
            return None
        heard = await self._heard(message)
        event = as_event(message)
        remark = UNREADABLE_FILE if photos.has_other_files(message) else None
        is_readable = bool(event.text or event.photos)
        is_blank = not (is_readable or remark or heard.calls_tutor)  # a sticker, say
        route = Unanswered.CHATTER if is_blank else await self._router.route(heard)
        if isinstance(route, Unanswered):
            if heard.place is Venue.THREAD:  # which may become the tutor's later
                await self._posts.file(message.id, None)
            return OFFER if route is Unanswered.CLASSMATES_THREAD else None
        if remark and not is_readable:
            await self._posts.file(message.id, None)
            return remark
        if heard.place is Venue.THREAD:
            await self._threads.leave_channel(route)
        elif thread_id(route) == message.id != message.channel.id:
            language = (await self._router.course(heard)).language
            await self._threads.plan(route, title(event.text, language))
        await self._reception.enqueue(route, event)
        if heard.place is Venue.DIRECT:
            await self.direct_chats.add(route)
        await self._posts.file(message.id, route, event.text)
        self._threads.start_typing(route)
        return remark

    async def _store_edit(self, message: discord.Message) -> None:
        if message.edited_at:
            id = f"{PLATFORM}-{message.id}-edited-{message.edited_at.timestamp()}"
            edit = Edit(id, _post(message), _text(message))
            if address := await self._posts.edit(message.id, edit):
                self._threads.start_typing(address)

    async def _heard(self, message: discord.Message) -> Arrival:
        guild = message.guild
        heard = heard_in(message.channel, guild, student(message.author))
        if guild is None:
            return heard
        called = {user.id for user in message.mentions} | set(message.raw_role_mentions)
        if message.reference and isinstance(message.reference.resolved, discord.Message):
            called.add(message.reference.resolved.author.id)
        # Typing the bot's name offers its role as well, and students pick either.
        tutor = {who.id for who in (self._client.user, guild.self_role) if who}
        heard = replace(
            heard,
            calls_tutor=bool(called & tutor),
            calls_others=bool(called - tutor - {message.author.id})
            or message.mention_everyone
            or message.channel.type is discord.ChannelType.news,
        )
        if message.id == message.channel.id:  # a forum post
            return replace(heard, place=Venue.CHANNEL)
        if heard.place is Venue.CHANNEL:
            lesson = await self._continued(message, heard)
            # The link is to the question, which is there whether or not it gets a thread.
            heard = inside(heard, message.jump_url, thread_id(lesson) if lesson else message.id)
            return replace(heard, at=message.created_at.timestamp())
        return heard

    async def _continued(self, message: discord.Message, heard: Arrival) -> Address | None:
        """In a channel: the student's lesson that this replies to, or that is going on there."""
        answered = message.reference if message.type is discord.MessageType.reply else None
        if answered and answered.message_id:
            address = await self._posts.address(answered.message_id)
            if address and address.student.id == heard.student.id:
                return address
        if heard.calls_tutor or heard.channel in self._router.channels:
            return await self._threads.lesson_in(heard.channel, heard.student)
        return None

    async def _remark(self, message: discord.Message, key: str) -> None:
        course = await self._router.course(await self._heard(message))
        language = language_of(_text(message), course.language)
        try:
            await message.reply(
                escape(say(language, key)),
                view=buttons.offer(message.id, language) if key == OFFER else discord.utils.MISSING,
                nonce=nonce(key, message.id),
            )
        except discord.HTTPException as refusal:
            log.warning("discord_remark_refused", channel=message.channel.id, code=refusal.code)


def as_event(message: discord.Message) -> Message:
    text = _text(message)
    return Message(f"{PLATFORM}-{message.id}", text, _post(message), photos.references(message))


def _text(message: discord.Message) -> str:
    """A forum post's question may be in its title, unless the body has the numbers."""
    forwarded = (snapshot.content for snapshot in message.message_snapshots)
    body, post = typed("\n".join([message.content, *forwarded])), message.channel
    if not isinstance(post, discord.Thread) or post.id != message.id:
        return body
    is_whole = post.name in body or any(character.isdigit() for character in body)
    return body if is_whole else f"{post.name}\n{body}".strip()


def _post(message: discord.Message) -> Post:
    return Post(str(message.channel.id), str(message.id))
