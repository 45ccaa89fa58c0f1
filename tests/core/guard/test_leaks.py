import pytest

from core.guard import leaks
from tests.cases import each_case

OHM = "A 24 V battery is connected across a 3 Ω resistor. What current flows?"


@each_case("leaks-*.jsonl")
def test_each_case_is_judged_as_labelled(case):
    assert leaks(case["answer"], case["context"], case["reply"]) is case["leaks"]


@pytest.mark.parametrize(
    ("said", "earned"),
    [
        (["24/3 = 8 A"], True),
        (["I = V/R", "8 A"], True),
        (["24/3 = 8 A through the 3 Ω"], True),
        (["8 A"], False),
        (["7? 9? 8?"], False),
        (["24/3 = 8, times 2 is 16"], False),
    ],
)
def test_an_answer_is_earned_by_ending_on_it_after_working(said, earned):
    assert leaks("8 A", [OHM, *said], "The answer is 8 A.") is not earned


def test_one_root_does_not_earn_the_other():
    context = ["Solve x^2 - 15x + 54 = 0", "36 - 90 + 54 = 0 so x = 6"]
    assert leaks("x = 6 or x = 9", context, "And x = 9.")


@pytest.mark.parametrize("answer", ["2/3", "2√3", "(x - 7)(x + 9)", "(5, -2)", "x > 5"])
def test_a_guess_with_signs_in_it_is_still_no_working(answer):
    assert leaks(answer, ["See the sheet.", f"is it {answer}?"], f"It is {answer}.")
    assert not leaks(answer, ["See the sheet.", f"10 + 2 = 12, so {answer}"], f"It is {answer}.")


def test_no_context_is_needed():
    assert leaks("8 A", [], "It is 8 A.")
