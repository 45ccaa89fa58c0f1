"""A chemical equation, balanced by atoms and charge in lowest whole numbers."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from core.goals.goal import Bearing, Needs, Spotted
from core.goals.notation import Spot
from core.maths.chemistry import CHARGE, Reaction, audit, balanced, find_reaction, read_reaction
from core.maths.verdict import CORRECT, Judgement, Reason, Verdict

MAX_ROWS = 6
_ARROW = re.compile(r"[-=]>|[→⟶⇌⇄=]")


@dataclass(frozen=True)
class Balance(Spotted):
    ladder = "balance"

    @property
    def fits(self) -> bool:
        return self._key is not None

    @property
    def needs(self) -> Needs:
        return Needs.NOTHING

    def spot(self, text: str) -> Iterator[Spot]:
        assert self._key is not None
        counts = re.findall(r"\d+", text) if re.fullmatch(r"[\d\s,:]{1,40}", text) else []
        if len(counts) == len(self._key.species) and all(map(int, counts)):
            terms = tuple(zip(map(Fraction, counts), self._key.species, strict=True))
            split = len(self._key.left)
            yield Spot(0, len(text), str(Reaction(terms[:split], terms[split:])))
        for row in list(re.finditer(r".+", text))[-MAX_ROWS:]:
            said = find_reaction(row[0], self._key) if _ARROW.search(row[0]) else None
            if said and set(said.species) & set(self._key.species):
                words = re.match(r"(?:[a-z']{2,}\W+|[^\x00-\x7f]\W*)*", row[0])
                yield Spot(row.start() + (words.end() if words else 0), row.end(), str(said))

    def follow_spot(self, value: str, known: Collection[float], is_open: bool) -> Bearing:
        """It is on the way if the numbers put in so far are in the answer's proportions."""
        assert self._key is not None
        said = read_reaction(value, self._key)
        if not said.has_species_of(self._key) or not audit(said).out:
            return Bearing.STATES
        wanted = dict(zip(self._key.species, self._key.coefficients, strict=True))
        scales = {n / wanted[species] for n, species in said.left + said.right if n != 1}
        return (Bearing.RESTATES, Bearing.HOLDS, Bearing.STATES)[min(len(scales), 2)]

    def check(self, claim: str) -> Judgement:
        assert self._key is not None
        said = read_reaction(claim, self._key)
        if not said.has_species_of(self._key):
            return Judgement(Verdict.INCORRECT, Reason.OTHER_SPECIES)
        found = audit(said)
        if found.out:
            what = found.out[0].what
            reason = Reason.CHARGE_OUT if what == CHARGE else Reason.ELEMENT_OUT
            return Judgement(Verdict.INCORRECT, reason, about=what)
        is_the_keys = said.coefficients == self._key.coefficients
        return (
            CORRECT
            if found.is_lowest or is_the_keys
            else Judgement(Verdict.CLOSE, Reason.NOT_LOWEST)
        )

    @cached_property
    def _key(self) -> Reaction | None:
        """The key may give only the numbers: "1, 5, 3, 4"."""
        answer = self.problem.answer
        if self.task and self.task.reaction and re.fullmatch(r"[\d\s,:，、()]+", answer):
            return balanced(self.task.reaction)
        has_formula = _ARROW.search(answer) and re.search(
            r"[A-Z][a-z]|[A-Z]\w?[\d₂-₉]|->|→", answer
        )
        reaction = read_reaction(answer) if has_formula else None
        return reaction if reaction and ("=" not in answer or not audit(reaction).out) else None
