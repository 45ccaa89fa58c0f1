"""Discord and Slack both make a heart of a typed `<3`, even at the end of `x <3`."""

import re

_NUMBER = r" ?[-−]?[\d./]+"
# The start, a sentence's end, or a finished statement such as `x > 4` or `I = 4 A`.
_NOTHING_TO_COMPARE = (
    rf"(?:\A|[.!?。！？]|[=<>≤≥]{_NUMBER}|(?<![<>])={_NUMBER} [A-Za-zΩµ°%][^\s,]*)\s*\Z"
)
_LOOK_BACK = 80  # characters, so that a message full of hearts costs little


def is_less_than_three(before: str) -> bool:
    """Of a heart that follows this text."""
    return not re.search(_NOTHING_TO_COMPARE, before[-_LOOK_BACK:])
