"""Pieces are gathered into runs, each of which should be one stretch of maths."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.reading.scanning.pieces import OPERAND_ENDS, Kind, Piece, short_words

MAX_COUNTING_WORDS = 5

# A counting word names a thing. These carry the sentence on instead.
_CONNECTIVE = re.compile(
    r"(?i:so|and|or|then|is|are|was|were|be|because|bc|since|which|that|but|if|gives?|gets?|got|"
    r"means|equals?|makes?|has|have|thus|hence|therefore|to|by|not|when|where|now|than|leaves)"
    r"|.*(?:所以|因為|然後|答案|[是為得再就則而或和共算])|.{5,}[^\x00-\x7f]"
)
_OPERAND_STARTS = (Kind.NUMBER, Kind.LETTERS, Kind.FUNCTION, Kind.OPEN)


@dataclass(slots=True)
class Run:
    pieces: list[Piece] = field(default_factory=list)
    counted: bool = False  # counting words were dropped from it
    depth: int = 0
    has_operator: bool = False
    has_sign: bool = False

    def take(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.depth += (piece.kind is Kind.OPEN) - (piece.kind is Kind.CLOSE)
        self.has_operator |= piece.kind is Kind.OPERATOR
        self.has_sign |= piece.kind is Kind.SIGN


def gather(pieces: list[Piece]) -> Iterator[Run]:
    run, at = Run(), 0
    while at < len(pieces):
        piece = pieces[at]
        if resumes := _after_counting_words(pieces, at, run):
            run.counted, at = True, resumes
            continue
        is_prose = piece.kind in (Kind.WORD, Kind.STOP) or (
            piece.kind in (Kind.COMMA, Kind.CLOSE) and run.depth <= 0
        )
        if run.pieces and (is_prose or not _joins(run, pieces, at)):
            yield run
            run = Run()
        if not is_prose:
            run.take(piece)
        at += 1
    if run.pieces:
        yield run


def _after_counting_words(pieces: list[Piece], at: int, run: Run) -> int | None:
    """Where the calculation goes on, if words such as "windows each" interrupt it at `at`."""
    if not run.pieces or run.pieces[-1].kind not in (Kind.NUMBER, Kind.UNIT, Kind.CLOSE):
        return None
    end, words = at, 0
    while end < len(pieces) - 1 and words <= MAX_COUNTING_WORDS:
        piece, following = pieces[end], pieces[end + 1]
        is_article = piece.text == "a" and following.kind is Kind.WORD
        if (piece.kind is Kind.WORD and not _CONNECTIVE.fullmatch(piece.text)) or is_article:
            words += 1
        elif not (piece.text in ("/", "(") and following.kind is Kind.WORD) and not (
            piece.text == ")" and any(p.text == "(" for p in pieces[at:end])
        ):
            break
        end += 1
    if not words or end >= len(pieces) - 1:
        return None
    piece, following = pieces[end], pieces[end + 1]
    if piece.kind is Kind.CLOSE and run.depth > 0:
        return end if run.has_operator else None
    if following.kind not in (Kind.NUMBER, Kind.OPEN) and following.text != "?":
        return None
    if piece.text in ("x", "X"):
        piece.kind, piece.text = Kind.OPERATOR, "×"
    if piece.kind is Kind.OPERATOR:
        is_negative = piece.text == "-" and piece.spaced and not following.spaced
        return None if is_negative or _is_new_clause(run, piece) else end
    return end if piece.text in "=≈" and _ends_in_working(run) else None


def _ends_in_working(run: Run) -> bool:
    for piece in reversed(run.pieces):
        if piece.kind in (Kind.OPERATOR, Kind.SIGN):
            return piece.kind is Kind.OPERATOR
    return False


def _is_new_clause(run: Run, operator: Piece) -> bool:
    """A dash after a finished calculation is punctuation."""
    return operator.text == "-" and run.has_sign and run.has_operator and not _ends_in_working(run)


def _joins(run: Run, pieces: list[Piece], at: int) -> bool:
    """Whether the piece at `at` goes on from the run, when only a space may part them."""
    last, piece = run.pieces[-1], pieces[at]
    if not piece.spaced or last.kind not in OPERAND_ENDS or piece.kind not in _OPERAND_STARTS:
        return True
    ahead = pieces[at + 1 : at + 3]
    if run.depth > 0 or any(p.text in ("∫", "lim", "∑", "Σ") for p in run.pieces[:3]):
        return True
    if last.kind is Kind.LETTERS and len(run.pieces) == 1 and last.text.lower() in short_words():
        return False
    if run.has_sign and ahead and ahead[0].kind is Kind.SIGN and piece.kind is Kind.LETTERS:
        return False
    match piece.kind:
        case Kind.NUMBER if piece.text == "π":
            return True
        case Kind.NUMBER if last.kind is Kind.UNIT:
            return bool(ahead) and (last.text, ahead[0].text) in (("h", "min"), ("min", "s"))
        case Kind.NUMBER:
            is_power = len(run.pieces) > 2 and run.pieces[-3].kind is Kind.FUNCTION
            is_mixed = last.text.isdigit() and len(ahead) == 2 and ahead[0].text == "/"
            return is_power or (is_mixed and not ahead[0].spaced)
        case Kind.LETTERS:
            goes_on = bool(ahead) and ahead[0].kind in (Kind.OPERATOR, Kind.SIGN)
            if piece.text.lower() in short_words() or last.kind is Kind.UNIT:
                return goes_on and ahead[0].text == "^"
            then_prose = bool(ahead) and ahead[0].kind is Kind.WORD
            return goes_on or (run.has_operator and not then_prose) or last.text.endswith("π")
        case Kind.OPEN:
            return last.kind is Kind.CLOSE or _is_factor(pieces, at)
    return last.kind is not Kind.UNIT


def _is_factor(pieces: list[Piece], at: int) -> bool:
    """A spaced bracket multiplies in 2 (x + 3) = 10, but is an aside in 12 (3 × 4)."""
    for end in range(at, min(at + 30, len(pieces))):
        if pieces[end].kind in (Kind.WORD, Kind.STOP, Kind.SIGN, Kind.COMMA):
            return False
        if pieces[end].kind is Kind.CLOSE:
            goes_on = end + 1 < len(pieces) and pieces[end + 1].kind in (Kind.OPERATOR, Kind.SIGN)
            return goes_on or (end - at > 2 and any(p.kind is Kind.LETTERS for p in pieces[at:end]))
    return False
