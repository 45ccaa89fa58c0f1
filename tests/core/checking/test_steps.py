import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.checking.steps import first_wrong_line
from core.maths.parse import parse
from core.maths.working.following import follows
from tests.cases import each_case


@each_case("steps-*.jsonl")
def test_finds_the_first_wrong_line(case):
    assert first_wrong_line(case["work"]) == case["first_wrong_line"]


@pytest.mark.parametrize(
    ("above", "work", "line"),
    [
        ("解方程式 4(x-3)=32", "x-3=8\nx=11 對嗎", None),
        ("solve 7x+2=58", "x=8 bc 7*8+2=58", None),
        ("x+6+4x+6=57", "so\n5x=46", 2),
        ("expand (x+1)^2", "x^2+1", 1),
        ("7*8=54", "54+6=60", None),
    ],
)
def test_what_stands_above_is_true_and_not_counted(above, work, line):
    assert first_wrong_line(work, above) == line


@given(st.integers(2, 12), st.integers(1, 40), st.integers(-20, 20), st.sampled_from([None, 2, 3]))
def test_a_slip_is_found_on_its_own_line(a, b, x, slip):
    work = f"{a}x + {b} = {a * x + b}\n{a}x = {a * x + (slip == 2)}\nx = {x + (slip == 3)}"
    assert first_wrong_line(work) == slip


PIECES = [*"xy120=+-*/^()<±,\n\n", " or ", "√", "|", " m", " kg", "%", ".5", "≈", "∞", "i", "\n="]
PIECES += ["sin x", "cos(2x)", "°", "kπ"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_one_of_its_lines_or_none(work):
    assert first_wrong_line(work) in (None, *range(1, work.count("\n") + 2))


@pytest.mark.parametrize(
    ("above", "good", "bad"),
    [
        ("2x+3=11", ["2x=8", "x=(11-3)/2=4"], ["0=0", "x=x", "0*x=0", "2x=14", "y=2"]),
        ("x^2-5x+6=0", ["(x-2)(x-3)=0", "x-2=0 or x-3=0", "x-2=0"], ["(x+2)(x-3)=0"]),
        ("2(x+1)=2x+2", ["2x+2=2x+2"], ["2x+1=2x+2", "x<x"]),
        ("3-2x>9", ["-2x>6"], ["x>-3", "x<0"]),
        ("x+y=4, x-y=2", ["2x=6", "y=4-x"], ["2x=2"]),
        ("x^2+y^2=25, y=x+1", ["x^2+(x+1)^2=25"], ["x^2+x^2+1=25"]),
        ("sqrt(x+6)=x", ["x+6=x^2"], ["x+6=2x"]),
        ("2cos(x)=1", ["cos(x)=1/2", "x=cos^-1(1/2)"], ["cos(x)=2", "sin(x)=1/2", "x=40"]),
        ("V=I*R", ["R=V/I"], ["R=I/V"]),
    ],
)
def test_a_step_follows_when_it_is_valid_and_says_something(above, good, bad):
    assert [line for line in good + bad if follows(parse(above), parse(line))] == good


@pytest.mark.parametrize("work", ["x^2+4=0 m\nx=±2", ", x=3,2\nx=2", "1+" * 9000 + "1=2"], ids=len)
def test_odd_work_gets_an_answer(work):
    assert first_wrong_line(work) in (None, 2)
