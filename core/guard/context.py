"""What the student has in front of them: the problem, and their own working."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from core.goals.goal import Goal, Spotted
from core.goals.identity import Identity
from core.goals.kinds import goal_for
from core.goals.notation import terms_in
from core.guard import cues
from core.guard.forms import shows
from core.guard.mentions import Mention, Position, mentions, visible
from core.guard.numbers import decimal, fraction, numbers_in
from core.guard.targets import SecretForm, SecretValue, Target, Told, states, targets
from core.maths.computing.arithmetic import Size
from core.maths.evaluate import free_symbols
from core.maths.tree import Call, Node, Operation, walk
from core.problem import Problem, Secret
from core.reading.prose import find_maths


@lru_cache(maxsize=256)
def _goal_of(secret: Secret) -> Goal:
    problem = Problem(secret.problem, answer=secret.answer)
    return goal_for(problem, partial(find_maths, number_words=True))


@dataclass(frozen=True)
class Context:
    secret: Secret
    student_said: Sequence[str]
    in_hand: str = ""  # the problem being worked on, which may not be the secret's
    confirmed: Sequence[str] = ()

    @cached_property
    def goal(self) -> Goal:
        return _goal_of(self.secret)

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        """The two sides of an identity are in the problem, and a letter or a time is no value."""
        return (
            () if isinstance(self.goal, Spotted | Identity) else targets(self.goal.problem.answer)
        )

    @cached_property
    def problem(self) -> tuple[Mention, ...]:
        return self.read(self.goal.problem.text)

    @cached_property
    def givens(self) -> frozenset[Size]:
        return frozenset(n.value for mention in self.problem for n in numbers_in(mention.node))

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset[str]().union(*(free_symbols(given.node) for given in self.problem))

    @cached_property
    def wanted(self) -> set[str]:
        """What is asked for, such as "average": after a cue, or only in the last clause."""
        problem = visible(self.secret.problem)
        *rest, last = [clause for clause in cues.clauses(problem) if clause.strip()] or [""]
        named = terms_in(" ".join(cues.following(problem, "asks_for")))
        new = terms_in(last) - terms_in(" ".join(rest)) if rest else set()
        return {term for term in named or new if not term.isdecimal()}

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.goal.problem.text, *self.student_said)

    @cached_property
    def written(self) -> list[Node]:
        """Every part of the maths in the problem and in the student's messages."""
        outer = (m for text in self.sources for m in self.read(text) if not m.is_inner)
        return list(dict.fromkeys(part for mention in outer for part in walk(mention.node)))

    @cached_property
    def right_lines(self) -> list[Node]:
        return [mention.statement for line in self.confirmed for mention in self.read(line)]

    @cached_property
    def mid_work(self) -> list[Mention]:
        """What the student wrote on the way. Neither a guess nor a claimed result is among it."""
        found = []
        for message in filter(self._has_working, self.student_said):
            ending = self._ending(message)
            claimed = [mention.node for mention in ending]
            found += [mention for mention in self.read(message) if mention.node not in claimed]
        return found

    def read(self, text: str) -> tuple[Mention, ...]:
        forms = (target.node for target in self.targets if isinstance(target, SecretForm))
        return mentions(text, frozenset().union(*map(free_symbols, forms)))

    def is_it(self, mention: Mention, target: Target) -> bool:
        match target:
            case SecretValue():
                return states(mention, target, self.givens)
            case SecretForm(node):
                return not mention.is_inner and shows(mention, node, self.problem)

    def is_earned(self) -> bool:
        """Whether a message ends on the answer, after some working, with no part of it missing."""
        wanted = [t for t in self.targets if isinstance(t, SecretForm) or t.told is Told.ANYHOW]
        worked = False
        for message in self.student_said:
            worked = worked or self._has_working(message)
            stated = [mention for mention in self.read(message) if not mention.is_inner]
            if (
                worked
                and any(self.is_it(m, t) for m in self._ending(message) for t in wanted)
                and all(any(self.is_it(m, t) for m in stated) for t in wanted)
            ):
                return True
        return False

    def _has_working(self, message: str) -> bool:
        outer = [mention for mention in self.read(message) if not mention.is_inner]
        reasons = any(
            m.before != outer[0].before and cues.has(m.before, "therefore") for m in outer
        )
        return reasons or any(m.role is Position.RESULT or self._is_set_up(m) for m in outer)

    def _is_set_up(self, mention: Mention) -> bool:
        node = mention.node
        if not isinstance(node, Operation | Call) or decimal(node):
            return False
        is_guess = any(part not in self.givens for part in fraction(node) or ())
        return not is_guess and not any(self.is_it(mention, target) for target in self.targets)

    def _ending(self, message: str) -> list[Mention]:
        """The result that a message ends on, passing over givens as in "20 miles in 4 days"."""
        outer = [mention for mention in self.read(message) if not mention.is_inner]
        for last in reversed(outer):
            digits = decimal(last.node)
            is_given = digits and digits.value in self.givens and last.statement == last.node
            if not is_given or last.whole != last.node or cues.ends(last.before, "answer_before"):
                return [last, *(m for m in outer if m.node in (last.statement, last.whole))]
        return []
