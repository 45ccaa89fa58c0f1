"""A student's photo, at a size that every provider takes."""

from io import BytesIO
from math import sqrt

from PIL import Image, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP")
MAX_PIXELS = 65_000_000  # a small file can unpack to gigabytes; a 64-megapixel camera fits
FITTED_BYTES = 4 * 2**20  # three of them, encoded, stay under 20 MB
FITTED_PIXELS = 4_000_000  # by area, so that a long screenshot stays legible
FITTED_SIDE = 8000


class Unfit(Exception):
    """The text is logged: it gives the cause only."""


def fitted(data: bytes) -> bytes:
    """Blocks. What fits already, or is in no format of ours, comes back as it is."""
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as photo:
            pixels = photo.width * photo.height
            if pixels > MAX_PIXELS:
                raise Image.DecompressionBombError
            scale = min(1, sqrt(FITTED_PIXELS / pixels), FITTED_SIDE / max(photo.size))
            return data if scale == 1 and len(data) <= FITTED_BYTES else _scaled(photo, scale)
    except UnidentifiedImageError:
        return data
    except Image.DecompressionBombError:
        raise Unfit(f"The photo has more than {MAX_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, ValueError) as damage:
        raise Unfit("The photo's file is damaged.") from damage


def _scaled(photo: Image.Image, scale: float) -> bytes:
    size = max(1, int(photo.width * scale)), max(1, int(photo.height * scale))
    photo.draft(None, size)  # a JPEG need not be unpacked in full
    small = photo.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    upright = ImageOps.exif_transpose(small)
    paper = Image.new("RGB", upright.size, "white")  # or ink on a clear ground turns all black
    paper.paste(upright, mask=upright)
    paper.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()
