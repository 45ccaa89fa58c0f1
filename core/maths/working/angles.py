"""Follows a trigonometric equation, whose roots are too many to list.

Its range is seldom written down, so no root counts as lost. Two things can still be checked: the
algebra, where it is all in one ratio such as cos x, and each angle, by putting it back in.
"""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from core.maths.computing.arithmetic import Size, add
from core.maths.computing.values import Amount, scalar
from core.maths.errors import MathsError
from core.maths.evaluate import Evaluator, branches, free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.solving.solutions import differences, solution_set
from core.maths.tree import (
    ZERO,
    Call,
    Node,
    Symbol,
    calls,
    replaced,
    substituted,
)
from core.maths.working.agreement import in_degrees
from core.maths.working.narrowing import Agrees, Narrowing

# The whole number in "+ 2kπ".
TURNS = frozenset("kn")
# How far a rounded angle may lie from a root.
SLACK_IN_DEGREES = Fraction(1)
SLACK_IN_RADIANS = Fraction(1, 20)
_RATIO = Symbol("ratio")


@dataclass(frozen=True, slots=True)
class Angle:
    unknown: str
    equations: tuple[Node, ...]  # each may be only one case of several
    algebra: Narrowing | None  # of the ratio, where the opening equation has only one

    @staticmethod
    def opened_by(equation: Node, unknown: str) -> "Angle":
        in_ratio = _in_terms_of(ratios(equation, unknown)[0], equation)
        algebra = Narrowing.opened_by(in_ratio, _RATIO.name) if in_ratio else None
        return Angle(unknown, (equation,), algebra)

    def after(self, equation: Node, line: int, agrees: Agrees) -> "Angle | None":
        """None if the equation does not follow."""
        if not ratios(equation, self.unknown):
            return self if self._has_angles(equation) else None
        algebra = self.algebra
        in_ratio = _in_terms_of(ratios(self.equations[0], self.unknown)[0], equation)
        if algebra and in_ratio and not (algebra := algebra.after(in_ratio, line, agrees)):
            return None
        return Angle(self.unknown, (*self.equations, equation), algebra)

    def _has_angles(self, stated: Node) -> bool:
        """Whether all that it gives are roots, in degrees or in radians."""
        stated = substituted(stated, dict.fromkeys(TURNS - {self.unknown}, ZERO))
        for in_unit, slack in ((in_degrees, SLACK_IN_DEGREES), (_as_written, SLACK_IN_RADIANS)):
            options = (o for each in self.equations for o in branches(in_unit(each)))
            gaps = [gap for option in options for gap in differences(option)]
            angles = (root.low for root in solution_set(in_unit(stated), self.unknown))
            if all(any(self._crosses(gap, angle, slack) for gap in gaps) for angle in angles):
                return True
        return False

    def _crosses(self, gap: Node, angle: Size, slack: Fraction) -> bool:
        """Whether the gap between the sides is zero, or changes sign, within `slack` of it."""
        signs = set()
        for nearby in (add(angle, -slack), angle, add(angle, slack)):
            with suppress(MathsError):
                size = scalar(Evaluator({self.unknown: Amount(nearby)}, real=True).value(gap)).size
                signs.add((size > 0) - (size < 0))
        return 0 in signs or len(signs) > 1


def ratios(statement: Node, unknown: str) -> list[Call]:
    return [call for call in calls(TRIGONOMETRIC, statement) if unknown in free_symbols(call)]


def _in_terms_of(ratio: Call, equation: Node) -> Node | None:
    """With the ratio as its unknown, if that leaves no other."""
    rewritten = replaced(equation, ratio, _RATIO)
    return rewritten if free_symbols(rewritten) == {_RATIO.name} else None


def _as_written(node: Node) -> Node:
    return node
