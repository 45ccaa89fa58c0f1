"""Whether a space parts two stretches of maths, or only two factors of one."""

import re

from core.maths.parsing.unit_symbols import COMPOUND, could_be_algebra
from core.reading.scanning.pieces import CONJUNCTIONS, OPERAND_ENDS, Kind, Piece, Run, short_words

_OPERAND_STARTS = (Kind.NUMBER, Kind.LETTERS, Kind.FUNCTION, Kind.OPEN)


def joins(run: Run, pieces: list[Piece], at: int) -> bool:
    """Whether the piece at `at` goes on from the run, when only a space may part them."""
    last, piece = run.pieces[-1], pieces[at]
    if not piece.spaced or last.kind not in OPERAND_ENDS or piece.kind not in _OPERAND_STARTS:
        return True
    ahead = pieces[at + 1 : at + 3]
    if run.depth > 0 or any(p.text in ("∫", "lim", "∑", "Σ") for p in run.pieces[:3]):
        return True
    if piece.text in ("x", "X") and ahead and ahead[0].kind in _OPERAND_STARTS and ahead[0].spaced:
        return not _starts_clause(pieces, at + 1)
    if last.kind is Kind.LETTERS and len(run.pieces) == 1 and last.text.lower() in short_words():
        return False
    if run.has_sign and ahead and ahead[0].kind is Kind.SIGN and piece.kind is Kind.LETTERS:
        return False
    match piece.kind:
        case Kind.NUMBER if piece.text in ("π", "pi"):
            return True
        case Kind.NUMBER if last.kind is Kind.UNIT:
            return bool(ahead) and (last.text, ahead[0].text) in COMPOUND
        case Kind.NUMBER if last.kind is not Kind.NUMBER and ahead and ahead[0].text == "^":
            return last.kind is Kind.CLOSE or last.text == "x"  # ln(5) 5^x
        case Kind.NUMBER:
            is_power = len(run.pieces) > 2 and run.pieces[-3].kind is Kind.FUNCTION
            is_mixed = last.text.isdigit() and len(ahead) == 2 and ahead[0].text == "/"
            return is_power or (is_mixed and not ahead[0].spaced)
        case Kind.LETTERS:
            return _is_further_factor(run, pieces, at)
        case Kind.OPEN:
            return last.kind is Kind.CLOSE or _is_factor(pieces, at)
    return last.kind is not Kind.UNIT or could_be_algebra(last.text)


def _is_further_factor(run: Run, pieces: list[Piece], at: int) -> bool:
    """Whether spaced letters multiply what stands before them, as in 9 x, V = I R and 1 + 7 i."""
    last, letters = run.pieces[-1], pieces[at].text
    following = pieces[at + 1] if at + 1 < len(pieces) else None
    if following and following.text == "^":
        return True
    is_single = len(letters) == 1 or bool(re.fullmatch("d[t-z]", letters))
    if last.kind is Kind.UNIT and not (
        is_single and last.text.islower() and could_be_algebra(last.text)
    ):
        return False
    if not is_single and letters.lower() in short_words():
        return False
    if following and following.kind in (Kind.OPERATOR, Kind.SIGN):
        return letters not in "iu" or last.kind is Kind.NUMBER
    if last.text.endswith(("π", "pi")) and letters.lower() not in short_words():
        return True
    is_option = following and following.kind is Kind.CLOSE  # a) 5 b) 6
    if is_option or _starts_clause(pieces, at):
        return False
    return run.has_operator or (is_single and (run.has_sign or letters.islower()))


def _starts_clause(pieces: list[Piece], at: int) -> bool:
    """Whether letters belong with what follows them: "i think", "y is 3", the "r 2" of 9 r 2."""
    if pieces[at].kind is not Kind.LETTERS or at + 1 == len(pieces):
        return False
    following, *rest = pieces[at + 1 : at + 3]
    if following.text in ("is", "是", "為"):
        return bool(rest) and rest[0].kind is Kind.NUMBER
    if following.kind is Kind.WORD:
        return following.text.isascii() and not re.fullmatch(CONJUNCTIONS, following.text)
    return following.kind is Kind.NUMBER and following.text not in ("π", "pi")


def _is_factor(pieces: list[Piece], at: int) -> bool:
    """A spaced bracket multiplies in 2 (x + 3) = 10, but is an aside in 12 (3 × 4)."""
    for end in range(at, min(at + 30, len(pieces))):
        if pieces[end].kind in (Kind.WORD, Kind.STOP, Kind.SIGN, Kind.COMMA):
            return False
        if pieces[end].kind is Kind.CLOSE:
            goes_on = end + 1 < len(pieces) and pieces[end + 1].kind in (Kind.OPERATOR, Kind.SIGN)
            return goes_on or (end - at > 2 and any(p.kind is Kind.LETTERS for p in pieces[at:end]))
    return False
