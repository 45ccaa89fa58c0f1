"""Draw how a class stands on each problem of a homework set."""

from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure

from adapters.pictures.chart import (
    INCHES_A_BAR,
    MAX_LABEL_WIDTH,
    REACHED,
    STALLED,
    can_write,
    fitted,
    fonts,
    frame,
)
from core.catalogue import say
from core.staff.homework import SetChart, Stage

# Each bar's colour and that of its number. Those who need help come first, on a common edge.
COLOURS = {
    Stage.STUCK: (STALLED, "white"),
    Stage.NOT_STARTED: ("#E5E7EB", "black"),
    Stage.UNDER_WAY: ("#F6D78B", "black"),
    Stage.LATE: (REACHED, "black"),
    Stage.FINISHED: ("#0072B2", "white"),
}
DIGITS_ACROSS = 45  # as many as would fit along a whole bar


def draw(chart: SetChart) -> bytes:
    names = {stage: say(chart.language, f"stage.{stage}") for stage in COLOURS}
    if not can_write("".join(names.values())):
        raise LookupError("no installed font has this language")
    problems = list(chart.problems.values())
    students = problems[0].total()
    with rc_context({"font.family": fonts(), "text.parse_math": False}):
        figure = Figure((6, 1.1 + INCHES_A_BAR * len(problems)), dpi=180, layout="constrained")
        axes = figure.subplots()
        figure.suptitle(fitted(chart.title, 2 * MAX_LABEL_WIDTH), size=13)
        left = [0] * len(problems)
        for stage, (fill, ink) in COLOURS.items():
            counts = [problem[stage] for problem in problems]
            bars = axes.barh(range(len(counts)), counts, left=left, color=fill, label=names[stage])
            labels = [str(n) * (n * DIGITS_ACROSS >= len(str(n)) * students) for n in counts]
            axes.bar_label(bars, labels, label_type="center", color=ink, size=9)
            left = [start + count for start, count in zip(left, counts, strict=True)]
        frame(axes, "", list(chart.problems))
        axes.set_xlim(0, students)
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
        png = BytesIO()
        figure.savefig(png, format="png", facecolor="white")
    return png.getvalue()
