from dataclasses import replace

import pytest

from adapters.pictures import Pictures, chart
from core.staff.report import report
from tests.core.staff.test_report import CLASS, COURSE, NOW, on
from tests.lesson import InlinePool

pytestmark = pytest.mark.filterwarnings("error:Glyph")


async def test_the_bars_and_the_alt_text_give_the_reports_counts(monkeypatch):
    drawn, save = [], chart.Figure.savefig
    monkeypatch.setattr(chart.Figure, "savefig", lambda f, *a, **k: drawn.append(f) or save(f, *a))
    picture = await Pictures(InlinePool()).chart(report(COURSE, CLASS, NOW))
    assert picture.png.startswith(b"\x89PNG")
    assert "lens-2, 0 of 3 (0%); ohm-1, 1 of 2 (50%)" in picture.alt
    widths = [[list(bars.datavalues) for bars in axes.containers] for axes in drawn[0].axes]
    assert widths == [[[3, 1, 1], [0, 1, 0]], [[4, 1]]]


async def test_a_quiet_week_has_no_chart():
    assert await Pictures(InlinePool()).chart(report(COURSE, [], NOW)) is None


def test_odd_titles_are_drawn_as_text_with_no_boxes():
    students = [on("$\\frac{$ 🦖 \U0010fff0 " + "long " * 15)] * 2
    assert chart.draw(report(COURSE, students, NOW)).startswith(b"\x89PNG")


def test_chinese_has_its_own_letters_or_no_chart(monkeypatch):
    chinese = report(replace(COURSE, language="zh-TW"), CLASS, NOW)
    with monkeypatch.context() as patch:
        patch.setattr(chart, "_characters", lambda: frozenset(range(128)))
        with pytest.raises(LookupError):
            chart.draw(chinese)
    if len(chart.fonts()) == 1:
        pytest.skip("no Chinese font is installed")
    assert chart.draw(chinese).startswith(b"\x89PNG")
