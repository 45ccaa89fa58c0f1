"""A pasted text comes first, then an id, then the name of a part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from core.course import Course, Entry
from core.problems.matching.index import Index, Indexed, closest, index_of
from core.problems.matching.naming import Naming, part_mentions, position
from core.problems.matching.pasting import Paste, Typed, find_paste, units_agree
from core.problems.matching.tokens import TermKind, quantities, tokenize
from core.problems.matching.wording import Wording, option_tokens, split_options
from core.reading.origins import blank

MOST_WITH_GIVENS = 10
MOST_PARTS = 12
MOST_MENTIONS = 8


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    rest: str  # the message with spaces for the problem's text or name
    is_sure: bool = True  # otherwise a word differs, and the student must be asked


def find_entry(course: Course, message: str, current: Entry | None = None) -> Match | None:
    index = index_of(course)
    parts = index.parts(current) if current else []
    pastes = _pastes(index, Typed(message), parts[:MOST_PARTS])
    if best := max(pastes, key=lambda p: (p[1].closeness, p[0].entry == current), default=None):
        found, paste = best
        entry = found.entry
        rest, has_its_options = _without_options(blank(message, paste.start, paste.end), found)
        names = [m for e, m in index.names.mentions(rest, entry) if e is entry]
        is_sure = paste.is_sure and has_its_options
        match = Match(entry, _without(rest, names[:MOST_MENTIONS]), is_sure)
        if paste.asks:
            return match
        # A stem alone fits every part, so a name tells which.
        parts = index.parts(entry)
        named = _by_id(index, rest, entry, [])
        if named and any(each.entry is named.entry for each in parts):
            return replace(named, is_sure=is_sure)
        return replace(_by_part(parts, match.rest, entry) or match, is_sure=is_sure)
    if named := _by_id(index, message, current, parts):
        return _by_part(index.parts(named.entry), named.rest, named.entry) or named
    return _by_part(parts, message, current) if current else None


def entry_with_id(course: Course, id: str) -> Entry | None:
    found = index_of(course).by_id.get(id)
    return found.entry if found else None


def are_parts(a: Entry, b: Entry) -> bool:
    """Whether these are different questions about one story."""
    first, second = (Wording.read(split_options(entry.text)[0]) for entry in (a, b))
    return first.shares_stem(second)


def entries_with_givens(course: Course, texts: Sequence[str]) -> tuple[Entry, ...]:
    """The problems whose numbers all appear in `texts`, however reworded; the closest first."""
    units: dict[str, set[str]] = {}
    vocabulary = frozenset[str]()
    for amounts, words in map(_amounts_and_words, texts):
        vocabulary |= words
        for number, unit in amounts:
            units.setdefault(number, set()).add(unit)
    found = index_of(course).with_givens(frozenset(units))
    agreeing = {
        (number, unit)
        for number, unit in frozenset().union(*(each.givens for each in found))
        if any(units_agree(unit, other) for other in units[number])
    }
    ranked = closest(MOST_WITH_GIVENS, (e for e in found if e.givens <= agreeing), vocabulary)
    return tuple(each.entry for each in ranked)


@lru_cache(maxsize=256)  # each turn looks at the last few messages again
def _amounts_and_words(text: str) -> tuple[frozenset[tuple[str, str]], frozenset[str]]:
    tokens = tokenize(text)
    amounts = frozenset((number.key, unit) for number, unit in quantities(tokens))
    return amounts, frozenset(token.key for token in tokens if token.kind is not TermKind.STOP)


def _pastes(index: Index, typed: Typed, parts: list[Indexed]) -> Iterator[tuple[Indexed, Paste]]:
    for each in dict.fromkeys(index.candidates(typed) + parts):
        paste = find_paste(each.wording, typed)
        if not paste and each in parts and len(parts) > 1:
            paste = find_paste(each.wording.question(), typed)
        if not paste:
            continue
        # Work on the open problem may well retell its story, or hold another's bare maths.
        is_bare_maths = TermKind.WORD not in each.wording.kinds
        if (each in parts and not paste.asks) or (parts and is_bare_maths):
            continue
        yield each, paste


def _without_options(rest: str, problem: Indexed) -> tuple[str, bool]:
    """Also whether those that were pasted, if any, are the problem's and in its order."""
    before, options = split_options(rest, problem.entry.answer)
    if not options or not problem.options:
        return rest, True
    own = option_tokens(options)[: len(problem.options)]
    if tuple(token.key for token in own) != problem.options:
        return rest, False
    return blank(rest, len(before), len(before) + own[-1].end), True


def _by_id(index: Index, message: str, current: Entry | None, parts: list[Indexed]) -> Match | None:
    """The last problem named, other than the open one if there is another."""
    earlier = {each.entry.id for each in takewhile(lambda each: each.entry != current, parts)}
    mentions = list(index.names.mentions(message, current))
    wanted = [
        (entry, mention)
        for entry, mention in mentions[-MOST_MENTIONS:]
        if entry.id not in earlier or mention.is_request(message)
    ]
    if not wanted:
        return None
    entry, _ = max(wanted, key=lambda found: (found[0] != current, found[1].end))
    return Match(entry, _without(message, [mention for e, mention in wanted if e is entry]))


def _by_part(parts: list[Indexed], message: str, current: Entry) -> Match | None:
    if len(parts) < 2:
        return None
    numbered = {
        position(each.wording.label) if each.wording.label else n: each.entry
        for n, each in enumerate(parts, 1)
    }
    here = next((n for n, entry in numbered.items() if entry.id == current.id), 0)
    for n, mention in reversed(list(part_mentions(message))[-MOST_MENTIONS:]):
        n = n or here + 1
        # Work quotes earlier parts, never later ones.
        if n in numbered and (n >= here or mention.is_request(message)):
            return Match(numbered[n], _without(message, [mention]))
    return None


def _without(message: str, mentions: Sequence[Naming]) -> str:
    for mention in mentions:
        has_colon = message[mention.end : mention.end + 1] in (":", "：")
        message = blank(message, mention.start, mention.end + has_colon)
    return message
