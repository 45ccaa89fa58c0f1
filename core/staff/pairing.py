"""Which row of a sheet is which of a course's problems. In doubt, a row is a new problem."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from core.course import Entry
from core.problems.matching import find_entry
from core.problems.matching.wording import Wording
from core.staff.changes import BLANK, folded, wording

# Such an id says only where a row stands today. It is also what a sheet with no ids is given.
ROW_NUMBER = re.compile(r"([Qq]?)([0-9]{1,9})")
NEAR = 80  # per cent of two texts
MOST_CANDIDATES = 5

_EDGE = -1  # above the first row or problem, and below the last


def paired(problems: Sequence[Entry], rows: Sequence[Entry]) -> dict[int, Entry]:
    """By the row's index: by the same text, then by an id that is a name, then by near text."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(problems))

    def pair_by(key: Callable[[Entry], str], applies: Callable[[Entry], bool]) -> None:
        places = {key(entry): place for place, entry in reversed(free.items())}
        for number, row in enumerate(rows):
            if number not in pairs and applies(row) and key(row) in places:
                pairs[number] = places.pop(key(row))
                del free[pairs[number]]

    pair_by(wording, lambda row: True)
    pair_by(lambda entry: entry.id.casefold(), lambda row: not ROW_NUMBER.fullmatch(row.id))
    pair_by(_words, lambda row: not row.image)
    pair_by(lambda entry: folded(entry.text), lambda row: not (row.options or row.image))

    texts = {place: _words(entry) for place, entry in free.items()}
    for number, row in enumerate(rows):
        if number in pairs or not ROW_NUMBER.fullmatch(row.id):
            continue
        beside = [n if n == _EDGE else pairs.get(n) for n in _neighbours(number, len(rows))]
        for _, _, place in process.extract(
            _words(row), texts, scorer=fuzz.ratio, score_cutoff=NEAR, limit=MOST_CANDIDATES
        ):
            is_in_its_place = len(rows) > 1 and beside == _neighbours(place, len(problems))
            if is_in_its_place or _is_reworded(problems[place], row):
                pairs[number] = place
                del texts[place]
                break
    return {number: problems[place] for number, place in pairs.items()}


def _words(entry: Entry) -> str:
    return folded(entry.question)


def _neighbours(index: int, length: int) -> list[int]:
    return [n if 0 <= n < length else _EDGE for n in (index - 1, index + 1)]


def _is_reworded(old: Entry, row: Entry) -> bool:
    """Next week's drill is as near in its letters, but it has other maths or asks another thing."""
    if Wording.read(old.question).maths != Wording.read(row.question).maths:
        return False
    if old.image and row.image and old.image != row.image:
        return False
    if old.answer == row.answer:
        return True
    match = find_entry(replace(BLANK, problems=(old,)), row.question)
    return bool(match and match.is_sure and not any(map(str.isalnum, match.rest)))
