"""Buttons. All that a click needs is in its `custom_id`, so they outlive a restart."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from math import ceil

import discord

from bot import wording
from core.catalogue import say
from core.display.clipping import clip
from core.messages import Button, Reply

MAX_LABEL_LENGTH = 80
MAX_ROWS = BUTTONS_A_ROW = 5
FORGET = "forget"


@dataclass(frozen=True, slots=True)
class Pressed:
    button: Button
    thread: str
    words: str  # the name of the note that holds a suggestion too long for its label


@dataclass(frozen=True, slots=True)
class OfferTaken:
    question: int  # the classmate's message


def read(custom_id: str) -> Pressed | OfferTaken | None:
    match custom_id.split(":"):
        case ["tap", button, thread, digest] if button in tuple(Button):
            return Pressed(Button(button), thread, f"suggestion:{digest}")
        case ["own", question] if question.isdecimal():
            return OfferTaken(int(question))
    return None


def long_suggestions(reply: Reply) -> dict[str, str]:
    """The notes that `Pressed.words` names."""
    return {
        f"suggestion:{_digest(text)}": text
        for text in wording.suggestions(reply)
        if clip(text, MAX_LABEL_LENGTH) != text
    }


def under(reply: Reply, thread: str) -> discord.ui.View:
    """Each suggestion has a row to itself, of those that the reply's buttons leave."""
    free_rows = MAX_ROWS - ceil(len(reply.buttons) / BUTTONS_A_ROW)
    suggestions = [
        _button(text, f"tap:{Button.SUGGESTION}:{thread}:{_digest(text)}", row)
        for row, text in enumerate(wording.suggestions(reply)[:free_rows])
    ]
    actions = [
        _button(
            say(reply.language, f"button.{button}"),
            f"tap:{button}:{thread}:",
            len(suggestions) + number // BUTTONS_A_ROW,
            discord.ButtonStyle.primary,
        )
        for number, button in enumerate(reply.buttons)
    ]
    return _view([*suggestions, *actions])


def offer(question: int, language: str) -> discord.ui.View:
    label = say(language, "chat.accept-offer")
    return _view([_button(label, f"own:{question}", 0, discord.ButtonStyle.primary)])


def forget(language: str) -> discord.ui.View:
    return _view([_button(say(language, "forget.confirm"), FORGET, 0, discord.ButtonStyle.danger)])


def on(message: discord.Message) -> list[discord.Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]


def label(message: discord.Message, custom_id: str) -> str:
    return "".join(item.label or "" for item in on(message) if item.custom_id == custom_id)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _button(
    text: str, custom_id: str, row: int, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> discord.ui.Button[discord.ui.View]:
    text = clip(text, MAX_LABEL_LENGTH)
    return discord.ui.Button(label=text, custom_id=custom_id, row=row, style=style)


def _view(buttons: Iterable[discord.ui.Button[discord.ui.View]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    view.stop()  # or the library would keep every one in memory, waiting for its clicks
    return view
