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
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Verdict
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
        if not (is_worked and goal.takes_any_value and goal.needs is Needs.A_SETUP):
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
        options = self._question[1]
        yield from (spot for spot, _ in letters_in(text, options))
        for option in sorted(options, key=lambda each: -len(each.text)):
            if option not in self._values:
                for found in re.finditer(as_typed(option.text), text):
                    is_common = has("empty", option.text) and len(option.text) < 4
                    yield Spot(*found.span(), str(option), True, is_common)
        shapes = {outline(value): option for option, value in self._values.items()}
        for each in self.find(text)[-1:] if shapes else ():
            if outline(each.node) in shapes and (start := text.rfind(each.text)) >= 0:
                option = shapes[outline(each.node)]
                yield Spot(start, start + len(each.text), str(option), True, is_common=True)

    def check(self, claim: str) -> Judgement:
        return CORRECT if claim == str(self._key) else INCORRECT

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
