"""Cut a reply into text, code and maths. Whatever is not clearly markup stays as it was typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby


class SpanKind(StrEnum):
    TEXT = "text"
    CODE = "code"
    CODE_BLOCK = "code-block"
    INLINE_MATHS = "inline-maths"
    DISPLAY_MATHS = "display-maths"


@dataclass(frozen=True, slots=True)
class Span:
    kind: SpanKind
    text: str  # without its delimiters; maths is LaTeX
    bold: bool = False  # *emphasis* too, as every platform can show bold


_MARKUP = r"""(?sx)
    \\(?P<dollar>\$)
  | ```(?:math|latex|tex)\n\s*\$*(?P<fenced_maths>.+?)\$*\s*```
  | ```(?:[\w+-]*\n)?(?P<fenced>.+?)\n?```
  | `(?P<code>[^`\n]+)`
  | \$\$(?P<dollars>(?:\\.|[^$\\])+)\$\$
  | \\\[(?P<brackets>.+?)\\\]
  | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})
  | \\\((?P<parentheses>.+?)\\\)
  | \$(?P<maybe_maths>(?:\\[^\n]|[^$\\\n])+)\$(?!\d)
  | (?P<undelimited>\\(?:d?frac|sqrt|boxed|text)(?:\{(?:[^{}\n]|\{[^{}\n]*\})*\}){1,2}
                  | \\(?:times|div|cdot|pm|pi|Omega)\b)
  | (?P<stars>(?<!\*)(?:\*{2,3}|(?<!\d[ ])\*)(?!\*))
"""
_KINDS = {
    "dollar": SpanKind.TEXT,
    "fenced_maths": SpanKind.DISPLAY_MATHS,
    "fenced": SpanKind.CODE_BLOCK,
    "code": SpanKind.CODE,
    "dollars": SpanKind.DISPLAY_MATHS,
    "brackets": SpanKind.DISPLAY_MATHS,
    "environment": SpanKind.DISPLAY_MATHS,
    "parentheses": SpanKind.INLINE_MATHS,
    "maybe_maths": SpanKind.INLINE_MATHS,
    "undelimited": SpanKind.INLINE_MATHS,
    "stars": SpanKind.TEXT,
}
# Stars between two operands are a product or a power. Words are multiplied too, in any language,
# so a lone star must stand clear of them.
_BOLD = (r"[^A-Za-z0-9)\]]\S", r"\S[^A-Za-z0-9(]")
_EMPHASIS = (r"[\s(\[“\"「（，。：；、—][\w$`\\“\"「]", r"[^\s^_][^\w(]")


def spans(text: str) -> tuple[Span, ...]:
    markup = re.compile(_MARKUP)
    found: list[Span] = []
    opened: dict[str, int] = {}  # where the stars that may open bold text stand in `found`
    done = position = 0
    while match := markup.search(text, position):
        group = str(match.lastgroup)
        if group == "maybe_maths" and not _is_maths(match[group]):
            position = match.start() + 1
            continue
        found.append(Span(SpanKind.TEXT, text[done : match.start()]))
        done = position = match.end()
        if group != "stars":
            found.append(Span(_KINDS[group], match[group]))
            continue
        stars = match[group]
        neighbours = (text[match.start() - 1 : match.start()] or " ") + (
            text[done : done + 1] or " "
        )
        opens, closes = _EMPHASIS if stars == "*" else _BOLD
        if stars in opened and re.match(closes, neighbours):
            start = opened[stars]
            found[start:] = [replace(span, bold=True) for span in found[start + 1 :]]
            opened = {outer: place for outer, place in opened.items() if place < start}
            continue
        if re.match(opens, neighbours):
            opened[stars] = len(found)
        found.append(Span(SpanKind.TEXT, stars))
    return joined([*found, Span(SpanKind.TEXT, text[done:])])


def joined(pieces: Iterable[Span]) -> tuple[Span, ...]:
    """The same spans, with neighbouring text made one and empty ones dropped."""
    result: list[Span] = []
    for (kind, bold), run in groupby((p for p in pieces if p.text), lambda p: (p.kind, p.bold)):
        alike = list(run)
        result += (
            [Span(kind, "".join(p.text for p in alike), bold)] if kind is SpanKind.TEXT else alike
        )
    return tuple(result)


def _is_maths(between: str) -> bool:
    """Whether two dollar signs enclose maths, or only the words between two prices."""
    outside_commands = re.sub(r"\\[A-Za-z]+(\{[^{}]*\})?|_\{[^{}]*\}", "", between)
    has_words = re.search(r"[a-z]{2,} [a-z]{2,}|[，。、；？！一-鿿]", outside_commands)
    if between[0].isspace() or between[-1].isspace():
        is_padded = between[0] == between[-1]
        return bool(is_padded and not has_words and re.search(r"[=+<>^_\\]|^ \w $", between))
    return not (between[0].isdigit() and has_words)
