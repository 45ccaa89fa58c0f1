"""Draw curves in one variable, with the solutions marked."""

import math
import textwrap
from collections.abc import Sequence
from io import BytesIO
from string import ascii_letters

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from mpmath import mp
from numpy.typing import NDArray

from core.maths.computing.values import Amount, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import branches, evaluate, free_symbols, without_units
from core.maths.parse import parse
from core.maths.show import show
from core.maths.tree import Node
from core.messages import Graph

POINTS = 241
UNKNOWNS = frozenset(ascii_letters) - {"e", "i"}  # in a curve, 2m is not two metres
# Told apart by colour-blind eyes too; the second is also dashed.
STYLES = (("#0072B2", "-"), ("#D55E00", "--"), ("#CC79A7", "-."))
MARK_COLOUR = "#1B8A4B"
LEGEND_WIDTH = 40  # characters that fit across the figure, beside one sample of a line
SAMPLE_WIDTH = 8

Series = NDArray[np.float64]


def draw(graph: Graph) -> bytes:
    curves = [parse(text, UNKNOWNS) for text in graph.curves]
    (variable,) = frozenset().union(*map(free_symbols, curves))
    solutions = [b for text in graph.marks for b in branches(without_units(parse(text)))]
    # Complex solutions have no place on the axis.
    marks = {x: node for node in solutions if math.isfinite(x := _height(node, variable, 0))}
    xs = np.linspace(*_window(list(marks)), POINTS)
    series = [np.array([_height(curve, variable, x) for x in xs]) for curve in curves]
    marked = [_height(curves[0], variable, x) for x in marks]
    low, high = _range(series, marked)

    figure = Figure(figsize=(4.8, 3.4), dpi=220, layout="constrained")
    axes = figure.add_subplot(xlim=(xs[0], xs[-1]), ylim=(low, high))
    _frame(axes, variable)
    for ys, (colour, dashes) in zip(series, STYLES[: len(curves)], strict=True):
        axes.plot(xs, _broken_at_poles(ys, low, high), dashes, color=colour, lw=2)
    name = "f(y)" if variable == "y" else "y"
    _legend(figure, axes.lines[-len(curves) :], [f"{name} = {_written(c)}" for c in curves])
    for order, ((x, node), y) in enumerate(zip(marks.items(), marked, strict=True)):
        _mark(axes, x, y, f"{variable} = {_written(node)}", above=order % 2 == 0)
    png = BytesIO()
    figure.savefig(png, format="png", facecolor="white")
    return png.getvalue()


def _height(curve: Node, variable: str, x: float) -> float:
    """NaN where the curve has no real value."""
    try:
        y = complex(scalar(evaluate(curve, {variable: Amount(mp.mpf(x))})).size)
    except (MathsError, OverflowError):
        return math.nan
    return math.nan if y.imag or math.isinf(y.real) else y.real


def _window(marks: Sequence[float]) -> tuple[float, float]:
    """The marks and the origin, with room on both sides."""
    left, right = min([0, *marks]), max([0, *marks])
    margin = (right - left) * 0.6 or 5
    return left - margin, right + margin


def _range(series: Sequence[Series], marked: Sequence[float]) -> tuple[float, float]:
    """Most of each curve: a pole or a steep end would flatten the rest."""
    seen = [0.0, *filter(math.isfinite, marked)]
    for ys in series:
        if not np.isfinite(ys).any():
            raise ValueError("a curve has no real value here")
        seen += list(np.nanpercentile(ys, [10, 90]))
    margin = (max(seen) - min(seen)) * 0.2 or 1
    return min(seen) - margin, max(seen) + margin


def _broken_at_poles(ys: Series, low: float, high: float) -> Series:
    leaps = np.abs(np.diff(ys, prepend=ys[0])) > high - low
    return np.where(leaps & (ys * np.roll(ys, 1) < 0), np.nan, ys)


def _written(node: Node) -> str:
    return show(node).replace("-", "−")


def _frame(axes: Axes, variable: str) -> None:
    axes.axhline(0, color="#444444", lw=0.9)
    axes.axvline(0, color="#444444", lw=0.9)
    axes.grid(color="#E4E4E4")
    axes.set_xlabel(variable, style="italic")
    axes.locator_params(nbins=7, steps=[1, 2, 5, 10])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _legend(figure: Figure, lines: Sequence[Line2D], labels: Sequence[str]) -> None:
    """In a row if that fits, or else one under another."""
    width = sum(map(len, labels)) + SAMPLE_WIDTH * (len(labels) - 1)
    figure.legend(
        lines,
        [textwrap.fill(label, LEGEND_WIDTH, max_lines=3, placeholder=" …") for label in labels],
        loc="outside upper center",
        ncols=len(labels) if width <= LEGEND_WIDTH else 1,
        frameon=False,
    )


def _mark(axes: Axes, x: float, y: float, label: str, *, above: bool) -> None:
    axes.plot([x, x], [0, y], ":", color=MARK_COLOUR)
    axes.plot(x, y, "o", color=MARK_COLOUR, ms=9, mec="white", zorder=5)
    axes.annotate(
        label,
        (x, y),
        xytext=(0, 13 if above else -21),
        textcoords="offset points",
        ha="center",
        color=MARK_COLOUR,
        weight="bold",
        bbox={"boxstyle": "round,pad=0.2", "fc": "white", "ec": "none", "alpha": 0.9},
    )
