"""Typeset display maths."""

import re
from functools import cache
from importlib.resources import files
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

import resvg_py
from ziamath.drawable import Glyph
from ziamath.mathfont import MathFont
from ziamath.zmath import Latex, loadedfonts

FONT_SIZE = 24
MARGIN = 14
ZOOM = 3  # sharp on a phone
MAX_WIDTH, MAX_HEIGHT = 900, 700  # larger would be shrunk past reading
INK = "#111418"
OTHER_FONTS = "Noto Sans CJK TC, Noto Sans TC, PingFang TC, WenQuanYi Micro Hei, DejaVu Sans"
_SVG = "http://www.w3.org/2000/svg"


def draw(latex: str) -> bytes:
    maths = Latex(_supported(latex), size=FONT_SIZE, font=_font(), margin=MARGIN)
    if any(re.match(r"\\[A-Za-z]", text) for text in maths.mathml.itertext()):
        raise ValueError("a command is unknown")
    _fill_gaps(maths.node)
    svg = maths.svgxml()
    x, y, width, height = svg.attrib["viewBox"].split()
    if not (2 * MARGIN < float(width) <= MAX_WIDTH and 0 < float(height) <= MAX_HEIGHT):
        raise ValueError("the formula is empty or too large")
    svg.set("fill", INK)
    svg.insert(0, Element("rect", x=x, y=y, width=width, height=height, rx="8", fill="white"))
    return _png(svg, system_fonts=svg.find(".//text") is not None)


def _supported(latex: str) -> str:
    """The same maths, in the part of LaTeX that the typesetter lays out well."""
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # a percentage, not a comment
    latex = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    latex = re.sub(r"\\(begin|end)\{(align|gather|gathered)\}", r"\\\1{aligned}", latex)
    if r"\\" in latex and r"\begin" not in latex:
        return rf"\begin{{aligned}}{latex}\end{{aligned}}"
    return latex


class _Font(MathFont):
    """Leaves a square of room for each character that it lacks, such as a Chinese one."""

    def glyph(self, char: str) -> Any:
        return super().glyph(char if self.glyphindex(char) else "⬛")


class _Borrowed(Glyph):
    """Such a character, drawn in one of the system's fonts."""

    def draw(self, x: float, y: float, svg: Element) -> tuple[float, float]:
        _write(svg, self.char, x + self.xadvance() / 2, y, self.size)
        return x + self.xadvance(), y


@cache
def _font() -> str:
    path = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
    loadedfonts[__name__] = _Font(str(path))
    return __name__


def _fill_gaps(node: Any) -> None:
    for index, child in enumerate(getattr(node, "nodes", ())):
        if isinstance(child, Glyph) and child.char and not child.glyph.font.glyphindex(child.char):
            if _alone(child.char) == _alone("\U0010fffd"):
                raise LookupError("no installed font has this character")
            node.nodes[index] = _Borrowed(child.glyph, child.char, child.size, child.style)
        _fill_gaps(child)


@cache
def _alone(character: str) -> bytes:
    svg = Element("svg", xmlns=_SVG, width="12", height="12")
    _write(svg, character, 6, 10, 12)
    return _png(svg, system_fonts=True)


def _write(svg: Element, character: str, centre: float, baseline: float, size: float) -> None:
    style = {"font-family": OTHER_FONTS, "font-size": str(size), "text-anchor": "middle"}
    SubElement(svg, "text", style, x=str(centre), y=str(baseline)).text = character


def _png(svg: Element, *, system_fonts: bool) -> bytes:
    text = tostring(svg, encoding="unicode")
    return resvg_py.svg_to_bytes(text, zoom=ZOOM, skip_system_fonts=not system_fonts)
