"""Each value and expression in a text, with the part that it plays there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, starmap

from core.guard import cues
from core.guard.numbers import amount_of, bases, decimal
from core.guard.spoken import in_symbols
from core.maths.evaluate import Amount, branches, free_symbols
from core.maths.tree import Group, Node, Operation, Relation, Symbol
from core.reading.prose import Fragment, find_maths, plain

MAX_ASIDE = 80  # characters of prose kept on each side of a mention

_STRAY = re.compile(r"~|(?<![A-Za-z0-9)}])_+|_+(?![A-Za-z0-9{(\\])|(?<=[a-z]{2}s)['’](?= )")
_LIST_NUMBER = re.compile(r"(?<!\S)\d+\. ")
# A digit on a key is an ordinary digit, unless it opens an item of a list.
_KEYCAP = re.compile(r"(?<=[^\n]\d)\u20e3(?! [^\W\d]{2})")


class Position(Enum):
    ALONE = auto()  # the 8 of "try 8"
    RESULT = auto()  # the 8 of 24/3 = 8
    OPERAND = auto()  # the 8 of 3 × 8
    COEFFICIENT = auto()  # the 8 of 8x + 1


@dataclass(frozen=True, slots=True)
class Mention:
    node: Node
    amount: Amount | None
    role: Position
    statement: Node  # the whole equation or expression that it stands in
    whole: Node  # and the list or point that holds that
    before: str
    after: str
    name: str | None = None  # the x of x = 8
    in_words: bool = False
    may_be_algebra: bool = False  # 2a is two amperes, or twice a

    @property
    def is_inner(self) -> bool:
        return self.role in (Position.OPERAND, Position.COEFFICIENT)

    @property
    def next_word(self) -> str:
        """A Chinese character counts as a word, but the 個 before a noun says nothing."""
        found = re.match(r"(?:個(?=\w)|-)?([a-z]+|\w)", self.after.lower())
        return found[1] if found else ""


@lru_cache(maxsize=256)
def visible(text: str) -> str:
    """What a reader can make out, which includes struck-out text."""
    return _STRAY.sub(" ", _KEYCAP.sub("", plain(text.replace("~~", ""))))


def fragments(text: str, variables: frozenset[str] = frozenset()) -> tuple[Fragment, ...]:
    return _fragments(text, variables)


@lru_cache(maxsize=256)
def _fragments(text: str, variables: frozenset[str]) -> tuple[Fragment, ...]:
    shown = cues.without_labels(cues.without(visible(text), "idiom", "no_label"))
    if len(_LIST_NUMBER.findall(shown)) == 1 and not text.startswith("#"):
        # Neither a list nor a heading: in "8. Can you see why?" the 8 is a number.
        shown = re.sub(r"\A\s*(?!1\.)(\d+)\. ", r"\1 … ", shown)
    found = find_maths(in_symbols(shown), variables, number_words=True)
    return (*found, *filter(None, starmap(_compound, pairwise(found))))


def _compound(first: Fragment, second: Fragment) -> Fragment | None:
    """Two quantities that are also one, as in "2 hours and 30 minutes"."""
    total = Operation("+", first.node, second.node)
    is_joined = first.line == second.line and (not first.after or cues.is_only(first.after, "and"))
    if is_joined and decimal(total) and amount_of(total):
        return replace(first, readings=(total,), after=second.after)
    return None


@lru_cache(maxsize=256)
def mentions(text: str, variables: frozenset[str] = frozenset()) -> tuple[Mention, ...]:
    """In the order written, each whole before its parts."""
    lines = [set(re.findall(r"\d+", line)) for line in visible(text).split("\n")]
    found: list[Mention] = []
    for fragment in fragments(text, variables):
        before, after = fragment.before[-MAX_ASIDE:], fragment.after[:MAX_ASIDE]
        in_words = fragment.text.isdigit() and not any(fragment.text in line for line in lines)
        role = Position.RESULT if fragment.continues else Position.ALONE
        may_be_algebra = any(map(free_symbols, fragment.readings))
        for reading in reversed(fragment.readings):
            for node in branches(reading):
                whole = Mention(node, None, role, node, node, before, after, in_words=in_words)
                found += _unfold(replace(whole, may_be_algebra=may_be_algebra))
    return tuple(found)


def _unfold(mention: Mention) -> Iterator[Mention]:
    match mention.node:
        case Group(_, items):
            yield mention
            for item in items:
                yield from _unfold(replace(mention, node=item, statement=item))
        case Relation(terms):
            yield mention
            name = next((term.name for term in terms if isinstance(term, Symbol)), None)
            for term in terms:
                others = (other for other in terms if other is not term)
                worked = any(not free_symbols(other) and not decimal(other) for other in others)
                role = Position.RESULT if worked else mention.role
                yield from _unfold(replace(mention, node=term, role=role, name=name))
        case node:
            yield replace(mention, amount=amount_of(node))
            role = Position.COEFFICIENT if free_symbols(node) else Position.OPERAND
            for part in _parts(node):
                yield replace(mention, node=part, amount=amount_of(part), role=role, name=None)


def _parts(node: Node) -> Iterator[Node]:
    """What it is made of, down to whole written numbers."""
    if decimal(node):
        return
    for child in bases(node):
        if not free_symbols(child):
            yield child
        yield from _parts(child)
