"""A line of chat cut into pieces, each of which is maths, a word, or could be either."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from core.maths.computing import units
from core.maths.parsing import names
from core.maths.parsing.lexer import NAME, WORD
from core.maths.parsing.literals import GROUPED
from core.maths.parsing.unit_symbols import could_be_algebra, read_unit


class PieceKind(Enum):
    NUMBER = auto()
    UNIT = auto()
    LETTERS = auto()
    FUNCTION = auto()  # or any sign that waits for an operand: √, ∫, \frac
    OPERATOR = auto()
    SIGN = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    POSTFIX = auto()
    COMMA = auto()
    WORD = auto()
    STOP = auto()


@dataclass(slots=True)
class Piece:
    kind: PieceKind
    text: str
    start: int
    end: int
    spaced: bool


@dataclass(slots=True)
class Run:
    """Pieces that should be one stretch of maths."""

    pieces: list[Piece] = field(default_factory=list)
    counted: bool = False  # counting words were dropped from it
    guessed: list[Piece] | None = None  # all that it came from, if doubtful words were dropped too
    depth: int = 0
    has_operator: bool = False
    has_sign: bool = False

    def take(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.depth += (piece.kind is PieceKind.OPEN) - (piece.kind is PieceKind.CLOSE)
        self.has_operator |= piece.kind is PieceKind.OPERATOR
        self.has_sign |= piece.kind is PieceKind.SIGN


OPERAND_ENDS = (
    PieceKind.NUMBER,
    PieceKind.UNIT,
    PieceKind.LETTERS,
    PieceKind.CLOSE,
    PieceKind.POSTFIX,
)

# Short words that would otherwise pass for a product of letters.
_SHORT_WORDS = (
    "a i u am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we bc ur "
    "im ya yo um hm ty gn eg ie vs mr ms dr ans any act art ago why try pls plz thx hmm btw tbh "
    "sry fly dry cry sky gym shy the and but not lol omg idk yes lhs rhs"
)
# After a number these name things, however much they look like algebra.
_THINGS = re.compile(
    r"(?:[A-Z]{2,4}s|USD|NTD|TWD|EUR|GBP|pcs|pk[gt]s?|[pq]ts|tb?sps?|wks|ppl"
    r"|(?<= )(?:[pq]t|wk|mo|ea))\b"
)
_LABELS = (
    "step|line|question|problem|part|page|hint|attempt|exercise|chapter|section|example|figure|"
    "lesson|worksheet|option|method|try|task|equation|eq"
)


@cache
def short_words() -> frozenset[str]:
    return frozenset(_SHORT_WORDS.split())


@cache
def _not_maths() -> re.Pattern[str]:
    return re.compile(
        r"<[@#!:a][^<>\s]{2,80}>|https?://\S+|:[a-z_][a-z0-9_+-]{1,40}:|[@#]\w+|\d\u20e3"
        r"|\d{1,2}(?::\d\d)? ?[ap]\.?m\b|(?<!\d:)\d{1,2}:[0-5]\d\b(?!:\d)"
        r"|\d{4}-\d\d-\d\d|\d+(?:st|nd|rd|th)\b"
        rf"|(?!try )(?i:{_LABELS})s? ?#?\d{{1,3}}[a-z]?(?![\w^(]|\.\d| ?[-+*/×÷=^] ?[\d(a-z])"
        r"|第 ?\d+ ?[\u4e00-\u9fff]|(?:步驟|提示|例題|問題) ?\d+|Q\d+[).:](?!\d)|\(\d+ marks?\)"
        r"|(?<![^ .])\([a-e]\)(?= [A-Z\u4e00-\u9fff])|[A-Za-z]+'(?:s|t|m|d|ll|re|ve)\b|[ie]\.[eg]\."
        r"|[ds]\.[pf]\b\.?|_{2,}|\.{2,}"
        r"|P\([^()]{2,30}\)(?= ?= ?[\d.])|\[[A-Z][\w^{}+-]{1,9}\](?= ?=)",
        re.ASCII,
    )


# One word, whatever its letters could mean apart: M&Ms, t-shirts, and the s of "goes up in 6s".
_COMPOUND = re.compile(r"[A-Z]&[A-Z]s?\b|(?:Mrs?|Ms|Dr)\.|[A-Za-z]-(?:ray|([a-z]{4,}))\b")
# Numbers that only tell things apart: Week 1 + Week 2, days 3-4.
_NUMBERED = re.compile(
    r"(?i)(?P<name>[a-z]{3,}) \d\d?(?: ?[-+] ?(?P=name) \d\d?)+(?= ?=)"
    r"|(?:day|week|month|year)s (?P<low>\d\d?)-(?P<high>\d\d?)\b(?! ?[-+*/×÷])"
)
_PER = re.compile(r"/ ?(?:(?:sq|cu)\.? ?(?:[ck]?m|ft|in|yd|mi)\b|([A-Za-z]{2,})\b(?![(^]))")
_PLURAL = re.compile(r"(?i)\b(?:the|both|two|three|(?:up|down|count|counting) in) \d{1,3}$")
_LIST_MARKER = re.compile(
    r" ?(?:\d{1,2}\.(?= [^=]|[^\x00-\x7f])|\(?(?:\d{1,2}|[a-e])\)(?= [^-+*/=×÷^(]|[\u4e00-\u9fff])"
    r"|\*(?= )|-(?= [A-Za-z]{2}|. ?[\u4e00-\u9fff]| [A-Z] ?=))"
)
# Words that may follow maths, and show that a letter before them was no word: "I R so", "a is".
CONJUNCTIONS = "so|and|or|then|because|bc|since|which|but|is|gives|equals|when|where|for"
_ARGUMENT = re.compile(
    rf"[\d^_{{|]| [\d(|√θπ]| (?![aiuI] (?!(?:{CONJUNCTIONS}|sin|cos|tan|log|ln)\b)[a-z]{{3}})\w\b"
)
_TABLE_ROW = re.compile(r"(?:\| [^|]*+(?<= )){2,}\|")
_ID = re.compile(r"[A-Za-z]{3,}(?:-[A-Za-z0-9]+)+(?! ?[=+*/^])")
_PIECE = re.compile(
    r"(?P<NUMBER>(?:\d+(?:,\d+(?![.\d]))?(?:\.\d+)*|(?<![A-Za-z.])\.\d+)"
    r"(?:…| ?[eE][-+]?\d+)?|[π∞∅ℝ])"
    r"|(?P<FUNCTION>\\frac|\\binom|√\[\d\]|[√∫]|[∑Σ](?=_)|d/d[a-z]\b|lim(?![a-z]))"
    r"|(?P<OPERATOR>[-+±∓*×·/÷^_∪])|(?P<SIGN>[=≈≠<≤>≥∈])|(?P<OPEN>[(\[{⟨⦃⌊⌈])"
    r"|(?P<CLOSE>[)\]}⟩⦄⌋⌉])|(?P<BAR>\|)|(?P<COMMA>,)"
    r"|(?P<WORD>[\u4e00-\u9fff](?:(?!第|步驟|提示)[\u4e00-\u9fff])*)"
    r"|(?P<STOP>.)",
    re.ASCII | re.DOTALL,
)


def cut(line: str) -> list[Piece]:
    pieces: list[Piece] = []
    at = marker.end() if (marker := _LIST_MARKER.match(line)) else 0
    while at < len(line):
        if line[at] == " ":
            at += 1
            continue
        kind, end = _next(line, at, pieces)
        pieces.append(Piece(kind, line[at:end], at, end, line[at - 1 : at] == " "))
        at = end
    return pieces


def _next(line: str, at: int, pieces: list[Piece]) -> tuple[PieceKind, int]:
    last = pieces[-1] if pieces else None
    in_calculation = last and last.kind in (PieceKind.OPERATOR, PieceKind.SIGN) and last.end == at
    if not in_calculation and (found := _not_maths().match(line, at)):
        return PieceKind.WORD if "'" in found[0] else PieceKind.STOP, found.end()
    if end := _label_end(line, at, last):
        return PieceKind.WORD, end
    if last and last.kind in (PieceKind.NUMBER, PieceKind.CLOSE) and (end := _unit_end(line, at)):
        return PieceKind.UNIT, end
    if found := NAME.match(line, at):
        return PieceKind.LETTERS, found.end()
    if found := GROUPED.match(line, at):
        return PieceKind.NUMBER, found.end()
    found = _PIECE.match(line, at)
    assert found and found.lastgroup
    if found.lastgroup == "STOP" and (word := WORD.match(line, at)):
        return _word(line, word, last)
    if found[0] == "!" and last and last.end == at and _is_factorial(line, at, pieces):
        return PieceKind.POSTFIX, at + 1
    if found[0] == "→" and any(piece.text == "lim" for piece in pieces[-4:]):
        return PieceKind.OPERATOR, at + 1
    if found[0] == "|" and _TABLE_ROW.fullmatch(line):
        return PieceKind.STOP, at + 1
    if found[0] in "°%" and last and last.kind is PieceKind.LETTERS:
        return PieceKind.UNIT, at + 1
    return PieceKind[found.lastgroup], found.end()


def _label_end(line: str, at: int, last: Piece | None) -> int | None:
    """Where a word ends that is spelt like maths."""
    if (found := _COMPOUND.match(line, at)) and not (found[1] and names.split(found[1])):
        return found.end()
    if found := _NUMBERED.match(line, at):
        is_sum = found["low"] and int(found["low"]) >= int(found["high"])
        return None if is_sum or (found["name"] or "").lower() in names.functions() else found.end()
    if last is None:
        return None
    if last.kind in (PieceKind.NUMBER, PieceKind.UNIT, PieceKind.WORD) and (
        found := _PER.match(line, at)
    ):
        return found.end() if not found[1] or _is_unit(found[1]) else None
    if last.kind is not PieceKind.NUMBER:
        return None
    if re.match(r"s\b(?![/^])", line[at : at + 2]) and _PLURAL.search(line[max(0, at - 20) : at]):
        return at + 1
    return found.end() if (found := _THINGS.match(line, at)) else None


def _is_unit(word: str) -> bool:
    is_symbol = word in units.table() and not could_be_algebra(word)
    return is_symbol or word.lower().removesuffix("s") in units.names()


def _is_factorial(line: str, at: int, pieces: list[Piece]) -> bool:
    """As opposed to an exclamation."""
    if pieces[-1].kind not in (PieceKind.NUMBER, PieceKind.LETTERS, PieceKind.CLOSE):
        return False
    asked = re.search(
        r"(?i)(?:what is|what'?s|compute|calculate|work out|find|evaluate|算|求) ?\d+$",
        line[:at][-20:],
    )
    goes_on = re.match(r"! ?[-+*/×÷=)}]|! ?\d+!", line[at : at + 8])
    beside_another = any(p.kind is PieceKind.POSTFIX for p in pieces[-6:]) and not any(
        p.kind is PieceKind.SIGN for p in pieces[-2:]
    )
    return bool(asked or goes_on or beside_another)


def _unit_end(line: str, at: int) -> int | None:
    if line[at] == "(" and (held := read_unit(line, at + 1)):
        is_unit = line.startswith(")", held[1]) and not could_be_algebra(line[at + 1 : held[1]])
        return held[1] + 1 if is_unit else None
    if not (found := read_unit(line, at)):
        return None
    typed, following = line[at : found[1]], line[found[1] : found[1] + 4]
    if line[at - 1] == " " and len(typed) == 1 and typed.isalpha():
        # "3 a day", and the V of "I=4 V=12".
        if typed in "aw" and re.match(r" [A-Za-z]{2}", following):
            return None
        if re.match(r"=-?[\d.]", following) and "=" in line[max(0, at - 12) : at]:
            return None
    return found[1]


def _word(line: str, found: re.Match[str], last: Piece | None) -> tuple[PieceKind, int]:
    word, at, end = found[1], found.start(), found.end()
    after = line[found.end(1) : found.end(1) + 8]
    follows_operand = last is not None and last.kind in OPERAND_ENDS
    if word in "xX" and follows_operand and re.match(r" ?\.?\d| \(", after):
        return PieceKind.OPERATOR, at + 1
    if word == "U" and last and last.kind is PieceKind.CLOSE and re.match(r" ?[(\[]", after):
        return PieceKind.OPERATOR, at + 1
    if word == "choose" and last and last.kind is PieceKind.NUMBER and re.match(r" \d", after):
        return PieceKind.OPERATOR, found.end(1)
    if word == "of" and last and re.match(r" [\d(]", after):
        is_share = last.text in ("%", ")", "}") or re.search(r"\d/\d+ $", line[max(0, at - 9) : at])
        return PieceKind.OPERATOR if is_share else PieceKind.WORD, at + 2
    if word.lower() in names.functions() and (
        after.startswith("(")
        or (word.lower() in names.bare_functions() and _ARGUMENT.match(line, found.end(1)))
    ):
        return PieceKind.FUNCTION, found.end(1)
    parts = names.split(word)
    tight = (
        last is not None and last.end == at and last.kind not in (PieceKind.WORD, PieceKind.STOP)
    )
    if parts and any(len(part) > 1 and part[0] != "Δ" for part in parts):
        if parts[-1].lower() in names.functions():
            is_applied = after.startswith("(") or _ARGUMENT.match(line, found.end(1))
            return PieceKind.FUNCTION if is_applied else PieceKind.WORD, found.end(1)
        is_maths = re.search("[xyθA-Z]", word[1:]) or word[0] == "x"
        is_maths = is_maths or (tight and re.search("[a-dt]$", word))
        return PieceKind.LETTERS if is_maths and word not in (
            "cost",
            "cosy",
        ) else PieceKind.WORD, end
    if parts in (("π",), ("∞",)) and word != "oo":
        return PieceKind.NUMBER, found.end(1)
    if (
        last
        and last.text == "of"
        and re.fullmatch(r"[A-Z][a-z][A-Za-z]*|[A-Z]+\d+", found[0])
        and len(word) > 1
    ):
        return PieceKind.WORD, end  # a substance: moles of Mg = 0.75
    if parts and _is_product(word, after, last, tight):
        return PieceKind.LETTERS, end
    if word.isupper():
        return PieceKind.WORD, end
    identifier = _ID.match(line, at)
    return PieceKind.WORD, identifier.end() if identifier else found.end(1)


def _is_product(word: str, after: str, last: Piece | None, tight: bool) -> bool:
    follows_operator = last is not None and last.kind in (PieceKind.OPERATOR, PieceKind.SIGN)
    then_prose = re.match(r" [A-Za-z]{2}", after)
    if len(word) == 1:
        return not (word in "aAI" and then_prose and not tight and last and last.text in "=-")
    if word.lower() in short_words():
        if word.isupper() and after.startswith(("=", " =")):
            return True
        attached = tight and last is not None and last.kind not in (PieceKind.OPEN, PieceKind.COMMA)
        hyphenated = last is not None and last.text == "-" and bool(then_prose)
        is_term = attached or (follows_operator and not then_prose) or after[:1] in ("^", "+")
        return len(word) == 2 and is_term and not hyphenated
    if len(word) == 2 or not word.isascii() or not re.search("[aeiou]", word):
        return True
    is_counted = (
        last is not None and last.kind is PieceKind.NUMBER and not tight
    )  # 2 air mattresses
    is_ordered = word[0] == "a" and list(word) == sorted(set(word)) and not is_counted
    return is_ordered or not word[1:].islower() or (tight and bool(re.match("pi[rdfx]", word)))
