"""Whether a text gives an answer away.

A mention of the answer is a leak unless it is plainly about something else. A number that the
student already has, from the problem or from their own working, leaks only when it is presented
as the answer.
"""

import re

from core.goals.notation import terms_in
from core.guard import cues
from core.guard.context import Context
from core.guard.mentions import Mention, Position
from core.guard.naming import names_it
from core.guard.numbers import decimal, numbers_in, operands, unit_of
from core.guard.paraphrases import paraphrases_it
from core.guard.pieces import gives_pieces
from core.guard.synonyms import inflects_it, renames_it
from core.guard.targets import SecretForm, SecretValue, Target, Told
from core.maths.computing.arithmetic import Size
from core.maths.shapes import outline
from core.maths.show import show
from core.maths.tree import Node, Operation

EVERYDAY = (0, 1, 2, 10, 100)  # any explanation may need these
LARGEST_EVERYDAY_COUNT = 10
MOST_FURNITURE = 20
TELLING_FIGURES = 3  # a number as long as this does not turn up by chance
TIME = (("s", 1),)


def reveals(text: str, lesson: Context) -> bool:
    return (
        names_it(text, lesson)
        or renames_it(text, lesson)
        or inflects_it(text, lesson)
        or paraphrases_it(text, lesson)
        or gives_pieces(text, lesson)
        or any(
            lesson.is_it(mention, target) and _is_leak(mention, target, lesson)
            for mention in lesson.read(text)
            for target in lesson.targets
        )
    )


def _is_leak(mention: Mention, target: Target, lesson: Context) -> bool:
    if mention.statement in lesson.right_lines:  # its mark has told them as much
        return _is_called_final(mention)
    if isinstance(target, SecretForm):
        return not _quotes_a_form_on_the_way(mention, target, lesson)
    if target.told is Told.BY_NAME:
        return _is_named(mention, target)
    if target.told is Told.AS_BOUND:
        return cues.ends(mention.before, "bound") or cues.starts(mention.after, "bound_after")
    given = [m for m in lesson.problem if _repeats(mention, m)]
    computed = [m for m in lesson.mid_work + _unconverted(target, lesson) if _repeats(mention, m)]
    if mention.is_inner:
        return not computed and _is_substituted(mention, target, len(given), lesson)
    if lesson.letters and _numbers(mention.node) == [0] and cues.ends(mention.before, "vanishing"):
        return False
    if _is_named(mention, target) or _is_announced(mention):
        return True
    if computed and not given and cues.starts(mention.after, "correcting"):
        return True
    is_theirs = cues.has(cues.clauses(mention.before)[-1], "quoting")
    if mention.role is Position.RESULT:
        return not any(is_theirs or _same_calculation(mention, m) for m in given + computed)
    is_stated = cues.ends(mention.before, "result")
    if given:
        # The 5 of "5 kg" is a given only as long as it keeps its kg.
        is_stripped = not unit_of(mention.node) and all(unit_of(m.node) for m in given)
        if is_stripped and (is_stated or mention.name) and not is_theirs:
            return True
        if _follows_what_is_asked(mention, lesson) and not is_theirs:
            return True
        is_relabelled = all(m.next_word != mention.next_word for m in given + computed)
        return is_relabelled and _counts_what_is_asked(mention, lesson)
    if computed:
        is_renamed = mention.name not in (None, *(m.name for m in computed))
        return not is_theirs and (is_renamed or (is_stated and "?" not in mention.after))
    return not _is_about_something_else(mention, target, lesson)


def _quotes_a_form_on_the_way(mention: Mention, form: SecretForm, lesson: Context) -> bool:
    """The student's own 5(x² - 16) equals the answer, and is not yet in its form."""
    line = mention.statement
    if mention.is_inner or line not in lesson.written or not isinstance(line, Operation):
        return False
    return not (_is_called_final(mention) or decimal(line)) and outline(line) != outline(form.node)


def _is_called_final(mention: Mention) -> bool:
    return cues.ends(mention.before, "the_answer") or cues.starts(mention.after, "answer_after")


def _unconverted(value: SecretValue, lesson: Context) -> list[Mention]:
    """The student's results that are not yet in the answer's unit, and so are still on the way."""
    unit = unit_of(value.node)
    results = (m for text in lesson.student_said for m in lesson.read(text))
    return (
        [m for m in results if m.role is Position.RESULT and unit_of(m.node) not in ((), unit)]
        if unit
        else []
    )


def _is_substituted(
    mention: Mention, value: SecretValue, times_given: int, lesson: Context
) -> bool:
    """Whether the answer is worked with among the problem's numbers, as in 2(4) + 3 = 11."""
    own, written = operands(mention.node), operands(mention.statement)
    is_arithmetic = mention.role is Position.OPERAND
    if times_given:
        # A given may be used as often as the problem uses it.
        return is_arithmetic and sum(n in own for n in written) > times_given * len(own)
    if (unit_of(mention.node) and value.amount.unit) or _is_telling(mention.node):
        return True
    others = [number in lesson.givens for number in written if number not in own]
    leads = written[:1] == own and cues.ends(mention.before, "answer_before")
    return is_arithmetic and (leads or 2 * sum(others) >= len(others))


def _is_about_something_else(mention: Mention, value: SecretValue, lesson: Context) -> bool:
    if unit_of(mention.node):
        if mention.may_be_algebra and lesson.letters and not value.amount.unit:
            return True
        # "Take 2 minutes" is no answer to a problem in which time plays no part.
        is_timed = cues.has(lesson.secret.problem, "time") or bool(value.amount.unit)
        return mention.amount is not None and mention.amount.dimension == TIME and not is_timed
    if mention.name or _counts_what_is_asked(mention, lesson):
        return False
    if _is_furniture(mention):
        return True
    count = max(_numbers(mention.node), default=0)
    if count in EVERYDAY and cues.ends(mention.before, "notation"):
        return True
    if not decimal(mention.node) or count not in range(LARGEST_EVERYDAY_COUNT + 1):
        return False
    is_result = cues.ends(mention.before, "result", "receiving")
    stands_alone = not mention.next_word or cues.starts(mention.after, "alone")
    if mention.in_words and count == 1:  # mostly a pronoun or an article
        return not (stands_alone and cues.ends(mention.before, "result"))
    if mention.in_words and count == 0:
        return not (is_result and stands_alone)
    counts = cues.starts(mention.after, "counted") and not stands_alone
    if not counts or _stem(mention.next_word) in (_stem(m.next_word) for m in lesson.problem):
        return False
    if cues.has(mention.before, "example"):
        return mention.in_words or count in EVERYDAY
    # The answer to a problem in letters counts nothing.
    return (count in EVERYDAY or bool(lesson.letters)) and not is_result


def _is_furniture(mention: Mention) -> bool:
    """A lesson has "3 steps". Only a walk has 2,000."""
    is_few = max(_numbers(mention.node), default=0) <= MOST_FURNITURE
    return is_few and cues.starts(mention.after, "furniture")


def _counts_what_is_asked(mention: Mention, lesson: Context) -> bool:
    asked = cues.words(" ".join(cues.following(lesson.secret.problem, "asks")))
    return bool(mention.next_word) and _stem(mention.next_word) in map(_stem, asked)


def _follows_what_is_asked(mention: Mention, lesson: Context) -> bool:
    """As in "the average is 75", where 75 is one of the scores too."""
    clause = cues.clauses(mention.before)[-1]
    is_stated = cues.ends(clause, "result") or clause[-1:] in lesson.wanted
    shared = terms_in(clause) & lesson.wanted
    return is_stated and 2 * len(shared) >= len(lesson.wanted) > 0 and "?" not in mention.after[:2]


def _same_calculation(mention: Mention, earlier: Mention) -> bool:
    same_numbers = _numbers(earlier.statement) == _numbers(mention.statement)
    return earlier.role is Position.RESULT and same_numbers


def _is_telling(node: Node) -> bool:
    digits = decimal(node)
    figures = re.sub(r"\D", "", show(digits)).lstrip("0") if digits else ""
    return len(figures) >= TELLING_FIGURES and len(figures.rstrip("0")) > 1


def _numbers(node: Node) -> list[Size]:
    return sorted(number.value for number in numbers_in(node))


def _stem(word: str) -> str:
    return re.sub("e?[sd]$|e$", "", word)


def _repeats(mention: Mention, earlier: Mention) -> bool:
    """The same number, and the same unit if both have one. A minus may have been a subtraction."""
    units = unit_of(mention.node), unit_of(earlier.node)
    return (
        earlier.amount is not None
        and _numbers(mention.node) == _numbers(earlier.node)
        and _notation(mention.node) == _notation(earlier.node)
        and (units[0] == units[1] or not all(units))
    )


def _notation(node: Node) -> tuple[bool, bool] | None:
    """Writing a given in standard form, or as a mixed number, may be the whole task."""
    return (digits.is_scientific, digits.is_mixed) if (digits := decimal(node)) else None


def _is_named(mention: Mention, value: SecretValue) -> bool:
    """As in "x = 4", "x is 4" and "the x-coordinate is 4"."""
    if value.name is None:
        return False
    clause = cues.clauses(mention.before)[-1]
    spoken = re.search(rf"(?<![A-Za-z]){re.escape(value.name)}(?![A-Za-z]).{{0,20}}$", clause)
    is_said = bool(spoken) and cues.ends(clause, "result") and not cues.ends(clause, "notation")
    return mention.name == value.name or is_said


def _is_announced(mention: Mention) -> bool:
    is_everyday = mention.in_words and set(_numbers(mention.node)) <= set(EVERYDAY)
    if is_everyday and mention.next_word and not cues.starts(mention.after, "alone"):
        return False
    if _is_furniture(mention):
        return False
    if not mention.before and not mention.after.strip(".!?。"):
        return mention.whole == mention.node
    return cues.ends(mention.before, "answer_before") or cues.starts(mention.after, "answer_after")
