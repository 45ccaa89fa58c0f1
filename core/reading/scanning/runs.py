"""Pieces are gathered into runs, across the words that only say what a number counts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from core.maths.parsing.normalise import spoken_sign
from core.reading.scanning.pieces import Piece, PieceKind, Run
from core.reading.scanning.spacing import joins

MAX_COUNTING_WORDS = 5
MAX_LEADING_WORDS = 3
MAX_DOUBTFUL_PIECES = 12

# A counting word names a thing. These carry the sentence on instead.
CONNECTIVE = re.compile(
    r"(?i:so|and|or|then|is|are|was|were|be|because|bc|since|which|that|but|if|gives?|gets?|got|"
    r"means|equals?|makes?|has|have|thus|hence|therefore|to|by|not|when|where|now|than|leaves)"
    r"|.*(?:所以|因為|然後|答案|[是為得再就則而或和共算])|.{5,}[^\x00-\x7f]"
)
# No calculation goes on across these.
_NEW_CLAUSE = re.compile(
    r"(?i:so|then|or|because|bc|since|but|if|thus|hence|therefore|when|where|not)"
    r"|.*(?:所以|因為|然後|答案|[再則或]).*"
)
_YIELDS = re.compile(r" (?:is|are|makes?|gives?|leaves)$|.[是得]$")


class _Bridge(NamedTuple):
    """The way over some words that interrupt a calculation."""

    end: int
    is_sure: bool
    sign: Piece | None = None  # one that the words stood for


def gather(pieces: list[Piece], *, guess: bool) -> Iterator[Run]:
    """With `guess`, a run also crosses words that may well end it, and notes that it did."""
    run, start, at, is_sure = Run(), 0, 0, True
    while at < len(pieces):
        piece = pieces[at]
        if (bridge := _bridge(pieces, at, run)) and (guess or bridge.is_sure):
            run.counted, at, is_sure = True, bridge.end, is_sure and bridge.is_sure
            if bridge.sign:
                run.take(bridge.sign)
            continue
        is_prose = piece.kind in (PieceKind.WORD, PieceKind.STOP) or (
            piece.kind in (PieceKind.COMMA, PieceKind.CLOSE) and run.depth <= 0
        )
        if run.pieces and (is_prose or not joins(run, pieces, at)):
            yield run if is_sure else replace(run, guessed=pieces[start : at + is_prose])
            run, is_sure = Run(), True
        if not is_prose:
            start = start if run.pieces else at
            run.take(piece)
        at += 1
    if run.pieces:
        yield run if is_sure else replace(run, guessed=pieces[start:])


def _bridge(pieces: list[Piece], at: int, run: Run) -> _Bridge | None:
    if not run.pieces or (end := _words_end(pieces, at)) == at:
        return None
    words = pieces[at:end]
    if run.pieces[-1].kind in (PieceKind.OPERATOR, PieceKind.SIGN):  # 5 + another 3 = a total of 8
        is_short = len(words) <= MAX_LEADING_WORDS and words[0].spaced
        goes_on = is_short and end < len(pieces) and pieces[end].kind is PieceKind.NUMBER
        return _Bridge(end, is_sure=False) if goes_on and _ends_in_working(run, skip=1) else None
    if run.pieces[-1].kind not in (PieceKind.NUMBER, PieceKind.UNIT, PieceKind.CLOSE):
        return None
    if bridge := _to_next_sign(pieces, words, end, run):
        return bridge
    is_result = run.has_sign and run.has_operator and not _ends_in_working(run)
    if is_result and words[0].text in "/-":  # = 240 g/elephant
        return _Bridge(at + 1, is_sure=True)
    return None


def _to_next_sign(pieces: list[Piece], words: list[Piece], end: int, run: Run) -> _Bridge | None:
    """Where the calculation goes on after words such as "windows each"."""
    piece, following = [*pieces[end : end + 2], None, None][:2]
    is_sure = _only_count(words)
    if piece and piece.kind is PieceKind.NUMBER:
        return _spoken(words, end, run)
    if not piece or not following:
        return None
    if piece.kind is PieceKind.CLOSE and run.depth > 0:
        return _Bridge(end, is_sure) if run.has_operator else None
    if following.kind not in (PieceKind.NUMBER, PieceKind.OPEN) and following.text != "?":
        if following.kind is not PieceKind.WORD:
            return None
        is_sure = False
    if piece.text in ("x", "X"):
        return _Bridge(end + 1, is_sure, replace(piece, kind=PieceKind.OPERATOR, text="×"))
    if piece.kind is PieceKind.OPERATOR:
        is_negative = piece.text == "-" and piece.spaced and not following.spaced
        return None if _is_new_clause(run, piece) else _Bridge(end, is_sure and not is_negative)
    return _Bridge(end, is_sure) if piece.text in "=≈" and _ends_in_working(run) else None


def _spoken(words: list[Piece], end: int, run: Run) -> _Bridge | None:
    """3 boxes times 12 eggs is 36."""
    said = " ".join(word.text for word in words[-3:])
    sign = spoken_sign(said) or ("=" if _YIELDS.search(said) else None)
    if len(words) > MAX_COUNTING_WORDS:
        return None
    if sign == "=" and _ends_in_working(run) and _only_count(words[:-1]):
        return _Bridge(end, False, replace(words[-1], kind=PieceKind.SIGN, text=sign))
    if sign and sign in "+-×÷" and not run.has_sign:
        return _Bridge(end, False, replace(words[-1], kind=PieceKind.OPERATOR, text=sign))
    return None


def _words_end(pieces: list[Piece], at: int) -> int:
    """Where a stretch of words ends, with the marks inside it: "(per T-shirt)", "eggs/box"."""
    end, depth = at, 0
    while end < min(len(pieces), at + MAX_DOUBTFUL_PIECES):
        piece = pieces[end]
        following = pieces[end + 1] if end + 1 < len(pieces) else piece
        is_hyphen = piece.text == "-" and not (piece.spaced or following.spaced)
        is_inside = following.kind is PieceKind.WORD and (
            piece.text in ("a", "/", "(")
            or is_hyphen
            or (end > at and piece.text in ".,&" and following.text.islower())
        )
        is_name = (
            piece.kind is PieceKind.LETTERS
            and piece.text.isupper()
            and following.kind is PieceKind.WORD
        )
        if _NEW_CLAUSE.fullmatch(piece.text):
            break
        if not (
            piece.kind is PieceKind.WORD or is_inside or is_name or (depth and piece.text == ")")
        ):
            break
        depth += (piece.text == "(") - (piece.text == ")")
        end += 1
    return end


def _only_count(words: list[Piece]) -> bool:
    """Whether they are surely no more than what the number before them counts."""
    named = [word for word in words if word.text not in ("/", "(", ")")]
    return len(named) <= MAX_COUNTING_WORDS + 1 and all(
        word.text == "a" or (word.kind is PieceKind.WORD and not CONNECTIVE.fullmatch(word.text))
        for word in named
    )


def _ends_in_working(run: Run, skip: int = 0) -> bool:
    """Whether an operator stands after the last sign. `skip` leaves a closing sign out."""
    for back, piece in enumerate(reversed(run.pieces)):
        if piece.kind is PieceKind.OPERATOR or (piece.kind is PieceKind.SIGN and back >= skip):
            return piece.kind is PieceKind.OPERATOR
    return False


def _is_new_clause(run: Run, operator: Piece) -> bool:
    """A dash after a finished calculation is punctuation."""
    return operator.text == "-" and run.has_sign and run.has_operator and not _ends_in_working(run)
