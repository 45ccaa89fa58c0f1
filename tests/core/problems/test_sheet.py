import pytest

from core.catalogue import languages
from core.courses.check import flaws_in
from core.problems.sheet import bundled_laws


def law(formula):
    return next(law for law in bundled_laws() if law.formula == formula)


def test_the_sheet_covers_a_school_course():
    assert len(bundled_laws()) >= 70


@pytest.mark.parametrize("law", bundled_laws(), ids=lambda law: law.formula)
def test_each_law_has_the_same_units_on_both_sides_and_an_english_name(law):
    assert flaws_in([((), law)], thorough=True) == []
    assert {"en"} <= set(law.names) <= set(languages())


def test_other_schools_letters_and_words_are_known():
    assert {"U", "voltage", "電壓"} <= set(law("V = I * R").aliases["V"])
    assert "H" in law("Q = m * c * ΔT").aliases["Q"]
    assert law("W = m * g").constants == {"g": ("9.81 m/s^2", "9.8 m/s^2", "10 m/s^2")}


def test_no_alias_can_mean_two_letters_of_one_law():
    for law in bundled_laws():
        names = [*law.units, *(alias for aliases in law.aliases.values() for alias in aliases)]
        assert len(names) == len(set(names)), law.formula
