"""Phrases that show what a student means. Each language lists its own in `words/*/cues.toml`."""

import re
from enum import StrEnum
from functools import cache

from core.catalogue import catalogue, languages


class Cue(StrEnum):
    STUCK = "stuck"
    UNFINISHED = "unfinished"
    THEN = "then"
    RETRACTION = "retraction"
    FINAL = "final"
    LEADS_TO_RESULT = "leads-to-result"
    NOT_A_RESULT = "not-a-result"
    ASIDE = "aside"
    HEDGE = "hedge"
    METHOD = "method"
    QUESTION = "question"
    NEW_PROBLEM = "new-problem"
    WHAT_IF = "what-if"
    HINT = "hint"
    EXAMPLE = "example"
    TA = "ta"
    ABOUT_SETUP = "about-setup"
    ABOUT_CHECKING = "about-checking"
    DEMAND = "demand"
    DISTRESS = "distress"
    YES = "yes"
    GREETING = "greeting"
    FAREWELL = "farewell"

    def found_in(self, text: str) -> bool:
        return _pattern(self).search(text.replace("’", "'")) is not None


@cache
def _pattern(cue: Cue) -> re.Pattern[str]:
    """Students mix languages, so all count. A phrase never matches inside a Latin word."""
    phrases = "|".join(p for language in languages() for p in catalogue(language)[f"cue.{cue}"])
    edge = r"(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}(?:{phrases}){edge}", re.IGNORECASE)
