"""The problems with `vary` whose text is in a message, whatever numbers it has there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.course import Course, Entry
from core.problems.matching.index import Indexed, closest, index_of
from core.problems.matching.pasting import Typed
from core.problems.matching.search import Match, find_entry
from core.problems.matching.tokens import TermKind
from core.problems.matching.wording import split_options
from core.problems.twins.numerals import Numeral, numerals_of

MOST_ALIKE = 12
MOST_NUMBERS_BEFORE = 3  # the text, as in "week 2, question 5"


@dataclass(frozen=True, slots=True)
class Renumbered:
    match: Match
    numbers: tuple[Fraction, ...]  # as pasted
    is_story: bool  # if not, it may as well be a question from elsewhere
    may_be_a_step: bool  # a sum, or maths with no words


def numbers_in(text: str) -> tuple[Fraction, ...]:
    return tuple(each.value for each in numerals_of(text))


def find_renumbered(course: Course, message: str, current: Entry | None) -> list[Renumbered]:
    varying = [each for each in index_of(course).problems if each.entry.vary]
    if not (varying and (typed := numerals_of(message))):
        return []
    vocabulary = Typed(message).vocabulary
    alike = (each for each in varying if _has_most_words(each, vocabulary))
    found = (
        next(_pastes(course, each, message, typed, current), None)
        for each in closest(MOST_ALIKE, alike, vocabulary)
    )
    return [each for each in found if each]


def _has_most_words(problem: Indexed, vocabulary: frozenset[str]) -> bool:
    tokens = zip(problem.wording.keys, problem.wording.kinds, strict=True)
    words = {key for key, kind in tokens if kind is TermKind.WORD}
    return 2 * len(words & vocabulary) >= len(words)


def _pastes(
    course: Course, problem: Indexed, message: str, typed: Sequence[Numeral], current: Entry | None
) -> Iterator[Renumbered]:
    """With the problem's own numbers put back, it is a paste like any other."""
    entry, wording = problem.entry, problem.wording
    text = split_options(entry.question, entry.answer)[0]
    written = [text[each.start : each.end] for each in numerals_of(text)]
    for skipped in range(min(len(typed) - len(written), MOST_NUMBERS_BEFORE) + 1 if written else 0):
        theirs, restored = typed[skipped : skipped + len(written)], message
        for old, new in zip(theirs[::-1], written[::-1], strict=True):
            restored = restored[: old.start] + new + restored[old.end :]
        match = find_entry(course, restored, current)
        if match and match.entry is entry and match.rest[theirs[0].start].isspace():
            is_algebra = {TermKind.WORD, TermKind.VARIABLE} <= set(wording.kinds)
            is_story = bool(wording.story) and not is_algebra
            numbers = tuple(each.value for each in theirs)
            yield Renumbered(match, numbers, is_story, not (is_story or is_algebra))
