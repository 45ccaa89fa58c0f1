from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from adapters.pictures import Pictures, formula, plot
from adapters.pool import ProcessPool
from core.messages import Graph


def picture(png):
    return Image.open(BytesIO(png)).convert("RGBA")


async def test_both_kinds_are_drawn_within_the_pools_memory_and_failures_are_none():
    async with ProcessPool(workers=1, time_limit=20) as pool:
        pictures = Pictures(pool)
        assert (await pictures.formula(r"\frac{V}{R}")).alt == "V/R"
        graph = await pictures.graph(Graph(("2x + 3", "11"), ("4",)), "zh-TW")
        assert graph.alt == "2x + 3; 11 的圖形，標出了 4"
        for broken in (r"\frac{", r"\nosuchcommand{x}", "x + " * 300, r"\text{</text>}", " "):
            assert await pictures.formula(broken) is None
        assert await pictures.graph(Graph(("x + y",)), "en") is None


def test_a_formula_brings_its_own_background():
    card = picture(formula.draw("x = 1"))
    inside = card.crop((20, 20, card.width - 20, card.height - 20))
    assert inside.getchannel("A").getextrema() == (255, 255)
    darkest, lightest = inside.convert("L").getextrema()
    assert darkest < 40 and lightest == 255


def test_a_percent_sign_does_not_hide_the_rest():
    assert formula.draw("50% + x") == formula.draw(r"50\% + x")


def test_chinese_characters_are_drawn_as_themselves():
    try:
        distance, time = formula.draw(r"\text{距離}"), formula.draw(r"\text{時間}")
    except LookupError:
        pytest.skip("no Chinese font is installed")
    assert distance != time


def test_a_character_that_no_font_has_is_never_a_box():
    with pytest.raises(LookupError):
        formula.draw("\\text{\U0010fff0}")


@pytest.mark.parametrize(
    ("curves", "marks", "points"),
    [
        (("2x + 3", "11"), ("4",), [(4, 11)]),
        (("5m + 3", "2m"), ("-1",), [(-1, -2)]),
        (("x^2", "4"), ("±2",), [(2, 4), (-2, 4)]),
        (("1/(x - 1)", "2"), ("3/2",), [(1.5, 2)]),
        (("sqrt(x + 1)", "x - 1"), ("3",), [(3, 2)]),
        (("x^2 + 1", "0"), ("i", "-i"), []),
    ],
)
def test_real_solutions_are_marked_in_view_on_every_curve(curves, marks, points, monkeypatch):
    drawn = []
    monkeypatch.setattr(plot.Figure, "savefig", lambda figure, *_, **__: drawn.extend(figure.axes))
    plot.draw(Graph(curves, marks))
    (axes,) = drawn
    dots = [tuple(line.get_xydata()[0]) for line in axes.lines if line.get_marker() == "o"]
    assert dots == points
    for x, y in dots:
        assert axes.viewLim.contains(x, y)
        for curve in axes.get_legend_handles_labels()[0]:
            assert np.interp(x, *curve.get_data()) == pytest.approx(y, abs=0.01)


@pytest.mark.parametrize(
    "curves",
    [
        ("3(2x - 5) + 4(x + 1) - 2(x - 7)", "5(x - 3) + 2(3x + 4) - 17"),
        (" + ".join(f"{n}(x - {n})" for n in range(100, 120)), "0"),
    ],
)
def test_a_long_legend_stays_inside_the_picture(curves):
    card = np.asarray(picture(plot.draw(Graph(curves, ("4",)))).convert("L"))
    assert card[:, [0, 1, -2, -1]].min() == 255
