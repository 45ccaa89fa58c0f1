"""Whether a space parts two stretches of maths, or only two factors of one."""

import re

from core.maths.parsing.unit_symbols import COMPOUND, could_be_algebra
from core.reading.scanning.pieces import (
    CONJUNCTIONS,
    OPERAND_ENDS,
    Piece,
    PieceKind,
    Run,
    short_words,
)

_OPERAND_STARTS = (PieceKind.NUMBER, PieceKind.LETTERS, PieceKind.FUNCTION, PieceKind.OPEN)


def joins(run: Run, pieces: list[Piece], at: int) -> bool:
    """Whether the piece at `at` goes on from the run, when only a space may part them."""
    last, piece = run.pieces[-1], pieces[at]
    if not piece.spaced or last.kind not in OPERAND_ENDS or piece.kind not in _OPERAND_STARTS:
        return True
    ahead = pieces[at + 1 : at + 3]
    if run.depth > 0 or any(p.text in ("∫", "lim", "∑", "Σ") for p in run.pieces[:3]):
        return True
    if (
        len(run.pieces) > 2
        and run.pieces[-3].kind is PieceKind.FUNCTION
        and run.pieces[-2].text == "^"
    ):
        return True  # sin^2 still waits for its angle
    if piece.text in ("x", "X") and ahead and ahead[0].kind in _OPERAND_STARTS and ahead[0].spaced:
        return not _starts_clause(pieces, at + 1)
    if (
        last.kind is PieceKind.LETTERS
        and len(run.pieces) == 1
        and last.text.lower() in short_words()
    ):
        return False
    if (
        run.has_sign
        and ahead
        and ahead[0].kind is PieceKind.SIGN
        and piece.kind is PieceKind.LETTERS
    ):
        return False
    match piece.kind:
        case PieceKind.NUMBER if piece.text in ("π", "pi"):
            return True
        case PieceKind.NUMBER if last.kind is PieceKind.UNIT:
            return bool(ahead) and (last.text, ahead[0].text) in COMPOUND
        case PieceKind.NUMBER if (
            last.kind is not PieceKind.NUMBER and ahead and ahead[0].text == "^"
        ):
            return last.kind is PieceKind.CLOSE or last.text == "x"  # ln(5) 5^x
        case PieceKind.NUMBER:
            is_power = len(run.pieces) > 2 and run.pieces[-3].kind is PieceKind.FUNCTION
            is_mixed = last.text.isdigit() and len(ahead) == 2 and ahead[0].text == "/"
            return is_power or (is_mixed and not ahead[0].spaced)
        case PieceKind.LETTERS:
            return _is_further_factor(run, pieces, at)
        case PieceKind.OPEN:
            return last.kind is PieceKind.CLOSE or _is_factor(pieces, at)
    return last.kind is not PieceKind.UNIT or could_be_algebra(last.text)


def _is_further_factor(run: Run, pieces: list[Piece], at: int) -> bool:
    """Whether spaced letters multiply what stands before them, as in 9 x, V = I R and 1 + 7 i."""
    last, letters = run.pieces[-1], pieces[at].text
    following = pieces[at + 1] if at + 1 < len(pieces) else None
    if following and following.text == "^":
        return True
    is_single = len(letters) == 1 or bool(re.fullmatch("d[t-z]", letters))
    if last.kind is PieceKind.UNIT and not (
        is_single and last.text.islower() and could_be_algebra(last.text)
    ):
        return False
    if not is_single and letters.lower() in short_words():
        return False
    if following and following.kind in (PieceKind.OPERATOR, PieceKind.SIGN):
        return letters not in "iu" or last.kind is PieceKind.NUMBER
    if last.text.endswith(("π", "pi")) and letters.lower() not in short_words():
        return True
    is_explained = following and re.match("is$|[是為]|代表", following.text)
    if is_explained and run.has_sign and letters in (piece.text for piece in run.pieces):
        return False  # 2y = 22 y is the hens
    is_option = following and following.kind is PieceKind.CLOSE  # a) 5 b) 6
    if is_option or _starts_clause(pieces, at):
        return False
    return run.has_operator or (is_single and (run.has_sign or letters.islower()))


def _starts_clause(pieces: list[Piece], at: int) -> bool:
    """Whether letters belong with what follows them: "i think", "y is 3", the "r 2" of 9 r 2."""
    if pieces[at].kind is not PieceKind.LETTERS or at + 1 == len(pieces):
        return False
    following, *rest = pieces[at + 1 : at + 3]
    if following.text in ("is", "是", "為"):
        return bool(rest) and rest[0].kind is PieceKind.NUMBER
    if following.kind is PieceKind.WORD:
        return following.text.isascii() and not re.fullmatch(CONJUNCTIONS, following.text)
    return following.kind is PieceKind.NUMBER and following.text not in ("π", "pi")


def _is_factor(pieces: list[Piece], at: int) -> bool:
    """A spaced bracket multiplies in 2 (x + 3) = 10, but is an aside in 12 (3 × 4)."""
    for end in range(at, min(at + 30, len(pieces))):
        if pieces[end].kind in (PieceKind.WORD, PieceKind.STOP, PieceKind.SIGN, PieceKind.COMMA):
            return False
        if pieces[end].kind is PieceKind.CLOSE:
            goes_on = end + 1 < len(pieces) and pieces[end + 1].kind in (
                PieceKind.OPERATOR,
                PieceKind.SIGN,
            )
            return goes_on or (
                end - at > 2 and any(p.kind is PieceKind.LETTERS for p in pieces[at:end])
            )
    return False
