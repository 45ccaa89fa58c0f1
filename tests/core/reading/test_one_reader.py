"""A phrase means the same in the chat, in `check` and in `steps`."""

import pytest

from core.checking.answers import check
from core.checking.steps import first_wrong_line
from core.goals.unknown import Unknown
from core.maths.verdict import Verdict
from core.problem import Problem
from core.reading.reading import Role
from core.reading.rules import Setting, read


def role_in_chat(text):
    return read(text, Setting(Unknown(Problem(""), ()))).lines[-1].role


@pytest.mark.parametrize(
    "line",
    [
        "reject x = 5",
        "not x = 5",
        "i don't think x = 5",
        "rather than x = 5",
        "x = 5 is extraneous",
        "x = 5 fails",
        "x = 5 ✗",
        "捨去 x = 5",
        "x = 5 不合",
    ],
)
def test_the_same_phrases_rule_a_line_out(line):
    assert role_in_chat(line) is Role.REJECTED
    assert check(line, "5").verdict is not Verdict.CORRECT
    assert first_wrong_line(f"2x = 8\n{line}") is None


def test_a_tag_question_rules_nothing_out():
    assert role_in_chat("x = 5, isn't it?") is Role.STEP
    assert first_wrong_line("2x = 8\nx = 5, isn't it?") == 2


@pytest.mark.parametrize(
    "line",
    ["the answer is 5", "my answer would be 5", "5 is my final answer", "答案是 5", "5 就是答案"],
)
def test_the_same_phrases_offer_an_answer(line):
    assert role_in_chat(line) is Role.ANSWER
    assert check(line, "5").verdict is Verdict.CORRECT
    assert first_wrong_line(f"2x = 8\n{line}") == 2


@pytest.mark.parametrize(
    "line", ["the answer must be less than 5", "答案小於 5", "exact answer for 5"]
)
def test_a_number_that_only_describes_the_answer_is_not_offered(line):
    assert role_in_chat(line) is not Role.ANSWER
    assert check(line, "5").verdict is not Verdict.CORRECT
    assert first_wrong_line(f"2x = 8\n{line}") is None


def test_what_follows_a_rejection_is_the_answer_only_if_it_is_called_so():
    assert check("x = 4, reject x = -4", "4").verdict is Verdict.CORRECT
    assert check("reject -4, the answer is 4", "4").verdict is Verdict.CORRECT
    assert check("reject 3 and 4", "4").verdict is not Verdict.CORRECT


@pytest.mark.parametrize(
    "line", ["x = 4, reject x = -4", "x = 4, not x = -4", "x = -4 (reject), x = 4"]
)
def test_words_between_two_values_rule_out_only_one(line):
    lines = read(line, Setting(Unknown(Problem(""), ()))).lines
    assert [each.maths for each in lines if each.role is not Role.REJECTED] == ["x = 4"]
