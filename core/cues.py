"""Phrases that show what a student means. Each language lists its own in `words/*/cues.toml`."""

from enum import StrEnum

from core.phrases import says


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
        return says(f"cue.{self}", text.replace("’", "'"))
