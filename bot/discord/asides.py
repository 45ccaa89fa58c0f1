"""The last private way to a student: answers to their command, which only they can see."""

import time

import discord

from adapters.store.platform import Gone, Notes, RetryAfter
from bot.discord import buttons
from bot.discord.layout import badge_as_embed, parts
from bot.posts import WEEK
from core.messages import Address, Reply

OPEN_SECONDS = 14 * 60  # Discord takes answers to a command or a click for fifteen minutes
RETRY_SECONDS = 10


def is_aside(address: Address) -> bool:
    """It has no channel of its own, so it is named after its student."""
    return address.thread.startswith(f"{address.student.id}-")


class Asides:
    def __init__(self, client: discord.Client, notes: Notes) -> None:
        self._client = client
        self._notes = notes

    async def renew(self, address: Address, interaction: discord.Interaction) -> None:
        way = f"{time.time()} {interaction.token}"
        await self._notes.set(f"aside:{address.thread}", way, seconds=WEEK, owner=address)

    async def was_used(self, address: Address) -> bool:
        """Within the past week."""
        return await self._notes.get(f"aside:{address.thread}") is not None

    async def is_open(self, address: Address) -> bool:
        way = await self._notes.get(f"aside:{address.thread}")
        return way is not None and _token(way) is not None

    async def send(self, address: Address, reply: Reply, files: list[discord.File]) -> None:
        if (way := await self._notes.get(f"aside:{address.thread}")) is None:
            raise Gone("the student has not used a command or a button for a week")
        if (token := _token(way)) is None:
            raise RetryAfter(RETRY_SECONDS)  # until their next command or click
        assert self._client.application_id, "the bot logs in before it sends"
        answers = discord.Webhook.from_state(
            {"id": self._client.application_id, "type": 3, "token": token}, self._client._connection
        )
        *others, last = parts(reply, pictures=0)
        for part in others:
            await answers.send(part.unicode, ephemeral=True, suppress_embeds=True)
        await answers.send(
            last.unicode,
            embeds=[badge_as_embed(reply.badge)] if reply.badge else [],
            files=files,
            view=buttons.under(reply, address.thread),
            ephemeral=True,
            suppress_embeds=not reply.badge,
        )


def _token(way: str) -> str | None:
    since, token = way.split()
    return token if time.time() - float(since) < OPEN_SECONDS else None
