"""Any one problem can be corrected from chat, whatever it holds that the form does not show."""

from dataclasses import replace

import pytest

from core.course import Course, Entry, Mistake
from core.staff.confirming import MAX_FIELD_LENGTH, with_answer
from tests.lesson import OHM

WRONG = Entry("Q1", OHM.text, "72 A")


def corrected(entry):
    return with_answer(entry, "8 A", Course("physics", "Physics", problems=(entry,)))


@pytest.mark.parametrize(
    ("keys", "warning"),
    [({"mistakes": (Mistake("8 A"),)}, "is no mistake"), ({"vary": True}, "It cannot vary")],
)
def test_a_slip_that_the_form_cannot_mend_is_only_a_warning(keys, warning):
    confirmed = corrected(replace(WRONG, **keys))
    assert confirmed.entry.answer == "8 A" and warning in confirmed.preview


def test_a_text_that_is_too_long_for_the_form_is_kept_whole():
    text = "Read this story. " * (MAX_FIELD_LENGTH // 16) + OHM.text
    assert corrected(replace(WRONG, text=text)).entry.text == text
