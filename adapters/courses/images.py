"""Problems' pictures as files in their course's folder."""

import os
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from adapters.courses.faults import refusal
from adapters.pictures.scaling import BadPicture, from_file
from core.course import Course, Entry, Place
from core.courses.check import Flaw, Items

FOLDER = "pictures"


def name_for(files: Sequence[bytes]) -> str:
    """By content, so that importing again changes nothing, and a changed picture is a change."""
    return f"{FOLDER}/{sha256(b''.join(files)).hexdigest()[:24]}.png"


def names_in(course: Course) -> set[str]:
    return {entry.image for entry in course.problems if entry.image}


def file_in(folder: Path, image: str) -> Path | None:
    """None if there is no such file, or a link leads out of the folder."""
    file = Path(os.path.realpath(folder / image.replace("\\", "/").replace("\0", "")))
    is_inside = file.is_relative_to(os.path.realpath(folder))
    return file if is_inside and os.path.isfile(file) else None  # noqa: PTH113 (it never raises)


def write_images(folder: Path, images: Mapping[str, bytes]) -> None:
    """Before the course that names them, as a running tutor takes that up at once."""
    for name, png in images.items():
        if not (file := folder / name).exists():
            try:
                file.parent.mkdir(exist_ok=True)
                (draft := file.with_suffix(".part")).write_bytes(png)
                draft.replace(file)
            except OSError as error:
                raise refusal(file, None, f"{error.strerror}.", "Check the path.") from error


def image_slips(folder: Path, items: Items) -> list[Flaw]:
    """A job for the pool."""
    return [
        flaw
        for place, item in items
        if isinstance(item, Entry) and item.image
        for flaw in _slips(folder, item.image, (*place, "image"))
    ]


def _slips(folder: Path, image: str, place: Place) -> Iterator[Flaw]:
    if (file := file_in(folder, image)) is None:
        fix = "Put it there, and give its path from the course file."
        yield Flaw(place, f"The picture {image[:80]!r} is not in the course's folder.", fix)
        return
    try:
        from_file(file)
    except BadPicture as why:
        yield Flaw(place, f"The picture {why}", "Save it again as a PNG or JPEG.")
