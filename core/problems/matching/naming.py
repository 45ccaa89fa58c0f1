"""Problems called by name: "ohm-1", "question 3", "part b", 第二小題."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.course import Entry
from core.problems.matching.lexicon import lexicon
from core.problems.matching.tokens import CHINESE, LABEL, LETTER, fold

_ATOM = rf"(?:{LETTER}|\d)+(?:[-_.](?:{LETTER}|\d)+)*|[{CHINESE}]"
_NUMERAL = "[一二三四五六七八九十]{1,3}"
_ENGLISH_CUE = r"\b(?:problem|prob|question|exercise|ex|no(?=\.)|q(?=\.| ?\d))(?![a-z])\.?"
_CUE = rf"(?:{_ENGLISH_CUE}|#|題目|習題|問題|練習|題號)"
_BEFORE_OPERATOR = r" ?[=+*/^×÷<>]|- ?\d"
_LOOKS_BACK = r"(?:\b(?:from|using|use|used|than)|由|從|根據|利用|承)\s*$"
_NEARBY = 16  # characters of context on either side of a name
_PART = rf"""(?mx)
    (?<![a-z])part\ ?\(?(?P<label>{LABEL})(?![a-z\d])\)?
  | 第\ ?\(?(?P<chinese>{LABEL})\)?\ ?(?:小題|小問|部分)
  | (?<![a-z\d])(?P<suffixed>[a-h])\ ?小題
  | (?<![a-z\d)=+*/^×÷-])(?<![\d)=+*/^×÷-]\ )\((?P<bracketed>{LABEL})\)(?!\ ?[(+*/^×÷=-])
  | ^(?:(?:now|and|ok|next)\ ){{0,2}}(?P<half>[a-h])(?:\)|(?<=\ [b-h])[ ?.!]*$)
  | \b(?P<ordinal>first|second|third|fourth)\ part\b
  | (?P<next>\bnext\ part\b|下一?個?小題)
"""
_SERIES = ("i ii iii iv", "a b c d e f g h", "甲 乙 丙 丁", "first second third fourth")


@dataclass(frozen=True, slots=True)
class Naming:
    start: int
    end: int

    def is_request(self, message: str) -> bool:
        """Asked for, rather than quoted in work on another part: "from (a), a = 7"."""
        text = fold(message)
        before, after = text[: self.start], text[self.end :]
        if re.search(_LOOKS_BACK, before[-_NEARBY:]):
            return False
        heads_work = re.match(r" ?[:,\n]| ?(?:\w{1,3} ?=|[\d.]+ ?[-+*/×÷x])", after)
        return bool(heads_work) or not re.search(r"\d", before + after)


class Names:
    """A course's ids."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {tuple(re.findall(_ATOM, fold(entry.id))): entry for entry in entries}
        self._lengths: dict[str, set[int]] = {}
        for atoms in filter(None, self._entries):
            self._lengths.setdefault(atoms[0], set()).add(len(atoms))

    def mentions(self, message: str, under_way: Entry | None) -> Iterator[tuple[Entry, Naming]]:
        text = fold(message)
        atoms = list(re.finditer(_ATOM, text))
        keys = [atom[0] for atom in atoms]
        done = 0
        for n, key in enumerate(keys):
            for length in sorted(self._lengths.get(key, ()), reverse=True):
                entry = self._entries.get(tuple(keys[n : n + length]))
                if entry and done <= n <= len(keys) - length:
                    start, end = atoms[n].start(), atoms[n + length - 1].end()
                    end += "(" in text[start:end] and text[end : end + 1] == ")"
                    is_alone = length == len(keys) and not under_way
                    if is_alone or _is_unmistakable(text, start, end, under_way):
                        done = n + length
                        yield entry, Naming(start, end)
        yield from self._after_cues(text)

    def _after_cues(self, text: str) -> Iterator[tuple[Entry, Naming]]:
        """Any id will do after a word such as "problem", and 3 also finds Q3."""
        name = rf"((?:{LETTER}|\d)+(?:[-_.]\w+)*)(?: ?\(({LABEL})\))?"
        for found in re.finditer(rf"{_CUE} ?#? ?{name}|第 ?(?:({_NUMERAL})|{name}) ?題", text):
            id, part = found[1] or found[4], found[2] or found[5]
            id = id or str(lexicon().value(list(found[3])))
            following = text[found.end() : found.end() + _NEARBY]
            # "Is this question a trick?" names nothing.
            if re.match(_BEFORE_OPERATOR, following) or (
                id in ("a", "i") and re.match(" [a-z]", following)
            ):
                continue
            spellings = [(id, part), (f"{id}{part}",)] if part else []
            for atoms in (*spellings, (id,), (f"q{id}",)):
                if atoms in self._entries:
                    yield self._entries[atoms], Naming(*found.span())
                    break


def _is_unmistakable(text: str, start: int, end: int, under_way: Entry | None) -> bool:
    """Whether this id could be neither maths, nor a guess, nor an ordinary word."""
    id = text[start:end]
    is_marked = re.search(r"[\d_-]", id) or text[:start].endswith("#")
    if not is_marked or re.match(_BEFORE_OPERATOR, text[end : end + 4]):
        return False
    if re.match(rf"{LETTER}{{3}}|[{CHINESE}]{{2}}|{LETTER}{{2}}-{LETTER}+\d", id):
        return True
    # Such as p12 or hw1, which look like R1 or x-1: only with no maths on their line.
    line = (
        text[max(start - 80, 0) : start].rpartition("\n")[2] + text[end : end + 80].split("\n")[0]
    )
    letters = re.findall(r"(?<![a-z])[a-z](?![a-z])", fold(under_way.text)) if under_way else None
    is_expression = (
        letters is not None and re.fullmatch(r"\w-\w+", id) and id[0] in (*letters, *"xyn")
    )
    return id[0].isalpha() and not is_expression and not re.search(r"[\d=+*/^×÷]", line)


def part_mentions(message: str) -> Iterator[tuple[int | None, Naming]]:
    """Each part that is named, counted from 1. None is "the next part"."""
    for found in re.finditer(_PART, fold(message)):
        group = str(found.lastgroup)
        yield None if group == "next" else position(found[group]), Naming(*found.span())


def position(label: str) -> int:
    for series in _SERIES:
        if label in series.split():
            return series.split().index(label) + 1
    return int(label) if label.isdigit() else lexicon().numbers[label]
