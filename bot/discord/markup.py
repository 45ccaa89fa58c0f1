"""Text to and from Discord's Markdown."""

import re
from collections.abc import Sequence
from itertools import groupby

from bot.hearts import is_less_than_three
from core.display.notation import plain
from core.display.spans import Span, SpanKind

_MARKUP = r"""(?mx)
    (?P<link>https?://[\w./%\#?=&+-]+)
  | [\\*_~|`]
  | <(?=[@\#/]|\w*:)            # mentions, emoji and timestamps
  | \[(?=[^\n]*\]\()            # a link under another name
  | :(?=\w+:)                   # 1:100:1000 holds an emoji's name
  | ^(?P<lead>[ ]*)[-+>\#]      # lists, quotes and headings
  | ^(?P<number>[ ]*\d+)\.(?=\s)
"""


def escape(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return match["link"] or f"{match[0][:-1]}\\{match[0][-1]}"

    return re.sub("@(?=everyone|here)", "@\u200b", re.sub(_MARKUP, escaped, text))


def render(spans: Sequence[Span]) -> str:
    pieces = []
    for bold, run in groupby(spans, lambda span: span.bold):
        text = _render_run(list(run))
        pieces.append(f"**{text}**" if bold and text.strip() else text)
    return "".join(pieces).strip()


def _render_run(spans: Sequence[Span]) -> str:
    # Text and maths are escaped together: markup can begin in one and end in the other.
    pieces = []
    for is_code, run in groupby(
        spans, lambda span: span.kind in (SpanKind.CODE, SpanKind.CODE_BLOCK)
    ):
        text = "".join(map(_code if is_code else plain, run))
        pieces.append(text if is_code else escape(text))
    return "".join(pieces)


def _code(span: Span) -> str:
    return f"`{span.text}`" if span.kind is SpanKind.CODE else f"```\n{span.text}\n```"


def quote(text: str) -> str:
    return "\n".join(f"> {line}" for line in escape(text).splitlines())


def typed(content: str) -> str:
    """What a student wrote, without the ids in mentions and emoji, which would read as numbers."""
    content = re.sub(r"<(?:@[!&]?|#)\d+> ?|<a?:\w+:\d+>", "", content)
    return _with_inequalities(content).replace("\\*", "*").strip()


def _with_inequalities(text: str) -> str:
    kept = ""
    for piece in re.split("(❤\ufe0f?)", text):
        kept += "<3" if piece.startswith("❤") and is_less_than_three(kept) else piece
    return kept
