"""Text to and from Slack. Lengths are counted after escaping, as Slack counts them."""

import re
from collections.abc import Sequence
from itertools import groupby

from bot.slack.client import Json
from core.display.clipping import clip, length
from core.display.notation import plain
from core.display.spans import Span, SpanKind

MAX_SECTION_LENGTH = 3000
MAX_LABEL_LENGTH = 75

# What mrkdwn would act on, and has no way to escape: styles, emoji (1:100:1000) and quotes.
_ACTIVE = r"(?m)[*_~`]|:[\w+-]+:|^>"
_CODE = (SpanKind.CODE, SpanKind.CODE_BLOCK)
_GAP = "\u200b"


def escape(text: str) -> str:
    """It can then ping nobody and link nowhere. Only `literal` also stops *styles*."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def typed(text: str) -> str:
    """What a person wrote, without mentions, whose ids would read as numbers."""
    text = re.sub(r"<[@!][^<>]*> ?", "", text)
    text = re.sub(r"<#[^<>|]*\|?([^<>]*)>", r"\1", text)
    text = re.sub(r"<(?:[^<>|]*\|)?([^<>]*)>", r"\1", text)
    return unescape(text).strip()


def clipped(text: str, limit: int) -> str:
    """One escaped line of at most `limit`."""
    escaped = clip(escape(text), limit)
    return re.sub("&[a-z]*…$", "…", escaped)


def literal(text: str, limit: int | None = None) -> Json:
    """A text object that shows exactly `text`; with a limit, as one line."""
    escaped = clipped(text, limit) if limit else escape(text)
    return {"type": "plain_text", "text": escaped, "emoji": False}


def mrkdwn(escaped: str) -> Json:
    """A text object for our own markup."""
    return {"type": "mrkdwn", "text": escaped, "verbatim": True}


def section(text: Json) -> Json:
    return {"type": "section", "text": text}


def unstyled(spans: Sequence[Span]) -> str:
    return "".join(map(plain, spans)).strip()


def render(spans: Sequence[Span]) -> Json:
    """A text object with bold and code, unless mrkdwn would also act on the words themselves."""
    words = "".join(" " if span.kind in _CODE else plain(span) for span in spans)
    if re.search(_ACTIVE, words.strip()) or any("`" in span.text for span in spans):
        return literal(unstyled(spans))
    text = ""
    for bold, run in groupby(spans, lambda span: span.bold):
        piece = "".join(map(_styled, run))
        text += re.sub(r"\S(.*\S)?", rf"{_GAP}*\g<0>*{_GAP}", piece) if bold else piece
    # A style must start and end at the edge of a word, and Chinese has no spaces.
    return mrkdwn(re.sub(rf"(?<!\S){_GAP}|{_GAP}(?![^\s.,?!])", "", text).strip())


def fits(spans: Sequence[Span]) -> bool:
    """Whether they, or any stretch of them, make one section."""
    styles = sum(8 * (1 + span.text.count("\n")) for span in spans if span.bold)
    styles += sum(8 for span in spans if span.kind in _CODE)
    return length(escape(unstyled(spans))) + styles <= MAX_SECTION_LENGTH


def _styled(span: Span) -> str:
    text = escape(plain(span))
    if span.kind is SpanKind.CODE_BLOCK:
        return f"```\n{text}\n```"
    return f"{_GAP}`{text}`{_GAP}" if span.kind is SpanKind.CODE else text
