"""What slash commands and clicks do. Each has been acknowledged by the time it gets here."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from adapters.store.platform import Reception
from bot import forgetting
from bot.discord import buttons
from bot.discord.asides import Asides, is_aside
from bot.discord.hearing import as_event, student
from bot.discord.layout import MAX_CONTENT_LENGTH
from bot.discord.limits import PLATFORM
from bot.discord.markup import escape, quote, render
from bot.discord.starting import Asked, Starts, channel_of, heard_from
from bot.discord.threads import Threads, title
from bot.routing import Place, Router
from bot.wording import nearest_language, request_for, shown_for
from core.agenda import agenda
from core.catalogue import language_of, say
from core.course import Course
from core.display import to_unicode
from core.display.clipping import clip, length
from core.display.spans import Kind, Span
from core.display.splitting import split
from core.messages import Address, Button, Message, Tap
from core.progress import progress

MAX_CHOICES = 25
MAX_CHOICE_LENGTH = 100


def language_for(locale: discord.Locale) -> str:
    return nearest_language(locale.value)


async def tell(interaction: discord.Interaction, key: str, /, **slots: Any) -> None:
    text = say(language_for(interaction.locale), key, **slots)
    await interaction.followup.send(escape(text), ephemeral=True)


class Interactions:
    def __init__(
        self, reception: Reception, router: Router, threads: Threads, asides: Asides, starts: Starts
    ) -> None:
        self._reception = reception
        self._router = router
        self._threads = threads
        self._asides = asides
        self._starts = starts

    async def ask(self, interaction: discord.Interaction, text: str, private: bool | None) -> None:
        course = await self._router.course(heard_from(interaction))
        question = Message(f"{PLATFORM}-{interaction.id}", text)
        await self._start(interaction, course, question, text, private)

    async def problem(self, interaction: discord.Interaction, id: str) -> None:
        if found := await self._router.problem(heard_from(interaction), id):
            course, entry = found
            question = Message(f"{PLATFORM}-{interaction.id}", request_for(entry))
            return await self._start(interaction, course, question, shown_for(entry), None)
        return await tell(interaction, "chat.unknown-problem", id=clip(id, MAX_CHOICE_LENGTH))

    async def problems_like(self, interaction: discord.Interaction, typed: str) -> dict[str, str]:
        """Labels by id, with matches in the id first."""
        wanted = typed.strip().casefold()
        found = [
            entry
            for course in await self._router.courses(heard_from(interaction))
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

    async def practice(self, interaction: discord.Interaction) -> None:
        """In the student's own thread it carries on there. Anywhere else it opens one."""
        heard, tap = heard_from(interaction), Tap(f"{PLATFORM}-{interaction.id}", Button.PRACTICE)
        own = await self._router.route(heard) if heard.place is Place.THREAD else None
        if isinstance(own, Address):
            await self._reception.enqueue(own, tap)
            self._threads.start_typing(own)
            return await tell(interaction, "chat.practice-here")
        course = await self._router.course(heard)
        shown = say(language_for(interaction.locale), "page.practice")
        return await self._start(interaction, course, tap, shown, None)

    async def progress(self, interaction: discord.Interaction) -> None:
        heard = heard_from(interaction)
        course = await self._router.course(heard)
        standings = await self._reception.standings(course.id, heard.student.id)
        language = language_for(interaction.locale)
        await _show(interaction, progress(course, standings, language, time.time()))

    async def forget(self, interaction: discord.Interaction) -> None:
        who, language = student(interaction.user).id, language_for(interaction.locale)
        text, is_held = await forgetting.preview(self._reception.privacy, who, language)
        view = buttons.forget(language) if is_held else discord.utils.MISSING
        await interaction.followup.send(escape(text), view=view, ephemeral=True)

    async def homework(self, interaction: discord.Interaction) -> None:
        heard, language = heard_from(interaction), language_for(interaction.locale)
        course = await self._router.course(heard)
        standings = await self._reception.standings(course.id, heard.student.id)
        await _show(interaction, agenda(course, standings, language, time.time()))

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
            await interaction.followup.send(
                echo[0], suppress_embeds=True, ephemeral=is_aside(address)
            )
        if is_aside(address):
            await self._asides.renew(address, interaction)
        text = words if pressed.button is Button.SUGGESTION else ""
        tap = Tap(f"{PLATFORM}-{interaction.id}", pressed.button, text)
        await self._reception.enqueue(address, tap)
        return self._threads.start_typing(address)

    async def _take_offer(self, interaction: discord.Interaction, question: int) -> None:
        channel = interaction.client.get_partial_messageable(channel_of(interaction).id)
        message = await channel.fetch_message(question)
        if message.author.id != interaction.user.id:
            return await tell(interaction, "chat.not-yours")
        await interaction.edit_original_response(view=None)
        course = await self._router.course(heard_from(interaction))
        event = replace(as_event(message), id=f"{PLATFORM}-{interaction.id}")
        return await self._start(interaction, course, event, event.text, None)

    async def _start(
        self,
        interaction: discord.Interaction,
        course: Course,
        question: Message | Tap,
        shown: str,
        private: bool | None,
    ) -> None:
        language = language_of(question.text, language_for(interaction.locale))
        opening = _quoted(say(language, "chat.asked", student=interaction.user.mention), shown)
        asked = Asked(interaction, course, title(shown, language), opening)
        start = await self._starts.begin(asked, private)
        event = replace(question, post=start.post) if isinstance(question, Message) else question
        await self._reception.enqueue(start.address, event)
        self._threads.start_typing(start.address)
        notice = say(language, start.notice, thread=start.where)
        await interaction.followup.send(notice, ephemeral=True)


def _quoted(heading: str, text: str) -> list[str]:
    def message(spans: Sequence[Span]) -> str:
        return f"{heading}\n{quote(''.join(span.text for span in spans))}".strip()

    whole = [Span(Kind.TEXT, text)]
    return [*map(message, split(whole, lambda some: length(message(some)) <= MAX_CONTENT_LENGTH))]


async def _show(interaction: discord.Interaction, spans: Sequence[Span]) -> None:
    for part in split(spans, lambda some: length(render(some)) <= MAX_CONTENT_LENGTH):
        await interaction.followup.send(render(part), ephemeral=True)
