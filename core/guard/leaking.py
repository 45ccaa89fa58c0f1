"""Whether a text gives an answer away.

A mention of the answer is a leak unless it is plainly about something else. A number that the
student already has, from the problem or from their own working, leaks only when it is presented
as the answer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.guard import cues
from core.guard.forms import shows
from core.guard.mentions import Mention, Role, mentions, visible
from core.guard.numbers import decimal, numbers_in, unit_of
from core.guard.targets import Form, Target, Value, states, targets
from core.guard.watch import Secret
from core.maths.arithmetic import Size
from core.maths.evaluate import free_symbols
from core.maths.tree import Node

LARGEST_EVERYDAY_COUNT = 10
TIME = (("s", 1),)


def reveals(text: str, secret: Secret, student_said: Sequence[str]) -> bool:
    if not targets(secret.answer) or not re.search(r"[\d=+^]", secret.answer):
        word = re.compile(rf"(?<![a-z]){re.escape(secret.answer.strip())}(?![a-z])", re.IGNORECASE)
        if len(secret.answer.strip()) > 1 and word.search(visible(text)):
            return not word.search(secret.problem)
    lesson = _Lesson(secret, student_said)
    return any(
        lesson.is_leak(mention, target)
        for mention in lesson.read(text)
        for target in targets(secret.answer)
    )


def is_earned(secret: Secret, student_said: Sequence[str]) -> bool:
    """Whether a message ends on the answer, after some working, with no part of it missing."""
    lesson, worked = _Lesson(secret, student_said), False
    wanted = [t for t in targets(secret.answer) if not (isinstance(t, Value) and t.needs_name)]
    for message in student_said:
        worked = worked or lesson.has_working(message)
        stated = [mention for mention in lesson.read(message) if not mention.is_inner]
        if (
            worked
            and any(lesson.is_it(m, t) for m in lesson.ending(message) for t in wanted)
            and all(any(lesson.is_it(m, t) for m in stated) for t in wanted)
        ):
            return True
    return False


@dataclass(frozen=True)
class _Lesson:
    """What the student has in front of them."""

    secret: Secret
    student_said: Sequence[str]

    def read(self, text: str) -> tuple[Mention, ...]:
        return mentions(text, self.variables)

    @cached_property
    def variables(self) -> frozenset[str]:
        forms = (t.node for t in targets(self.secret.answer) if isinstance(t, Form))
        return frozenset().union(*map(free_symbols, forms))

    @cached_property
    def problem(self) -> tuple[Mention, ...]:
        return self.read(self.secret.problem)

    @cached_property
    def givens(self) -> frozenset[Size]:
        return frozenset(n.value for mention in self.problem for n in numbers_in(mention.node))

    @cached_property
    def asked_for(self) -> str:
        """The words after "how many"."""
        return " ".join(cues.following(self.secret.problem, "asks")).lower()

    @cached_property
    def mid_work(self) -> list[Mention]:
        return [
            mention
            for message in self.student_said
            if self.has_working(message)
            for ending in [self.ending(message)]
            for mention in self.read(message)
            if mention not in ending
        ]

    def has_working(self, message: str) -> bool:
        found = self.read(message)
        reasons = len(found) > 1 and cues.has(message, "therefore")
        return reasons or any(mention.is_inner for mention in found)

    def ending(self, message: str) -> list[Mention]:
        """The result that a message ends on, passing over givens as in "20 miles in 4 days"."""
        outer = [mention for mention in self.read(message) if not mention.is_inner]
        for last in reversed(outer):
            digits = decimal(last.node)
            if (
                not (digits and digits.value in self.givens)
                or last.role is Role.RESULT
                or last.name
            ):
                return [last, *(m for m in outer if last.statement == m.node and not m.amount)]
            if cues.ends(last.before, "answer_before"):
                return [last]
        return []

    def is_it(self, mention: Mention, target: Target) -> bool:
        match target:
            case Value():
                return states(mention, target, self.givens)
            case Form(node):
                return not mention.is_inner and shows(mention, node, self.problem)

    def is_leak(self, mention: Mention, target: Target) -> bool:
        if not self.is_it(mention, target):
            return False
        if isinstance(target, Form):
            return True
        if target.needs_name:
            return _is_named(mention, target)
        if mention.is_inner:
            return self._is_substituted(mention, target)
        if _is_named(mention, target) or _is_announced(mention):
            return True
        given = [m for m in self.problem if _repeats(mention, m)]
        computed = [m for m in self.mid_work if _repeats(mention, m)]
        if mention.role is Role.RESULT:
            return not self._is_quoted(mention, given + computed)
        if given and not computed:
            relabelled = all(m.next_word != mention.next_word for m in given)
            return relabelled and self._counts_what_is_asked(mention)
        return not computed and not self._is_about_something_else(mention, target)

    def _is_quoted(self, result: Mention, known: list[Mention]) -> bool:
        """A calculation presents its result, unless it is the problem's or the student's own."""
        attributed = cues.has(cues.clauses(result.before)[-1], "quoting")
        return any(attributed or _numbers(m.statement) == _numbers(result.statement) for m in known)

    def _is_substituted(self, mention: Mention, value: Value) -> bool:
        """Whether the answer is worked with among the problem's numbers, as in 2(4) + 3 = 11."""
        if any(_repeats(mention, m) for m in self.mid_work):
            return False
        own, written = _numbers(mention.node), _numbers(mention.statement)
        if given := [m for m in self.problem if _repeats(mention, m)]:
            # A given may be used as often as the problem uses it.
            uses = [number for number in written if number in own]
            return mention.role is Role.OPERAND and len(uses) > len(given) * len(own)
        if unit_of(mention.node) and value.amount.unit:
            return True
        others = [number in self.givens for number in written if number not in own]
        return mention.role is Role.OPERAND and 2 * sum(others) >= len(others)

    def _counts_what_is_asked(self, mention: Mention) -> bool:
        word = mention.next_word.rstrip("s")
        return bool(word) and word in [w.rstrip("s") for w in cues.words(self.asked_for)]

    def _is_about_something_else(self, mention: Mention, value: Value) -> bool:
        if unit_of(mention.node):
            # "Take 2 minutes" is no answer to a problem in which time plays no part.
            is_timed = cues.has(self.secret.problem, "time") or bool(value.amount.unit)
            return mention.amount is not None and mention.amount.dimension == TIME and not is_timed
        if mention.name or self._counts_what_is_asked(mention):
            return False
        if cues.starts(mention.after, "furniture"):
            return True
        count = numbers_in(mention.node)
        if not mention.in_words or count[0].value > LARGEST_EVERYDAY_COUNT:
            return False
        stands_alone = not mention.next_word or cues.starts(mention.after, "alone")
        # "One" is mostly a pronoun.
        return not stands_alone or (count[0].value == 1 and not cues.ends(mention.before, "result"))


def _numbers(node: Node) -> list[Size]:
    return sorted(number.value for number in numbers_in(node))


def _repeats(mention: Mention, earlier: Mention) -> bool:
    """The same number, and the same unit if both have one. A minus may have been a subtraction."""
    units = unit_of(mention.node), unit_of(earlier.node)
    return (
        earlier.amount is not None
        and _numbers(mention.node) == _numbers(earlier.node)
        and bool(decimal(mention.node)) == bool(decimal(earlier.node))
        and (units[0] == units[1] or not all(units))
    )


def _is_named(mention: Mention, value: Value) -> bool:
    """As in "x = 4", "x is 4" and "the x-coordinate is 4"."""
    if value.name is None:
        return False
    clause = cues.clauses(mention.before)[-1]
    spoken = re.search(rf"(?<![A-Za-z]){re.escape(value.name)}(?![A-Za-z]).{{0,20}}$", clause)
    return mention.name == value.name or (bool(spoken) and cues.ends(clause, "result"))


def _is_announced(mention: Mention) -> bool:
    if mention.in_words and mention.next_word and not cues.starts(mention.after, "alone"):
        return False
    if cues.starts(mention.after, "furniture"):
        return False
    return cues.ends(mention.before, "answer_before") or cues.starts(mention.after, "answer_after")
