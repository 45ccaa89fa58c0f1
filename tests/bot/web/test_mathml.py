import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.web.mathml import typeset
from bot.web.showing import shown
from core.messages import Address, Reply, Student
from core.ports import TooHeavy

PIECES = [
    *"{}x2^_&<>\"' ",
    r"\frac",
    r"\sqrt",
    r"\text{<img src=x>}",
    r"\href{javascript:f()}",
    r"\style{color:red}",
    r"\class{badge}",
    r"\color{red}",
    r"\hspace{9999em}",
    r"\rule{999em}{999em}",
    r"\begin{cases}",
    r"\end{cases}",
]


def nodes(tree):
    yield tree
    if isinstance(tree[2], list):
        for child in tree[2]:
            yield from nodes(child)


def text(latex):
    found = nodes(typeset([latex])[latex])
    return "".join(content for _, _, content in found if isinstance(content, str))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{1}{2} m v^2", "12mv2"),
        ("x < 3", "x<3"),
        ("35% + 1", "35%+1"),
        (r"\text{電流} = 3\,\Omega", "電流=3Ω"),
        (r"\text{<b>}", "<b>"),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", "a=1b=2"),
    ],
)
def test_a_formula_keeps_its_symbols_and_gains_none(latex, expected):
    assert text(latex) == expected


@pytest.mark.parametrize(
    "latex",
    [r"\frac{1", r"\nonsense x", r"\def\a{4} \a\a", r"\text{&#52;}", "{" * 900 + "x" + "}" * 900],
)
def test_what_cannot_be_typeset_faithfully_is_left_out_alone(latex):
    assert list(typeset([latex, "x"])) == ["x"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_formula_links_styles_or_fills_the_screen(latex):
    for tree in typeset([latex]).values():
        for tag, attributes, _ in nodes(tree):
            assert tag.startswith("m")
            assert not {"href", "style", "class", "mathcolor"} & attributes.keys()
            assert "999" not in str(attributes)


async def test_maths_too_heavy_to_typeset_is_shown_as_unicode():
    class FullPool:
        async def run(self, *_):
            raise TooHeavy

    address = Address("web-1", "physics", Student("web-1"), "web")
    (span,) = (await shown(Reply("r", "$x^2$", "en"), address, FullPool()))["spans"]
    assert (span["text"], span["mathml"]) == ("x²", None)
