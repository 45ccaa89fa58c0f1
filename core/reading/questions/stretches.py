"""Which characters of a question are maths. Nothing is dropped: all the others are words."""

import re
from collections.abc import Iterator

from core.maths.parse import MAX_LENGTH
from core.maths.parsing import names
from core.maths.parsing.unit_symbols import read_unit
from core.phrases import phrase
from core.reading.scanning.pieces import short_words

MASK = "§"
Span = tuple[int, int]

_OPERATORS = "-+±*×·/÷^_=≈≠<≤>≥∈∪~∘"
_OPEN, _CLOSE = "([{⟨⦃⌊⌈", ")]}⟩⦄⌋⌉"
_ATOM = re.compile(
    r"(?P<number>\d+(?:st|nd|rd|th)\b|\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<![A-Za-z.])\.\d+)"
    r"|(?P<command>\\frac|\\binom|lim(?![a-z])[ _({]{0,3}[a-zθ] ?→)"
    r"|(?P<letters>[A-Za-zα-ωΑ-Ω]+(?:'(?:s|t|m|d|ll|re|ve)\b)?)"
    rf"|(?P<sign>[{_OPERATORS}{re.escape(_OPEN + _CLOSE)}|√∫∑∞∅ℝ%°]|(?<=[A-Za-z'])'(?!\w)"
    r"|(?<=[\w)])!(?!!)|(?<=\d) ?:(?=\d)|(?<=\d) : (?=\d))"
    r"|(?P<comma>,)|(?P<other>\S|\n)"
)
_INEQUALITY = re.compile("[<≤>≥]")


def parted(text: str) -> str:
    """With a colon before LaTeX that would otherwise run on from other maths: "for x $x + 1$"."""

    def part(found: re.Match[str]) -> str:
        follows = re.search(
            r"(?:[\w)}]\$|\b[A-Za-z]) $", text[max(0, found.start() - 3) : found.start()]
        )
        return (
            ":" * bool(follows and re.match(r"\$(?:[\w(]|\\(?:frac|left|sqrt))", found[0]))
            + found[0]
        )

    return re.sub(r"\$[^$]+\$", part, text)


def masked(text: str) -> str:
    """The text with § for each character of each stretch of maths. A lone letter stays."""
    shown = list(text.replace(MASK, "?"))
    for start, end in _joined(
        text, [each for span in _runs(text) for each in _trimmed(text, span)]
    ):
        if end - start > 1 or not text[start].isalpha() or text[start] == "π":
            shown[start:end] = MASK * (end - start)
    return "".join(shown)


def _runs(text: str) -> Iterator[Span]:
    start, end, depth = -1, 0, 0
    for atom in _ATOM.finditer(text):
        so_far = text[start:end] if start >= 0 else ""
        kind, (at, to) = atom.lastgroup, atom.span()
        is_maths = kind in ("number", "command", "sign") or (kind == "comma" and depth > 0)
        is_maths = is_maths or (kind == "letters" and _are_maths(text, at, to, so_far))
        # An arrow joins the sides of a chemical equation, and parts the lines of any other.
        is_maths = is_maths or (atom[0] in "→⟶⇌" and bool(re.fullmatch("[^=]*[A-Z][^=]*", so_far)))
        is_new = is_maths and at > end and _begins_afresh(text, start, so_far, at)
        if so_far and (is_new or not is_maths):
            yield start, end
            start, depth = -1, 0
        if is_maths:
            start, end = at if start < 0 else start, to
            depth += (atom[0] in _OPEN) - (atom[0] in _CLOSE)
    if start >= 0:
        yield start, end


def _begins_afresh(text: str, start: int, so_far: str, at: int) -> bool:
    """Whether a space parts two pieces, as in "for x 2x = 8", "x+y=4 x-y=2" and "2x = 8 x = ?"."""
    if not so_far or so_far[-1] in _OPERATORS + _OPEN + "," or text[at] in _OPERATORS + _CLOSE:
        return False
    if len(so_far) == 1 and so_far.islower():
        return text[at].isdigit() or text[max(0, start - 4) : start].lower() == "for "
    following = r"[a-z] ?=" if " " in so_far else r"[a-z] ?=|[^ =]+="
    is_closed = sum(map(so_far.count, _OPEN)) <= sum(map(so_far.count, _CLOSE))
    return "=" in so_far and is_closed and bool(re.match(following, text[at : at + 80]))


def _are_maths(text: str, at: int, to: int, so_far: str) -> bool:
    word, after = text[at:to], text[to : to + 12]
    is_spaced = text[at - 1 : at] == " "
    follows_operator = bool(so_far.strip("-( ")) and so_far[-1] in _OPERATORS + "√{("
    is_attached = follows_operator or (bool(so_far.strip("-(")) and not is_spaced)
    if (
        "'" in word
        or re.match("-[A-Za-z]{4}", after)
        or phrase("task.abbreviation").match(text, at)
    ):
        return word.lower() in names.functions() and after.startswith("(")
    if len(word) == 1:
        return is_attached or not phrase("task.pronoun").match(text, at)
    if word == "of":
        return bool(re.search(r"(%|\d/\d+|[)}])$", so_far) and re.match(r" [\d(]", after))
    if word == "choose":
        return so_far[-1:].isdigit() and bool(re.match(r" \d", after))
    if word.lower() in names.functions() and after.startswith("("):
        return True
    if word.lower() in names.bare_functions():
        return not re.match(" (?:of|base|to)\\b", after) and bool(re.match(r" ?[^ ,.?:]", after))
    if word.lower() in short_words() or phrase("task.slight").fullmatch(word):
        return len(word) == 2 and (is_attached or after[:1] in ("^", "+", "=", "*", "/"))
    if so_far[-1:].isdigit() or follows_operator:
        unit = read_unit(text, at)
        if unit and unit[1] >= to:
            return True
    parts = names.split(word)
    if parts == ("∞",):
        return is_attached or so_far.endswith("→")
    is_formula = bool(re.search("[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Z]{2}$", word))
    by_operator = is_attached or bool(re.match(rf"[\d(]| ?[{_OPERATORS}] ?\S", after))
    if is_formula:
        return by_operator or bool(so_far)
    return parts is not None and (len(word) == 2 or by_operator or len(parts) < len(word))


def _trimmed(text: str, span: Span) -> Iterator[Span]:
    """Without the brackets and marks at either end that belong to the sentence."""
    start, end = span
    if end - start > MAX_LENGTH:  # the grammar will refuse it
        yield span
        return
    while start < end:
        maths = text[start:end]
        depth = sum((c in _OPEN) - (c in _CLOSE) for c in maths)
        is_exclaimed = maths[-1] == "!" and maths.count("!") == 1 and re.search("[=<>a-z]", maths)
        if (
            maths[-1] in " ,=≈~_" + _OPEN
            or maths.endswith(" -")
            or is_exclaimed
            or (maths[-1] in _CLOSE and depth < 0)
        ):
            end -= 1
        elif maths[0] in " =" + _CLOSE or (maths[0] in _OPEN and depth > 0):
            start += 1
        else:
            if re.search(r"[\w∞∅ℝ]", maths):
                yield start, end
            return


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Inequalities that "and" or "or" links are one statement."""
    found: list[Span] = []
    for start, end in spans:
        is_linked = found and re.fullmatch(" ?(?:and|or|且|或) ?", text[found[-1][1] : start])
        if is_linked and all(_INEQUALITY.search(text, *each) for each in (found[-1], (start, end))):
            start = found.pop()[0]
        found.append((start, end))
    return found
