"""What slash commands and clicks do. Each has been acknowledged by the time it gets here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from adapters.store.platform import Reception
from bot.discord import buttons
from bot.discord.asides import Asides, is_aside
from bot.discord.hearing import as_event
from bot.discord.layout import MAX_CONTENT_LENGTH
from bot.discord.limits import PLATFORM
from bot.discord.markup import escape, quote, render
from bot.discord.starting import Enquiry, Starts, channel_of, heard_from
from bot.discord.threads import Threads, title
from bot.routing import Router
from bot.students.calls import Call, Dialect, Opening, Told
from bot.students.commands import COMMANDS, YES, StudentCommands
from bot.students.taps import Taps, chose
from bot.wording import nearest_language
from core.catalogue import say
from core.display import to_unicode
from core.display.clipping import clip, length
from core.display.spans import Span, SpanKind
from core.display.splitting import split
from core.messages import Address, Message, Tap

DIALECT = Dialect("/", "chat", ("ask", *COMMANDS, "tutor"), has_menus=True)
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
        self._students = StudentCommands(DIALECT, reception, router)
        self._taps = Taps(DIALECT, reception)
        self._threads = threads
        self._asides = asides
        self._starts = starts

    async def ask(self, interaction: discord.Interaction, text: str, private: bool | None) -> None:
        call = _call(interaction)
        await self._open(
            interaction, await self._students.ask(call, Message(call.id, text)), private
        )

    async def command(self, interaction: discord.Interaction, name: str, words: str = "") -> None:
        match await self._students.run(name, _call(interaction, words)):
            case Told() as told:
                await _show(interaction, told)
            case Opening(thread=Address() as own, question=question):
                await self._store(own, question)
                await tell(interaction, "chat.practice-here")
            case Opening() as opening:
                await self._open(interaction, opening)

    async def problems_like(self, interaction: discord.Interaction, typed: str) -> dict[str, str]:
        """Labels by id."""
        alike = await self._students.problems_like(_call(interaction, typed))
        labels: dict[str, str] = {}
        for entry in [entry for entry in alike if len(entry.id) <= MAX_CHOICE_LENGTH][:MAX_CHOICES]:
            label = clip(f"{entry.id}: {to_unicode(entry.text)}", MAX_CHOICE_LENGTH)
            labels.setdefault(entry.id, label)
        return labels

    async def click(self, interaction: discord.Interaction, custom_id: str) -> None:
        match buttons.read(custom_id):
            case buttons.Pressed() as pressed if interaction.message:
                await self._tap(interaction, pressed, buttons.label(interaction.message, custom_id))
            case buttons.OfferTaken(question):
                await self._take_offer(interaction, question)
            case None if custom_id == buttons.FORGET:
                done = await self._students.forget(_call(interaction, YES))
                await interaction.edit_original_response(content=render(done.words), view=None)

    async def _tap(
        self, interaction: discord.Interaction, pressed: buttons.Pressed, label: str
    ) -> None:
        call = _call(interaction, await self._reception.notes(PLATFORM).get(pressed.words) or label)

        async def echo(address: Address) -> None:
            shown = _quoted(chose(call, interaction.user.mention), call.words)[0]
            with suppress(discord.HTTPException):  # it only helps the thread to read well
                await interaction.followup.send(
                    shown, suppress_embeds=True, ephemeral=is_aside(address)
                )
            if is_aside(address):
                await self._asides.renew(address, interaction)

        taken = await self._taps.take(call, pressed.thread, pressed.button, echo)
        if isinstance(taken, Told):
            return await _show(interaction, taken)
        return self._threads.start_typing(taken)

    async def _take_offer(self, interaction: discord.Interaction, question: int) -> None:
        channel = interaction.client.get_partial_messageable(channel_of(interaction).id)
        call, message = _call(interaction), await channel.fetch_message(question)
        if message.author.id != interaction.user.id:
            return await _show(interaction, self._taps.not_theirs(call))
        await interaction.edit_original_response(view=None)
        opening = await self._students.ask(call, replace(as_event(message), id=call.id))
        return await self._open(interaction, opening)

    async def _open(
        self, interaction: discord.Interaction, opening: Opening, private: bool | None = None
    ) -> None:
        shown = _quoted(opening.heading(interaction.user.mention), opening.shown)
        asked = Enquiry(interaction, opening.course, title(opening.shown, opening.language), shown)
        start = await self._starts.begin(asked, private)
        await self._store(start.address, opening.event(start.post))
        notice = say(opening.language, start.notice, thread=start.where)
        await interaction.followup.send(notice, ephemeral=True)

    async def _store(self, address: Address, event: Message | Tap) -> None:
        await self._reception.enqueue(address, event)
        self._threads.start_typing(address)


def _call(interaction: discord.Interaction, words: str = "") -> Call:
    id, language = f"{PLATFORM}-{interaction.id}", language_for(interaction.locale)
    return Call(id, heard_from(interaction), language, words)


def _quoted(heading: str, text: str) -> list[str]:
    def message(spans: Sequence[Span]) -> str:
        return f"{heading}\n{quote(''.join(span.text for span in spans))}".strip()

    whole = [Span(SpanKind.TEXT, text)]
    return [*map(message, split(whole, lambda some: length(message(some)) <= MAX_CONTENT_LENGTH))]


async def _show(interaction: discord.Interaction, told: Told) -> None:
    language = language_for(interaction.locale)
    view = buttons.forget(language) if told.offers_to_forget else discord.utils.MISSING
    for part in split(told.words, lambda some: length(render(some)) <= MAX_CONTENT_LENGTH):
        await interaction.followup.send(render(part), view=view, ephemeral=True)
