import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.maths.forms import is_retyped, judge_answer
from core.maths.parse import parse
from core.maths.shapes import is_stated_value
from core.maths.show import show
from core.maths.solve import solve
from core.maths.verdict import Judgement, Reason, Verdict
from core.reading.questions import read_task
from tests.lesson import Lesson

WRONG_FORM = Judgement(Verdict.CLOSE, Reason.WRONG_FORM)


def judged(task, claim):
    return judge_answer(task, parse(claim, task.unknowns), solve(task))


@pytest.mark.parametrize(
    ("problem", "finished", "unfinished"),
    [
        ("factor 2x^2-8", "2(x+2)(x-2); -2(2-x)(x+2)", "2(x^2-4); (2x+4)(x-2); -8+2x^2"),
        ("factor x^2+2x+1", "(x+1)^2; (x+1)(x+1)", "x(x+2)+1; 1*(x^2+2x+1)"),
        ("factorise 60", "2^2*3*5; 2*2*3*5", "4*15; 60"),
        ("expand (x+1)^2", "1+2x+x^2", "x^2+x+x+1; (x+1)(x+1); x*x+2x+1"),
        ("simplify (2x+6)/2", "3+x", "2x/2+3; x+1+2"),
        ("simplify 2(x+1)+4", "2x+6; 2(x+3)", "2x+2+4; 4+2(1+x)"),
        ("simplify (x^2-1)/(x^2+2x+1)", "(x-1)/(x+1)", "(x-1)(x+1)/(x+1)^2"),
        ("simplify √50+√8", "7√2", "5√2+2√2; √98; 9.90"),
        ("solve 2x+3=11", "x=4; 4; 4=x; x=8/2=4", "2x=8; x=8/2; 11=3+2x; x-4=0"),
        ("solve x^2-15x+54=0", "x=9 or x=6; 6, 9", "(x-6)(x-9)=0; x-6=0 or x-9=0; x=(15±3)/2"),
        ("solve 3-2x>9", "x<-3; (-∞,-3)", "-2x>6; x<6/-2"),
        ("solve x+y=4, x-y=2", "x=3,y=1; (3,1)", "x+y=4; x=6/2,y=1"),
        ("solve A=πr^2 for r", "r=√(A/π)", "r^2=A/π"),
        ("simplify -4/-12", "1/3", "-1/-3; -(-1/3); 2/6"),
        ("factorise x^2-6x+9", "(3-x)^2", "x(x-6+9/x); (x-3)^3/(x-3); x^-1(x^3-6x^2+9x)"),
        (
            "solve xy=6 and x+y=5",
            "(2,3), (3,2); (x,y)=(2,3),(3,2); x=2,y=3,x=3,y=2",
            "(2,3), (6/2,2)",
        ),
        ("simplify (10^3)^6", "10^18", "1000^6; 10^(3*6)"),
        ("simplify 5^2/5^6", "5^-4; 1/5^4; 1/625", "25^-2; 5^(2-6)"),
        ("simplify 2^3+1", "9", "3^2"),
        ("simplify 8^(2/3)", "4", "2^2"),
        ("write y^3*y^5 as a single power", "y^8", "y^4*y^4; (y^2)^4"),
        ("write x^2/x^5 as a single power", "x^-3", "1/x^3"),
        ("write 4^3*2^2 as a single power", "2^8", "256; 16^2"),
        ("把 2^3*3^3 寫成單一次方", "6^3", "216"),
        ("write (x+1)/2+(x+2)/3 as a single fraction", "(5x+7)/6", "5x/6+7/6; (10x+14)/12"),
        ("write 1/2+1/4 as a single fraction", "3/4", "0.75; 6/8"),
        ("solve x^2-2x-1=0 in surd form", "x=1±√2", "x=2.414 or x=-0.414; x=(2±√8)/2"),
        ("write 6/8 in lowest terms", "3/4", "0.75; 9/12"),
        ("solve x^2=2 to 2 dp", "x=±1.41", "x=±√2; x=±1.414"),
        ("solve x^2>2 to 2 dp", "(-∞,-1.41)∪(1.41,∞)", "x<-1.414 or x>1.414"),
        ("compute 17*23", "391; 17*23=391", "23*17; 340+51; 391*1"),
        ("differentiate x^3", "3x^2; dy/dx=3x^2", "d/dx x^3; 3x^(3-1)"),
        ("integrate x^2", "(1/3)x^3+c", "∫x^2 dx"),
    ],
)
def test_only_the_asked_form_is_correct(problem, finished, unfinished):
    task = read_task(problem)
    for claim in finished.split("; "):
        assert judged(task, claim).verdict is Verdict.CORRECT, claim
    for claim in unfinished.split("; "):
        assert judged(task, claim) == WRONG_FORM, claim


def test_a_wrong_value_is_incorrect_in_any_form():
    task = read_task("solve 2x+3=11")
    assert {judged(task, c).verdict for c in ("x=5", "2x=14", "x=10/2")} == {Verdict.INCORRECT}


def test_a_stated_value_has_nothing_left_to_work_out():
    stated = [
        "8",
        "-3",
        "8 A",
        "18%",
        "14/3",
        "2√3",
        "25π cm²",
        "1.6×10^-19",
        "3+4i",
        "±3",
        "1±√2",
        "(3, 1)",
    ]
    others = ["24/3", "6/8", "12/3.7", "4+5", "7^2", "sqrt(16)", "78*1", "π*5^2", "24 V/3 Ω", "x"]
    assert [text for text in stated + others if is_stated_value(parse(text))] == stated


PROBLEMS = [
    "solve {a}x + {b} = {c}",
    "solve {a} - {b}x < {c}",
    "solve x^2 - {a}x - {b} = 0",
    "solve {a}x + y = {b}, x - y = {c}",
    "compute {a}/{b} + {c}",
    "compute {a}.5 * {b} - {c}",
    "expand ({a}x - {b})(x + {c})",
    "factor {a}x^2 + {a}*{b}x",
    "simplify {a}(x + {b}) - x/{c}",
    "simplify {a}x^{b}/({c}x)",
    "differentiate {a}x^{b} + {c}/x",
    "integrate {a}x^{b} - {c}",
]
SMALL = st.integers(2, 12)


@settings(max_examples=80)
@given(st.sampled_from(PROBLEMS), SMALL, SMALL, SMALL)
def test_the_answer_is_always_correct_and_the_problem_never(problem, a, b, c):
    task = read_task(problem.format(a=a, b=b, c=c))
    assert judged(task, show(solve(task))).verdict is Verdict.CORRECT
    assert is_retyped(task, task.subject)
    assert judged(task, show(task.subject)) == WRONG_FORM
    assert read_task(task.text).subject == task.subject


@pytest.mark.parametrize(
    ("problem", "claim"),
    [
        ("solve x^2+4=0", "x=2i"),
        ("solve xy=6 and x+y=5", "x=2,y=3,x=2,y=3"),
        ("solve x+y=4, x-y=2", "x=3,y=1,x=1,y=3"),
        ("solve x^2+4=0", "x=±2"),
        ("solve 2x+1=7", "∅"),
        ("solve 2x+1=7", "x=3 or ∅"),
        ("solve 2(x+1)=2x+2", "∅ or ℝ"),
        ("solve 2(x+1)=2x+2", "x=1"),
    ],
)
def test_too_few_solutions_or_a_hedge_among_sets_is_incorrect(problem, claim):
    assert judged(read_task(problem), claim).verdict is Verdict.INCORRECT


@pytest.mark.parametrize(
    "messages",
    [
        ["Simplify (10^3)^6", "10^18"],
        ["Write 2^3*2^5*2^2 as a single power", "2^(3+5+2)", "2^10"],
        ["Solve xy=6 and x+y=5", "x(5-x)=6", "(2,3), (3,2)"],
        ["Solve xy=6 and x+y=5", "x(5-x)=6", "x=2 and y=3, or x=3 and y=2"],
    ],
)
async def test_powers_and_pairs_earn_the_badge_in_a_lesson(messages):
    lesson = Lesson()
    *earlier, last = [await lesson.says(message) for message in messages]
    assert last.badge and not any(reply.badge for reply in earlier)
