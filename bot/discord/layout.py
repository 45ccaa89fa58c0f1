"""A reply as Discord messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import discord

from bot.discord.markup import escape, render
from core.display.clipping import clip, length
from core.display.spans import Span, SpanKind, spans
from core.display.splitting import split
from core.messages import Badge, Reply

MAX_CONTENT_LENGTH = 2000
MAX_FORMULA_PICTURES = 3  # each ends a message; later formulas are shown as Unicode
GREEN = 0x2ECC71


@dataclass(frozen=True, slots=True)
class Segment:
    """One message. The parts depend on the reply alone, so every attempt sends the same ones."""

    text: str  # stands above the formula's picture
    formula: str | None
    unicode: str  # the text and the formula, for when there is no picture


def parts(reply: Reply, pictures: int = MAX_FORMULA_PICTURES) -> list[Segment]:
    room = MAX_CONTENT_LENGTH - (length(badge_as_text(reply.badge)) if reply.badge else 0)
    result = []
    for passage, ends_on_picture in _passages(spans(reply.text), pictures):
        messages = split(passage, lambda some: length(render(some)) <= room)
        for message in messages:
            *before, last = message
            if ends_on_picture and message is messages[-1] and last.kind is SpanKind.DISPLAY_MATHS:
                result.append(Segment(render(before), last.text, render(message)))
            elif text := render(message):
                result.append(Segment(text, None, text))
    return result or [Segment("", None, "")]


def _passages(whole: Sequence[Span], pictures: int) -> Iterator[tuple[Sequence[Span], bool]]:
    """Discord shows a picture under its message, so a new message follows each formula."""
    ends = [index + 1 for index, span in enumerate(whole) if span.kind is SpanKind.DISPLAY_MATHS]
    start = 0
    for end in ends[:pictures]:
        yield whole[start:end], True
        start = end
    rest = whole[start:]
    # The full stop after a closing formula is not worth a message.
    if not start or any(span.text.strip(" \n.,。，") for span in rest):
        yield rest, False


def badge_as_embed(badge: Badge) -> discord.Embed:
    # Escaping can double a length.
    title, detail = escape(clip(badge.text, 128)), escape(clip(badge.detail, 2048))
    return discord.Embed(title=title, description=detail, colour=GREEN)


def badge_as_text(badge: Badge) -> str:
    return f"\n\n> **{escape(clip(badge.text, 128))}**\n> {escape(clip(badge.detail, 300))}"
