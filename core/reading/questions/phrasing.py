"""A message as a row of phrases from `words/*/tasks.toml`, with the maths between them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from unicodedata import category

from core.catalogue import DEFAULT_LANGUAGE, catalogue, languages
from core.maths.errors import MathsError
from core.maths.parsing.numerals import to_digits
from core.maths.parsing.unit_names import chinese_names
from core.maths.solving.slots import SLOTS
from core.phrases import EDGE, phrase
from core.reading.questions.stretches import MASK, masked
from core.reading.spelling import is_typo

MAX_PHRASES = 250

_MATHS = rf"(?<!{MASK}){MASK}+(?!{MASK})|(?<![a-z])[a-zα-ω](?![a-z])"
_SLOT = re.compile(r"\{([a-z]+)\}")
_ANYTHING = re.compile(
    rf"(?P<maths>{_MATHS})|(?P<stop>[,.;:!?。\n()\[\]])|[a-z']+|\S", re.IGNORECASE
)
_COUNTING = ("count", "among", "order", "places", "figures")


class PartOfSpeech(Enum):
    """Where two phrases are as long, the first of these is meant."""

    ASK = "ask"  # an instruction
    GIVEN = "given"  # says what a piece of maths is for
    WORK = "task.work"  # begins the student's own work
    THEN = "task.then"
    PERSONAL = "task.personal"  # begins a clause about the student
    SLIGHT = "task.slight"
    PLAIN = "task.plain"  # belongs to a question, and adds nothing to it
    CHATTER = "task.chatter"
    MATHS = "any maths"
    STOP = "any stop"
    UNKNOWN = "any other word"


@dataclass(frozen=True, slots=True)
class Phrase:
    part: PartOfSpeech
    start: int
    end: int
    text: str
    ask: str = ""
    givens: tuple[tuple[str, str], ...] = ()  # each slot that it fills, with the text


@dataclass(frozen=True, slots=True)
class _Wording:
    part: PartOfSpeech
    name: str  # of an instruction; or "slot=value", which the wording stands for
    source: str
    core: str  # what a text must hold for the wording to be worth trying


def _listed(key: str) -> list[str]:
    return [each for language in languages() for each in catalogue(language)[key]]


def _ordinals() -> list[str]:
    return " ".join(_listed("task.ordinals")).split()


def _filler(slot: re.Match[str]) -> str:
    """Some slots may be filled by a word."""
    name, options = slot[1], [_MATHS]
    if name in _COUNTING:
        options += [*_ordinals(), "[一二兩三四五六七八九十百]+"]
    elif name == "unit":
        options = ["(?:square |cubic )?[a-z]+(?: per [a-z]+)?", _MATHS, "[%°]", *chinese_names()]
    elif name in ("word", "formula"):
        options.append("[a-z]+")
    elif name in ("low", "high", "target"):
        options.append("-?inf(?:inity)?")
    return f"{EDGE}(?P<{name}>{'|'.join(options)})"


@cache
def _wordings() -> list[_Wording]:
    return [
        _Wording(part, key.partition(".")[2], each, _core(each))
        for part in PartOfSpeech
        for key in catalogue(DEFAULT_LANGUAGE)
        if part.value in (key, key.partition(".")[0])
        for each in _listed(key)
    ]


def _core(source: str) -> str:
    """Its longest run of letters that no bracket, slot or ? makes optional."""
    bare, count = re.subn(r"\\.|\[[^\]]*\]|\{[^}]*\}", " ", source)[0], 1
    while count:
        bare, count = re.subn(r"\([^()]*\)", " ", bare)
    runs = re.findall(r"[^\W\d]+", re.sub(r".[?*]", " ", bare))
    return "" if "|" in bare else max(runs, key=len, default="").lower()


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """A space in a wording may be left out."""
    filled = _SLOT.sub(_filler, source.replace(" ", "[ ]?"))
    return re.compile(f"{EDGE}(?:{filled}){EDGE}", re.IGNORECASE)


def respelt(text: str) -> str:
    """With slips such as "slove" mended."""
    words = " ".join(_listed("task.often-mistyped")).split()
    return re.sub(
        "[A-Za-z]{4,}",
        lambda typed: next((each for each in words if is_typo(typed[0].lower(), each)), typed[0]),
        text,
    )


def phrases_in(text: str) -> Iterator[Phrase]:
    """At each place, the longest phrase whose slots can be read."""
    text = phrase("task.aside").sub(lambda aside: " " * len(aside[0]), text)
    shown, at = masked(text), 0
    lowered = shown.lower()
    wordings = [each for each in _wordings() if each.core in lowered]
    for _ in range(MAX_PHRASES):
        if not (following := _ANYTHING.search(shown, at)):
            return
        start, end = following.span()
        known = filter(None, (_matched(each, text, shown, start) for each in wordings))
        found = max(known, key=lambda each: each.end, default=None)
        found = found or _unlisted(following, text[start:end])
        if found:
            yield found
        at = found.end if found else end
    yield Phrase(PartOfSpeech.UNKNOWN, at, len(text), text[at:])


def givens_in(text: str, slots: Collection[str]) -> Iterator[Phrase]:
    """The phrases that fill these slots, wherever they stand. Of two that overlap, the longer."""
    shown = masked(text)
    found = (
        _matched(wording, text, shown, each.start())
        for wording in _wordings()
        if wording.name.partition("=")[0] in slots and wording.core in shown.lower()
        for each in _pattern(wording.source).finditer(shown)
    )
    end = 0
    for each in sorted(filter(None, found), key=lambda each: (each.start, -each.end)):
        if each.start >= end:
            end = each.end
            yield each


def _matched(wording: _Wording, text: str, shown: str, at: int) -> Phrase | None:
    if not (found := _pattern(wording.source).match(shown, at)) or found.end() == at:
        return None
    filled = (slot for slot, typed in found.groupdict().items() if typed)
    givens = [(slot, _in_digits(slot, text[slice(*found.span(slot))])) for slot in filled]
    try:
        for slot, typed in givens:
            SLOTS[slot].read(typed)
    except MathsError:
        return None
    slot, is_fixed, value = wording.name.partition("=")
    givens += [(slot, value)] * bool(is_fixed)
    ask = wording.name if wording.part is PartOfSpeech.ASK else ""
    return Phrase(wording.part, at, found.end(), text[at : found.end()], ask, tuple(givens))


def _in_digits(slot: str, typed: str) -> str:
    if slot not in _COUNTING:
        return typed
    for series in map(str.split, _listed("task.ordinals")):
        if typed.lower() in series:
            return str(series.index(typed.lower()) + 1)
    return re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", to_digits(typed, words=True))


def _unlisted(found: re.Match[str], typed: str) -> Phrase | None:
    """None for a mark that says nothing, such as a quotation mark or an emoji."""
    if found.lastgroup:
        return Phrase(PartOfSpeech[found.lastgroup.upper()], *found.span(), typed)
    says_something = any(c.isalnum() or c in "*·/^%°\\" or category(c) == "Sm" for c in typed)
    says_something = says_something and typed not in "=~"
    return Phrase(PartOfSpeech.UNKNOWN, *found.span(), typed) if says_something else None
