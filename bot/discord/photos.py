"""Photos stay on Discord. Their links expire, so a reference names the message instead."""

import discord

from adapters.store.platform import Gone
from core.turn.photos import MAX_PHOTO_BYTES


def references(message: discord.Message) -> tuple[str, ...]:
    return tuple(
        f"{message.channel.id}/{message.id}/{attachment.id}"
        for attachment in message.attachments
        if (attachment.content_type or "").startswith("image/")
    )


async def fetch(client: discord.Client, reference: str) -> bytes:
    channel, message, photo = map(int, reference.split("/"))
    try:
        found = await client.get_partial_messageable(channel).fetch_message(message)
        attachment = discord.utils.get(found.attachments, id=photo)
        if attachment is None:
            raise Gone("The photo was removed from its message.")
        if attachment.size > MAX_PHOTO_BYTES:
            raise Gone(f"The photo is larger than {MAX_PHOTO_BYTES // 2**20} MiB.")
        return await attachment.read()
    except (discord.NotFound, discord.Forbidden) as refusal:
        raise Gone("The photo was deleted, or the bot may not read its channel.") from refusal
