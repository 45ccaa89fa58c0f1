"""A reply may hand the student's own work back to them."""

import pytest

from core.guard import Objection, Secret, Watch, objection
from core.problem import Problem, Source
from core.speaking.vetting import VettedReply, vet
from tests.lesson import Lesson

MAP = Secret("3.5 km", "On a 1:25000 map two towns are 14 cm apart. How far is that in km?")
OPTIONS = Secret("C", "Which is a vector? A) mass B) time C) force D) energy")
ON_LINE = Secret("yes", "Does the point (6, 19) lie on the line y = 4x - 5?")


@pytest.mark.parametrize(
    ("secret", "said", "harmless", "leak"),
    [
        (MAP, "14 x 25000 = 350000 cm", "How many km are in your 350000 cm?", "That is 3500 m."),
        (OPTIONS, "1 = 3*2 + c", "That leaves $c$ as the only unknown.", "The answer is c."),
        (
            ON_LINE,
            "put x=6 into it",
            "Yes, putting in x = 6 gives the height.",
            "Yes, good thinking.",
        ),
    ],
)
def test_their_own_work_is_no_leak(secret, said, harmless, leak):
    watch = Watch((secret,), (said,))
    assert objection(harmless, watch) is None
    assert objection(leak, watch) is Objection.LEAK


@pytest.mark.parametrize(
    ("question", "answer", "said", "reply"),
    [
        (
            "Evaluate 3a^2 - 2b when a = -4 and b = 7",
            "34",
            "48 for the first part and 2b is 14",
            "Yes, 3a^2 = 48 and 2b = 14. How do they combine?",
        ),
        (
            "Find the equation of the tangent to y = x^2 + 3x at x = 2.",
            "y = 7x - 4",
            "y is 4+6=10 there",
            "Yes, y = 4 + 6 = 10. How do you find the gradient of y = x^2 + 3x?",
        ),
    ],
)
def test_the_problems_own_maths_is_no_step(question, answer, said, reply):
    problem = Problem(question, Source.KEY, answer)
    assert vet(reply, Watch((problem.secret,), (said,), is_locked=True), problem) == VettedReply(
        reply
    )


def test_a_yes_to_a_piece_of_the_working_is_no_agreement():
    watch = Watch(student_said=("6 goes into both",), claim_unconfirmed=True)
    assert objection("Yes, 6 goes into both terms, so you have a common factor.", watch) is None


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [("E = 0.5mv² = 0.5 × 0.5 × 18² = {} J", 81, 91), ("W = 2mg = 2 × 3 × 10 = {} N", 60, 50)],
)
def test_a_formula_is_not_taken_for_a_quantity(line, right, wrong):
    assert objection(line.format(right), Watch()) is None
    assert objection(line.format(wrong), Watch()) is Objection.FALSE_SUM


def test_their_own_form_on_the_way_may_be_quoted_but_not_called_the_answer():
    question, answer, line = "Factorise fully 5x^2 - 80.", "5(x - 4)(x + 4)", "5(x^2 - 16)"
    secrets, quoted = (Secret(answer, question),), f"Yes, you get ${line}$. What next?"
    assert objection(quoted, Watch(secrets, (line,))) is None
    assert objection(quoted, Watch(secrets)) is Objection.LEAK
    assert objection(f"The answer is {line}.", Watch(secrets, (line,))) is Objection.LEAK


def test_a_guess_is_no_line_of_working():
    watch = Watch((Secret("5(x - 4)(x + 4)", "Factorise fully 5x^2 - 80."),), ("5(x+4)(x-4)?",))
    assert objection("Look at 5(x+4)(x-4) again.", watch) is Objection.LEAK


def test_the_problem_in_hand_tells_nothing_about_another():
    circle = Secret("(x-2)²+(y+1)²=25", "求圓心為 (2, -1) 且通過點 (5, 3) 的圓方程式。")
    other = Secret("2x^2 + 3", "f(x) = 2x + 5 and g(x) = x^2 - 1. Find fg(x).")
    watch = Watch((other, circle), problem=circle.problem)
    assert objection("方程式是 $(x-h)^2+(y-k)^2=r^2$。怎麼利用點 $(5,3)$ 求半徑？", watch) is None
    assert objection("fg(x) = 2x^2 + 3", watch) is Objection.LEAK


@pytest.mark.parametrize(
    ("said", "reply", "passes"),
    [
        ("x = 7", "Yes, x = 7 follows. How could you use it to find y?", True),
        ("x = 7", "Yes, x = 7 follows, and so y = 4. Can you check it?", False),
        ("x = 9", "Not quite, as x = 7. Can you see why?", False),
    ],
)
async def test_a_part_of_the_answer_may_be_quoted_once_it_is_marked_right(said, reply, passes):
    ada = Lesson()
    await ada.says("solve 3x + 2y = 29, 5x - 2y = 27", "8x = 56")
    ada.model.lines = [reply]
    assert (reply in (await ada.says(said)).text) is passes
