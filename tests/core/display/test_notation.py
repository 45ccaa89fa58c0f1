import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.display import to_unicode
from core.display.notation import latex_to_unicode


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("x^2 - 5x + 6=0", "x² − 5x + 6 = 0"),
        (r"1.6\times10^{-19}\,\text{C}", "1.6 × 10⁻¹⁹ C"),
        (r"I = \frac{V}{R}", "I = V/R"),
        (r"\frac{12\text{ V}}{4\ \Omega}", "(12 V)/(4 Ω)"),
        (r"\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}", "(−b ± √(b² − 4ac))/(2a)"),
        (r"\frac{1}{2}mv^2", "(1/2)mv²"),
        (r"\frac12 x", "(1/2) x"),
        (r"2\frac{1}{3}", "2 (1/3)"),
        (r"6 \div \frac{2}{3}", "6 ÷ (2/3)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\left(\frac{a}{b}\right)^2", "(a/b)²"),
        (r"\frac{dy}{dx}", "dy/dx"),
        (r"\frac{\Delta v}{\Delta t}", "Δv/Δt"),
        (r"\frac{\text{距離}}{\text{時間}}", "距離/時間"),
        (r"\sqrt{2}x + \sqrt{2x}", "√2 x + √(2x)"),
        (r"\sqrt{x}^2", "(√x)²"),
        (r"\frac{x}{2} \text{ m}", "(x/2) m"),
        (r"2x = \underline{\quad}", "2x = ___"),
        (r"\sqrt[3]{8}", "∛8"),
        (r"x^{1/2}", "x^(1/2)"),
        (r"e^{2x}", "e²ˣ"),
        (r"v_0 + F_{\text{net}} + R_{eq}", "v₀ + Fₙₑₜ + R_eq"),
        (r"\sin 30^\circ - \cos\theta", "sin 30° − cos θ"),
        (r"2\sin(x)", "2 sin(x)"),
        (r"\log_2 8", "log₂ 8"),
        (r"\pi r^2", "πr²"),
        (r"x \in \mathbb{R}, x \le 3", "x ∈ ℝ, x ≤ 3"),
        (r"50\% \text{ of Ann's}", "50% of Ann’s"),
        (r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}", "(1, 2; 3, 4)"),
        (r"\begin{aligned}2x &= 8 \\ x &= ?\end{aligned}", "2x = 8\nx = ?"),
        (r"\cancel{3}", "cancel(3)"),
        ("2*x*y", "2*x*y"),
    ],
)
def test_latex_reads_the_same_on_one_line(latex, expected):
    assert latex_to_unicode(latex) == expected


def test_a_whole_reply_loses_only_its_markup():
    reply = r"**Good.** With \$5, what is $x^2$ in `2**x`?"
    assert to_unicode(reply) == "Good. With $5, what is x² in 2**x?"


@pytest.mark.parametrize("latex", ["{" * 5000, "^" * 5000, r"\sqrt" * 2000])
def test_endless_nesting_is_left_as_written(latex):
    assert latex_to_unicode(latex) == latex


PIECES = [*"{}^_&[]\\ 7x", r"\frac", r"\sqrt", r"\text", r"\left", r"\begin{cases}", r"\vec"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_broken_latex_keeps_its_numbers(latex):
    shown = latex_to_unicode(latex)
    assert sum(map(shown.count, "7⁷₇")) == latex.count("7")


def test_latex_that_a_model_left_without_dollars_is_still_maths():
    assert to_unicode(r"Try \frac{144}{12} \times \sqrt{x^{2}+1}.") == "Try 144/12 × √(x²+1)."
