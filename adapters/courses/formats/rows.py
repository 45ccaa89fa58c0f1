"""What every reader is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adapters.courses.images import name_for
from adapters.pictures.scaling import BadPicture, as_png

MAX_PICTURES = 4  # in one question
MAX_PICTURE_MEGABYTES = 50  # in one file, once they are scaled


@dataclass
class BadRow(Exception):
    cause: str
    fix: str


@dataclass
class Source:
    file: Path
    data: bytes
    encoding: str | None = None
    sheet: str | None = None
    decimal_comma: bool | None = None
    remarks: list[str] = field(default_factory=list)  # about what holds no problem
    images: dict[str, bytes] = field(default_factory=dict)  # by `Entry.image`
    passed_over: int = 0  # rows that were taken for headings, each with a remark

    def image_of(self, pictures: Sequence[bytes]) -> str:
        """A problem has one image, so several pictures are joined."""
        if len(pictures) > MAX_PICTURES:
            raise BadRow(f"It has over {MAX_PICTURES} pictures.", "Join them into one.")
        if (name := name_for(pictures)) not in self.images:
            if sum(map(len, self.images.values())) > MAX_PICTURE_MEGABYTES * 2**20:
                cause = f"The file's pictures come to over {MAX_PICTURE_MEGABYTES} MB."
                raise BadRow(cause, "Import the rest from another file.")
            try:
                self.images[name] = as_png(pictures)
            except BadPicture as why:
                raise BadRow(f"Its picture {why}", "Replace it with a PNG or JPEG.") from why
        return name


@dataclass
class QuizQuestion:
    """A row's problem, as it is filled in."""

    text: str = ""
    answer: str = ""
    options: tuple[str, ...] = ()
    tolerance: str = ""
    topic: str = ""
    hints: tuple[str, ...] = ()
    givens: dict[str, str] = field(default_factory=dict)
    solution: str = ""
    form: str = ""
    vary: bool = False
    image: str = ""
    pictures: list[bytes] = field(default_factory=list)  # which become its image
    remarks: list[str] = field(default_factory=list)  # for the teacher

    def link(self, address: str) -> str:
        """What stands in the text for a picture that is somewhere on the web."""
        self.remarks.append("Its picture is only a link, which is kept as text and never fetched.")
        return address


@dataclass(frozen=True, slots=True)
class Row:
    line: int | None
    read: Callable[[], QuizQuestion]  # may raise `BadRow` or `Flaw`
    id: str | None = None  # None: it is numbered by its place
    where: str = ""  # follows its name in a fault: " of 'Week 2'"


def titled(title: str) -> str:
    """As `Row.where`."""
    return f" ({title[:60]!r})" if title else ""
