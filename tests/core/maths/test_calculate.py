import pytest

from core.maths.calculate import calculate
from core.maths.errors import MathsError


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("12/4", "3"),
        ("(5+3)*2", "16"),
        ("sqrt(16)", "4"),
        ("2^8", "256"),
        ("2^40", "1099511627776"),
        ("1.6e-19", "1.6e-19"),
        ("1/3 + 1/2", "5/6"),
        ("2/3 ÷ 4/9", "1.5"),
        ("2/3 / 4/9", "1.5"),
        ("2 / 3 ÷ 4 / 9", "1.5"),
        ("6 ÷ 2/3 × 2", "18"),
        ("2 1/2 divided by 1 1/4", "2"),
        ("24/4/2", "3"),
        ("24 ÷ 4 ÷ 2", "3"),
        ("5!/(3!2!)", "10"),
        ("12/3.7", "3.243243243"),
        ("sqrt(-4)", "2i"),
        ("12 V / 4 Ω", "3 A"),
        ("135 g / 50 cm^3", "2.7 g/cm³"),
        ("0.5 * 4 kg * (7 m/s)^2", "98 J"),
        ("72 km/h * 25 min", "30 km"),
        ("2 kg * 4200 J/(kg·°C) * (35 °C - 20 °C)", "126000 J"),
        ("45/250 × 100%", "18%"),
        ("72 km/h to m/s", "20 m/s"),
        ("100 °C in °F", "212 °F"),
        ("median(3, 9, 4, 1)", "3.5"),
        ("[[1,2],[3,4]]^2", "[[7, 10], [15, 22]]"),
        ("2x + 3 = 11", "x = 4"),
        ("24 V = I * 3 Ω", "I = 8 A"),
        ("x^3 = 4x", "x = -2 or x = 0 or x = 2"),
        ("sqrt(2x+3) = x", "x = 3"),
        ("|2x-1| = 7", "x = -3 or x = 4"),
        ("2^(x+1) = 32", "x = 4"),
        ("4^x = 2^(x+3)", "x = 3"),
        ("ln(x) + ln(x-3) = ln(4)", "x = 4"),
        ("log(x) + log(x-3) = 1", "x = 5"),
        ("2log2(x) - log2(x+4) = 1", "x = 4"),
        ("x^2 + 1 = 0", "∅"),
        ("x^2/(x-1) = 1/(x-1)", "x = -1"),
        ("1/x < 2", "x < 0 or x > 0.5"),
        ("1 ≤ 3x-2 < 10", "1 ≤ x < 4"),
        ("x+y=4, x-y=2", "x = 3, y = 1"),
        ("y = x^2, y = x + 2", "x = -1, y = 1 or x = 2, y = 4"),
        ("d/dx (x^3 + 2x)", "3x² + 2"),
        ("∫ x^2 dx", "x³/3 + C"),
        ("\\int_0^2 x^2 dx", "8/3"),
        ("lim x->0 sin(x)/x", "1"),
        ("6/2(1+2)", "6/2 × (1 + 2) → 9; 6/(2(1 + 2)) → 1"),
    ],
)
def test_results(text, result):
    assert calculate(text) == result


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty"),
        ("process.exit(1)", "unknown-name"),
        ("9^9^9^9", "too-large"),
        ("1/0", "division-by-zero"),
        ("tan(90°)", "division-by-zero"),
        ("ln(-1)", "undefined"),
        ("3 m + 2 s", "unlike-units"),
        ("sin(x) = 0", "cannot-solve"),
        ("lim x->0 1/x", "undefined"),
        ("x + y = 1", "one-unknown"),
        ("sqrt(1, 2)", "shapes"),
        ("(1,2) + (1,2,3)", "shapes"),
        ("diff(x^x, x, 500)", "too-hard"),
    ],
)
def test_refusals(text, code):
    with pytest.raises(MathsError) as caught:
        calculate(text)
    assert caught.value.code == code
    assert caught.value.explain("en", text)
