"""The words around maths. Each language lists its own in `words/*/tasks.toml`."""

import re
from functools import cache

from core.catalogue import catalogue, languages

# Anywhere but between two Latin letters.
EDGE = r"(?:(?<![a-z])|(?![a-z]))"


def wordings(key: str) -> str:
    """A pattern for any of them. Students mix languages, so all count."""
    return f"(?:{'|'.join(each for language in languages() for each in catalogue(language)[key])})"


@cache
def phrase(key: str) -> re.Pattern[str]:
    return re.compile(f"{EDGE}{wordings(key)}{EDGE}", re.IGNORECASE)


def says(key: str, text: str) -> bool:
    return phrase(key).search(text) is not None
