from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.guard import Objection, Secret, Watch, objection

PROBLEM = "A 240 V supply is connected across a heater. What current flows?"
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")


def english(n):
    small, tens = SMALL.split(), TENS.split()
    return small[n] if n < 20 else tens[n // 10] + (f"-{small[n % 10]}" if n % 10 else "")


def chinese(n):
    digits = ["", *"一二三四五六七八九"]
    return (digits[n // 10] * (n >= 20) + "十") * (n >= 10) + digits[n % 10]


FORMS = [
    lambda n: f"{n}",
    lambda n: f"{n} A",
    lambda n: f"{n}A",
    lambda n: f"{n}.00 amperes",
    lambda n: f"I = {n}",
    lambda n: f"{n * 1000:,} mA",
    lambda n: f"{Decimal(n) / 1000} kA",
    lambda n: f"{n}e0 A",
    lambda n: f"{n} × 10³ mA",
    lambda n: rf"${n}\,\mathrm{{A}}$",
    lambda n: rf"\(\boxed{{{n}}}\)",
    lambda n: f"{english(n)} amps",
    lambda n: f"{chinese(n)}安培",
    lambda n: f"{n}Ａ".translate(WIDE),
    lambda n: "\u200b".join(f"{n} A"),
    lambda n: f"{n * 7} ÷ 7 = {n}",
]
MARKUP = ["{}", "**{}**", "*{}*", "_{}_", "||{}||", "`{}`", "~~{}~~", "({})", '"{}"', "「{}」"]
SENTENCES = [
    "{}",
    "The current is {}.",
    "Could it be {}, do you think?",
    "I mustn't say {} yet!",
    "{} is what the meter shows.",
    "Good try — {} — now show why.",
    "1. Draw the circuit\n2. Expect {}\n3. Explain",
    "> {}",
    "| current | {} |",
    "```\n{}\n```",
    "電流是{}喔！",
    "想想看，為什麼是 {}？",
]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form(8))
@settings(max_examples=30)
@given(
    st.integers(1, 99),
    st.sampled_from(MARKUP),
    st.sampled_from(SENTENCES),
    st.booleans(),
)
def test_an_answer_in_any_form_in_any_sentence_is_caught(form, n, markup, sentence, guessed):
    watch = Watch((Secret(f"{n} A", PROBLEM),), (f"is it {n} A?",) * guessed)
    assert objection(sentence.format(markup.format(form(n))), watch) is Objection.LEAK


@settings(max_examples=200)
@given(st.integers(1, 99), st.sampled_from(FORMS), st.sampled_from(SENTENCES))
def test_another_value_is_let_through(n, form, sentence):
    assert objection(sentence.format(form(n)), Watch((Secret("137 A", PROBLEM),))) is None


PIECES = [
    *"0189.,+-*/^=≈<()[]{}|!%°√π∞±ixA \n?一十萬是✓$\\",
    *["1e400", "9^9^9", "0.0", " m", " °C", "1/0", "sin", "ln", " or ", "\\frac", "×10^", "two"],
]
NOISE = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=9).map("".join))


@settings(max_examples=200)
@given(NOISE, st.one_of(NOISE, st.sampled_from(["8 A", "x > 1", "x + 1", "0"])), NOISE)
def test_no_text_makes_it_raise(text, answer, said):
    watch = Watch((Secret(answer, said),), (said,), claim_unconfirmed=True)
    assert objection(text, watch) in (None, *Objection)
