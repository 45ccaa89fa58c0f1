from fractions import Fraction

import pytest

from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols, without_units
from core.maths.parse import parse, readings
from core.maths.show import show
from core.maths.tree import Number, Operation


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        *((quantity, "") for quantity in ("3A", "12v", "100m", "13s", "2kg", "24V/3Ω", "3+4i")),
        ("0.5mv^2", "m v"),
        ("9a+4=31", "a"),
        ("4t+3=19", "t"),
        ("2h+5=11", "h"),
        ("3m=12", "m"),
        ("5-2s=1", "s"),
        ("Q=mcΔT", "Q c m ΔT"),
        ("PV=nRT", "P R T V n"),
        ("A=πr^2", "A r"),
        ("R=R1+R_2+R₃", "R R1 R2 R3"),
        ("KE=mgh", "KE g h m"),
        ("i=v/r", "i r v"),
        ("V=36V", "V"),
        ("15x60x4", ""),
    ],
)
def test_letters_are_units_or_unknowns_by_their_company(text, symbols):
    assert sorted(free_symbols(parse(text))) == symbols.split()


@pytest.mark.parametrize("text", ["2m", "5t", "3a", "2i"])
def test_known_unknowns_are_never_units_or_constants(text):
    (reading,) = readings(text, frozenset(text[-1]))
    assert free_symbols(reading) == {text[-1]}


def test_the_students_structure_is_kept():
    assert parse("24/3") == Operation("/", Number(Fraction(24)), Number(Fraction(3)))


@pytest.mark.parametrize(
    ("text", "figures"), [("2.20", 3), ("0.0012", 2), ("6.02x10^23", 3), ("300", None)]
)
def test_a_number_remembers_its_figures(text, figures):
    assert parse(text).figures == figures


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("6/2(1+2)", ["6/2 × (1 + 2)", "6/(2(1 + 2))"]),
        ("√5x", ["√5 × x", "√(5x)"]),
        ("e^3x", ["e^(3x)", "e³ × x"]),
        ("sin(30)", ["sin(30°)", "sin(30 rad)"]),
        ("x^4/4", ["x⁴/4"]),
        ("√7/2", ["√7/2"]),
        ("sinxcosx", ["sin(x) × cos(x)"]),
    ],
)
def test_readings_come_most_usual_first(text, shown):
    assert [show(reading) for reading in readings(text)] == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("diff(x^2 + 1, x)", "d/dx (x² + 1)"),
        ("diff(x^3, x, 2)", "d²/dx² x³"),
        ("diff(x^3, x, 3)", "diff(x³, x, 3)"),
        ("diff(sin(x), x) * x", "(d/dx sin(x)) × x"),
        ("integrate(t, t)", "∫ t dt"),
        ("integrate(2x + 1, x, 0, 2)", "∫₀² (2x + 1) dx"),
        ("integrate(sin(x), x, -1, pi)", "∫_{-1}^{π} sin(x) dx"),
        ("limit(sin(x)/x, x, 0)", "lim(x→0) (sin(x)/x)"),
        ("limit(1/x, x, 0, -1)", "lim(x→0⁻) (1/x)"),
        ("limit(e^x, x, -oo)", "lim(x→-∞) e^x"),
        ("summation(k^2, k, 1, 10)", "∑_{k=1}^{10} k²"),
    ],
)
def test_calculus_is_shown_as_in_a_textbook_and_reads_back(text, shown):
    assert show(parse(text)) == shown
    assert readings(shown) == (parse(text),)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3*a + 2 = 11", "3a + 2 = 11"),
        ("5*t^2 - 4*h", "5t² - 4h"),
        ("2*x*y + 2*pi*r", "2xy + 2πr"),
        ("2*m", "2 × m"),
        ("3*a*m + x", "3 × a × m + x"),
        ("log2(x)", "log₂(x)"),
        ("log(x, 2)^2", "(log₂(x))²"),
        ("asin(0.5)", "sin⁻¹(0.5)"),
        ("(2/3)/(4/9)/5", "2/3 ÷ 4/9 ÷ 5"),
        ("2 1/3 + 1", "2 1/3 + 1"),
        ("s = 1/2 g t^2", "s = 1/2 × g × t²"),
    ],
)
def test_algebra_is_shown_as_in_a_textbook_wherever_it_reads_back(text, shown):
    assert show(parse(text)) == shown
    assert parse(shown) == parse(text)


def test_dropping_units_keeps_those_that_change_the_number():
    assert show(without_units(parse("5 N * sin(30°) * 20% * 3°"))) == "5 × sin(30°) × 20% × 3"


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("2 + sqr(9)", "2 + sqr(9)\n    ^^^ I don't know “sqr”. Did you mean “sqrt”?"),
        ("2*(3+4", "2*(3+4\n  ^ This bracket is never closed."),
        ("4 */ 2", "4 */ 2\n   ^ I didn't expect “/” here."),
        ("3 +", "3 +\n  ^ Something is missing here."),
    ],
)
def test_an_error_points_at_its_place(text, explanation):
    with pytest.raises(MathsError) as caught:
        parse(text)
    assert caught.value.explain("en", text) == explanation
