"""`/tutor`, clicks and forms, as the desk's requests. Only the asker sees an answer."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands

from adapters.store.queue import Queue
from bot.desk import RunningDesk
from bot.discord.desk import access, drawing
from bot.discord.interactions import language_for
from bot.discord.limits import PLATFORM
from bot.discord.threads import Threads, thread_id
from core.catalogue import DEFAULT_LANGUAGE, say
from core.messages import Act
from core.staff.front_desk import as_command, commands
from core.staff.requests import PREFIX, Control, DeskRequest, Member, Via, read_control, ticket
from core.staff.views import Answer, Dialog, Style, Text, View, plain

MAX_CHOICES = 25


def member(person: discord.User | discord.Member, language: str = DEFAULT_LANGUAGE) -> Member:
    """A role belongs to one server, so holding it also shows that this is the course's."""
    roles = person.roles if isinstance(person, discord.Member) else ()
    held = frozenset(str(role.id) for role in roles if not role.is_default())
    return Member(PLATFORM, str(person.id), person.display_name, held, language)


def control_of(custom_id: str) -> Control | None:
    """Calls that an earlier release posted have the thread's own id in their buttons."""
    if not custom_id.startswith(PREFIX):
        return None
    action, _, thread = custom_id.removeprefix(PREFIX).partition(":")
    return read_control(custom_id) or Control(action, "", ticket(thread))


class StaffInteractions:
    def __init__(
        self, tree: app_commands.CommandTree, desk: RunningDesk, queue: Queue, threads: Threads
    ) -> None:
        self._desk = desk
        self._queue = queue
        self._threads = threads

        @tree.command(description=_words("tutor"))
        @app_commands.describe(words=_words("tutor-words"))
        async def tutor(interaction: discord.Interaction, words: str) -> None:
            request = as_command(*_origin(interaction), words)
            await self._answer(interaction, request)

        @tutor.autocomplete("words")
        async def _(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            names = [name for name in commands() if name.startswith(typed.strip().lower())]
            return [app_commands.Choice(name=name, value=name) for name in names[:MAX_CHOICES]]

    async def takes(self, interaction: discord.Interaction) -> bool:
        """Whether it was a click or a form of the desk's, which has now been answered."""
        data: Any = interaction.data or {}
        if (control := control_of(data.get("custom_id", ""))) is None:
            return False
        request = DeskRequest(*_origin(interaction), Via.BUTTON, control.action, control.argument)
        request = replace(request, course=control.course)
        if interaction.type is discord.InteractionType.modal_submit:
            boxes = (part["component"] for part in data["components"] if "component" in part)
            values = {box["custom_id"]: (box["value"] or "").strip() for box in boxes}
            request = replace(request, via=Via.FORM, values=values)
        elif data["component_type"] == discord.ComponentType.user_select.value:
            users = (data["resolved"]["users"][id] for id in data["values"])
            request = replace(request, people=tuple(map(_picked, users)))
        elif data["component_type"] == discord.ComponentType.string_select.value:
            request = replace(request, argument=data["values"][0])
        await self._answer(interaction, request)
        return True

    async def _answer(self, interaction: discord.Interaction, request: DeskRequest) -> None:
        """A modal must be the first response, and cannot answer another modal."""
        tell, is_click = partial(_tell, interaction), request.via is Via.BUTTON
        task = await self._desk.promptly(request, tell)
        if (
            task.done()
            and isinstance(form := task.result(), Dialog)
            and request.via is not Via.FORM
        ):
            await interaction.response.send_modal(drawing.modal(form))
            return
        await interaction.response.defer(ephemeral=True, thinking=not is_click)
        await self._desk.show(await self._completed(interaction, request, await task), tell)

    async def _completed(
        self, interaction: discord.Interaction, request: DeskRequest, answer: Answer
    ) -> Answer:
        words = partial(say, self._desk.front.language(request.who))
        if isinstance(answer, View) and answer.is_refusal and request.typed:
            typed = (Text(value, Style.QUOTE) for value in request.typed)
            return replace(answer, text=(*answer.text, Text(words("desk.typed")), *typed))
        if answer is None and request.action == Act.TAKE_OVER:
            key, link = await self._let_in(interaction, request.argument)
            return View(plain(words(f"discord-desk.{key}", link=link)))
        if answer is None and request.via is not Via.BUTTON:  # or Discord would go on waiting
            return View(plain(words("desk.done")))
        return answer

    async def _let_in(self, interaction: discord.Interaction, ticket: str) -> tuple[str, str]:
        """Where a TA who has taken over can write to the student."""
        address = await self._queue.staffroom.thread(ticket)
        if not (address and access.is_visitable(address, interaction.guild)):
            return "reply-here", ""
        if await self._threads.is_in_channel(address):
            return "reply-there", address.link
        with suppress(discord.HTTPException):  # a private thread shows only to its members
            await interaction.client.http.add_user_to_thread(
                thread_id(address), interaction.user.id
            )
        return "write-there", address.link


async def _tell(interaction: discord.Interaction, view: View) -> None:
    for message in drawing.messages(view):
        await interaction.followup.send(**message, ephemeral=True)


def _origin(interaction: discord.Interaction) -> tuple[str, Member, str]:
    who, channel = member(interaction.user, language_for(interaction.locale)), interaction.channel
    place = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    return str(interaction.id), who, str(place)


def _picked(user: dict[str, Any]) -> Member:
    return Member(PLATFORM, user["id"], user.get("global_name") or user["username"])


def _words(name: str) -> app_commands.locale_str:
    return app_commands.locale_str(say(DEFAULT_LANGUAGE, f"command.{name}"), key=f"command.{name}")
