"""Everything that a desk shows. All words are plain text: a platform escapes them as it draws.

The limits are those of the stricter platform, so a view that can be made can be drawn on both.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Literal, TypeVar

from core.catalogue import DEFAULT_LANGUAGE
from core.course import Course

MAX_ARGUMENT_LENGTH = 64
MAX_BUTTONS = 15
MAX_OPTIONS = 25
MAX_FIELDS = 5
MAX_PEOPLE = 80  # who are shown of one text
MAX_VALUE_LENGTH = 3000


class Style(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"  # one line
    SMALL = "small"  # one line, which no other text can imitate
    QUOTE = "quote"  # what somebody said
    PEOPLE = "people"  # their ids with spaces between, which the platform shows as names


@dataclass(frozen=True, slots=True)
class Text:
    words: str
    style: Style = Style.PLAIN
    link: str = ""
    is_secret: bool = False  # left out wherever a student might read it


@dataclass(frozen=True, slots=True)
class ActionButton:
    """All that a click needs is in it, so it outlives a restart."""

    label: str
    action: str
    argument: str = ""

    def __post_init__(self) -> None:
        _at_most(MAX_ARGUMENT_LENGTH, len(self.argument), "characters in an argument")


@dataclass(frozen=True, slots=True)
class PeoplePicker(ActionButton):
    """The platform's own. Those who are picked come as `Request.people`."""


@dataclass(frozen=True, slots=True)
class MenuItem:
    label: str
    argument: str


@dataclass(frozen=True, slots=True)
class Menu:
    label: str
    action: str
    options: tuple[MenuItem, ...]

    def __post_init__(self) -> None:
        _at_most(MAX_OPTIONS, len(self.options), "options in a menu")
        for option in self.options:
            _at_most(MAX_ARGUMENT_LENGTH, len(option.argument), "characters in an argument")


@dataclass(frozen=True, slots=True)
class File:
    """A spreadsheet, say, or a picture with its description."""

    __pydantic_config__: ClassVar[dict[str, Literal["base64"]]] = {
        "ser_json_bytes": "base64",
        "val_json_bytes": "base64",
    }

    name: str
    content: bytes
    description: str = ""


@dataclass(frozen=True, slots=True)
class Summons:
    """Whom a post notifies, by their ids on the desk's platform."""

    people: tuple[str, ...] = ()
    role: str = ""
    is_urgent: bool = False  # it shows in the channel, and not only under a card


@dataclass(frozen=True, slots=True)
class View:
    text: tuple[Text, ...]
    buttons: tuple[ActionButton, ...] = ()
    menu: Menu | None = None
    picker: PeoplePicker | None = None
    file: File | None = None
    is_posted: bool = False  # in the desk's channel; otherwise only the asker sees it
    is_refusal: bool = False
    call: Summons | None = None
    summary: str = ""  # for a notification, if not its first words
    # `of_course` fills these in.
    course: str = ""
    language: str = DEFAULT_LANGUAGE

    def __post_init__(self) -> None:
        _at_most(MAX_BUTTONS, len(self.buttons), "buttons in a view")

    @property
    def headline(self) -> str:
        return self.summary or self.text[0].words

    @property
    def without_secrets(self) -> "View":
        return replace(self, text=tuple(text for text in self.text if not text.is_secret))


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str  # Discord shows 45 characters
    value: str = ""
    is_optional: bool = False
    is_long: bool = False
    flaw: str = ""  # what was wrong with the value, when a form is handed back


@dataclass(frozen=True, slots=True)
class Dialog:
    """A modal. What is typed comes to its action as `Request.values`."""

    title: str  # Slack shows 24 characters
    action: str
    argument: str
    fields: tuple[Field, ...]
    submit: str  # the label of its button
    about: str = ""
    course: str = ""
    language: str = DEFAULT_LANGUAGE

    def __post_init__(self) -> None:
        _at_most(MAX_FIELDS, len(self.fields), "fields in a form")
        _at_most(MAX_ARGUMENT_LENGTH, len(self.argument), "characters in an argument")


Answer = View | Dialog | None  # None: it is done, and there is nothing to say
Shown = TypeVar("Shown", View, Dialog)


def plain(*paragraphs: str) -> tuple[Text, ...]:
    return tuple(Text(words) for words in paragraphs if words)


def of_course(course: Course, shown: Shown) -> Shown:
    """Its buttons will act on that course, unless it names one already."""
    return shown if shown.course else replace(shown, course=course.id, language=course.language)


def _at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"There can be {limit} {what}, not {count}.")
