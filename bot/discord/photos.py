"""Photos stay on Discord. Their links expire, so a reference names the message instead."""

import discord

from adapters.store.platform import Gone
from bot.photos import MAX_DOWNLOAD_BYTES


def references(message: discord.Message) -> tuple[str, ...]:
    return tuple(
        f"{message.channel.id}/{message.id}/{file.id}"
        for file in _files(message)
        if _is_photo(file)
    )


def has_other_files(message: discord.Message) -> bool:
    return not all(map(_is_photo, _files(message)))


async def fetch(client: discord.Client, reference: str) -> bytes:
    channel, message, photo = map(int, reference.split("/"))
    try:
        found = await client.get_partial_messageable(channel).fetch_message(message)
        attachment = discord.utils.get(_files(found), id=photo)
        if attachment is None:
            raise Gone("The photo was removed from its message.")
        if attachment.size > MAX_DOWNLOAD_BYTES:
            raise Gone(f"The photo is larger than {MAX_DOWNLOAD_BYTES // 2**20} MiB.")
        return await attachment.read()
    except (discord.NotFound, discord.Forbidden) as refusal:
        raise Gone("The photo was deleted, or the bot may not read its channel.") from refusal


def _files(message: discord.Message) -> list[discord.Attachment]:
    forwarded = (file for snapshot in message.message_snapshots for file in snapshot.attachments)
    return [*message.attachments, *forwarded]


def _is_photo(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith("image/")
