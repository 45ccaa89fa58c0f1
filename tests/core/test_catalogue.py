import re
from string import Formatter

import pytest

from core.catalogue import DEFAULT_LANGUAGE, catalogue, language_of, languages, say
from core.marking.marks import Remark
from core.maths.verdict import Reason
from core.reading.reading import Intent
from core.thread import Doubt

# These sections hold patterns to listen for, not sentences to say.
PATTERNS = ("cue.", "guard.", "ask.", "given.", "form.", "task.", "step.", "language.")


def slots(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


@pytest.mark.parametrize("language", languages())
def test_every_language_has_the_same_keys_and_slots(language):
    default, other = catalogue(DEFAULT_LANGUAGE), catalogue(language)
    assert other.keys() == default.keys()
    for key in (key for key in default if not key.startswith(PATTERNS)):
        assert all(slots(wording) == slots(default[key][0]) for wording in other[key]), key


@pytest.mark.parametrize("language", languages())
def test_the_tutors_own_teaching_holds_no_digit_that_could_be_an_answer(language):
    teaching = ("guide.", "ladder.", "turn-round.", "more.", "affirm.", "report.", "suggest.")
    teaching += ("remark.", "doubt.")
    for key, wordings in catalogue(language).items():
        assert not (key.startswith(teaching) and re.search(r"\d", "".join(wordings))), key


def test_every_reason_and_cue_has_words():
    keys = {f"reason.{reason}" for reason in Reason} | {
        f"cue.{cue}" for cue in Intent if cue is not Intent.REASON
    }
    keys |= {f"remark.{remark}" for remark in Remark} | {f"doubt.{doubt}" for doubt in Doubt}
    assert keys <= catalogue(DEFAULT_LANGUAGE).keys()


def test_a_missing_slot_raises():
    with pytest.raises(KeyError):
        say("en", "badge.answer")


@pytest.mark.parametrize(
    ("text", "current", "expected"),
    [
        ("我不會算 I=V/R", "en", "zh-TW"),
        ("can you help me", "zh-TW", "en"),
        ("x = 4 ok", "zh-TW", "zh-TW"),
        ("3x+1=10", "zh-TW", "zh-TW"),
        ("2sin x cos x = 1", "zh-TW", "zh-TW"),
        ("F = mg sin theta", "zh-TW", "zh-TW"),
        ("∫ ln x dx", "zh-TW", "zh-TW"),
        (r"\pi r \times r", "zh-TW", "zh-TW"),
        ("how do I find sin x", "zh-TW", "en"),
        ("I think we'll see", "zh-TW", "en"),
        ("kinetic energy formula 是什麼", "en", "zh-TW"),
    ],
)
def test_the_tutor_follows_the_students_language(text, current, expected):
    assert language_of(text, current) == expected
