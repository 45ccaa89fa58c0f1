"""Listening for the phrases that a catalogue key lists, as regular expressions."""

import re
from functools import cache

from core.catalogue import catalogue, languages

# A phrase may not begin or end in the middle of a Latin word. Chinese has no such edges.
EDGE = r"(?:(?<![a-z])|(?![a-z]))"


def wordings(*keys: str) -> str:
    """A pattern for any of them. Students mix languages, so all count."""
    listed = (each for language in languages() for key in keys for each in catalogue(language)[key])
    return f"(?:{'|'.join(listed)})"


@cache
def phrase(key: str) -> re.Pattern[str]:
    return re.compile(f"{EDGE}{wordings(key)}{EDGE}", re.IGNORECASE)


def says(key: str, text: str) -> bool:
    return phrase(key).search(text) is not None
