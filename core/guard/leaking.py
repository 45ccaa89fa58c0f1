"""Whether a text gives an answer away.

A mention of the answer is a leak unless it is plainly about something else. A number that the
student already has, from the problem or from their own working, leaks only when it is presented
as the answer.
"""

import re

from core.guard import cues
from core.guard.lesson import Lesson
from core.guard.mentions import Mention, Role, visible
from core.guard.numbers import bases, decimal, numbers_in, unit_of
from core.guard.targets import Form, Target, Told, Value
from core.maths.computing.arithmetic import Size
from core.maths.show import show
from core.maths.tree import Node, Number
from core.maths.verdict import Verdict
from core.reading.spots import spots_in, stated_in

LARGEST_EVERYDAY_COUNT = 10
MOST_FURNITURE = 20
TELLING_FIGURES = 3  # a number as long as this does not turn up by chance
TIME = (("s", 1),)


def reveals(text: str, lesson: Lesson) -> bool:
    return _spells_out(text, lesson) or any(
        lesson.is_it(mention, target) and _is_leak(mention, target, lesson)
        for mention in lesson.read(text)
        for target in lesson.targets
    )


def _spells_out(text: str, lesson: Lesson) -> bool:
    """An answer in its own notation. One that the problem lists leaks only if it is put forward."""
    goal, text = lesson.goal, visible(text)
    listed = {spot.value for spot in spots_in(lesson.secret.problem, goal)}
    put_forward = [spot for spot, line in stated_in(text, goal) if not line.is_option]
    return any(
        spot in put_forward or not (spot.is_common or spot.is_maths or spot.value in listed)
        for spot in spots_in(text, goal)
        if spot.value and goal.check(spot.value).verdict is Verdict.CORRECT
        if not (spot.value in listed and not spot.is_word)
    )


def _is_leak(mention: Mention, target: Target, lesson: Lesson) -> bool:
    if isinstance(target, Form):
        return True
    if target.told is Told.BY_NAME:
        return _is_named(mention, target)
    if target.told is Told.AS_BOUND:
        return cues.ends(mention.before, "bound")
    given = [m for m in lesson.problem if _repeats(mention, m)]
    computed = [m for m in lesson.mid_work if _repeats(mention, m)]
    if mention.is_inner:
        return not computed and _is_substituted(mention, target, len(given), lesson)
    if _is_named(mention, target) or _is_announced(mention):
        return True
    if computed and not given and cues.starts(mention.after, "correcting"):
        return True
    is_theirs = cues.has(cues.clauses(mention.before)[-1], "quoting")
    if mention.role is Role.RESULT:
        return not any(is_theirs or _same_calculation(mention, m) for m in given + computed)
    is_stated = cues.ends(mention.before, "result")
    if given:
        # The 5 of "5 kg" is a given only as long as it keeps its kg.
        is_stripped = not unit_of(mention.node) and all(unit_of(m.node) for m in given)
        if is_stripped and (is_stated or mention.name) and not is_theirs:
            return True
        is_relabelled = all(m.next_word != mention.next_word for m in given + computed)
        return is_relabelled and _counts_what_is_asked(mention, lesson)
    if computed:
        is_renamed = mention.name not in (None, *(m.name for m in computed))
        return not is_theirs and (is_renamed or (is_stated and "?" not in mention.after))
    return not _is_about_something_else(mention, target, lesson)


def _is_substituted(mention: Mention, value: Value, times_given: int, lesson: Lesson) -> bool:
    """Whether the answer is worked with among the problem's numbers, as in 2(4) + 3 = 11."""
    own, written = _operands(mention.node), _operands(mention.statement)
    is_arithmetic = mention.role is Role.OPERAND
    if times_given:
        # A given may be used as often as the problem uses it.
        return is_arithmetic and sum(n in own for n in written) > times_given * len(own)
    if (unit_of(mention.node) and value.amount.unit) or _is_telling(mention.node):
        return True
    others = [number in lesson.givens for number in written if number not in own]
    leads = written[:1] == own and cues.ends(mention.before, "answer_before")
    return is_arithmetic and (leads or 2 * sum(others) >= len(others))


def _is_about_something_else(mention: Mention, value: Value, lesson: Lesson) -> bool:
    if unit_of(mention.node):
        # "Take 2 minutes" is no answer to a problem in which time plays no part.
        is_timed = cues.has(lesson.secret.problem, "time") or bool(value.amount.unit)
        return mention.amount is not None and mention.amount.dimension == TIME and not is_timed
    if mention.name or _counts_what_is_asked(mention, lesson):
        return False
    if _is_furniture(mention):
        return True
    count = max(_numbers(mention.node), default=0)
    if not mention.in_words or count > LARGEST_EVERYDAY_COUNT:
        return False
    stands_alone = not mention.next_word or cues.starts(mention.after, "alone")
    if count == 1:  # mostly a pronoun or an article
        return not (stands_alone and cues.ends(mention.before, "result"))
    return not stands_alone and _stem(mention.next_word) not in (
        _stem(given.next_word) for given in lesson.problem
    )


def _is_furniture(mention: Mention) -> bool:
    """A lesson has "3 steps". Only a walk has 2,000."""
    is_few = max(_numbers(mention.node), default=0) <= MOST_FURNITURE
    return is_few and cues.starts(mention.after, "furniture")


def _counts_what_is_asked(mention: Mention, lesson: Lesson) -> bool:
    asked = cues.words(" ".join(cues.following(lesson.secret.problem, "asks")))
    return bool(mention.next_word) and _stem(mention.next_word) in map(_stem, asked)


def _same_calculation(mention: Mention, earlier: Mention) -> bool:
    same_numbers = _numbers(earlier.statement) == _numbers(mention.statement)
    return earlier.role is Role.RESULT and same_numbers


def _is_telling(node: Node) -> bool:
    digits = decimal(node)
    figures = re.sub(r"\D", "", show(digits)).lstrip("0") if digits else ""
    return len(figures) >= TELLING_FIGURES and len(figures.rstrip("0")) > 1


def _numbers(node: Node) -> list[Size]:
    return sorted(number.value for number in numbers_in(node))


def _operands(node: Node) -> list[Size]:
    """Its numbers in the order written, without exponents."""
    return (
        [node.value] if isinstance(node, Number) else [n for p in bases(node) for n in _operands(p)]
    )


def _stem(word: str) -> str:
    return word.removesuffix("s")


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
    if _is_furniture(mention):
        return False
    if not mention.before and not mention.after.strip(".!?。"):
        return mention.whole == mention.node
    return cues.ends(mention.before, "answer_before") or cues.starts(mention.after, "answer_after")
