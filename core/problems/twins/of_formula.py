"""Twins of a problem that has givens and a solution, whether a teacher's or a draft's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, literal, same, size
from core.maths.show import show
from core.maths.tracing import Trace
from core.maths.tree import Node, Number, every, is_literal, replaced
from core.problem import Problem
from core.problems.plan import Plan, work_out
from core.problems.twins.choosing import (
    MOST_PLACES,
    Changes,
    another,
    as_fraction,
    choices,
    is_as_tidy,
    untidiness,
)
from core.problems.twins.givens import fixed_peers, varying_givens
from core.problems.twins.numerals import Numeral, numerals_of, rewritten
from core.reading.forms import form_asked

APART = 0.03  # a twin's answer must not pass for the original's


def formula_twins(plan: Plan, random: Random) -> Iterator[Problem | None]:
    used = frozenset[str]().union(*map(free_symbols, plan.equations))
    if not used or used & plan.givens.keys() - plan.problem.givens.keys():  # on an earlier part
        return
    maker = _Maker(plan, varying_givens(plan), random)
    if not plan.goal.is_reached(maker.answers):
        return
    peers = fixed_peers(plan, maker.varying)
    for changes in choices([*maker.varying.values()], peers, random, maker.fitted):
        try:
            yield maker.twin(changes)
        except MathsError:
            yield None


@dataclass(frozen=True)
class _Maker:
    plan: Plan
    varying: Mapping[str, Numeral]
    random: Random

    @cached_property
    def stated(self) -> list[Numeral]:
        return numerals_of(self.plan.problem.text)

    @cached_property
    def results(self) -> dict[str, float]:
        return {fact.name: fact.trace.value for fact in self.plan.facts}

    @cached_property
    def answers(self) -> dict[int, str]:
        """The result that each of the goal's targets is."""
        last = sorted(self.results, key=lambda name: name == self.plan.asked)
        return {index: name for name in last for index in self.plan.reached(self.results[name])}

    def fitted(self, changes: Changes) -> Changes:
        """Choose the answer first, and then the largest givens so that they lead to it."""
        old = {name: self.results[name] for name in self.answers.values()}
        is_tidy = all(value and untidiness(value) <= MOST_PLACES for value in old.values())
        if not is_tidy or self.random.choice((True, False)):  # half are left to chance
            return changes
        free = sorted(self.varying, key=lambda name: self.varying[name].value)[-len(old) :]
        known = {x: trace for x, trace in self._givens(changes).items() if x not in free}
        for name, value in old.items():
            moved = float(another(as_fraction(abs(value)), self.random))
            known[name] = Trace(moved if value > 0 else -moved)
        with suppress(MathsError):
            found = work_out(self.plan.equations, known)
            for name in found.keys() & free:
                stated = self.varying[name].value
                growth = found[name].value / self.plan.letters[name].value
                changes = changes | {stated: as_fraction(growth * stated)}
        return changes

    def twin(self, changes: Changes) -> Problem | None:
        problem = self.plan.problem
        found = {
            x: t.value for x, t in work_out(self.plan.equations, self._givens(changes)).items()
        }
        if not all(x in found and self._is_sensible(x, found[x]) for x in self.results):
            return None
        text, answer = rewritten(problem.text, changes), self._answer(found)
        if not answer or form_asked(text) != form_asked(problem.text):
            return None
        givens = {x: show(_scaled(self.plan.givens[x], by)) for x, by in self._growth(changes)}
        return replace(
            problem,
            text=text,
            answer=answer,
            givens={**problem.givens, **givens},
            meanings={x: rewritten(words, changes) for x, words in problem.meanings.items()},
        )

    def _growth(self, changes: Changes) -> list[tuple[str, Fraction]]:
        stated = ((name, numeral.value) for name, numeral in self.varying.items())
        return [(name, changes[old] / old) for name, old in stated if old in changes]

    def _givens(self, changes: Changes) -> dict[str, Trace]:
        growth, letters = dict(self._growth(changes)), self.plan.letters
        return {
            x: Trace(letters[x].value * growth.get(x, 1)) for x in letters.keys() - self.results
        }

    def _is_sensible(self, name: str, new: float) -> bool:
        """A share stays below 1, an odd unknown odd, and a result that the text states stays."""
        old = self.results[name]
        is_hidden = name not in self.plan.formulas  # as the first of three odd numbers is
        if is_hidden and not untidiness(old) and round(new - old) % 2:
            return False
        if name in self.answers.values():
            if same(new, old, APART):
                return False
        elif old in self._others:
            return same(new, old)
        return is_as_tidy(new, old) and (abs(new) < 1) == (abs(old) < 1) and (new != 1 or old == 1)

    @cached_property
    def _others(self) -> set[float]:
        givens = {abs(face_value(each) or 0) for each in self.plan.givens.values()}
        return {float(each.value) for each in self.stated} - givens

    def _answer(self, found: Mapping[str, float]) -> str:
        """The key's own words, with the new numbers in them."""
        answer, targets, changes = self.plan.problem.answer, self.plan.goal.targets, {}
        written = {each.value: each for each in numerals_of(answer)}
        for index, target in enumerate(targets):
            name, face = self.answers[index], face_value(target) or 0
            old, si = self.results[name], size(target) or 1
            in_its_unit = 1 if abs(old - face) <= abs(old - si) else face / si
            old, new = old * in_its_unit, found[name] * in_its_unit
            if face < 100 <= new:  # it may be a percentage, or a mark
                return ""
            match [each.value for each in every(Number, target)]:
                case [value] if value in written:  # 36, or 36π
                    by = float(value) / face if not is_literal(target) else 1
                    changes[value] = _written_like(written[value], abs(old * by), abs(new * by))
                case [above, below] if same(abs(face), float(above / below)):
                    share = as_fraction(abs(new))
                    if share.denominator == 1 or not same(float(share), abs(new)):
                        return ""
                    changes |= {
                        above: Fraction(share.numerator),
                        below: Fraction(share.denominator),
                    }
                case [_] if len(targets) == 1 and is_literal(target):  # in standard form
                    return show(_scaled(target, Fraction(new / face), MOST_PLACES + 1))
                case _:
                    return ""
        is_clear = all(changes.values()) and len(changes) >= len(targets)
        return rewritten(answer, changes) if is_clear else ""


def _written_like(numeral: Numeral, old: float, new: float) -> Fraction:
    """Rounded as the old answer was. Nought, if places and figures would round it differently."""
    if same(old, float(numeral.value)):
        is_exact = untidiness(new) <= untidiness(old)
        return Fraction(f"{new:.12g}") if is_exact else Fraction(0)
    zeros = len(numeral.digits) - len(numeral.digits.rstrip("0"))
    places = numeral.places or (0 if round(old) == numeral.value else -zeros)
    rounded = round(Fraction(new), places)
    digits = [len(str(int(each * 10**numeral.places))) for each in (rounded, numeral.value)]
    is_alike = digits[0] == digits[1] and (rounded % 1 or not numeral.places)
    return rounded if is_alike else Fraction(0)


def _scaled(value: Node, by: Fraction, figures: int = 12) -> Node:
    (old,) = every(Number, value)
    (new,) = every(Number, literal(float(f"{float(old.value * by):.{figures}g}")))
    is_decimal = old.figures or new.value % 1
    return replaced(value, old, replace(old, value=new.value, figures=1 if is_decimal else None))
