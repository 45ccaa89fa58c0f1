"""One of several lettered options. A letter alone is a guess."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from core.goals.goal import Goal, Needs, Spotted
from core.goals.notation import Spot, as_typed, has, letters_in
from core.maths.compare import compare
from core.maths.literals import amount
from core.maths.shapes import outline
from core.maths.tree import Node, last_term
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict
from core.options import Option, option_named, split_options
from core.problem import Problem


@dataclass(frozen=True)
class Choice(Spotted):
    ladder = "choice"

    @property
    def fits(self) -> bool:
        return self._key is not None

    def or_simpler(self, goal_of: Callable[[Problem], Goal]) -> Goal:
        """Where the question can be worked without its options, a letter is just its value."""
        assert self._key is not None
        stem, options = self._question
        goal = goal_of(replace(self.problem, text=stem, answer=self._key.text))
        is_worked = self.task or (re.search(r"\d", stem) and not has("which", stem))
        if not (is_worked and goal.fits and goal.takes_any_value and goal.needs is Needs.A_SETUP):
            return self
        values = [self._values.get(option) for option in options]
        right = [v for v in values if v and goal.judge(v).verdict is Verdict.CORRECT]
        return replace(goal, options=options) if all(values) and len(right) == 1 else self

    @property
    def needs(self) -> Needs:
        values = [value for value in self._values.values() if amount(last_term(value))]
        is_worked = len(values) == len(self._question[1]) and re.search(r"\d", self._question[0])
        return Needs.A_STEP if is_worked else Needs.A_REASON

    def spot(self, text: str) -> Iterator[Spot]:
        """An option's text may hold a letter, or another option's text, so the longest is first."""
        options = sorted(self._question[1], key=lambda each: (-len(each.text), each != self._key))
        typed = [
            Spot(*found.span(), str(option), True, _is_common(option))
            for option in options
            for found in re.finditer(as_typed(option.text), text)
            if option not in self._values or not text.replace(found[0], "").strip(" $.")
        ]
        letters = [spot for spot, _ in letters_in(text, options)]
        for spot in sorted([*letters, *typed], key=lambda spot: spot.start - spot.end):
            is_twofold = len(self._meanings(text[spot.start : spot.end])) > 1
            yield replace(spot, value="") if is_twofold else spot
        for each in self.find(text)[-1:] if self._values else ():
            if option := self._option_of(each.node):
                is_whole = len(self.find(text)) == 1 and not (each.before or each.after)
                said = text if is_whole else each.text
                if (start := text.rfind(said)) >= 0:
                    yield Spot(start, start + len(said), str(option), True, not is_whole)

    def check(self, claim: str) -> Judgement:
        if len(meanings := self._meanings(claim)) > 1:
            return Judgement(Verdict.UNCLEAR, Reason.AMBIGUOUS, meanings)
        return CORRECT if claim == str(self._key) else INCORRECT

    def _meanings(self, said: str) -> tuple[str, ...]:
        """An A may be the first option, or the amperes of the second."""
        options = self._question[1]
        return tuple(str(x) for x in options if said.upper() in (x.letter, x.text.upper()))

    def _option_of(self, node: Node) -> Option | None:
        same = [option for option, value in self._values.items() if value == node]
        alike = [x for x, value in self._values.items() if outline(value) == outline(node)]
        return max(same or alike, key=lambda option: option == self._key, default=None)

    @cached_property
    def _question(self) -> tuple[str, tuple[Option, ...]]:
        return split_options(self.problem.text, self.problem.answer)

    @cached_property
    def _key(self) -> Option | None:
        """It is named by its letter or its text, or it is the only one with the key's value."""
        options = self._question[1]
        if not options or (named := option_named(self.problem.answer, options)):
            return named if options else None
        answer = Goal(self.problem, self.find, self.task).answer
        equal = [x for x, value in self._values.items() if compare(value, answer) == CORRECT]
        return equal[0] if len(equal) == 1 else None

    @cached_property
    def _values(self) -> dict[Option, Node]:
        """Of the options that are one stretch of maths, with at most a noun."""
        found = {option: self.find(option.text) for option in self._question[1]}
        return {
            option: each[0].node
            for option, each in found.items()
            if len(each) == 1 and not each[0].before and " " not in each[0].after
            if re.search(r"\d|\W", each[0].text) and re.search(r"[\d=^√π]", option.text)
        }


def _is_common(option: Option) -> bool:
    """Such as "yes" and 不變, which a sentence may hold by chance."""
    return len(option.text) < 4 and has("empty", option.text)
