"""What slash commands and clicks do. Each has been acknowledged by the time it gets here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from adapters.store.platform import Reception
from bot import forgetting
from bot.discord import buttons
from bot.discord.hearing import as_event, heard_in, inside, student
from bot.discord.layout import MAX_CONTENT_LENGTH
from bot.discord.limits import PLATFORM
from bot.discord.markup import escape, quote, render
from bot.discord.sending import nonce
from bot.discord.threads import Threads, title
from bot.routing import Heard, Place, Router
from bot.wording import nearest_language, request_for
from core.catalogue import language_of, say
from core.course import Course
from core.display import to_unicode
from core.display.clipping import clip, length
from core.display.spans import Kind, Span
from core.display.splitting import split
from core.messages import Button, Message, Post, Tap
from core.progress import progress

MAX_CHOICES = 25
MAX_CHOICE_LENGTH = 100


def language_for(locale: discord.Locale) -> str:
    return nearest_language(locale.value)


async def tell(interaction: discord.Interaction, key: str, /, **slots: Any) -> None:
    text = say(language_for(interaction.locale), key, **slots)
    await interaction.followup.send(escape(text), ephemeral=True)


class Interactions:
    def __init__(self, reception: Reception, router: Router, threads: Threads) -> None:
        self._reception = reception
        self._router = router
        self._threads = threads

    async def ask(self, interaction: discord.Interaction, text: str, private: bool | None) -> None:
        course = await self._router.course(_heard(interaction))
        question = Message(f"{PLATFORM}-{interaction.id}", text)
        await self._start(interaction, course, question, text, private)

    async def problem(self, interaction: discord.Interaction, id: str) -> None:
        if found := await self._router.problem(_heard(interaction), id):
            course, entry = found
            question = Message(f"{PLATFORM}-{interaction.id}", request_for(entry))
            shown = f"{entry.id}: {to_unicode(entry.text)}"
            return await self._start(interaction, course, question, shown, None)
        return await tell(interaction, "chat.unknown-problem", id=clip(id, MAX_CHOICE_LENGTH))

    async def problems_like(self, interaction: discord.Interaction, typed: str) -> dict[str, str]:
        """Labels by id, with matches in the id first."""
        wanted = typed.strip().casefold()
        found = [
            entry
            for course in await self._router.courses(_heard(interaction))
            for entry in course.problems
            if wanted in f"{entry.id} {entry.text}".casefold()
            and len(entry.id) <= MAX_CHOICE_LENGTH
        ]
        found.sort(key=lambda entry: wanted not in entry.id.casefold())
        labels: dict[str, str] = {}
        for entry in found[:MAX_CHOICES]:
            label = clip(f"{entry.id}: {to_unicode(entry.text)}", MAX_CHOICE_LENGTH)
            labels.setdefault(entry.id, label)
        return labels

    async def progress(self, interaction: discord.Interaction) -> None:
        heard = _heard(interaction)
        course = await self._router.course(heard)
        standings = await self._reception.standings(course.id, heard.student.id)
        await _show(interaction, progress(course, standings, language_for(interaction.locale)))

    async def forget(self, interaction: discord.Interaction) -> None:
        who, language = student(interaction.user).id, language_for(interaction.locale)
        text, is_held = await forgetting.preview(self._reception.privacy, who, language)
        view = buttons.forget(language) if is_held else discord.utils.MISSING
        await interaction.followup.send(escape(text), view=view, ephemeral=True)

    async def click(self, interaction: discord.Interaction, custom_id: str) -> None:
        match buttons.read(custom_id):
            case buttons.Pressed() as pressed if interaction.message:
                await self._tap(interaction, pressed, buttons.label(interaction.message, custom_id))
            case buttons.OfferTaken(question):
                await self._take_offer(interaction, question)
            case None if custom_id == buttons.FORGET:
                who, language = student(interaction.user).id, language_for(interaction.locale)
                done = await forgetting.confirm(self._reception.privacy, who, language)
                await interaction.edit_original_response(content=escape(done), view=None)

    async def _tap(
        self, interaction: discord.Interaction, pressed: buttons.Pressed, label: str
    ) -> None:
        address = await self._reception.address(pressed.thread)
        if address is None:
            return await tell(interaction, "chat.thread-forgotten")
        if address.student.id != student(interaction.user).id:
            return await tell(interaction, "chat.not-yours")
        words = await self._reception.notes(PLATFORM).get(pressed.words) or label
        language = language_of(words, language_for(interaction.locale))
        with suppress(discord.HTTPException):  # the echo only helps the thread to read well
            echo = _quoted(say(language, "chat.tapped", student=interaction.user.mention), words)
            await interaction.followup.send(echo[0], suppress_embeds=True)
        text = words if pressed.button is Button.SUGGESTION else ""
        tap = Tap(f"{PLATFORM}-{interaction.id}", pressed.button, text)
        await self._reception.enqueue(address, tap)
        return self._threads.start_typing(address)

    async def _take_offer(self, interaction: discord.Interaction, question: int) -> None:
        channel = interaction.client.get_partial_messageable(_channel(interaction).id)
        message = await channel.fetch_message(question)
        if message.author.id != interaction.user.id:
            return await tell(interaction, "chat.not-yours")
        await interaction.edit_original_response(view=None)
        course = await self._router.course(_heard(interaction))
        event = replace(as_event(message), id=f"{PLATFORM}-{interaction.id}")
        return await self._start(interaction, course, event, event.text, None)

    async def _start(
        self,
        interaction: discord.Interaction,
        course: Course,
        question: Message,
        shown: str,
        private: bool | None,
    ) -> None:
        """Open a thread that begins with the question, as the student could not post it there."""
        heard = _heard(interaction)
        private = (heard.private or course.private_threads) if private is None else private
        language = language_of(question.text, language_for(interaction.locale))
        opening = _quoted(say(language, "chat.asked", student=interaction.user.mention), shown)
        try:
            first = await _open(interaction, title(shown, language), opening, private)
        except discord.HTTPException:
            first = None
        if first is None:
            sorry = say(language, "chat.no-private-thread" if private else "chat.no-thread")
            return await _show(interaction, [Span(Kind.TEXT, f"{sorry}\n{question.text}")])
        if interaction.guild:
            heard = inside(heard, interaction.guild, first.channel.id)
            heard = replace(heard, place=Place.THREAD, private=private)
        address = await self._router.open(heard, course)
        post = Post(str(first.channel.id), str(first.id))
        await self._reception.enqueue(address, replace(question, post=post))
        self._threads.start_typing(address)
        opened = say(language, "chat.opened", thread=f"<#{first.channel.id}>")
        return await interaction.followup.send(opened, ephemeral=True)


async def _open(
    interaction: discord.Interaction, name: str, opening: Sequence[str], private: bool
) -> discord.Message | None:
    """The new thread's first message, or None where no such thread can be."""
    here = _channel(interaction)
    thread: discord.Thread | discord.PartialMessageable
    first = None
    match here.parent if isinstance(here, discord.Thread) else here:
        case _ if interaction.guild_id is None:
            thread = interaction.client.get_partial_messageable(here.id)
        case discord.TextChannel() as channel:
            kind = (
                discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
            )
            thread = await channel.create_thread(name=name, type=kind, invitable=False)
            await thread.add_user(interaction.user)
        case discord.ForumChannel() as forum if not private:
            thread, first = await forum.create_thread(
                name=name, content=opening[0], suppress_embeds=True
            )
            await thread.add_user(interaction.user)
        case _:
            return None
    for number, content in enumerate(opening):
        if number or not first:
            sent = await thread.send(
                content, nonce=nonce(interaction.id, number), suppress_embeds=True
            )
            first = first or sent
    return first


def _quoted(heading: str, text: str) -> list[str]:
    def message(spans: Sequence[Span]) -> str:
        return f"{heading}\n{quote(''.join(span.text for span in spans))}".strip()

    whole = [Span(Kind.TEXT, text)]
    return [*map(message, split(whole, lambda some: length(message(some)) <= MAX_CONTENT_LENGTH))]


async def _show(interaction: discord.Interaction, spans: Sequence[Span]) -> None:
    for part in split(spans, lambda some: length(render(some)) <= MAX_CONTENT_LENGTH):
        await interaction.followup.send(render(part), ephemeral=True)


def _channel(interaction: discord.Interaction) -> discord.abc.Snowflake:
    assert interaction.channel, "commands and clicks always come from a channel"
    return interaction.channel


def _heard(interaction: discord.Interaction) -> Heard:
    return heard_in(_channel(interaction), interaction.guild, student(interaction.user))
