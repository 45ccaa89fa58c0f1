import pytest

from core.checking.steps import first_wrong_line
from core.maths.calculate import calculate
from core.maths.parse import parse
from core.maths.show import show
from core.reading.prose import find_maths, plain


def found(text, **options):
    return [show(fragment.node) for fragment in find_maths(text, **options)]


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("電壓12V、電阻4Ω", ["12 V", "4 Ω"]),
        ("A 24 V battery is across a 3 ohm resistor", ["24 V", "3 Ω"]),
        ("A sprinter covers 100m in 13s", ["100 m", "13 s"]),
        ("V=36V I=4A", ["V = 36 V", "I = 4 A"]),
        ("R = 6 Ω, I = 2 A", ["R = 6 Ω", "I = 2 A"]),
        ("so x=9 or x=6", ["x = 9 or x = 6"]),
        ("x=2 或 x=5", ["x = 2 or x = 5"]),
        ("x = 3, -1", ["x = 3, -1"]),
        ("x = 3, 4 more to go", ["x = 3", "4"]),
        ("they meet at (3, 1).", ["(3, 1)"]),
        ("3 bedrooms x 2 windows each = 6 bedroom windows", ["3 × 2 = 6"]),
        ("$60/large painting x 8 large paintings = $480 for the lot", ["60 × 8 = 480"]),
        ("2*10000=$20,000", ["2 × 10000 = 20000"]),
        ("3個×4元=12元", ["3 × 4 = 12"]),
        ("5 days x 3 hours = 15 hours", ["5 × 3 = 15 h"]),
        ("2 hours x 60 = 120 minutes", ["2 × 60 = 120 min"]),
        ("12 V / 4 Ω = 3 V", ["12 V / 4 Ω = 3 V"]),
        ("90/300*100=30%", ["(90/300 × 100)% = 30%"]),
        ("she has 5 apples so total = 4+5 = 9", ["5", "4 + 5 = 9"]),
        ("loan + 10 = 36", ["10", "36"]),
        ("8 x 30 is 240", ["8 × 30 = 240"]),
        ("12 divided by 4 equals 3", ["12/4 = 3"]),
        ("12除以4等於3", ["12/4 = 3"]),
        ("火車以時速 72 公里行駛", ["72 km/h"]),
        ("45+205=250，250/5=50", ["45 + 205 = 250", "250/5 = 50"]),
        ("1. 3x + 4 = 25", ["3x + 4 = 25"]),
        ("solve x^2 - 5x + 6 = 0 pls", ["x² - 5x + 6 = 0"]),
        ("what is d/dx sin(x^2)?", ["d/dx sin(x²)"]),
        ("find ∫ x^2 dx", ["∫ x² dx"]),
        ("is it 12 (3 x 4)?", ["12", "3 × 4"]),
        ("x=9!!", ["x = 9"]),
        ("what is 5!", ["5!"]),
        ("what's 10!/8!", ["10!/8!"]),
        ("| 120 km | 80 km/h | 90 min |", ["120 km", "80 km/h", "90 min"]),
        ("9 ÷ 18 = 0.5（mol）", ["9/18 = 0.5 mol"]),
        ("take 20 minutes' break", ["20 min"]),
        ("v=u+at", ["v = u + a × t"]),
        ("so $P=\\dfrac16$", ["P = 1/6"]),
        ("|2x-1| = 7", ["|2x - 1| = 7"]),
    ],
)
def test_maths_is_found_in_prose(text, maths):
    assert found(text) == maths


@pytest.mark.parametrize(
    "text",
    [
        "hiii r u awake 😴",
        "I need help w ohm-1 and sled-a",
        "<@770077007> it's 11pm :thinking:",
        "Q5) due at 10:30 (2 marks)",
        "look at step 2, 課本第 3 頁",
        "一台車等一下，三角形十分簡單",
        "what does it cost (since I forgot)?",
        "the x-axis and/or a u-turn",
    ],
)
def test_ordinary_chat_holds_no_maths(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("a twenty-five percent discount", ["25%"]),
        ("they make three quarters", ["3/4"]),
        ("about three amps", ["3 A"]),
        ("twenty metres per second", ["20 m/s"]),
        ("要付一千兩百元", ["1200"]),
        ("算出來是零點五莫耳", ["0.5 mol"]),
        ("車子每秒走十五公尺", ["15 m/s"]),
        ("十分接近了，再看一下三角形", []),
        ("is it half?", ["1/2"]),
        ("an hour and a half", ["1.5 h"]),
        ("half a metre", ["0.5 m"]),
        ("cut the second half of it in half", []),
        ("想了半天，半徑呢", []),
    ],
)
def test_number_words_are_read_on_request(text, maths):
    assert found(text, number_words=True) == maths
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "value"), [("about 1.2k", "1.2e3"), ("it is – 6", "-6"), ("a 1 in 6 chance", "1/6")]
)
def test_slang_is_a_further_reading_on_request(text, value):
    def readings(**options):
        return [node for fragment in find_maths(text, **options) for node in fragment.readings]

    assert parse(value) in readings(number_words=True)
    assert parse(value) not in readings()


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("6:8:10", ["6", "8", "10"]),
        ("3:4 = x:20", ["3/4 = x/20"]),
        ("3:4 = 0.75", ["3", "4", "0.75"]),
        ("Night 2:3+30=33", ["2", "3 + 30 = 33"]),
        ("6x/6\n= x", ["6x/6", "x"]),
        ("x^2=-4 so no real solutions", ["x² = -4", "∅"]),
        ("x是任意實數", ["(-∞, ∞)"]),
        ("x^2 ≥ 0 for all real x", ["x² ≥ 0"]),
        ("沒有解釋", []),
    ],
)
def test_ratios_lone_letters_and_sets_in_words(text, maths):
    assert found(text) == maths


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("V = I x R", ["V = I × R"]),
        ("V = I R so I = V/R", ["V = I × R", "I = V/R"]),
        ("E = 1/2 x m x v^2", ["E = 1/2 × m × v²"]),
        ("2 x pi x r", ["2πr"]),
        ("y = 2 x sin x", ["y = 2x × sin(x)"]),
        ("solve 45 = 9 x", ["45 = 9x"]),
        ("expand 4 x(x+2)", ["4x(x + 2)"]),
        (r"3 n \sqrt{n}", ["3n × √(n)"]),
        ("1 + 7 i", ["1 + 7i"]),
        ("340 = 425 λ", ["340 = 425λ"]),
        ("2∛5", ["2 × root(5, 3)"]),
        (r"\frac{d}{d-4} = 3", ["d/(d - 4) = 3"]),
        ("(-inf, 1) U (2, inf)", ["(-∞, 1) ∪ (2, ∞)"]),
        ("x+9=0 or x-7=0", ["x + 9 = 0 or x - 7 = 0"]),
        ("x = k or x = -k", ["x = k or x = -k"]),
        ("6.714285... + 1.5 = 8.214285...", ["6.714285 + 1.5 = 8.214285"]),
        ("C6取2×C5取2=150", ["binomial(6, 2) × binomial(5, 2) = 150"]),
        ("6取2=15", ["binomial(6, 2) = 15"]),
        ("f^-1(x) = (x-3)/2", ["f⁻¹(x) = (x - 3)/2"]),
        ("BC² = 169", ["BC² = 169"]),
        ("F = BA", ["F = B × A"]),
        ("du = 2x dx", ["du = 2x × dx"]),
    ],
)
def test_an_expression_is_not_cut(text, maths):
    assert found(text) == maths


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("1 + 7 i think", ["1 + 7"]),
        ("x = 5 y is 3", ["x = 5", "3"]),
        ("3 x faster", ["3"]),
        ("so 9 r 2", ["9", "2"]),
        ("you can't log a negative", []),
        ("goes up in 6s", ["6"]),
        ("it takes 6s", ["6 s"]),
        ("12 M&Ms and 5 t-shirts", ["12", "5"]),
        ("moles of Mg = 18/24", ["18/24"]),
        ("乘3 540元", ["3", "540"]),
        ("一天有86 400秒", ["86400 s"]),
        ("開根號 BC=13", ["BC = 13"]),
        ("169開根號=13", ["√169 = 13"]),
        ("3.14 to 3 s.f.", ["3.14", "3"]),
    ],
)
def test_words_are_not_read_as_maths(text, maths):
    assert found(text) == maths


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("$7/hour * 20 hours = $140/week", "7 × 20 = 140"),
        ("$12/h * 3 h = $36", "12 × 3 = 36"),
        ("$15/hr - $4/hr = $11/hr", "15 - 4 = 11"),
        ("$40/sq m * 30 sq m = $1200", "40 × 30 = 1200"),
        ("3 boxes x 12 eggs/box = 36 eggs", "3 × 12 = 36"),
        ("3 boxes times 12 eggs is 36 eggs", "3 × 12 = 36"),
        ("10 apples minus 3 apples = 7 apples", "10 - 3 = 7"),
        ("3盒乘12顆=36顆", "3 × 12 = 36"),
        ("9 ft. * 5 ft. = 45 sq. ft.", "9 ft × 5 ft = 45 ft²"),
        ("70 MB - 20 MB = 50 MB", "70 MB - 20 MB = 50 MB"),
        ("30 M&Ms / 2 = 15 red M&Ms", "30/2 = 15"),
        ("7 red and blue hats + 2 AA batteries = 9 things", "7 + 2 = 9"),
        ("5 + another 3 = a total of 8", "5 + 3 = 8"),
        ("4 x 6-packs = 24 cans", "4 × 6 = 24"),
        ("Week 1 + Week 2 = 30 + 45 = 75", "30 + 45 = 75"),
        ("50% of 80 = 40", "50% × 80 = 40"),
        ("25% of the 80 pupils = 20", "25% × 80 = 20"),
        ("two thirds of 12 is 8", "2/3 × 12 = 8"),
        ("80 - 25% = 60", "80 - 25% × 80 = 60"),
        ("3 kg = 3 * 1000 = 3000 g", "3 kg = (3 × 1000) g = 3000 g"),
        ("1 hour and 30 minutes = 90 minutes", "1 h + 30 min = 90 min"),
        ("4 miles * 15 minutes = 60 minutes", "4 × 15 = 60 min"),
        ("180 minutes / 60 minutes = 3 hours", "180/60 = 3 h"),
        ("4 coins * 25 cents = $1", "4 × 25/100 = 1"),
    ],
)
def test_a_sum_with_labels_is_one_true_statement(text, maths):
    assert found(text) == [maths]
    assert first_wrong_line(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "$7/hour * 20 hours = $150/week",
        "3 boxes x 12 eggs/box = 38 eggs",
        "Week 1 + Week 2 = 30 + 45 = 85",
        "25 cents * 3 = 85 cents",
        "we have 2 kg = 200 g",
        "1 h + 30 min = 31 min",
        "60 km/h * 30 min = 1800 km",
        "write 60 = 2*2*3*7",
    ],
)
def test_labels_excuse_no_slip(text):
    assert first_wrong_line(text) == 1


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("Day 2 = 5*3 = 15", ["2", "5 × 3 = 15"]),
        ("cost of 5 kg = 5*2", ["5 kg", "5 × 2"]),
        ("price - 5 = 20", ["5", "20"]),
        ("he has 5 apples and the loan + 10 = 36", ["5", "10", "36"]),
        ("a 60-pill bottle lasts 60/2 = 30 days", ["60", "60/2 = 30 day"]),
        ("2*3 so y = 6", ["2 × 3", "y = 6"]),
    ],
)
def test_no_equation_is_made_that_was_not_meant(text, maths):
    assert found(text) == maths
    assert not any(fragment.continues for fragment in find_maths(text))


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("3w + 2j = 26", "3w + 2j = 26"),
        ("simplify 3j^2 + 4j^2", "3j² + 4j²"),
        ("the conjugate of 3 + 4j", "3 + 4i"),
        ("(1+j)(1-j) = 2", "(1 + i)(1 - i) = 2"),
    ],
)
def test_j_is_a_letter_unless_complex_numbers_are_meant(text, maths):
    assert [each.replace(" × ", "") for each in found(text)] == [maths]


def test_the_calculator_takes_j_as_imaginary():
    assert calculate("(3+4j)(1-2j)") == calculate("11 - 2i")


def test_a_fragment_knows_its_place():
    first, second, third = find_maths("ok\n濃度=45/250 對嗎\n= 0.18\nthen 95/5 = ? help")
    assert (first.line, first.before, first.after, first.continues) == (2, "濃度", "對嗎", False)
    assert (second.line, second.continues, second.asks) == (3, True, False)
    assert (third.text, third.asks, third.after) == ("95/5", True, "help")


def test_plain_text_loses_markup_but_not_lines_or_products():
    assert plain("**1**3 ~~7~~\n２||400|| 2*x*y 1\u200b5") == "13 \n2400 2*x*y 15"
