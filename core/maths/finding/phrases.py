"""The words around maths. Each language lists its own in `words/*/tasks.toml`."""

import re
from functools import cache

from core.catalogue import catalogue, languages

_EDGE = r"(?:(?<![a-z])|(?![a-z]))"


@cache
def phrase(key: str) -> re.Pattern[str]:
    """Students mix languages, so all count. A phrase never matches inside a Latin word."""
    wordings = "|".join(each for language in languages() for each in catalogue(language)[key])
    return re.compile(f"{_EDGE}(?:{wordings}){_EDGE}", re.IGNORECASE)


def says(key: str, text: str) -> bool:
    return phrase(key).search(text) is not None
