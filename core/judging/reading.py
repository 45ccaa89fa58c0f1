"""A message as statements: each chain of `=`, sum or value, with the words around it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from core.cues import Cue
from core.maths.tree import Node, Number, Relation, is_literal
from core.reading.prose import Fragment, find_maths, plain

EQUALS = {"=", "≈"}


@dataclass(frozen=True, slots=True)
class Statement:
    node: Node
    text: str
    line: int
    before: str
    after: str
    asks: bool  # it ends in "= ?"
    remarks: str  # all the words since the statement before, and those that end the message
    is_unfinished: bool = False  # marked "first" or "so far", with no "then" since

    @property
    def is_alone(self) -> bool:
        return not re.search(r"\w", self.before + self.after)

    @property
    def terms(self) -> tuple[Node, ...]:
        return terms_of(self.node)


def terms_of(node: Node) -> tuple[Node, ...]:
    return node.terms if isinstance(node, Relation) and EQUALS.issuperset(node.signs) else (node,)


def last_term(node: Node) -> Node:
    return terms_of(node)[-1]


def chain(*terms: Node) -> Relation:
    return Relation(terms, tuple("=" for _ in terms[1:]))


def read_statements(
    text: str, unknowns: frozenset[str] = frozenset(), reading: int = 0
) -> tuple[Statement, ...]:
    """`reading` picks among the ways to read maths that has several, such as `1/2mv²`."""
    fragments = find_maths(text, unknowns) or _value_in_words(text)
    lines = plain(text).split("\n")
    statements: list[Statement] = []
    for index, fragment in enumerate(fragments):
        readings = _readings_of(fragment)
        node = readings[min(reading, len(readings) - 1)]
        above = lines[fragments[index - 1].line if index else 0 : fragment.line - 1]
        below = lines[fragment.line :] if fragment is fragments[-1] else []
        statement = Statement(
            node,
            fragment.text,
            fragment.line,
            fragment.before,
            fragment.after,
            fragment.asks,
            " ".join([*above, fragment.before, fragment.after, *below]),
        )
        if statements and _continues(fragment):
            statement = _joined(statements.pop(), statement)
        still = (
            statements and statements[-1].is_unfinished and not Cue.THEN.found_in(statement.before)
        )
        is_unfinished = bool(still) or Cue.UNFINISHED.found_in(statement.remarks)
        statements.append(replace(statement, is_unfinished=is_unfinished))
    return tuple(statements)


def _readings_of(fragment: Fragment) -> list[Node]:
    """A value's unit is never taken for an unknown, except in an equation such as `12 = 4m`."""
    *work, result = terms_of(fragment.node)
    keeps_unit = is_literal(result) and not any(map(is_literal, work))
    return [node for node in fragment.readings if is_literal(last_term(node)) or not keeps_unit]


def _value_in_words(text: str) -> tuple[Fragment, ...]:
    """As in "so she's nine". Anywhere but at the end, a number word is just a word."""
    last = find_maths(text, number_words=True)[-1:]
    is_value = last and not re.search(r"\w", last[0].after) and last[0].node != Number(Fraction(1))
    return last if is_value and not Cue.METHOD.found_in(text) else ()


def _continues(fragment: Fragment) -> bool:
    return fragment.continues and not re.search(r"\w", fragment.before)


def _joined(first: Statement, second: Statement) -> Statement:
    return replace(
        second,
        node=chain(*first.terms, *second.terms),
        before=first.before,
        remarks=f"{first.remarks} {second.remarks}",
    )
