"""LaTeX, turned into the signs that it prints. Line breaks always stay where they were."""

import re
from collections.abc import Mapping
from functools import cache

_GREEK = (
    "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε eta η theta θ lambda λ mu μ nu ν "
    "pi π rho ρ sigma σ tau τ phi φ varphi φ omega ω Delta Δ Omega Ω"
)
_SIGNS = (
    "times × cdot · div ÷ ast * pm ± mp ∓ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > "
    "ne ≠ neq ≠ approx ≈ simeq ≈ infty ∞ to → rightarrow → Rightarrow ⇒ implies ⇒ iff ⇒ "
    "int ∫ sum ∑ cup ∪ cap ∩ in ∈ emptyset ∅ varnothing ∅ degree ° circ ° langle ⟨ rangle ⟩ ohm Ω "
    "lvert | rvert | vert | mid | lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ setminus ∖ prime ' "
    "therefore ∴ lbrace ⦃ rbrace ⦄ lor ∨ vee ∨ percent %"
)
_TEXT = re.compile(
    r"\\(?:text(?:rm|bf|it)?|math(?:rm|bf|it|sf)|operatorname|mbox|unit|si)"
    r" ?\{((?:[^{}]|\{[^{}]{0,20}\}){0,200})\}"
)
_SIUNITX = re.compile(r"\\(?:SI|qty)\{([^{}]{1,40})\}\{((?:[^{}]|\{[^{}]{1,9}\}){1,120})\}")
_BOX = re.compile(r"\\(?:boxed|fbox|vec|hat|ang|num)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_MATRIX = re.compile(r"\\begin\{([pbv]?)matrix\}([^§]{0,600}?)\\end\{\1matrix\}")
_RECURRING = re.compile(r"(?<!\d)(\d{1,20})\.(\d{0,20})\\(?:overline|bar|dot)\{(\d{1,20})\}")
_LAYOUT = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits)(?![A-Za-z])\.?|\\[()\[\]!]"
    r"|\\(?:begin|end)\{(?:align|aligned|equation|cases)\*?\}|&(?= ?=)"
)


@cache
def _commands() -> Mapping[str, str]:
    words = f"{_GREEK} {_SIGNS}".split()
    kept = {"frac": r"\frac", "dfrac": r"\frac", "tfrac": r"\frac", "cfrac": r"\frac"}
    kept |= {"binom": r"\binom", "dbinom": r"\binom", "sqrt": "√", "quad": " ", "qquad": " "}
    return dict(zip(words[::2], words[1::2], strict=True)) | kept


def _matrix(found: re.Match[str]) -> str:
    rows = [row for row in found[2].replace("\n", " ").split("\\\\") if row.strip()]
    cells = ", ".join(f"[{row.replace('&', ', ')}]" if "&" in row else row for row in rows)
    written = f"det([{cells}])" if found[1] == "v" else f"⟨{cells}⟩"
    return written + "\n" * found[0].count("\n")


def _recurring(found: re.Match[str]) -> str:
    whole, fixed, cycle = found.groups()
    above = int(whole + fixed + cycle) - int(whole + fixed)
    return f"({above}/{'9' * len(cycle)}{'0' * len(fixed)})"


def _siunitx(found: re.Match[str]) -> str:
    """Its commands spell the unit's name: \\kilo\\metre\\per\\hour."""
    return found[1] + " " + found[2].replace("\\", " ").strip()


def _command(found: re.Match[str]) -> str:
    name, gap = found[1], found[2]
    if name not in _commands():
        return f" {name}{gap}"
    return _commands()[name] + ("" if name in ("Delta", "mu") else gap)


def unwrap_latex(text: str) -> str:
    """Commands become the signs they print. Only \\frac and \\binom are left to the grammar."""
    # Braces print nothing, so the power of {xy}^2 is on the y alone.
    text = re.sub(r"(?<![A-Za-z^_}\]])\{([a-z]{2,3})\}(?=\^)", r"\1", text.replace("{,}", ","))
    if "\\" not in text:
        return text
    text = _SIUNITX.sub(_siunitx, text)
    text = _LAYOUT.sub("", _MATRIX.sub(_matrix, text).replace("\\\\", " ; "))
    text = re.sub(r"\\mathbb ?\{?R\}?", "ℝ", text).replace(r"\{", "⦃").replace(r"\}", "⦄")
    text = re.sub(r"\\[,;: ]|~", " ", _RECURRING.sub(_recurring, text))
    text = re.sub(r"\^ ?(?:\\circ|\{\\circ\})", "°", text)
    text = _TEXT.sub(lambda m: m[1] if m.string[m.start() - 1] in "_{" else f" {m[1]}", text)
    text = re.sub(r"\\[dt]?frac ?(\d) ?(\w)", r"\\frac{\1}{\2}", _BOX.sub(r"\1", text))
    text = re.sub(r"\\([A-Za-z]+)( ?)", _command, text)
    return re.sub(r"(?<=[μ°]) +(?=[A-Za-zΩ](?![a-z]))|(?<=\d [kMm]) +(?=Ω)", "", text)
