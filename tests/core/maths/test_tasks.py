import pytest

from core.maths.forms import judge_answer
from core.maths.parse import parse
from core.maths.show import show
from core.maths.solve import solve
from core.maths.verdict import Verdict
from core.reading.questions import read_task
from tests.cases import rows

CASES = rows("tasks.jsonl")


@pytest.mark.parametrize("case", [c for c in CASES if c["kind"]], ids=lambda case: case["id"])
def test_reads_solves_and_restates_a_task(case):
    task = read_task(case["text"])
    assert task.kind == case["kind"]
    answer = solve(task)
    for text in (case["answer"], show(answer)):
        assert judge_answer(task, parse(text, task.unknowns), answer).verdict is Verdict.CORRECT
    again = read_task(task.text)
    assert (again.kind, again.subject) == (task.kind, task.subject)


@pytest.mark.parametrize(
    "text",
    [
        *(case["text"] for case in CASES if not case["kind"]),
        "把 45 克的糖溶解在 205 克的水中，濃度是多少？\n我算45/(45+205)×100%=18% 對嗎",
        "what is 6/2(1+2)",
        "the mean of 4, 7, 9 and x is 8",
        "after 3 tests her marks are 62, 90, 84. find the mean",
        "mean of 1, 2; 3, 4",
        "find dy/dx if x^2+y^2=25",
        "x=t^2, y=t^3 find dy/dx",
        "find the mean and median of 1, 2, 6",
        "expand (a+b+c+d)^30",
    ],
)
def test_anything_else_is_no_task(text):
    assert read_task(text) is None


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("solve x^2-15x+54=0", "x = 6 or x = 9"),
        ("solve x^2-2x-1=0", "x = 1 - √2 or x = 1 + √2"),
        ("solve 3x=14", "x = 14/3"),
        ("solve 2x<6", "x < 3"),
        ("solve x+y=4, x-y=2", "x = 3, y = 1"),
        ("factor x^2+2x-63", "(x - 7)(x + 9)"),
        ("integrate x^2", "x³/3 + C"),
        ("calculate 5!/(3!2!)", "10"),
        ("find the mean of 12, 15, 9 and 20", "14"),
        ("求7、3、9的中位數", "7"),
        ("standard deviation of 2 4 4 4 5 5 7 9", "2"),
        ("sample variance of 1,2,6", "7"),
        ("hcf of 12 and 18", "6"),
    ],
)
def test_the_answer_is_exact_and_in_the_usual_form(text, shown):
    assert show(solve(read_task(text))) == shown


def test_knows_whether_an_instruction_was_given():
    assert read_task("whats 17*23").instructed
    assert not read_task("17*23").instructed
