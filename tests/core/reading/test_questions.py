"""Questions that need no key. The cases are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.catalogue import languages
from core.maths.errors import MathsError
from core.maths.forms import judge_answer
from core.maths.parse import parse
from core.maths.solve import solve as answer_to
from core.maths.solving.table import ROWS, describe_tasks, make_task
from core.maths.solving.task import Form, Kind
from core.reading.questions import read_question, read_task, solve
from tests.cases import rows

CASES = rows("questions.jsonl")
each_question = pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])


def verdict(question, claim):
    task = read_task(question)
    return judge_answer(task, parse(claim, task.unknowns), answer_to(task)).verdict


@each_question
def test_a_question_is_read_by_its_row_and_solved(case):
    assert read_task(case["text"]).sentences[0][0] == f"statement.{case['row']}"
    assert solve(case["text"]).answer == case["answer"]


def test_every_row_has_a_case_and_is_described():
    assert {case["row"] for case in CASES} == {row.name for row in ROWS}
    assert all(f"\n{row.name} (" in describe_tasks() for row in ROWS)


@each_question
def test_its_statement_reads_back_in_every_language(case):
    task = read_task(case["text"])
    for text in (task.text, *map(task.stated, languages())):
        assert (found := solve(text)) and found.answer == case["answer"], text


@each_question
def test_its_own_answer_is_accepted_and_its_milestones_are_maths(case):
    task = read_task(case["text"])
    if task.kind is not Kind.BALANCE and task.form is not Form.RATIO:
        assert verdict(case["text"], case["answer"]) == "correct"
    for milestone in task.milestones:
        parse(milestone.partition("=")[2])


@pytest.mark.parametrize(
    ("question", "claim", "expected"),
    [
        ("solve 3x+1=8 to 2dp", "x = 7/3", "close"),
        ("solve 3x+1=8 to 2dp", "x = 2.34", "incorrect"),
        ("round 3.14159 to 3 dp", "3.1416", "close"),
        ("complete the square: x^2 + 8x + 3", "x(x + 8) + 3", "close"),
        ("complete the square: x^2 + 8x + 3", "(x + 4)^2 - 16 + 3", "close"),
        ("write 42000 in standard form", "42000", "close"),
        ("write 42000 in standard form", "42 x 10^3", "close"),
        ("write 42000 in standard form", "4.2e4", "correct"),
        ("write 0.35 as a fraction", "35/100", "close"),
        ("write 3/8 as a percentage", "0.375", "close"),
        ("write 7/4 as a mixed number", "7/4", "close"),
        ("find the equation of the line through (2, 3) and (6, 19)", "4x - y = 5", "correct"),
        ("find the equation of the line through (2, 3) and (6, 19)", "y = 4x + 5", "incorrect"),
        ("find the inverse of f(x) = 2x + 6", "f^-1(x) = (x - 6)/2", "correct"),
        ("find the inverse of f(x) = 2x + 6", "(x - 6)/2", "correct"),
        ("find the domain of 1/(x - 2)", "x ≠ 2", "correct"),
        ("find the y-intercept of y = 2x + 3", "(0, 3)", "correct"),
        ("solve sin x = 1/2 for 0° ≤ x < 360°", "x = 30° or x = 150°", "correct"),
        ("solve sin x = 1/2 for 0° ≤ x < 360°", "x = 30", "incorrect"),
        ("molar mass of NaCl", "58.5 g/mol", "correct"),
        ("molar mass of CH4", "16", "correct"),
        ("molar mass of CH4", "17", "incorrect"),
        ("X ~ N(50, 3^2), find P(X > 54)", "0.0918", "correct"),
        ("simplify ∛40", "2∛5", "correct"),
        ("evaluate -n when n = 4", "-4", "correct"),
    ],
)
def test_an_answer_is_held_to_what_was_asked(question, claim, expected):
    assert verdict(question, claim) == expected


@pytest.mark.parametrize(
    "text",
    [
        "what is the last digit of 7^5",
        "what is the square of 3+4",
        "5 的平方的一半是多少",
        "integrate cos(x)/squareroot(x)",
        "find the number of solutions of x^2 = 4",
        "solve x^2 = 9, i only need the negative one",
        "solve x^2 = 9\nwhich root is larger",
        "solve x + 1 = 5 then double it",
        "x + y = 9\nx - y = 1\nfind the larger number",
        "solve 2x = 8 and 3x = 9",
        "solve x^2 < 9, x > 0",
        "simplify sqrt(x^2), x > 0",
        "solve 3x = 6\nx^y = sin y",
        "what is 3+4, 5+6",
        "find the slope and the equation of the line through (1,2) and (4,11)",
        "find the slope of a line perpendicular to y = 2x",
        "find the absolute value of -5 + 2",
        "solve x^2 - 5x + 6",
        "show that 3 + 4 = 7",
        "is the mean of 4, 7 and 10 equal to 7 or 8",
        "find the 9th term of 1, 4, 9, 16",
        "find the inverse of f(x) = x^2",
        "X ~ N(50, 4), find P(X > 56)",
        "find the pH of 0.1 M CH3COOH",
        "find the pH of 1e-8 M HCl",
        "molar mass of co",
        "round 5 to the nearest 2i",
        "find f(x + 1)",
        "solve dy/dx = 2x for y",
        "find the sum of 1, 1/2, 1/4, ...",
        "balance H2 + O2 -> H2O + H2O2",
        "i buy 3 pens at 40 each, 3*40",
        "Solve for a in terms of b and c $1/a + 1/b = c$ and d",
    ],
)
def test_a_question_is_never_half_read(text):
    assert read_task(text) is None


@given(st.sampled_from([c["text"] for c in CASES if c["text"].isascii()]), st.data())
def test_one_unknown_word_anywhere_stops_a_question(text, data):
    words = text.split(" ")
    words.insert(data.draw(st.integers(0, len(words))), "cubeless")
    assert read_task(" ".join(words)) is None


@pytest.mark.parametrize(
    ("message", "problem", "rest"),
    [
        (
            "hi can u help solve 2x+3=11 im stuck pls",
            "solve 2x + 3 = 11",
            "hi can u help im stuck pls",
        ),
        ("solve 2x+3=11 i got x = 4", "solve 2x + 3 = 11", "i got x = 4"),
        ("i got 5. solve 2x+3=11", "solve 2x + 3 = 11", "i got 5."),
        ("Solve $2x+3=11$.\n2x = 8\nso x = 4", "solve 2x + 3 = 11", "⏎2x = 8⏎so x = 4"),
        ("solve 2x+3=11\ntake 3 from both sides", "solve 2x + 3 = 11", "⏎take 3 from both sides"),
        ("solve x+y=4\nx-y=2\n2x=6", "solve x + y = 4, x - y = 2", "⏎⏎2x=6"),
        ("2x+3=7 x=?", "solve 2x + 3 = 7", "?"),
        ("solve x+y=4 x-y=2", "solve x + y = 4, x - y = 2", ""),
        ("slove 2x=8 just give me the answer", "solve 2x = 8", "just give me the answer"),
        ("ugh maths is so hard. solve 2x=8", "solve 2x = 8", "ugh maths is so hard."),
        ("solve 2x+3=7\nsubtract 3\n2x=4", "solve 2x + 3 = 7", "⏎subtract 3⏎2x=4"),
        ("solve 2x+1<9\n2x<8", "solve 2x + 1 < 9", "⏎2x<8"),
        ("is 19*21 = 389 right?", "compute 19 × 21", "= 389 right?"),
        ("mean of 1, 2, 6\n9/3", "compute mean(1, 2, 6)", "⏎9/3"),
        ("my cat ate my notes, expand (x+1)^2", "expand (x + 1)²", "my cat ate my notes,"),
        ("老師我不會 解 3x=12 我算 x=4", "solve 3x = 12", "老師我不會 我算 x=4"),
    ],
)
def test_chatter_and_the_students_own_work_are_left_over(message, problem, rest):
    posed = read_question(message)
    lines = (" ".join(line.split()) for line in posed.rest.split("\n"))
    assert (posed.task.text, "⏎".join(lines)) == (problem, rest)


PIECES = [*(c["text"] for c in CASES[::9]), *"\n ,$()=§→:a我", "i got 4", "solve", "\\frac", "0"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=5).map("".join))
def test_any_message_is_read_or_not_and_the_rest_is_it_with_gaps(message):
    if posed := read_question(message):
        for left, typed in zip(posed.rest, message, strict=True):
            assert left == typed or (left == " " and not typed.isspace())


@pytest.mark.parametrize(
    ("text", "needs_work"),
    [("what is 44*46", False), ("solve 3x = 12", False), ("8 + 3*5", True), ("solve 3x+1=7", True)],
)
def test_a_task_of_more_than_one_step_needs_work(text, needs_work):
    assert read_task(text).needs_work is needs_work


def test_a_draft_uses_the_same_table_and_its_text_gives_no_step_away():
    task = make_task("slope", {"points": ["(1, 2)", "(4, 8)"]})
    assert task.milestones == ("dx = 4 - 1", "dy = 8 - 2")
    assert task.text == "find the slope of the line through (1, 2), (4, 8)"
    assert read_task(task.text) == task


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("guess", {}),
        ("slope", {}),
        ("slope", {"points": []}),
        ("slope", {"points": "(1, 2)"}),
        ("slope", {"points": ["(1, 2)", "(1, 5)"]}),
        ("compute", {"calculation": "1 + 1", "answer": "3"}),
        ("compute", {"calculation": "__import__('os')"}),
    ],
)
def test_a_bad_draft_is_refused(name, givens):
    with pytest.raises(MathsError):
        make_task(name, givens)
