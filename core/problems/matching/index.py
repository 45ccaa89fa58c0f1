"""A course's problems, read once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from typing import Self
from weakref import WeakKeyDictionary

from core.course import Course, Entry
from core.problems.matching.naming import Names
from core.problems.matching.pasting import Typed
from core.problems.matching.tokens import TermKind, quantities, tokenize
from core.problems.matching.wording import Wording, option_tokens, split_options

MOST_CANDIDATES = 8


@dataclass(frozen=True, slots=True, eq=False)
class Indexed:
    entry: Entry
    wording: Wording  # without its options
    options: tuple[str, ...]  # their tokens
    numbers: frozenset[str]
    givens: frozenset[tuple[str, str]]  # each with its unit, which may be ""
    given_numbers: frozenset[str]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        text, options = split_options(entry.question, entry.answer)
        tokens = tokenize(text)
        numbers = frozenset(token.key for token in tokens if token.kind is TermKind.NUMBER)
        # Of the text's numbers, a rewording may well drop "two" or the 2 of H2O.
        written = {
            (number.key, unit)
            for number, unit in quantities(tokens)
            if any(map(str.isdecimal, text[number.start : number.end]))
            and not _follows_letter(text, number.start)
        }
        listed = {n.key for n, _ in quantities(tokenize("\n".join(entry.givens.values())))}
        # A listed given that the text does not state, such as g, need not be typed.
        givens = frozenset({given for given in written if given[0] in listed} or written)
        offered = tuple(token.key for token in option_tokens(options))
        given_numbers = frozenset(number for number, _ in givens)
        return cls(entry, Wording.read(text), offered, numbers, givens, given_numbers)


def _follows_letter(text: str, at: int) -> bool:
    return at > 0 and text[at - 1].isascii() and text[at - 1].isalpha()


class _Shelves:
    """Each problem is filed under its rarest number, so a search does not grow with the course."""

    def __init__(self, problems: Iterable[tuple[frozenset[str], Indexed]]) -> None:
        listed = list(problems)
        uses = Counter(number for numbers, _ in listed for number in numbers)
        self._shelves: dict[str, list[tuple[int, frozenset[str], Indexed]]] = {}
        for place, (numbers, each) in enumerate(listed):
            rarest = min(numbers, key=uses.__getitem__, default="")
            self._shelves.setdefault(rarest, []).append((place, numbers, each))

    def within(self, typed: frozenset[str]) -> list[Indexed]:
        """The problems whose numbers were all typed, in the course's order."""
        filed = (row for key in typed | {""} for row in self._shelves.get(key, ()))
        return [each for _, numbers, each in sorted(filed) if numbers <= typed]


class Index:
    def __init__(self, course: Course) -> None:
        self.problems = tuple(map(Indexed.of, course.problems))
        self.by_id: Mapping[str, Indexed] = {each.entry.id: each for each in self.problems}
        self.names = Names(course.problems)
        self._by_opening: dict[tuple[str, ...], list[Indexed]] = {}
        for each in self.problems:
            self._by_opening.setdefault(each.wording.keys[:2], []).append(each)
        self._parts: dict[Indexed, list[Indexed]] = {}
        self._by_numbers = _Shelves((each.numbers, each) for each in self.problems)
        self._by_givens = _Shelves((e.given_numbers, e) for e in self.problems if e.givens)

    def candidates(self, typed: Typed) -> list[Indexed]:
        """The few problems with the message's numbers that share most words with it."""
        same_numbers = self._by_numbers.within(typed.vocabulary)
        same_maths = (each for each in same_numbers if each.wording.maths in typed.maths)
        return closest(MOST_CANDIDATES, same_maths, typed.vocabulary)

    def with_givens(self, numbers: frozenset[str]) -> list[Indexed]:
        return self._by_givens.within(numbers)

    def parts(self, entry: Entry) -> list[Indexed]:
        """The entry and its other parts, in the course's order; none if it is not the course's."""
        if not (own := self.by_id.get(entry.id)):
            return []
        if own not in self._parts:
            alike = self._by_opening[own.wording.keys[:2]]
            self._parts[own] = [e for e in alike if e is own or own.wording.shares_stem(e.wording)]
        return self._parts[own]


def closest(most: int, problems: Iterable[Indexed], typed: frozenset[str]) -> list[Indexed]:
    def likeness(each: Indexed) -> float:
        shared = len(each.wording.vocabulary & typed)
        return shared * shared / (len(each.wording.vocabulary) or 1)

    return nlargest(most, problems, key=likeness)


_INDEXES: WeakKeyDictionary[Course, Index] = WeakKeyDictionary()


def index_of(course: Course) -> Index:
    if course not in _INDEXES:
        _INDEXES[course] = Index(course)
    return _INDEXES[course]
