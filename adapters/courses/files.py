"""Reading a teacher's file, within a size limit."""

from pathlib import Path

import charset_normalizer

from adapters.courses.faults import refusal

MAX_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 200
# What editors and spreadsheets save in English and in Taiwan.
ENCODINGS = ["utf_8", "utf_16", "cp950", "cp1252"]


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise refusal(file, None, f"{error.strerror}.", "Check the path.") from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise refusal(file, None, f"The file is over {MAX_MEGABYTES} MB.", "Split it.")
    return data


def decoded(data: bytes, encoding: str | None = None) -> str | None:
    allowed = [encoding] if encoding else ENCODINGS
    readings = charset_normalizer.from_bytes(data, cp_isolation=allowed, threshold=1)
    # Maths looks like noise to the library, but nothing is valid UTF-8 by chance.
    text = max(readings, key=lambda r: "utf_8" in r.could_be_from_charset, default=None)
    return None if text is None else str(text)
