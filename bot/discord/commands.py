"""The slash commands, as Discord lists them."""

import json
from hashlib import sha256

import discord
import structlog
from discord import app_commands

from adapters.store.platform import Notes
from bot.discord.interactions import Interactions, language_for, tell
from bot.students.commands import COMMANDS
from core.catalogue import DEFAULT_LANGUAGE, say
from core.messages import MAX_MESSAGE_LENGTH

log = structlog.get_logger()


class Commands(app_commands.CommandTree[discord.Client]):
    """Each defers at once: Discord allows three seconds for a first response."""

    def __init__(self, client: discord.Client, notes: Notes, interactions: Interactions) -> None:
        super().__init__(client)
        self._notes = notes

        @self.command(description=_words("ask"))
        @app_commands.describe(question=_words("question"), private=_words("private"))
        async def ask(
            interaction: discord.Interaction,
            question: app_commands.Range[str, 1, MAX_MESSAGE_LENGTH],
            private: bool | None = None,
        ) -> None:
            await interaction.response.defer(ephemeral=True)
            await interactions.ask(interaction, question, private)

        @self.command(description=_words("problem"))
        @app_commands.describe(id=_words("id"))
        async def problem(interaction: discord.Interaction, id: str) -> None:
            await interaction.response.defer(ephemeral=True)
            await interactions.command(interaction, "problem", id)

        @problem.autocomplete("id")
        async def _(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            labels = await interactions.problems_like(interaction, typed)
            return [app_commands.Choice(name=label, value=id) for id, label in labels.items()]

        def add_without_options(name: str) -> None:
            @self.command(name=name, description=_words(name))
            async def command(interaction: discord.Interaction) -> None:
                await interaction.response.defer(ephemeral=True)
                await interactions.command(interaction, name)

        for name in COMMANDS:
            if not self.get_command(name):
                add_without_options(name)

    async def publish(self) -> None:
        """Discord limits how often commands are created, so they are sent only when changed."""
        translator = _Catalogue()
        await self.set_translator(translator)
        payloads = [await c.get_translated_payload(self, translator) for c in self.get_commands()]
        digest = sha256(json.dumps(payloads, sort_keys=True).encode()).hexdigest()
        note = f"commands:{self.client.application_id}"
        if await self._notes.get(note) != digest:
            await self.sync()
            await self._notes.set(note, digest)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await apologise(interaction, error.__cause__ or error)


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    log.error("discord_interaction_failed", error=type(error).__name__)
    # If it was never acknowledged, it came twice or too late, and Discord takes no answer.
    if interaction.response.is_done():
        await tell(interaction, "chat.try-again")


def _words(name: str) -> app_commands.locale_str:
    return app_commands.locale_str(say(DEFAULT_LANGUAGE, f"command.{name}"), key=f"command.{name}")


class _Catalogue(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale)
        if language == DEFAULT_LANGUAGE or "key" not in string.extras:
            return None
        return say(language, string.extras["key"])
