"""Each value and expression in a text, with the part that it plays there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from core.guard import cues
from core.guard.numbers import amount_of, decimal
from core.maths.evaluate import Amount, branches, free_symbols
from core.maths.prose import Fragment, find_maths, plain
from core.maths.tree import Group, Node, Operation, Relation, Symbol, children

MAX_ASIDE = 80  # characters of prose kept on each side of a mention


class Role(Enum):
    ALONE = auto()  # the 8 of "try 8"
    RESULT = auto()  # the 8 of 24/3 = 8
    OPERAND = auto()  # the 8 of 3 × 8
    COEFFICIENT = auto()  # the 8 of 8x + 1


@dataclass(frozen=True, slots=True)
class Mention:
    node: Node
    amount: Amount | None
    role: Role
    statement: Node  # the whole equation or expression that it stands in
    before: str
    after: str
    name: str | None = None  # the x of x = 8
    in_words: bool = False

    @property
    def is_inner(self) -> bool:
        return self.role in (Role.OPERAND, Role.COEFFICIENT)

    @property
    def next_word(self) -> str:
        """A Chinese character counts as a word."""
        found = re.match(r"[a-z]+|\w", self.after.lower())
        return found[0] if found else ""


def visible(text: str) -> str:
    """What a reader can make out, which includes struck-out text."""
    return plain(text.replace("~~", "")).replace("~", " ")


@lru_cache(maxsize=256)
def fragments(text: str, variables: frozenset[str] = frozenset()) -> tuple[Fragment, ...]:
    shown = cues.without_labels(cues.without(visible(text), "idiom"))
    return find_maths(shown, variables, number_words=True)


@lru_cache(maxsize=256)
def mentions(text: str, variables: frozenset[str] = frozenset()) -> tuple[Mention, ...]:
    """In the order written, each whole before its parts."""
    lines = [set(re.findall(r"\d+", line)) for line in visible(text).split("\n")]
    found: list[Mention] = []
    for fragment in fragments(text, variables):
        before, after = fragment.before[-MAX_ASIDE:], fragment.after[:MAX_ASIDE]
        in_words = fragment.text.isdigit() and not any(fragment.text in line for line in lines)
        role = Role.RESULT if fragment.continues else Role.ALONE
        for reading in reversed(fragment.readings):
            for node in branches(reading):
                whole = Mention(node, None, role, node, before, after, in_words=in_words)
                found += _unfold(whole)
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
            worked = any(not free_symbols(term) and not decimal(term) for term in terms)
            role = Role.RESULT if worked else mention.role
            for term in terms:
                yield from _unfold(replace(mention, node=term, role=role, name=name))
        case node:
            yield replace(mention, amount=amount_of(node))
            role = Role.COEFFICIENT if free_symbols(node) else Role.OPERAND
            for part in _parts(node):
                yield replace(mention, node=part, amount=amount_of(part), role=role, name=None)


def _parts(node: Node) -> Iterator[Node]:
    """What it is made of, down to whole written numbers. An exponent is only notation."""
    if decimal(node):
        return
    is_power = isinstance(node, Operation) and node.operator == "^"
    for child in children(node)[: 1 if is_power else None]:
        if not free_symbols(child):
            yield child
        yield from _parts(child)
