"""LaTeX as one line of Unicode, for places that typeset nothing.

This only re-spells. It never reorders or works anything out, and it accepts any text.
"""

import re
from collections import deque
from collections.abc import Mapping
from functools import lru_cache

from latex2mathml.symbols_parser import convert_symbol

from core.display.spans import Span, SpanKind, spans

MAX_NESTING = 40

_TOKEN = r"(?s)\\(?:begin|end)\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.|\s+|."
_RAISED = dict(zip("0123456789+−()nixykmtabT°′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱˣʸᵏᵐᵗᵃᵇᵀ°′", strict=True))
_LOWERED = dict(zip("0123456789+−()aeijkmnoptx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑᵢⱼₖₘₙₒₚₜₓ", strict=True))
_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_ACCENTS = {"vec": "\u20d7", "hat": "\u0302", "bar": "\u0304", "dot": "\u0307", "tilde": "\u0303"}
_ACCENTS |= {"overline": "\u0305", "ddot": "\u0308", "overrightarrow": "\u20d7"}
_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "matrix": "[]", "cases": "{}"}
_SPELLINGS = {
    "-": "−",
    "'": "′",
    "~": " ",
    "&": "",
    r"\\": "\n",
    r"\!": "",
    r"\|": "‖",
    r"\ohm": "Ω",
    r"\bmod": " mod ",
    **dict.fromkeys((r"\,", r"\;", r"\:", r"\quad", r"\qquad"), " "),
}
_WORDS = {"text", "textrm", "textbf", "textit", "mbox"}
_STYLES = {"mathrm", "mathbf", "mathit", "mathsf", "mathcal", "boldsymbol", "boxed", "ce"}
_LAYOUT = {"displaystyle", "textstyle", "limits", "big", "Big", "bigg", "Bigg", "hline", "rm"}
_LAYOUT |= {"bigl", "bigr", "Bigl", "Bigr", "nonumber"}
_SPACED = "=≠≈≡<>≤≥×÷→⇒⟹⇔⟺⇌∈∝"
# Private characters mark the ends of a fraction or root until its neighbours are known.
_OPEN, _CLOSE = "\ue000", "\ue001"


def to_unicode(text: str) -> str:
    """A whole reply as plain text: maths re-spelt, and the marks of bold and code dropped."""
    return "".join(map(plain, spans(text)))


def plain(span: Span) -> str:
    is_maths = span.kind in (SpanKind.INLINE_MATHS, SpanKind.DISPLAY_MATHS)
    return latex_to_unicode(span.text) if is_maths else span.text


@lru_cache(maxsize=256)  # splitting measures the same maths many times
def latex_to_unicode(latex: str) -> str:
    tokens = deque(re.findall(_TOKEN, re.sub(f"[{_OPEN}{_CLOSE}]", "", latex)))
    try:
        return _finished(_run(tokens, until=None, depth=0))
    except RecursionError:
        return latex


def _run(tokens: deque[str], until: str | None, depth: int, cell: str = "") -> str:
    if depth > MAX_NESTING:
        raise RecursionError
    pieces = []
    while tokens and tokens[0] != until:
        piece = cell if tokens[0] == "&" else ""
        pieces.append(piece + _item(tokens, depth))
    if tokens:
        tokens.popleft()
    return "".join(pieces)


def _argument(tokens: deque[str], depth: int) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _finished(_item(tokens, depth + 1)) if tokens else ""


def _item(tokens: deque[str], depth: int) -> str:
    token = tokens.popleft()
    if token == "{":
        return _run(tokens, "}", depth + 1)
    if token == "^":
        return _script(_argument(tokens, depth).replace("∘", "°"), _RAISED, "^")
    if token == "_":
        return _script(_argument(tokens, depth), _LOWERED, "_")
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if token.startswith(r"\begin{"):
        return _environment(token[7:-1], tokens, depth)
    if token[0] == "\\" and token[1:].isalpha():
        return _command(token[1:], tokens, depth)
    return " " if token.isspace() else token[-1]


def _command(name: str, tokens: deque[str], depth: int) -> str:
    match name:
        case "frac" | "dfrac" | "tfrac" | "cfrac":
            top, bottom = _argument(tokens, depth), _argument(tokens, depth)
            top = top if re.fullmatch(r"−?[\w.√]+", top) else _grouped(top)
            bottom = bottom if re.fullmatch(r"[d∂Δ][^\W\d]\d?[²³]?", bottom) else _grouped(bottom)
            return f"{_OPEN}{top}/{bottom}{_CLOSE}"
        case "sqrt":
            index = ""
            if tokens and tokens[0] == "[":
                tokens.popleft()
                index = _finished(_run(tokens, "]", depth + 1))
            sign = _ROOTS.get(index) or _script(index, _RAISED, "^") + "√"
            root = sign + _grouped(_argument(tokens, depth))
            return f"({root})" if tokens and tokens[0] == "^" else root + _CLOSE
        case "binom":
            return f"C({_argument(tokens, depth)}, {_argument(tokens, depth)})"
        case "left" | "right":
            bracket = _argument(tokens, depth)
            return "" if bracket == "." else bracket
        case "not":
            return _argument(tokens, depth) + "\u0338"
        case "mathbb":
            letter = _argument(tokens, depth)
            return _symbol(rf"\mathbb{{{letter}}}") or letter
        case "color" | "textcolor" | "hspace" | "phantom" | "label":
            _argument(tokens, depth)
            return ""
        case "underline":
            return _argument(tokens, depth) or "___"  # a blank to fill in
        case "operatorname":
            return _argument(tokens, depth)
        case _ if name in _WORDS and tokens:
            return re.sub(r"(?<=\w)−(?=\w)", "-", _item(tokens, depth + 1)).replace("′", "’")
        case _ if name in _STYLES and tokens:
            return _item(tokens, depth + 1)
        case _ if name in _ACCENTS:
            return "".join(letter + _ACCENTS[name] for letter in _argument(tokens, depth))
        case _ if name in _LAYOUT:
            return ""
    if symbol := _symbol("\\" + name):
        # The space in `\Delta x` only ends the command.
        if symbol.isalpha() and len(tokens) > 1 and tokens[0] == " " and tokens[1].isalpha():
            tokens.popleft()
        return symbol
    if tokens and tokens[0] == "{":
        return f"{name}({_argument(tokens, depth)})"
    return f" {name} " if tokens and re.match(r"[A-Za-z0-9]|\\(?!left)", tokens[0]) else f" {name}"


def _environment(name: str, tokens: deque[str], depth: int) -> str:
    if name == "array":
        _argument(tokens, depth)
    cell = ", " if name in _BRACKETS or name == "array" else ""
    body = _run(tokens, rf"\end{{{name}}}", depth + 1, cell).strip()
    if name not in _BRACKETS:
        return body
    left, right = tuple(_BRACKETS[name])
    return left + re.sub(r" *\n *", "; ", re.sub(r",? *, ", ", ", body)) + right


def _symbol(command: str) -> str | None:
    code = convert_symbol(command)
    return chr(int(code, 16)) if code else None


def _script(text: str, small: Mapping[str, str], sign: str) -> str:
    tight = text.replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    is_one_thing = len(tight) == 1 or (sign == "_" and tight.isalnum())
    return f"{sign}{tight}{_CLOSE}" if is_one_thing else f"{sign}({text})"


def _grouped(text: str) -> str:
    """Brackets round all but one number, one letter or one bracket: 1/(2a) is not 1/2a."""
    one_thing = r"(?:√?[\d.]+|√?[^\W\d](?:_\w+|[₀-ₜ]*)|\([^()]*\)|[一-鿿]+)[⁰¹²³⁴-⁹ⁿ!]*"
    return text if re.fullmatch(one_thing, text) else f"({text})"


def _finished(text: str) -> str:
    # A fraction that touches a factor needs brackets: (1/2)mv², and 2 (1/3) for a mixed number.
    fraction = f"{_OPEN}([^{_OPEN}]*?){_CLOSE}"
    text = re.sub(rf"(?<=\d) ?{fraction}", r" (\1)", text)
    text = re.sub(rf"(?<=[\w)/÷{_CLOSE}]){fraction}", r"(\1)", text)
    text = re.sub(rf"(?<=[/÷] ){fraction}", r"(\1)", text)
    text = re.sub(rf"{fraction}( *)(?=[\w(√^{_OPEN}])", r"(\1)\2", text)
    text = re.sub(rf"{_CLOSE}(?=\w)", " ", text)
    text = re.sub(f"[{_OPEN}{_CLOSE}]", "", text)
    text = re.sub(f"([{_SPACED}]+\u0338?)", r" \1 ", text)
    text = re.sub(r"(?<=[(\[−]) (?=[a-z]{2})|(?<=[(\[]) +| +(?=[)\]])", "", text)
    text = re.sub(r"(?<=[\w)] )−(?=[a-z]{2})", "− ", text)
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))
