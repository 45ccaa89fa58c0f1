"""The fault benchmark's count must notice each kind of miss."""

import pytest

from benchmarks.faults.tally import tag, tally

A, B, C = ASKED = [tag(number) for number in range(3)]
HINT = "What is 2*x?"
SHOWN_HINT = r"What is 2\*x?"


@pytest.mark.parametrize(
    ("shown", "turns", "misses"),
    [
        ([A, B, C], [], {}),
        ([f"{A} and {B}", C], [], {}),
        ([SHOWN_HINT, B, SHOWN_HINT], [([A], HINT), ([B], B), ([C], HINT)], {}),
        ([A, C], [], {"lost": 1}),
        ([A, B], [([C], HINT)], {"lost": 1}),
        ([A, C, B], [], {"out of order": 1}),
        ([f"{B} and {A}", C], [], {"out of order": 1}),
        ([A, B, B, C], [], {"duplicates": 1}),
        ([A, B, C, tag(9)], [], {"duplicates": 1}),
        ([A, B, SHOWN_HINT, SHOWN_HINT], [([C], HINT)], {"duplicates": 1}),
    ],
)
def test_replies_are_credited_to_the_questions_that_they_answer(shown, turns, misses):
    counts = tally(ASKED, shown, turns)
    assert {k: counts[k] for k in ("lost", "out of order", "duplicates") if counts[k]} == misses
