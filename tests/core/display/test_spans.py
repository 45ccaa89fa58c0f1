import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.display.spans import Span, SpanKind, spans


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $6.",
        "Between $5-$10, or US$20.",
        "蘋果$5，橘子$6",
        "5 $ and 6 $ each",
        "2*x*y",
        "2 * x * y, 2 *x* y and (a)*b*(c)",
        "功 = 力*距離*時間",
        "z^*w + w^* and (*) or (*)",
        "* one\n* two",
        "2**3 + 4**2",
        "(a+b)**2 - (a-b)**2",
        "2 ** 3 and 4 ** 2",
        "an **unclosed thought",
        "a lone ` tick, a_1 and ||v||",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    assert spans(text) == (Span(SpanKind.TEXT, text),)


@pytest.mark.parametrize(
    ("text", "kind", "inside"),
    [
        ("so $2x + 3$, then", SpanKind.INLINE_MATHS, "2x + 3"),
        ("so $ x + 1 $ then", SpanKind.INLINE_MATHS, " x + 1 "),
        (r"so \(x^2\) then", SpanKind.INLINE_MATHS, "x^2"),
        ("It costs $5 and $x$ is the count", SpanKind.INLINE_MATHS, "x"),
        ("一個$5，而$x$是個數", SpanKind.INLINE_MATHS, "x"),
        (r"so $5 \text{ per day each}$", SpanKind.INLINE_MATHS, r"5 \text{ per day each}"),
        (r"so $\$5 + x$", SpanKind.INLINE_MATHS, r"\$5 + x"),
        ("so $$a\n= b$$ then", SpanKind.DISPLAY_MATHS, "a\n= b"),
        (r"so \[a = b\] then", SpanKind.DISPLAY_MATHS, "a = b"),
        ("```latex\na = b\n```", SpanKind.DISPLAY_MATHS, "a = b"),
        (r"so \begin{align}a\end{align}", SpanKind.DISPLAY_MATHS, r"\begin{align}a\end{align}"),
        ("type `$x$ **y**` here", SpanKind.CODE, "$x$ **y**"),
        ("```python\nx = 2**3\n```", SpanKind.CODE_BLOCK, "x = 2**3"),
    ],
)
def test_maths_and_code_are_found(text, kind, inside):
    assert [span for span in spans(text) if span.kind is not SpanKind.TEXT] == [Span(kind, inside)]


def test_bold_may_hold_maths_and_powers():
    assert spans("想想**2**3 and $x$**喔") == (
        Span(SpanKind.TEXT, "想想"),
        Span(SpanKind.TEXT, "2**3 and ", bold=True),
        Span(SpanKind.INLINE_MATHS, "x", bold=True),
        Span(SpanKind.TEXT, "喔"),
    )


@pytest.mark.parametrize(
    ("text", "stressed"),
    [
        ("*Both* sides, *not one*.", ["Both", "not one"]),
        ("the *$x$ term*?", ["x", " term"]),
        ("is *2*x* right", ["2*x"]),
        ("注意：*兩邊*，都要減", ["兩邊"]),
        ("**do *both* sides** and ***check***", ["do both sides", "check"]),
    ],
)
def test_emphasis_loses_its_stars(text, stressed):
    assert [span.text for span in spans(text) if span.bold] == stressed
    assert not any("*" in span.text for span in spans(text) if not span.bold)


@given(st.text("$*`\\()[] \n12x"))
def test_no_digit_is_ever_lost(text):
    def digits(characters):
        return [c for c in characters if c.isdigit()]

    assert digits("".join(span.text for span in spans(text))) == digits(text)
