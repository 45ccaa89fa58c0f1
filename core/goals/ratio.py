"""A ratio, such as 2:3 or 8比12比15. It must be as simple as the key's."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction

from core.goals.goal import Bearing, Needs, Spotted
from core.goals.notation import Spot, spelt
from core.maths.literals import same
from core.maths.verdict import CORRECT, INCORRECT, WRONG_FORM, Judgement

CHANGES_OF_UNIT = (1, 60, 100, 1000)
_SHARE = r"\d{1,9}(?:(?:,\d{3}(?![\d:]))+|\.\d{1,6}|/[1-9]\d{0,5})?"


@dataclass(frozen=True)
class Ratio(Spotted):
    ladder = "ratio"

    @property
    def fits(self) -> bool:
        return ":" in self.problem.answer.replace("：", ":").replace("比", ":") and bool(self._key)

    @property
    def needs(self) -> Needs:
        """Unless the problem only gives a ratio, to be simplified."""
        is_one_step = self.whole(self.problem.text).count(":") == len(self._key) - 1 > 0
        return Needs.NOTHING if is_one_step else Needs.A_STEP

    def spot(self, text: str) -> Iterator[Spot]:
        ratio = rf"{_SHARE}(?: ?(?:[:：]|{spelt('ratio')}) ?{_SHARE}){{1,5}}"
        for found in re.finditer(rf"(?<![\d./*×]){ratio}(?![\d/*×]|\.\d|[a-z])", text):
            yield Spot(*found.span(), ":".join(re.findall(_SHARE, found[0])).replace(",", ""))

    def follow_spot(self, value: str, known: Collection[float], is_open: bool) -> Bearing:
        shares, key = _shares(value), self._key
        given = [_shares(spot.value) for spot in self.spot(self.problem.text)]
        if shares in given and shares != key:
            return Bearing.RESTATES
        if len(shares) != len(key):
            return (
                Bearing.HOLDS if _proportions(shares) in map(_proportions, given) else Bearing.ASIDE
            )
        is_drawn = all(_is_known(share, known) for share in shares)
        if self.check(value) == WRONG_FORM and (is_open or is_drawn):
            return Bearing.HOLDS
        return Bearing.STATES

    def check(self, claim: str) -> Judgement:
        shares, key = _shares(claim), self._key
        if shares == key:
            return CORRECT
        if _proportions(shares) == _proportions(key):
            return WRONG_FORM
        return INCORRECT

    @property
    def _key(self) -> list[Fraction]:
        return _shares(self.whole(self.problem.answer))


def _shares(ratio: str) -> list[Fraction]:
    return [Fraction(share) for share in re.findall(_SHARE, ratio)]


def _is_known(share: Fraction, known: Collection[float]) -> bool:
    return any(same(float(share), number * scale) for number in known for scale in CHANGES_OF_UNIT)


def _proportions(shares: list[Fraction]) -> list[Fraction]:
    return [share / (sum(shares) or 1) for share in shares]
