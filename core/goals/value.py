"""One number, with its unit if it has one."""

import re
from dataclasses import dataclass
from functools import cached_property

from core.goals.goal import Goal
from core.goals.notation import spelt
from core.maths.compare import compare
from core.maths.literals import amount, dimension, same, size, unit_of
from core.maths.tree import ONE, Node, Quantity, Symbol, is_literal, last_term, rewrite, terms_of
from core.maths.verdict import CORRECT, WRONG_FORM, Judgement, Verdict, best
from core.problem import Source

KEY_IS_EXACT = 1e-3
DEGREES_OF_POWER = {(("°", 1),), (("kWh", 1),)}  # in Taiwan, 度 is both


@dataclass(frozen=True)
class Value(Goal):
    @property
    def fits(self) -> bool:
        return self.task is None and amount(self.answer) is not None

    @cached_property
    def answer(self) -> Node:
        """The letter of `x = 9` is the teacher's, and a student may use another."""
        answer = Goal(self.problem, self.find).answer
        return last_term(answer) if isinstance(terms_of(answer)[0], Symbol) else answer

    def compare(self, claim: Node) -> Judgement:
        """Where the key gives no unit, the claim's is a label: "33 hours" for 33."""
        claim = last_term(claim)
        if {unit_of(claim), unit_of(self.answer)} == DEGREES_OF_POWER:
            claim = Quantity(_bare(claim), unit_of(self.answer))
        claims = [claim] if unit_of(self.answer) else [claim, _bare(claim)]
        answers = [self.answer]
        if self.problem.source is Source.DRAFT and not unit_of(claim):  # nor is a draft's unit sure
            answers.append(_bare(self.answer))
        judgements = [compare(each, answer) for each in claims for answer in answers]
        if unit_of(claim) and self._asks_for_its_unit and not _share_a_unit(claim, self.answer):
            return WRONG_FORM if CORRECT in judgements else judgements[0]
        judgement = min(judgements, key=lambda each: list(Verdict).index(each.verdict))
        if judgement.verdict is Verdict.INCORRECT and (exact := self._unrounded(claim)):
            better = best(compare(each, exact) for each in claims)
            return better if better.verdict is Verdict.CORRECT else judgement
        return judgement

    @cached_property
    def _asks_for_its_unit(self) -> bool:
        """As "how many km" does."""
        words = re.findall(rf"{spelt('in-unit')} ?([^\s\d?？.,。，]+)", self.problem.text)
        named = (each.node for word in words for each in self.find(f"1 {word}"))
        return bool(unit_of(self.answer)) and unit_of(self.answer) in map(unit_of, named)

    def _unrounded(self, claim: Node) -> Node | None:
        """The value of the key's own solution, for an exact claim or a coarsely rounded key."""
        exact = self.worked
        if not (exact and amount(exact)) or dimension(exact) != dimension(self.answer):
            return None
        key_will_do = is_literal(claim) and same(size(exact), size(self.answer), KEY_IS_EXACT)
        return None if key_will_do or self.problem.is_drafted else exact


def _share_a_unit(first: Node, second: Node) -> bool:
    """Under any of its names: kph is km/h, and mL is cm³."""
    one, other = (size(Quantity(ONE, unit_of(each))) for each in (first, second))
    return same(one, other)


def _bare(value: Node) -> Node:
    return rewrite(value, lambda part: part.magnitude if isinstance(part, Quantity) else None)
