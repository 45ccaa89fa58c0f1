"""A quotient and a remainder: 9 r 2, 商 9 餘 2."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.goals.goal import Spotted
from core.goals.notation import Spot, spelt
from core.maths.verdict import CORRECT, INCORRECT, Judgement


@dataclass(frozen=True)
class Remainder(Spotted):
    ladder = "remainder"

    @property
    def fits(self) -> bool:
        return bool(self.whole(self.problem.answer))

    def spot(self, text: str) -> Iterator[Spot]:
        """A few words may come between: "9 each with 2 left over"."""
        number, words = r"(\d{1,15})(?!\d)", r"[^\d=+*/×÷\n-]{0,24}?"
        backwards = rf"{spelt('remainder')}{words}{number}{words}{spelt('quotient')}{words}{number}"
        for found in re.finditer(backwards, text):
            yield Spot(*found.span(), f"{int(found[2])} r {int(found[1])}")
        for pattern in (
            rf"{number}{words}(?<![A-Za-z]){spelt('remainder')}[^\d\n+*/-]{{0,5}}{number}",
            rf"{number}{words}(?:\d+ ?- ?\d+ ?= ?)?{number}[^\d\n]{{0,12}}?{spelt('left-over')}",
        ):
            for found in re.finditer(rf"(?<![\d./÷*×])(?<![/÷*×-] ){pattern}(?![\d/]|\.\d)", text):
                yield Spot(*found.span(), f"{int(found[1])} r {int(found[2])}")

    def check(self, claim: str) -> Judgement:
        return CORRECT if claim == self.whole(self.problem.answer) else INCORRECT
