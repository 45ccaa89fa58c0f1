from hypothesis import given
from hypothesis import strategies as st

from core.display.notation import plain
from core.display.spans import SpanKind, spans
from core.display.splitting import split


def messages(text, limit):
    parts = split(spans(text), lambda part: sum(len(plain(span)) for span in part) <= limit)
    return ["".join(map(plain, part)) for part in parts]


def test_a_paragraph_break_is_preferred_to_a_fuller_message():
    assert messages("One two three four.\n\nFive. Six seven eight.", 30) == [
        "One two three four.\n\n",
        "Five. Six seven eight.",
    ]


def test_chinese_breaks_after_a_sentence():
    assert messages("先想想看，電壓是多少。再想想，電阻呢？", 16) == [
        "先想想看，電壓是多少。",
        "再想想，電阻呢？",
    ]


def test_maths_moves_whole_to_the_next_message():
    assert messages("Look at $a + b + c = d$ now", 18) == ["Look at ", "a + b + c = d now"]


def test_code_longer_than_a_message_is_cut_between_lines_and_stays_code():
    parts = split(spans("```\naaaa\nbbbb\ncccc\n```"), lambda p: sum(len(s.text) for s in p) <= 11)
    assert [[(span.kind, span.text) for span in part] for part in parts] == [
        [(SpanKind.CODE_BLOCK, "aaaa\nbbbb\n")],
        [(SpanKind.CODE_BLOCK, "cccc")],
    ]


WORDS = ["word ", "句子。", "\n\n", "$a + b$ ", "`c d` ", "**bold one** ", "x" * 45]


@given(st.lists(st.sampled_from(WORDS)).map("".join), st.integers(8, 60))
def test_nothing_is_lost_cut_or_too_long(text, limit):
    parts = messages(text, limit)
    assert "".join(parts) == "".join(map(plain, spans(text)))
    assert all(len(part) <= limit for part in parts)
    for whole in ("a + b", "c d"):
        assert sum(part.count(whole) for part in parts) == text.count(whole)
