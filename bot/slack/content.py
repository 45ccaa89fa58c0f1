"""What a student's message holds, counting any message that it shares."""

from contextlib import suppress

from bot.slack import photos
from bot.slack.client import PLATFORM, Client, Json, SlackRefusal
from bot.slack.emoticons import without_emoji
from bot.slack.markup import typed
from core.messages import Message, Post


def text_of(message: Json) -> str:
    texts = (without_emoji(typed(each.get("text", ""))) for each in _with_shared(message))
    return "\n".join(filter(None, texts))


def files_of(message: Json) -> list[Json]:
    return [file for each in _with_shared(message) for file in each.get("files", ())]


async def detailed_files(client: Client, message: Json) -> list[Json]:
    return [await _detailed(client, file) for file in files_of(message)]


def as_event(channel: str, message: Json, files: list[Json]) -> Message:
    """A file that is no picture goes to the tutor only if it is all there is to answer."""
    ts, text = message["ts"], text_of(message)
    references = tuple(map(photos.reference, filter(photos.is_picture, files)))
    if files and not (text or references):
        references = (photos.NOT_A_PICTURE,)
    return Message(f"{PLATFORM}-{channel}-{ts}", text, Post(channel, ts), references)


def _with_shared(message: Json) -> list[Json]:
    """A link's preview is an attachment too, but the student did not write or choose it."""
    return [*(each for each in message.get("attachments", ()) if each.get("is_share")), message]


async def _detailed(client: Client, file: Json) -> Json:
    if photos.is_stub(file):
        with suppress(SlackRefusal):  # the student is then told that it could not be fetched
            return dict((await client.files_info(file=file["id"]))["file"])
    return file
