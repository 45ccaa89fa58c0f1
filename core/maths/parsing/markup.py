"""Chat markup, removed. Line breaks always stay where they were."""

import re
from collections.abc import Mapping
from functools import cache

_ENTITIES = {"&gt;": ">", "&lt;": "<", "&amp;": "&", "&nbsp;": " "}
_STRUCK = re.compile(r"~~[^~]{1,500}~~|(?<![^\s=])~[^\s~](?:[^~\n]{0,200}[^\s~])?~(?!\S)")
_FENCE = re.compile(r"```(?:[a-z]{2,12}(?=\n))?|`")
_QUOTE = re.compile(r"^(?:>>> |> |#{1,3} |-# |• ?)", re.MULTILINE)
_SPOILER = re.compile(r"\|\|([^\n]{1,500}?)\|\|(?!\|)")
# Stars between two operands multiply or raise; anywhere else a pair of them is emphasis.
_EMPHASIS = re.compile(
    r"(?<![A-Za-z0-9)}\\*])(\*{1,3})(?![\s*])([^\n]{1,300}?)(?<![\s*\\])\1(?!\*)"
    r"|(__)([^\s_][^\n]{0,300}?)__"
    r"|(?<![\w)}\\])(_)([^\s_][^\n_]{0,300}?)_(?![A-Za-z0-9{])"
    r"|(?<=\d)(\*\*)(\d+)\*\*(?![\d(])"
)
_ESCAPE = re.compile(r"(?<!\\)\\([-*_~|`>#.%$+=])")


@cache
def _folding() -> Mapping[int, str]:
    wide = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if chr(code) != "，"}
    spaces = dict.fromkeys([9, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
    unseen = [13, 0xAD, *range(0x200B, 0x2010), *range(0x2060, 0x2065), 0xFE0F, 0xFEFF]
    # Mathematical bold and italic letters, as pasted from documents.
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    styled = {0x1D400 + n: alphabet[n % 52] for n in range(52 * 13)}
    styled |= {0x1D7CE + n: str(n % 10) for n in range(50)}
    return wide | spaces | styled | dict.fromkeys(unseen, "")


def plain(text: str) -> str:
    """The text without markup or zero-width characters, and in ordinary width."""
    # A Chinese comma ends a clause, even between digits, unless it plainly marks thousands.
    text = re.sub(r"(?<=\d)，(?=000|[０-９]{3}(?!\d))", ",", text)
    text = re.sub("， ?", ", ", text).translate(_folding())
    if "&" in text:
        text = re.sub("|".join(_ENTITIES), lambda found: _ENTITIES[found[0]], text)
    text = _QUOTE.sub("", _FENCE.sub("", text))
    text = _STRUCK.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _SPOILER.sub(lambda found: found[0] if _is_bars(found[1]) else found[1], text)
    for _nested in range(2):
        text = _EMPHASIS.sub(lambda found: found[found.lastindex or 0], text)
    return _ESCAPE.sub(r"\1", text)


def _is_bars(inside: str) -> bool:
    """In ||x| - |y|| the bars are absolute values."""
    return "|" in inside and not (inside.startswith("|") or re.search(r"[-+=n(] ?\|\w", inside))
