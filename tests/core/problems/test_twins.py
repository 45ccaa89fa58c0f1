from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

from core.course import Entry
from core.problem import Problem
from core.problems.twins import twins_of
from core.problems.twins.numerals import rewritten
from tests.lesson import OHM


def first(entry, how_many=3, seed="ada"):
    return list(islice(twins_of(Problem.from_entry(entry), seed), how_many))


def test_a_seed_always_gives_the_same_twins_and_no_two_share_an_answer():
    twins = first(OHM)
    assert twins == first(OHM) != first(OHM, seed="bo")
    assert len({OHM.answer, *(twin.answer for twin in twins)}) == 4


def test_a_fact_of_nature_stays():
    text = "A whistle has a frequency of 425 Hz. Sound travels at 340 m/s. Find the wavelength."
    whistle = Entry("w", text, "0.8 m", {"f": "425 Hz", "v": "340 m/s"}, "L = v / f")
    assert {twin.givens["v"] for twin in first(whistle)} == {"340 m/s"}


@pytest.mark.parametrize(
    ("text", "answer", "gone"),
    [
        ("Write y^3 * y^5 as a single power.", "y^8", "y^3 *"),
        ("Solve 2 sin x = 1 for 0° ≤ x ≤ 360°.", "x = 30° or x = 150°", "sin"),
        ("Calculate the molar mass of Ca(OH)2.", "74.1 g/mol", "Ca(OH)2"),
    ],
)
def test_with_no_number_to_change_the_notation_changes_and_the_hints_go(text, answer, gone):
    (twin,) = first(replace(Entry("n", text, answer), hints=("Look at it closely.",)), 1)
    assert gone not in twin.text
    assert twin.hints == ()


def test_an_article_follows_its_number():
    changes = {Fraction(7): Fraction(8), Fraction(11): Fraction(110)}
    assert rewritten("A 7 Ω lamp and an 11 Ω bell", changes) == "An 8 Ω lamp and a 110 Ω bell"
