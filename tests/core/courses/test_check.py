import pytest

from core.course import Entry, Law
from core.courses.check import flaws_in

OHM = {"V": "24 V", "R": "3 Ω"}
SPRINT = {"d": "100 m", "t": "13 s"}


def flaws(item, thorough=False):
    return [(flaw.place, flaw.cause) for flaw in flaws_in([((), item)], thorough)]


@pytest.mark.parametrize(
    ("answer", "givens", "solution"),
    [
        ("8 A", OHM, "I = V / R"),
        ("8000 mA", OHM, "V = I * R"),
        ("I = 8 A", OHM, "V = IR"),
        ("8", OHM, "I = V / R"),
        ("8 A", {"V": "24", "R": "3"}, "I = V / R"),
        ("8 A", {}, "I = 24 / 3"),
        ("192 W", OHM, "I = V / R\n\nP = V * I"),
        ("7.69 m/s", SPRINT, "v = d / t"),
        ("7.7 m/s", SPRINT, "v = d / t"),
        ("13000", {"a": "13456"}, "b = a"),
        ("18%", {"m": "45 g", "M": "250 g"}, "w = m / M"),
        ("3x", {"k": "3"}, "y = k * x"),
        ("x = 4 or x = 7", {}, ""),
        ("$1,250", {}, ""),
        ("ab", {}, ""),
    ],
)
def test_a_key_that_holds_has_no_flaw(answer, givens, solution):
    assert flaws(Entry("p", "Sides a and b.", answer, givens, solution), thorough=True) == []


@pytest.mark.parametrize(
    ("answer", "givens", "solution", "place", "says"),
    [
        ("9 A", OHM, "I = V / R", ("answer",), "gives 8 A, but the answer is 9 A"),
        ("8 V", OHM, "I = V / R", ("answer",), "but the answer is 8 V"),
        ("7.6 m/s", SPRINT, "v = d / t", ("answer",), "gives 7.69231 m/s"),
        ("7 m/s", SPRINT, "v = d / t", ("answer",), "gives 7.69231 m/s"),
        ("100", {"a": "120"}, "b = a", ("answer",), "gives 120"),
        ("8 A", {"V": "24 V"}, "I = V / R", ("solution",), "no value for R"),
        ("8 A", OHM, "I = V + R", ("solution",), "cannot be used"),
        ("8 A", OHM, "I = V /", ("solution",), "cannot be used"),
        ("8 A", OHM, "V / R", ("solution",), "does not find a new letter"),
        ("8 A", {"V": "24 +"}, "", ("givens", "V"), "cannot be used"),
        ("8 +", {}, "", ("answer",), "cannot be used"),
        ("1/0", {}, "", ("answer",), "cannot be used"),
        ("B", {}, "", ("answer",), "not one of the problem's options"),
        ("9^9^9^9", {}, "", ("answer",), "cannot be used"),
    ],
)
def test_an_error_is_placed_and_named(answer, givens, solution, place, says):
    [(found, cause)] = flaws(Entry("p", "A problem.", answer, givens, solution))
    assert found == place
    assert says in cause


@pytest.mark.parametrize(
    ("entry", "place"),
    [
        (
            Entry("p", "24 V, 3 Ω: current?", "8 A", hints=("Which law?", "Is it 8 A?")),
            ("hints", 1),
        ),
        (Entry("p", "A 42 V cell and a 3 Ω lamp.", "8 A", OHM, "I = V / R"), ("givens", "V")),
        (Entry("p", "Solve 3x + 5 = 26", "x = 8"), ("answer",)),
        (Entry("p", "Solve x^2 = 9", "3"), ("answer",)),
        (Entry("p", "Differentiate x^3", "3x"), ("answer",)),
    ],
)
def test_a_slip_is_found_only_by_a_thorough_check(entry, place):
    assert flaws(entry) == []
    assert [found for found, _ in flaws(entry, thorough=True)] == [place]


@pytest.mark.parametrize(
    ("text", "answer"),
    [("Solve 3x + 5 = 26", "7"), ("Compute 100/13", "7.7"), ("因式分解 x^2 - 9", "(x+3)(x-3)")],
)
def test_a_right_answer_to_bare_maths_passes(text, answer):
    assert flaws(Entry("p", text, answer), thorough=True) == []


HOOKE = {"F": "N", "k": "N/m", "x": "m"}


@pytest.mark.parametrize(
    ("law", "place"),
    [
        (Law("F = k * x^2", HOOKE, {}), ("formula",)),
        (Law("F = k + x", HOOKE, {}), ("formula",)),
        (Law("k * x", HOOKE, {}), ("formula",)),
        (Law("F = k * x", {"F": "N", "x": "m"}, {}), ("units",)),
        (Law("F = k * x", HOOKE | {"x": "zork"}, {}), ("units", "x")),
        (Law("F = k * x", HOOKE, {}, aliases={"y": ("e",)}), ("aliases", "y")),
        (Law("F = k * x", HOOKE, {}, constants={"k": ("40",)}), ("constants", "k")),
    ],
)
def test_a_teachers_formula_is_checked(law, place):
    assert [found for found, _ in flaws(law)] == [place]
