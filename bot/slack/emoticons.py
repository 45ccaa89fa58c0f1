"""Slack's composer turns a typed `8)` or `<3` into an emoji, even in the middle of maths."""

import re

from bot.hearts import is_less_than_three

_TYPED = {":sunglasses:": "8)", ":heart:": "<3", ":anguished:": "D:"}
_SWAPPED = "|".join(_TYPED)
# Between operands it is a ratio, a:bc:d.
_EMOJI = r"(?<![A-Za-z)])(?::(?:[a-z][a-z0-9_+-]+|[+-]1):)+(?![A-Za-z0-9(])"


def restored(text: str) -> str:
    """For a person to read, who can tell a smile from a sum."""
    return re.sub(_SWAPPED, lambda emoji: _TYPED[emoji[0]], text)


def without_emoji(text: str) -> str:
    """For the tutor to read: an emoji is dropped, unless what was typed continues the maths."""
    kept = ""
    for piece in re.split(f"({_SWAPPED})", text):
        kept += _if_maths(_TYPED[piece], kept) if piece in _TYPED else piece
    return re.sub(_EMOJI, "", kept).strip()


def _if_maths(typed: str, before: str) -> str:
    match typed:
        case "8)" if sum(map(before.count, "([")) > sum(map(before.count, ")]")):
            return typed
        case "<3" if is_less_than_three(before):
            return typed
    return ""
