"""LaTeX as a tree of MathML for the page to build, node by node.

Only known elements and attributes get through and no markup is ever parsed, so no formula can
link, load, style or run anything.
"""

import html
import re
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

MAX_ELEMENTS = 2000
MAX_NESTING = 40

Tree = list[Any]  # [tag, attributes, text or children]

_TOKENS = {"mi", "mn", "mo", "mtext"}
_ROWS = {"mrow", "msqrt", "mtable", "mtr", "mtd", "mstyle", "mspace", "mpadded", "mphantom"}
_PARTS = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "mover", "munder"), 2)
_PARTS |= {"msubsup": 3, "munderover": 3}
_ATTRIBUTES = {"mathvariant", "stretchy", "fence", "form", "accent", "movablelimits", "largeop"}
_ATTRIBUTES |= {"displaystyle", "columnalign", "linethickness", "width", "lspace", "rspace"}
_MODEST_VALUE = r"[a-z-]+|[0-2](\.\d+)?(em)?"
_FUNCTIONS = r"(arc)?(sin|cos|tan|cot|sec|csc)h?|ln|lg|log|exp"


def typeset(formulas: Sequence[str]) -> dict[str, Tree]:
    """Leaves out any that cannot be typeset, which are then shown as Unicode."""
    trees = {}
    for latex in formulas:
        try:
            (row,) = convert_to_element(_supported(latex), display="block")
            if sum(1 for _ in row.iter()) <= MAX_ELEMENTS:
                trees[latex] = _tree(row, depth=0)
        except Exception:  # noqa: BLE001 - the converter's errors share no base class
            continue
    return trees


def _supported(latex: str) -> str:
    """The same maths, in the part of LaTeX that the converter lays out well."""
    # A macro or an entity could spell out something that the guard never read.
    if re.search(r"\\(def|(re)?new[a-z]+|Declare[A-Za-z]+|unicode)(?![A-Za-z])|#", latex):
        raise ValueError("the formula defines its own symbols")
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # a percentage, not a comment
    latex = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    latex = re.sub(r"\\(begin|end)\{(align|aligned|gather\*?|gathered)\}", r"\\\1{align*}", latex)
    if r"\\" in latex and r"\begin" not in latex:
        return rf"\begin{{align*}}{latex}\end{{align*}}"
    return latex


def _tree(element: Element, depth: int) -> Tree:
    tag, text = element.tag, html.unescape(element.text or "")
    if depth > MAX_NESTING or re.match(r"\\[A-Za-z]", text):
        raise ValueError("the formula is too deep, or a command is unknown")
    attributes = {
        name: value
        for name, value in element.items()
        if name in _ATTRIBUTES and re.fullmatch(_MODEST_VALUE, value)
    }
    if tag == "mi" and re.fullmatch(_FUNCTIONS, text):  # or `sin x` would read as `sinx`
        return ["mo", {"lspace": "0.1em", "rspace": "0.1em"}, text]
    if tag == "mi" and re.fullmatch("[Α-Ω]", text):  # browsers would slant Ω and Δ
        attributes["mathvariant"] = "normal"
    if tag == "mi" and text in ("±", "∓", "×", "÷", "·"):
        tag = "mo"
    if tag == "msup" and html.unescape(element[-1].text or "") in ("′", "″"):  # raised already
        tag = "mrow"
    if tag in _TOKENS:
        return [tag, attributes, text]
    if tag == "menclose" and element.get("notation") == "box":
        tag, attributes = "mrow", {"class": "boxed"}
    if tag not in _ROWS and _PARTS.get(tag) != len(element):
        raise ValueError("browsers have no such element, or a part of it is missing")
    return [tag, attributes, [_tree(child, depth + 1) for child in element]]
