"""A teacher's picture as a PNG that every platform shows. Jobs for the pool."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_MEGABYTES = 10
MAX_PIXELS = 25_000_000  # a small file can unpack to gigabytes
LONGEST_SIDE = 1200
FULL_COLOUR_BYTES = 2**19  # a larger PNG is a photo, and gets 256 colours
GAP = 24


class BadPicture(Exception):
    """The text ends a sentence that begins "The picture"."""


def from_file(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return as_png([stream.read(MAX_MEGABYTES * 2**20 + 1)])
    except OSError as error:
        raise BadPicture(f"cannot be read: {error.strerror}.") from error


def as_png(files: Sequence[bytes]) -> bytes:
    """One under another, on white, which a dark theme needs behind black ink."""
    pictures = [*map(_scaled, files)]
    width = max(picture.width for picture in pictures)
    height = sum(picture.height + GAP for picture in pictures) - GAP
    paper, top = Image.new("RGB", (width, height), "white"), 0
    for picture in pictures:
        paper.paste(picture, (0, top), picture)
        top += picture.height + GAP
    png = _saved(paper)
    return png if len(png) <= FULL_COLOUR_BYTES else _saved(paper.quantize())


def _scaled(data: bytes) -> Image.Image:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise BadPicture(f"is over {MAX_MEGABYTES} MB.")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a JPEG need not be unpacked in full
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture = opened.convert("RGBA")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        return ImageOps.exif_transpose(picture)
    except UnidentifiedImageError as error:
        raise BadPicture("is not a PNG, JPEG, GIF, WebP or BMP file.") from error
    except Image.DecompressionBombError as error:
        raise BadPicture(f"has over {MAX_PIXELS:,} pixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadPicture("is damaged.") from error


def _saved(picture: Image.Image) -> bytes:
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()
