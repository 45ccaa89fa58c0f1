"""What a message wants, by the phrases that each language lists in `words/*/cues.toml`."""

import re

from core.phrases import phrase, says
from core.reading.reading import Intent

CLAUSE_END = re.compile(r"[.,;!?。，；！？\n]")
_SENTENCE_END = re.compile(r"[.!?。！？\n]")
_REQUESTS = (Intent.HINT, Intent.EXAMPLE, Intent.TA, Intent.NEW_PROBLEM)


def intents_in(text: str) -> tuple[Intent, ...]:
    text = text.replace("’", "'")
    return tuple(
        intent for intent in Intent if intent is not Intent.REASON and has_intent(intent, text)
    )


def has_intent(intent: Intent, text: str) -> bool:
    text = text.replace("’", "'")
    if intent is Intent.DISTRESS:
        return _is_distress(text)
    found = phrase(f"cue.{intent}").finditer(text)
    if intent in _REQUESTS:  # "I don't want a new problem"
        return any(not says("cue.declines", text[: each.start()]) for each in found)
    return any(found)


def is_only_a_request(text: str) -> bool:
    """As "hint" is. No model could read more in it."""
    return any(phrase(f"cue.{intent}").fullmatch(text.strip(" .!?。！？")) for intent in _REQUESTS)


def is_credited(clause: str, text: str, problem: str) -> bool:
    """To a source, or to a person who is not in the problem: "Dev got 4"."""
    name = r"(\b[A-Z][a-z]+|^ ?[a-z]{3,})"  # on a phone, few are typed with a capital
    named = re.search(rf"{name} {phrase('cue.reports').pattern}\W*(\w ?= ?)?$", clause)
    is_stranger = named and named[1].strip().lower() not in problem.lower()
    if is_stranger and named and not says("cue.nobody", named[1].strip()):
        return True
    return says("cue.credited", clause) or says("cue.called-a-guess", text)


def _is_distress(text: str) -> bool:
    """In a sum set for homework, cells may be going to die. There it must be said of oneself."""
    text = phrase("cue.not-distress").sub("…", text)
    is_homework = re.search(r"\d", text) and says("cue.question", text)
    return any(
        says("cue.distress", sentence) and not (is_homework and not says("cue.self", sentence))
        for sentence in (_SENTENCE_END.split(text) if is_homework else [text])
    )
