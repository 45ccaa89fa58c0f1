"""A photo of homework becomes text, which is evidence only once the student confirms it."""

from pydantic import BaseModel

from core.asking import json_object, parsed, prompt, recorded, schema_of
from core.audit import Trail
from core.ports import Models, NoModel, Photos, PhotoUnavailable
from core.transcript import Image, Prompt, Request

MAX_SENT_MEGABYTES = 10  # what a student may send; it is scaled down on its way here
MAX_PHOTO_BYTES = 7 * 2**20  # under every provider's limit once encoded
MAX_PHOTOS = 3
MAX_TRANSCRIPT_LENGTH = 1500
PNG = b"\x89PNG\r\n\x1a\n"


class Transcript(BaseModel):
    lines: list[str]


class Unread(Exception):
    """Its one argument names the notice that tells the student why."""


async def transcribe(
    platform: str, references: tuple[str, ...], photos: Photos | None, models: Models, trail: Trail
) -> str:
    if len(references) > MAX_PHOTOS:
        raise Unread("photo-too-many")
    if photos is None:
        raise Unread("photo-no-sight")
    try:
        images = tuple([_image(await photos.fetch(platform, each)) for each in references])
        turn = (Prompt("Transcribe this.", images),)
        request = Request(
            prompt("core.reading", "photo.md"), (), turn, reply_schema=schema_of(Transcript)
        )
        response, _ = await models.first_that_works(
            lambda model: recorded(model.answer(request), "transcript", trail), needs_sight=True
        )
    except PhotoUnavailable:
        raise Unread("photo-unavailable") from None
    except NoModel:
        raise Unread("photo-no-sight") from None
    said = response.step.text
    typed = parsed(Transcript, said)
    lines = typed.lines if typed else said.splitlines() if json_object(said) is None else []
    text = "\n".join(line.replace("`", "'").strip() for line in lines if line.strip())
    if not 0 < len(text) <= MAX_TRANSCRIPT_LENGTH:
        raise Unread("photo-unreadable")
    return text


def _image(data: bytes) -> Image:
    """The bytes decide the type: a file's name and declared type are anybody's to choose."""
    if len(data) > MAX_PHOTO_BYTES:
        raise Unread("photo-unavailable")
    if data.startswith(PNG):
        return Image("image/png", data)
    if data.startswith(b"\xff\xd8\xff"):
        return Image("image/jpeg", data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return Image("image/webp", data)
    raise Unread("photo-type")
