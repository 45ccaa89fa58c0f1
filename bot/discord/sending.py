"""Send each reply once, in the best form that the channel allows."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

import discord
import structlog

from adapters.pictures import Picture, Pictures
from adapters.store.platform import Reception, RetryAfter
from bot.discord import buttons
from bot.discord.asides import Asides, is_aside
from bot.discord.layout import MAX_CONTENT_LENGTH, Segment, badge_as_embed, badge_as_text, parts
from bot.discord.limits import PLATFORM, Code, meaning
from bot.discord.threads import Threads, question_in, thread_id
from bot.posts import DAY, POST_MEMORY_SECONDS, WEEK, Posts
from core.catalogue import say
from core.display.clipping import clip, length
from core.messages import REACTIONS, Address, Outgoing, Post, Reply, Unreact

NONCE_SECONDS = 60  # Discord honours a nonce for "a few minutes"
CLOCK_SKEW_SECONDS = 5
PERMISSION_RETRY_SECONDS = 30
PERMISSION_PATIENCE_SECONDS = DAY
MAX_ALT_LENGTH = 1024
SENT = "sent"

Attached = dict[str, Picture]  # by file name

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Rendering:
    """One way to show a part."""

    content: str
    pictures: Attached = field(default_factory=dict)
    embed: discord.Embed | None = None


def nonce(*names: object) -> str:
    return sha256(repr(names).encode()).hexdigest()[:25]


class Sender:
    def __init__(
        self,
        client: discord.Client,
        reception: Reception,
        threads: Threads,
        asides: Asides,
        pictures: Pictures,
    ) -> None:
        self._client = client
        self._notes = reception.notes(PLATFORM)
        self._posts = Posts(PLATFORM, reception)
        self._threads = threads
        self._asides = asides
        self._pictures = pictures
        self._later_replies: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def deliver(self, address: Address, outgoing: Outgoing) -> None:
        try:
            match outgoing:
                case Reply():
                    await self._reply(address, outgoing)
                case Unreact(post=post, scope=scope):
                    await self._client.http.remove_own_reaction(
                        post.channel, post.id, REACTIONS[scope]
                    )
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as refusal:
            raise meaning(refusal) from refusal

    async def _reply(self, address: Address, reply: Reply) -> None:
        for name, words in buttons.long_suggestions(reply).items():
            await self._notes.set(name, words, seconds=POST_MEMORY_SECONDS, owner=address)
        reply, image = await self._pictures.illustrated(address.course, reply)
        shown = {"problem.png": image} if image else {}
        if is_aside(address):
            await self._asides.send(address, reply, _files(shown))
            return
        channel = self._client.get_partial_messageable(await self._threads.destination(address))
        if channel.id == thread_id(address):
            await self._post(address, channel, reply, parts(reply), shown, nullcontext())
        else:
            await self._post_among_others(address, channel, reply, shown)
        if reply.badge and reply.react_to:
            await self._react(reply.react_to, REACTIONS[reply.badge.scope])

    async def _post_among_others(
        self, address: Address, channel: discord.PartialMessageable, reply: Reply, shown: Attached
    ) -> None:
        """A class shares the channel's limit, so no formula gets a message to itself."""
        note = f"first-reply:{address.thread}"
        is_first = (await self._notes.get(note) or reply.id) == reply.id
        if is_first:
            await self._notes.set(note, reply.id, owner=address)
            reply = replace(reply, text=f"{say(reply.language, 'chat.in-channel')}\n{reply.text}")
        # Later replies join the channel's line one at a time, so first replies get ahead of them.
        later = self._later_replies.setdefault(channel.id, asyncio.Lock())
        admission = nullcontext() if is_first else later
        await self._post(address, channel, reply, parts(reply, pictures=0), shown, admission)
        await self._threads.stay_in_channel(address)

    async def _post(
        self,
        address: Address,
        channel: discord.PartialMessageable,
        reply: Reply,
        all_parts: Sequence[Segment],
        shown: Attached,
        admission: AbstractAsyncContextManager[None],
    ) -> None:
        for number, part in enumerate(all_parts, 1):
            key = nonce(address.thread, reply.id, number)
            state, _, value = (await self._notes.get(f"send:{key}") or "").partition(":")
            if state != SENT:
                is_last = number == len(all_parts)
                forms = await self._forms(reply, part, is_last, shown)
                since = float(value or time.time())
                await self._notes.set(f"send:{key}", f"sending:{since}", seconds=WEEK)
                self._threads.stop_typing(address)
                is_late = time.time() - since >= NONCE_SECONDS
                id = await self._find(address, channel, forms, since) if is_late else None
                view = buttons.under(reply, address.thread) if is_last else None
                async with admission:
                    id = id or await self._send(
                        address, channel, forms, since, nonce=key, view=view
                    )
                value = str(id or 0)
                await self._notes.set(f"send:{key}", f"{SENT}:{value}", seconds=WEEK)
            await self._notes.set(f"previous:{address.thread}", value, seconds=WEEK, owner=address)

    async def _forms(
        self, reply: Reply, part: Segment, is_last: bool, shown: Attached
    ) -> tuple[Rendering, ...]:
        """In full; then with no files; then as text alone; then a word that it was blocked."""
        badge = reply.badge if is_last else None
        pictures = {}
        if part.formula and (formula := await self._pictures.formula(part.formula)):
            pictures["formula.png"] = formula
        content = part.text if pictures else part.unicode
        pictures |= shown if is_last else {}
        wanted = reply.graph if is_last else None
        if wanted and (graph := await self._pictures.graph(wanted, reply.language)):
            pictures["graph.png"] = graph
        embed = badge_as_embed(badge) if badge else None
        forms = [Rendering(content, pictures, embed)] if pictures else []
        missing = say(reply.language, "image.missing") if shown and is_last else ""
        apology = f"{part.unicode}\n\n{missing}"
        has_room = missing and length(apology) <= MAX_CONTENT_LENGTH
        forms.append(Rendering(apology if has_room else part.unicode, embed=embed))
        if badge:
            forms.append(Rendering((part.unicode + badge_as_text(badge)).strip()))
        return (*forms, Rendering(say(reply.language, "chat.blocked")))

    async def _send(
        self,
        address: Address,
        channel: discord.PartialMessageable,
        forms: Sequence[Rendering],
        since: float,
        **options: Any,
    ) -> int | None:
        has_no_thread = channel.id != thread_id(address)
        if has_no_thread:
            options.setdefault("reference", question_in(channel.id, address))
            options["mention_author"] = True  # or they would have to search a busy channel
        form, *plainer = forms
        try:
            sent = await channel.send(form.content, **_media(form), **options)
        except discord.HTTPException as refusal:
            if refusal.code == Code.UNKNOWN_MESSAGE:
                return None  # the nonce is of a message that was sent, and since deleted
            if refusal.code == Code.CANNOT_REPLY_WITHOUT_HISTORY and options.get("reference"):
                return await self._send(
                    address, channel, forms, since, **options | {"reference": None}
                )
            if refusal.code == Code.MESSAGE_BLOCKED and plainer:
                return await self._send(address, channel, plainer[-1:], since, **options)
            if refusal.code not in (Code.MISSING_PERMISSIONS, Code.MISSING_ACCESS):
                raise
            log.warning("discord_permission_missing", channel=address.channel, fix=_FIX)
            if len(plainer) > 1:
                return await self._send(address, channel, plainer, since, **options)
            if time.time() - since > PERMISSION_PATIENCE_SECONDS:
                raise
            raise RetryAfter(PERMISSION_RETRY_SECONDS) from refusal
        if has_no_thread:  # answering this message carries the conversation on
            await self._posts.file(sent.id, address)
        return sent.id

    async def _find(
        self,
        address: Address,
        channel: discord.PartialMessageable,
        forms: Sequence[Rendering],
        since: float,
    ) -> int | None:
        """The message of an attempt whose outcome was never learnt."""
        began = datetime.fromtimestamp(since - CLOCK_SKEW_SECONDS, UTC)
        # The message before this one may be as recent, and have the same words.
        previous = int(await self._notes.get(f"previous:{address.thread}") or 0)
        after = discord.Object(max(discord.utils.time_snowflake(began), previous))
        contents = {form.content for form in forms}
        question = None if channel.id == thread_id(address) else thread_id(address)
        try:
            async for message in channel.history(after=after, limit=None):
                is_alike = message.author == self._client.user and message.content in contents
                # In a channel, a classmate may have been sent the same words.
                if is_alike and (message.reference and message.reference.message_id) == question:
                    return message.id
        except discord.Forbidden:
            pass  # sending will be refused as well, and wait for the permission
        return None

    async def _react(self, post: Post, emoji: str) -> None:
        try:
            await self._client.http.add_reaction(post.channel, post.id, emoji)
        except discord.HTTPException as refusal:
            log.warning("discord_reaction_refused", channel=post.channel, code=refusal.code)


_FIX = "Give the bot the permissions listed in docs/discord.md for this channel."


def _files(pictures: Attached) -> list[discord.File]:
    return [
        discord.File(BytesIO(picture.png), name, description=clip(picture.alt, MAX_ALT_LENGTH))
        for name, picture in pictures.items()
    ]


def _media(form: Rendering) -> dict[str, Any]:
    files = _files(form.pictures)
    # With no badge, a link's preview could pass for one.
    return {"files": files or None, "embed": form.embed, "suppress_embeds": not form.embed}
