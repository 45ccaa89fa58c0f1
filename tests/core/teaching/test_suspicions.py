import pytest

from core.catalogue import say
from core.course import Course, Entry
from tests.cases import each_case
from tests.lesson import Lesson

TRIANGLE = ("Find the area of a triangle with base 9 cm and height 8 cm.", "36 cm²")
HALF = say("en", "misconception.half-forgotten")


async def lesson_on(problem, answer, *model_says):
    ada = Lesson(*model_says, course=Course("c", "C", problems=(Entry("hw-1", problem, answer),)))
    await ada.says("hw-1")
    return ada


def counted(lesson):
    (standing,) = lesson.standings.values()
    return standing.mistakes


@each_case("wrong-methods.jsonl")
async def test_a_true_sum_by_a_wrong_method_is_asked_about_at_no_cost(case):
    ada, kind = await lesson_on(case["problem"], case["answer"]), case["named"]
    reply = await ada.says(*case["says"])
    assert counted(ada) == {kind: 1}
    assert say("en", f"misconception.{kind}") in reply.text
    assert [line.mark for line in reply.marks] == ["adds_up"] and reply.verdict is None
    assert [standing.tries for standing in ada.standings.values()] == [0]


@pytest.mark.parametrize(
    ("then", "count"),
    [
        (["72 / 2 = 36"], 0),
        (["hint please", "72 / 2 = 36"], 0),
        (["0.5 x 9 x 8 = 36"], 1),
        (["9 x 8 = 72"], 1),
        (["the answer is 9 x 8 = 72"], 1),
        (["yes"], 1),
    ],
)
async def test_it_is_counted_once_unless_it_turns_out_to_be_a_step(then, count):
    ada = await lesson_on(*TRIANGLE)
    await ada.says("9 x 8 = 72", *then)
    assert counted(ada).get("half-forgotten", 0) == count


@pytest.mark.parametrize("guess", ["72", "the answer is 72", "71 + 1 = 72", "is it 72 cm²?"])
async def test_a_guess_raises_no_suspicion(guess):
    ada = await lesson_on(*TRIANGLE)
    assert HALF not in (await ada.says(guess)).text and not counted(ada)


async def test_the_model_is_told_that_it_may_be_a_step():
    ada = await lesson_on(*TRIANGLE, "What is asked?", "Is that the whole formula?")
    await ada.says("9 x 8 = 72")
    note = ada.model.requests[-1].turn[0].text
    assert "may be an unfinished step" in note and "fraction forgotten" in note


@pytest.mark.parametrize(
    ("problem", "answer", "says", "kind"),
    [
        ("Find ∫ 4x³ dx.", "x^4 + C", ["12x²"], "wrong-direction"),
        ("Find ∫ 8x³ dx.", "2x⁴ + C", ["answer is 24x^2 + c"], "wrong-direction"),
        ("Differentiate 3cos x", "-3sin x", ["3sin(x)"], "trig-sign"),
        ("Differentiate y = 4x³ + 9", "dy/dx = 12x²", ["y' = 12x^2 + 9"], "constant-kept"),
        ("Simplify (3y²)³.", "27y^6", ["i got 3y^6 as the answer"], "factor-not-raised"),
        ("Solve 8x = 2", "x = 1/4", ["x = 8÷2 = 4"], "upside-down"),
        ("Solve 6x - 5 = 37", "x = 7", ["6x = 42", "x = 42 - 6 = 36"], "wrong-inverse"),
        ("Simplify √12 + √3", "3√3", ["√12 + √3 = √15"], "root-of-sum"),
        ("Work out 1/4 + 2/3", "11/12", ["1/12 + 2/12"], "tops-not-scaled"),
    ],
)
async def test_what_code_can_prove_wrong_is_marked_so(problem, answer, says, kind):
    ada = await lesson_on(problem, answer)
    assert (await ada.says(*says)).verdict == "incorrect"
    assert counted(ada) == {kind: 1}


@pytest.mark.parametrize(
    ("problem", "answer", "says"),
    [
        ("convert 7000 m to km", "7 km", ["1 km = 1000 m", "1000 m = 1 km"]),
        ("Solve 3x + 1 ≥ 25", "x ≥ 8", ["3x ≥ 24", "24/3 = 8"]),
        ("Tickets cost $3. How many must be sold to raise at least $24?", "x ≥ 8", ["24/3 = 8"]),
        ("Solve 0.3x + 0.5 = 2.6", "x = 7", ["3x + 5 = 26", "3x = 21", "x = 21/3 = 7"]),
        ("Solve 0.05x - 0.2 = 0.15", "x = 7", ["5x - 20 = 15"]),
        ("Solve 2x² = 100", "x = ±√50", ["x² = 50", "x = 5 × 1.414 = 7.07"]),
        ("Solve 6x - 5 = 37", "x = 7", ["6x = 42", "x = 42/6"]),
        ("Find ∫ ln(x) dx.", "x ln(x) - x + C", ["u = ln(x)", "1/x", "du/dx = 1/x"]),
        ("Find ∫ 2x(x² + 1)³ dx.", "(x² + 1)⁴/4 + C", ["2x"]),
        ("Differentiate y = x² sin(x)", "dy/dx = 2x sin(x) + x² cos(x)", ["y' = 2x", "cos(x)"]),
        ("Work out 1/4 + 2/3", "11/12", ["3/12 + 8/12"]),
    ],
)
async def test_right_work_is_followed_and_never_called_wrong(problem, answer, says):
    ada = await lesson_on(problem, answer)
    for line in says:
        marks = {each.mark for each in (await ada.says(line)).marks}
        assert marks and marks <= {"right", "adds_up"}, line
    assert not counted(ada)


async def test_a_step_in_long_working_raises_no_suspicion():
    ada = await lesson_on("Al has 30 pens and Bo has 4 times as many. They pool them.", "75")
    await ada.says("30 x 4 = 120", "120 - 30 = 90", "120 + 30 = 150")
    assert not counted(ada)
