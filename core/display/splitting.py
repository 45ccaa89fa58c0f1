"""Split a long reply into messages, at the most natural break, and never inside maths or code."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.display.notation import plain
from core.display.spans import Span, SpanKind, joined

Fits = Callable[[Sequence[Span]], bool]

# From best to worst: after a paragraph, a line, a sentence, a word.
_BREAKS = (r"\n\s*\n\s*$", r"\n\s*$", r"[.?!]\s+$|[。？！]\s*$", r"[\s，、；]$")
_WORD = r"[^\s。？！，、；]*[\s。？！，、；]+|[^\s。？！，、；]+"


def split(spans: Sequence[Span], fits: Fits) -> list[tuple[Span, ...]]:
    """`fits` says whether the platform takes these spans, once escaped, as one message."""
    if fits(spans):
        return [tuple(spans)] if spans else []
    pieces = [piece for span in spans for piece in _pieces(span, fits)]
    messages = []
    while pieces:
        most = _most(len(pieces), lambda count: fits(joined(pieces[:count])))
        count = most if most == len(pieces) else _best_break(pieces, most)
        messages.append(joined(pieces[:count]))
        del pieces[:count]
    return messages


def _pieces(span: Span, fits: Fits) -> Iterator[Span]:
    if span.kind is SpanKind.TEXT:
        for word in re.findall(_WORD, span.text):
            yield from _cut(replace(span, text=word), fits)
    elif span.kind in (SpanKind.CODE, SpanKind.CODE_BLOCK) or fits([span]):
        yield from _cut(span, fits)
    else:
        yield from _pieces(Span(SpanKind.TEXT, plain(span), span.bold), fits)


def _cut(span: Span, fits: Fits) -> Iterator[Span]:
    """Only what is longer than a whole message is cut, at the end of a line if it has one."""
    while len(span.text) > 1 and not fits([span]):
        most = _most_characters(span, fits)
        end = span.text.rfind("\n", 0, most) + 1 or most
        yield replace(span, text=span.text[:end])
        span = replace(span, text=span.text[end:])
    yield span


def _most_characters(span: Span, fits: Fits) -> int:
    return _most(len(span.text), lambda count: fits([replace(span, text=span.text[:count])]))


def _most(total: int, holds: Callable[[int], bool]) -> int:
    return max(1, bisect_right(range(1, total + 1), False, key=lambda count: not holds(count)))


def _best_break(pieces: Sequence[Span], most: int) -> int:
    for pattern in _BREAKS:
        for count in range(most, most // 2, -1):
            last = pieces[count - 1]
            if last.kind is SpanKind.TEXT and re.search(pattern, last.text):
                return count
    return most
