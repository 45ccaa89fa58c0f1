"""Draw a class's report: how each problem went, and the commonest mistakes."""

from functools import cache
from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font, get_font_names

from core.catalogue import say
from core.staff.report import Report

# The later ones fill in what the first lacks. Of a collection, Matplotlib may list only one face.
FONTS = (
    "DejaVu Sans",
    "Noto Sans CJK TC",
    "Noto Sans TC",
    "PingFang TC",
    "Heiti TC",
    "WenQuanYi Micro Hei",
    "Noto Sans CJK JP",
)
STALLED, REACHED, MISTAKE = "#D55E00", "#8CC4E8", "#6B7280"
MAX_LABEL_WIDTH = 30  # a Chinese character is two
INCHES_A_BAR = 0.3


def draw(report: Report) -> bytes:
    language, problems, mistakes = report.language, report.charted, report.mistakes
    if not can_write(say(language, "digest.stalls")):
        raise LookupError("no installed font has this language")
    bars = [count + 1 for count in (len(problems), len(mistakes)) if count]
    # Between two dollar signs, a student's words would be typeset.
    with rc_context({"font.family": fonts(), "text.parse_math": False}):
        figure = Figure(figsize=(6, 0.7 + INCHES_A_BAR * (sum(bars) + len(bars))), dpi=180)
        grid = figure.subplots(len(bars), height_ratios=bars, squeeze=False)[:, 0]
        figure.set_layout_engine("constrained")
        figure.suptitle(fitted(report.title, 2 * MAX_LABEL_WIDTH), size=13)

        rows, stalled = range(len(problems)), [problem.stalled for problem in problems]
        grid[0].barh(rows, stalled, color=STALLED, label=say(language, "digest.stalled"))
        ends = grid[0].barh(
            rows,
            [problem.badges for problem in problems],
            left=stalled,
            color=REACHED,
            label=say(language, "digest.reached"),
        )
        grid[0].bar_label(ends, [f"{p.stalled} / {p.attempts}" for p in problems], padding=4)
        frame(grid[0], say(language, "digest.stalls"), [problem.title for problem in problems])
        grid[0].legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, frameon=False, borderpad=0)
        if mistakes:
            ends = grid[1].barh(range(len(mistakes)), list(mistakes.values()), color=MISTAKE)
            grid[1].bar_label(ends, padding=4)
            frame(grid[1], say(language, "digest.mistakes"), list(mistakes))
        png = BytesIO()
        figure.savefig(png, format="png", facecolor="white")
    return png.getvalue()


def frame(axes: Axes, title: str, labels: list[str]) -> None:
    axes.set_title(title, loc="left", size=11)
    axes.set_yticks(range(len(labels)), [fitted(label, MAX_LABEL_WIDTH) for label in labels])
    axes.set(xticks=[], xlim=(0, axes.dataLim.xmax * 1.25), ylim=(len(labels) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def fitted(text: str, width: int) -> str:
    """Cut to fit, and without what no font has, such as an emoji."""
    label = ""
    for character in filter(can_write, " ".join(text.split())):
        width -= 2 if ord(character) >= 0x2E80 else 1
        if width < 0:
            return f"{label.rstrip()}…"
        label += character
    return label


def can_write(text: str) -> bool:
    return all(ord(character) in _characters() for character in text)


@cache
def fonts() -> list[str]:
    return [name for name in FONTS if name in get_font_names()][:2]


@cache
def _characters() -> frozenset[int]:
    return frozenset().union(*(get_font(findfont(name)).get_charmap() for name in fonts()))
