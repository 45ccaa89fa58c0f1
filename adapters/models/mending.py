"""A model may write what cannot be stored, shown or sent back. This is where that is mended."""

import json
import math
import re
from itertools import chain

MAX_NESTING = 32

# Half of an emoji, which UTF-8 cannot carry, and the control codes that JSON has no letter for.
_UNFIT = re.compile(r"[\ud800-\udfff\ufffe\uffff\x00-\x07\x0b\x0e-\x1f\x7f-\x9f]")
_ESCAPE = re.compile(
    r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}"
)


def mended(text: str) -> str:
    """Each unfit character becomes a space, also where it is spelt as a JSON escape.

    Deleting it instead could join its neighbours into another number or another escape.
    """
    return _ESCAPE.sub(
        lambda escape: " " if _UNFIT.match(json.loads(f'"{escape[0]}"')) else escape[0],
        _UNFIT.sub(" ", text),
    )


def is_sendable(text: str, kind: type | tuple[type, ...]) -> bool:
    """Whether it is JSON of that kind which every SDK will send: Python alone reads much more."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, kind) and _is_plain(value, MAX_NESTING)


def token_count(reported: object) -> int:
    """Zero if the server gave no usable count, which is no reason to lose the reply."""
    return reported if type(reported) is int and 0 <= reported < 2**32 else 0


def _is_plain(value: object, levels: int) -> bool:
    match value:
        case dict() | list():
            inner = chain(value, value.values()) if isinstance(value, dict) else value
            return levels > 0 and all(_is_plain(each, levels - 1) for each in inner)
        case str():
            return not _UNFIT.search(value)
        case float():
            return math.isfinite(value)
        case _:
            return True
