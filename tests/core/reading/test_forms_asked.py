import pytest

from core.maths.asked import Asked, in_asked_form, to_asked_accuracy
from core.maths.parse import parse
from core.maths.solving.task import Form
from core.reading.forms import NAMES, form_asked, form_named


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A garden has area x^2+5x+6. Factorise this to find its sides.", "factorised"),
        ("Factor completely: 2x^2 - 8", "factorised"),
        ("Write 60 as a product of its prime factors.", "factorised"),
        ("因式分解 x²-9", "factorised"),
        ("A square has side x+3. Give its area in expanded form.", "expanded"),
        ("Expand and simplify (x+1)(x+2)", "expanded"),
        ("展開 (x+1)(x+2)", "expanded"),
        ("Write x^2+6x+5 in the form (x+a)^2+b", "completed square"),
        ("將 x²+6x+5 配方", "completed square"),
        ("Ann ate 6 of 8 slices. What share is that, in its lowest terms?", "lowest terms"),
        ("袋中有 6 顆紅球、2 顆白球，紅球占幾分之幾？請以最簡分數表示。", "lowest terms"),
        ("Write 0.35 as a fraction in its simplest form.", "fraction"),
        ("Write 1/x + 1/y as a single fraction in its simplest form", "single fraction"),
        ("Write 4^3 × 2^2 as a power of 2", "single power"),
        ("Find the diagonal of a 2 cm square. Leave your answer in surd form.", "surd"),
        ("Write √50 in the form a√b", "surd"),
        ("Light covers 300000 km a second. How far in 60 s, in standard form?", "standard form"),
        ("光速每秒 300000 公里，一分鐘走多遠？（以科學記號表示）", "standard form"),
        ("Share 7 pies among 3. Give each share as a mixed number.", "mixed number"),
        ("Find the chance of two heads, as a decimal.", "decimal"),
        ("Jo scores 18 out of 24. Express this as a percentage.", "percentage"),
        ("A circle has radius 3 cm. Find its area, correct to two decimal places.", "2 dp"),
        ("A circle has radius 3 cm. Find its area. (2 d.p.)", "2 dp"),
        ("How much does each pay? Round to the nearest cent.", "2 dp"),
        ("圓的半徑為 3 公分，求面積（四捨五入到小數點後第二位）。", "2 dp"),
        ("Solve x^2+3x-1=0 by completing the square, to 3 s.f.", "3 sf"),
        ("求速率，取到三位有效數字", "3 sf"),
        ("How many buses is that, to the nearest whole number?", "nearest whole"),
        ("Round 48512 to the nearest ten thousand", "nearest 10000"),
        ("How tall is the tree, to the nearest centimetre?", "nearest cm"),
        ("Find the mass in standard form, to 2 significant figures.", "standard form, 2 sf"),
        ("Find the chance. Do not give it as a decimal. Give it as a fraction.", "fraction"),
    ],
)
def test_the_wording_of_any_problem_gives_its_form(text, name):
    assert form_asked(text) == form_named(name)


@pytest.mark.parametrize(
    "text",
    [
        "A gas expands by a factor of 3. Find the scale factor.",
        "Find the highest common factor of 12 and 18.",
        "Solve x^2-5x+6=0 by factorising.",
        "Solve x^2-5x+6=0 by factorisation.",
        "Factorise x^2-5x+6 and hence solve x^2-5x+6=0.",
        "A rod is 12 cm long, to the nearest cm. How long are three rods?",
        "Find the upper bound of 4.6, which is correct to 1 decimal place.",
        "Write 3/8 (a) as a decimal and (b) as a percentage.",
        "How many buses are needed? Round up to the nearest whole number.",
        "Find x to 1e3 dp",
        "How far is it to the nearest town?",
        "How many significant figures has 0.0230?",
        "The number 0.0230 has 3 significant figures. How many has 1.05?",
        "利用因式分解解 x²-5x+6=0",
        "蛋糕的配方需要 3 顆蛋，做 4 個要幾顆？",
        "正方體的展開圖有幾個面？",
        "",
    ],
)
def test_words_that_only_look_like_a_form_ask_for_none(text):
    assert form_asked(text) is None


def test_a_course_file_may_spell_a_name_loosely():
    assert form_named("3 sf") == Asked(figures=3)
    assert form_named("2dp") == form_named("2 Decimal Places") == Asked(nearest=parse("0.01"))
    assert form_named("Factored") == form_named("因式分解") == Asked(Form.FACTORISED)
    assert form_named("lowest_terms") == form_named("simplest form") == Asked(Form.LOWEST_TERMS)


@pytest.mark.parametrize("name", ["tidy", "", "0 sf", "99 dp", "decimal, surd", "2 dp or so"])
def test_an_unknown_name_is_refused_with_the_valid_ones(name):
    with pytest.raises(ValueError, match="no form") as refusal:
        form_named(name)
    assert all(each in str(refusal.value) for each in NAMES)


@pytest.mark.parametrize(
    ("name", "key", "accepted", "refused"),
    [
        ("factorised", "(x-3)^2", "(x-3)(x-3); y=(3-x)^2", "x^2-6x+9; x(x-6+9/x)"),
        ("factorised", "2(x+2)(x-2)", "-2(2-x)(x+2)", "2(x^2-4); (2x+4)(x-2); 2(x^2-4)(0x+1)"),
        ("factorised", "2^2*3*5", "5*3*2*2", "4*15; 1.5*4*2*5; 2*2*2*3*5/2"),
        ("factorised", "x^2+3x+2", "(x+1)(x+2)", "x(x+3)+2"),
        ("expanded", "x^2+2x+1", "1+2x+x^2; A=x^2+1+2x", "(x+1)^2; x^2+x+x+1"),
        ("completed square", "(x+3)^2-4", "y=-4+(3+x)^2", "x^2+6x+5; (x+3)^2-9+5"),
        ("lowest terms", "3/4", "p=6/8=3/4", "6/8; 0.75; 75%; -3/-4"),
        ("lowest terms", "(x-1)/(x+1)", "(-1+x)/(1+x)", "(x^2-1)/(x+1)^2"),
        ("single fraction", "(x+y)/(x*y)", "(y+x)/(y*x)", "1/x+1/y; (1+x/y)/x"),
        ("single power", "y^8", "y^3*y^5=y^8", "y^(3+5); (y^4)^2; y^4*y^4"),
        ("single power", "9^5", "3^10", "59049; 243^2; 59049^1"),
        ("surd", "2√2 cm", "2√2", "√8 cm; 2.83 cm; 4/√2 cm"),
        ("standard form", "4.2×10^4 m", "4.2e4 m; 4.20×10^4 m", "42000 m; 42×10^3 m"),
        ("standard form", "2x+3y=6", "3y+2x=6; -2x-3y=-6", "y=2-2x/3; 2x=6-3y"),
        ("mixed number", "7/3", "2 1/3", "14/6; 2.33"),
        ("mixed number", "2 1/2", "x=2 1/2", "5/2; 2.5"),
        ("decimal", "1/4", "0.25", "25%; 2/8; 2.5×10^-1"),
        ("fraction", "0.75", "3/4", "75%; 6/8"),
        ("percentage", "0.75", "75%", "3/4"),
        ("2 dp", "28.27 cm^2", "28.27", "28.3 cm^2; 28.274 cm^2; 9π cm^2"),
        ("2 dp", "9π", "28.27", "28.28; 28.274"),
        ("3 sf", "x=0.303 or x=-3.30", "-3.30, 0.303", "0.3028, -3.303"),
        ("nearest cm", "1.234 m", "1.23 m", "1 m; 1.2341 m"),
        ("nearest ten", "4567", "4570", "4560"),
    ],
)
def test_a_right_value_must_be_written_as_asked(name, key, accepted, refused):
    asked, answer = form_named(name), parse(key)
    for claim in (key, *accepted.split("; ")):
        assert in_asked_form(asked, parse(claim), answer), claim
    for claim in refused.split("; "):
        assert not in_asked_form(asked, parse(claim), answer), claim


@pytest.mark.parametrize(
    ("name", "key", "rounded"),
    [("1 dp", "1/6", "0.2"), ("nearest cm", "1.236", "1.236"), ("2 sf", "x+1", "x+1")],
)
def test_a_key_is_rounded_as_asked_only_where_it_can_be(name, key, rounded):
    assert to_asked_accuracy(form_named(name), parse(key)) == parse(rounded)
