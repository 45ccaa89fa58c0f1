"""Marking one number or quantity: tolerance, rounding and units."""

from dataclasses import dataclass, replace
from fractions import Fraction

from mpmath import mp

from core.maths.computing.arithmetic import (
    Size,
    as_fraction,
    decade,
    divide,
    inexact,
    is_complex,
    is_exact,
    is_infinite,
    rounded,
    same,
    tidy,
)
from core.maths.computing.units import DEGREE, PERCENT, RADIAN
from core.maths.computing.values import Amount
from core.maths.shapes import most_figures
from core.maths.tree import Node, Number, every, is_literal
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict

TOLERANCE = Fraction(1, 1000)
ENOUGH_FIGURES = 3
CLOSE_FIGURES = 2

_TOO_FEW_FIGURES = Judgement(Verdict.CLOSE, Reason.TOO_FEW_FIGURES)


@dataclass(frozen=True, slots=True)
class Written:
    """A value, and what the way it was written says about its precision."""

    amount: Amount
    literal: Number | None  # if it is one number, sign and unit aside
    figures: int  # the most that any decimal in it has
    has_unit: bool

    @staticmethod
    def of(node: Node, amount: Amount) -> "Written":
        literal = every(Number, node)[0] if is_literal(node) else None
        has_unit = bool(amount.unit or amount.dimension)
        return Written(amount, literal, most_figures(node), has_unit)


def mark_amount(student: Written, reference: Written) -> Judgement:
    given, wanted = student.amount, reference.amount
    if wanted.is_change != given.is_change:
        given = replace(given, size=given.extent, is_change=True)
        wanted = replace(wanted, size=wanted.extent, is_change=True)
    wanted = _turning_like(given, wanted)
    number = given.number_in(given.unit)

    def against(target: Size) -> Judgement:
        return _mark_number(number, target, student, reference)

    comparable = given.dimension == wanted.dimension and not _is_share_for_angle(given, wanted)
    target = wanted.number_in(given.unit) if comparable else None
    if comparable and (judgement := against(target)) != INCORRECT:
        return judgement
    if any(against(each) != INCORRECT for each in _with_unit_left_out(student, wanted)):
        return Judgement(Verdict.CLOSE, Reason.MISSING_UNIT)
    as_written = against(wanted.number_in(wanted.unit))
    if as_written != INCORRECT:
        if not reference.has_unit and _only_labels(given, reference):
            return as_written
        is_angle = DEGREE in (given.unit, wanted.unit) and comparable
        if is_angle or not comparable or _slip(number, target) != Reason.POWER_OF_TEN:
            reason = Reason.DEGREES_FOR_RADIANS if is_angle else Reason.WRONG_UNIT
            return Judgement(Verdict.INCORRECT, reason)
    if comparable:
        return Judgement(Verdict.INCORRECT, _slip(number, target))
    both_have_units = student.has_unit and reference.has_unit
    return Judgement(Verdict.INCORRECT, Reason.WRONG_UNIT if both_have_units else None)


def _turning_like(given: Amount, wanted: Amount) -> Amount:
    """Hz and rpm count whole turns, so 1 Hz is 2π rad/s."""

    def counts_turns(amount: Amount) -> bool:
        return any(symbol.endswith(("Hz", "rpm")) for symbol, _ in amount.unit)

    def counts_angle(amount: Amount) -> bool:
        return bool({*DEGREE, *RADIAN} & {*amount.unit})

    power = (counts_angle(given) and counts_turns(wanted)) - (
        counts_turns(given) and counts_angle(wanted)
    )
    return replace(wanted, size=inexact(wanted.size) * (2 * mp.pi) ** power) if power else wanted


def _is_share_for_angle(a: Amount, b: Amount) -> bool:
    return PERCENT in (a.unit, b.unit) and (
        a.unit in (DEGREE, RADIAN) or b.unit in (DEGREE, RADIAN)
    )


def _only_labels(given: Amount, reference: Written) -> bool:
    """Where the key is a bare 36, "36 minutes" and 36° are right, but 36% is not."""
    return bool(given.dimension or (given.unit == DEGREE and reference.literal))


def _with_unit_left_out(student: Written, wanted: Amount) -> list[Size]:
    """The numbers that would be right but for a unit: 250 or 0.25 for 250 mA, 68 F for 20 °C."""
    if not student.has_unit:
        return [wanted.number_in(wanted.unit), wanted.size]
    if wanted.dimension != (("K", 1),):
        return []
    match student.amount.unit:
        case (("C" | "F" as scale, 1),):
            return [wanted.number_in(((f"°{scale}", 1),))]
        case (("°", 1),) if wanted.unit != wanted.dimension:
            return [wanted.number_in(wanted.unit)]
    return []


def _mark_number(number: Size, target: Size, student: Written, reference: Written) -> Judgement:
    if same(number, target):
        return CORRECT
    if is_complex(number) or is_complex(target):
        parts = [(tidy(inexact(z).real), tidy(inexact(z).imag)) for z in (number, target)]
        verdicts = {_mark_number(a, b, student, reference) for a, b in zip(*parts, strict=True)}
        return CORRECT if verdicts == {CORRECT} else INCORRECT
    if not number or not target or is_infinite(number) or is_infinite(target):
        return INCORRECT
    given, wanted = as_fraction(number), as_fraction(target)
    near = abs(given - wanted) <= TOLERANCE * abs(wanted)
    # 1e3 is as exact as 1000.
    counts = student.figures == 1 and given.denominator == wanted.denominator == 1
    if counts and not (reference.figures or reference.has_unit):
        return INCORRECT
    if figures := student.figures:
        # 2401.0 is another whole number than 2400, and no approximation of it.
        are_whole = given.denominator == wanted.denominator == 1 and not reference.figures
        if near and not (are_whole and student.literal and figures > decade(given)):
            return CORRECT
        if student.literal and student.literal.is_cut and _begins(given, wanted, figures):
            return _by_figures(max(figures, CLOSE_FIGURES))
        if rounded(wanted, figures) != given:
            return INCORRECT
        return _by_figures(figures)
    if student.literal and given.denominator == 1:
        return _mark_whole(given, target, student, reference)
    # An exact answer, such as 1/6, against a key that was rounded.
    if reference.figures >= ENOUGH_FIGURES and reference.literal:
        return CORRECT if near or rounded(given, reference.figures) == wanted else INCORRECT
    return INCORRECT


def _begins(given: Fraction, wanted: Fraction, figures: int) -> bool:
    """Whether these are its first figures, as 0.166 are of 1/6."""
    step = Fraction(10) ** (decade(wanted) - figures + 1)
    return int(wanted / step) * step == given


def _by_figures(figures: int) -> Judgement:
    if figures >= ENOUGH_FIGURES:
        return CORRECT
    return _TOO_FEW_FIGURES if figures == CLOSE_FIGURES else INCORRECT


def _mark_whole(given: Fraction, target: Size, student: Written, reference: Written) -> Judgement:
    """A whole number can be the rounding of a decimal quantity, but not of an exact count."""
    wanted = as_fraction(target)
    measured = reference.has_unit or reference.literal
    if wanted.denominator == 1 and is_exact(target):
        is_decimal = bool(reference.figures and measured)
    else:
        has_unit = student.has_unit or reference.has_unit
        is_decimal = bool(reference.figures or has_unit or not is_exact(target))
    if not is_decimal:
        return INCORRECT
    # Its trailing zeros may or may not be significant.
    digits = str(abs(given))
    fewest = len(digits.rstrip("0"))
    possible = range(fewest, max(fewest, ENOUGH_FIGURES) + 1)
    return _by_figures(max((n for n in possible if rounded(wanted, n) == given), default=0))


def _slip(number: Size, target: Size) -> Reason | None:
    if not number or not target or is_infinite(number) or is_infinite(target):
        return None
    ratio = divide(number, target)
    if is_complex(ratio):
        return Reason.WRONG_SIGN if same(inexact(number).conjugate(), target) else None
    ratio = as_fraction(ratio)

    def is_about(factor: Fraction) -> bool:
        return bool(abs(ratio / factor - 1) < 5 * TOLERANCE)

    if is_about(Fraction(-1)):
        return Reason.WRONG_SIGN
    tens = decade(ratio * Fraction(101, 100))
    if tens and is_about(Fraction(10) ** tens):
        return Reason.POWER_OF_TEN
    radian = Fraction(572958, 10000)
    return Reason.DEGREES_FOR_RADIANS if is_about(radian) or is_about(1 / radian) else None
