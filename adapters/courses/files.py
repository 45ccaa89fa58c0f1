"""A teacher's file as bytes or text."""

from pathlib import Path

from adapters.courses.faults import refusal

MAX_MEGABYTES = 20


def read_bytes(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_MEGABYTES * 2**20:
            raise refusal(file, None, f"The file is over {MAX_MEGABYTES} MB.", "Split it.")
        return file.read_bytes()
    except OSError as error:
        raise refusal(file, None, f"{error.strerror}.", "Check the path.") from error


def read_text(file: Path, fix: str, encoding: str = "utf-8-sig") -> str:
    try:
        return read_bytes(file).decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal(file, line, f"This is not {error.encoding.upper()} text.", fix) from error
