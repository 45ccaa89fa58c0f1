"""What a check concludes, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    CORRECT = "correct"
    CLOSE = "close"
    INCORRECT = "incorrect"
    UNCLEAR = "unclear"


class Reason(StrEnum):
    """Kinds of mistake. None gives the right value away. Each has a sentence under `reason.`."""

    WRONG_SIGN = "wrong-sign"
    POWER_OF_TEN = "power-of-ten"
    WRONG_UNIT = "wrong-unit"
    MISSING_UNIT = "missing-unit"
    DEGREES_FOR_RADIANS = "degrees-for-radians"
    MISSING_ROOT = "missing-root"
    EXTRA_ROOT = "extra-root"
    MISSING_CONSTANT = "missing-constant"
    TOO_FEW_FIGURES = "too-few-figures"
    WRONG_FORM = "wrong-form"
    MISSING_PART = "missing-part"
    SWAPPED = "swapped"
    OTHER_WORD = "other-word"
    OTHER_SPECIES = "other-species"
    ELEMENT_OUT = "element-out"
    CHARGE_OUT = "charge-out"
    NOT_LOWEST = "not-lowest"
    HEDGED = "hedged"
    AMBIGUOUS = "ambiguous"
    UNREADABLE = "unreadable"
    TOO_HEAVY = "too-heavy"


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reason: Reason | None = None
    readings: tuple[str, ...] = ()  # when ambiguous: each way to read the text, to ask which
    about: str = ""  # what the reason speaks of, such as an element


CORRECT = Judgement(Verdict.CORRECT)
INCORRECT = Judgement(Verdict.INCORRECT)
WRONG_FORM = Judgement(Verdict.CLOSE, Reason.WRONG_FORM)
_ORDER = (Verdict.INCORRECT, Verdict.UNCLEAR, Verdict.CLOSE, Verdict.CORRECT)


def worst(judgements: Iterable[Judgement]) -> Judgement:
    return min(judgements, key=lambda judgement: _ORDER.index(judgement.verdict), default=CORRECT)


def best(judgements: Iterable[Judgement]) -> Judgement:
    return max(judgements, key=lambda judgement: _ORDER.index(judgement.verdict), default=INCORRECT)
