"""Reading a teacher's file, within a size limit."""

from pathlib import Path

from adapters.courses.faults import refusal

MAX_MEGABYTES = 20


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise refusal(file, None, f"{error.strerror}.", "Check the path.") from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise refusal(file, None, f"The file is over {MAX_MEGABYTES} MB.", "Split it.")
    return data
