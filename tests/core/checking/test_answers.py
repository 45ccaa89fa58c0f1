import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.catalogue import languages, say
from core.checking.answers import check
from core.maths.calculate import calculate
from core.maths.errors import MathsError
from core.maths.verdict import Reason, Verdict
from core.reading.prose import find_maths
from tests.cases import each_case, rows


@each_case("check-*.jsonl")
def test_answers_are_marked_by_the_policy(case):
    allowed = {case["expect"]} | ({"unclear"} if case["kind"] == "hedging" else set())
    assert check(case["student"], case["reference"]).verdict in allowed


@pytest.mark.parametrize(
    ("student", "reference", "reason"),
    [
        ("-3 A", "3 A", Reason.WRONG_SIGN),
        ("3 - x", "x - 3", Reason.WRONG_SIGN),
        ("30 A", "3 A", Reason.POWER_OF_TEN),
        ("3 mA", "3 A", Reason.POWER_OF_TEN),
        ("3 V", "3 A", Reason.WRONG_UNIT),
        ("3", "12 V / 4 Ω", Reason.MISSING_UNIT),
        ("-0.988", "sin(30°)", Reason.DEGREES_FOR_RADIANS),
        ("60 rad", "60°", Reason.DEGREES_FOR_RADIANS),
        ("x = 2", "x = 2 or x = 3", Reason.MISSING_ROOT),
        ("x = 3 or x = -1", "x = 3", Reason.EXTRA_ROOT),
        ("x^2", "∫ 2x dx", Reason.MISSING_CONSTANT),
        ("3.2", "12/3.7", Reason.TOO_FEW_FIGURES),
        ("not 5", "5", Reason.HEDGED),
        ("4 */ 2", "2", Reason.UNREADABLE),
        ("9^9^9", "1", Reason.TOO_HEAVY),
        ("7", "3", None),
    ],
)
def test_a_verdict_says_why(student, reference, reason):
    assert check(student, reference).reason is reason


def test_a_hedge_does_not_show_whether_it_holds_the_answer():
    assert check("3 or 4", "4") == check("3 or 4", "5")


def test_an_ambiguous_answer_comes_back_with_its_readings():
    assert check("1/2x", "x/2").readings == ("1/2 × x", "1/(2x)")


def test_an_ambiguous_reference_is_not_shown():
    judgement = check("9", "6/2(1+2)")
    assert (judgement.reason, judgement.readings) == (Reason.AMBIGUOUS, ())


@pytest.mark.parametrize("language", languages())
def test_every_reason_has_a_sentence(language):
    assert all(say(language, f"reason.{reason}", about="O") for reason in Reason)


HEAVY_BUT_SHORT = [
    "-" * 290 + "1",
    "(" * 100 + "1" + ")" * 100,
    "sqrt " * 150 + "2",
    "sin " * 200 + "x",
    "2^" * 140 + "2",
    "3" + "!" * 250,
    "x" + "*x" * 140,
    "d/dx " * 40 + "x^x",
    "(x+1)^999999 = 2",
    "(1 m)^(10^9)",
    "round(1.5, 10^9)",
    "±1" * 100,
    "9" * 999,
    "九千" * 400,
]


@pytest.mark.parametrize(
    "text",
    [row["expression"] for row in rows("hostile.jsonl")] + HEAVY_BUT_SHORT,
    ids=lambda text: ascii(text[:20]),
)
def test_hostile_input_is_refused_or_answered_without_the_pool(text):
    assert check(text, "x + 1").verdict is not Verdict.CORRECT
    assert check("x + 1", text).verdict is not Verdict.CORRECT
    assert isinstance(find_maths(text[:4000]), tuple)
    try:
        assert calculate(text)
    except MathsError as error:
        assert pickle.loads(pickle.dumps(error)).explain("zh-TW", text) == error.explain(
            "zh-TW", text
        )


BITS = [
    *"0123456789xyiemAV+-*/^=<>()[]{}|,.!%°±√π∞ \n$_~:'²½三十點負",
    *("sin", "log", "sqrt", " or ", " and ", " kg", "\\frac", "d/dx", "mean", "det", "so ", "°C"),
]
TEXT = st.text(max_size=30) | st.lists(st.sampled_from(BITS), max_size=12).map("".join)


@settings(max_examples=400)
@given(TEXT, TEXT)
def test_arbitrary_text_never_raises(student, reference):
    assert check(student, reference).verdict in Verdict
    assert all(fragment.readings for fragment in find_maths(student, number_words=True))


@pytest.mark.parametrize(
    ("reference", "same"),
    [
        ("(x-a)^5999", "-(a-x)^5999"),
        ("y=(x-a)^5999", "y=(x-a)(x-a)^5998"),
        ("e^(x^2+200)", "e^200*e^(x^2)"),
    ],
)
def test_a_small_term_is_not_lost_beside_a_huge_one(reference, same):
    assert check(f"{reference}+1", reference).verdict is Verdict.INCORRECT
    assert check(same, reference).verdict is Verdict.CORRECT
