"""Text becomes trees: one for each reasonable way to read it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations
from typing import Any

from lark import Lark, Tree, UnexpectedToken
from lark.lexer import Lexer as LarkLexer

from core.maths.errors import MathsError
from core.maths.parsing.build import Builder
from core.maths.parsing.doubts import Ambiguity, Choices
from core.maths.parsing.letters import Preference, constants_among, prefer
from core.maths.parsing.lexer import Lexer, Token
from core.maths.parsing.normalise import normalise
from core.maths.tree import Node

MAX_LENGTH = 1000
MAX_TOKENS = 300
MAX_DEPTH = 60
MAX_TERMS = 80


class _Given(LarkLexer):
    """Hands Lark the tokens that `Lexer` has already made."""

    def __init__(self, _configuration: object) -> None: ...

    def lex(self, tokens: list[Any]) -> Iterator[Any]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    grammar = (files("core.maths.parsing") / "grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer=_Given)


def parse(text: str, variables: frozenset[str] = frozenset()) -> Node:
    return readings(text, variables)[0]


def readings(text: str, variables: frozenset[str] = frozenset()) -> tuple[Node, ...]:
    """Every reading, the most usual first. `variables` are letters known to be unknowns."""
    if len(text) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    return read_normalised(normalise(text), variables)


@lru_cache(maxsize=2048)
def read_normalised(
    text: str, variables: frozenset[str] = frozenset(), *, decimal_comma: bool = False
) -> tuple[Node, ...]:
    """With `decimal_comma`, 1,234 is read as 1.234."""
    if len(text) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    text = re.sub(r"(?<!\.)[.。]$", "", text.strip())
    fixed = frozenset({Ambiguity.THOUSANDS} if decimal_comma else ())
    lexer = Lexer(text, variables, Choices(fixed))
    usual: dict[bool, tuple[Node, Choices]] = {}
    try:
        usual[False] = _read(lexer), lexer.choices
        order = prefer(usual[False][0], lexer).value
    except MathsError:
        if not lexer.doubtful_units:
            raise
        order = Preference.ALGEBRA_ONLY.value
    if True in order:
        choices = Choices(fixed | {Ambiguity.LETTERS})
        try:
            usual[True] = _read(Lexer(text, variables, choices)), choices
        except MathsError:
            if not usual:
                raise
            order = Preference.UNITS_ONLY.value
    found: list[Node] = []
    for as_algebra in order:
        node, choices = usual[as_algebra]
        found += [node, *_unusual_readings(text, variables, choices)]
    return tuple(dict.fromkeys(found)) if len(found) > 1 else (found[0],)


def _unusual_readings(text: str, variables: frozenset[str], usual: Choices) -> Iterator[Node]:
    doubts = [
        d for d in Ambiguity if d in usual.met and d not in (Ambiguity.LETTERS, Ambiguity.THOUSANDS)
    ]
    for count in (1, 2):
        for chosen in combinations(doubts, count):
            try:
                yield _read(Lexer(text, variables, Choices(usual.unusual | set(chosen))))
            except MathsError:
                continue


def _read(lexer: Lexer) -> Node:
    tokens = lexer.run()
    if not tokens:
        raise MathsError("empty")
    if len(tokens) > MAX_TOKENS:
        raise MathsError("too-long", limit=MAX_LENGTH)
    try:
        is_number = len(tokens) == 1 and tokens[0].type == "NUMBER"  # most maths in prose is
        parsed: Any = tokens[0] if is_number else _parser().parse(tokens)
    except UnexpectedToken as error:
        place: object = error.token
        if isinstance(place, Token):
            written = lexer.text[place.start : place.end]
            raise MathsError("unexpected", (place.start, place.end), text=written) from None
        raise MathsError("incomplete", (tokens[-1].start, tokens[-1].end)) from None
    if len(tokens) > MAX_DEPTH:
        _refuse_deep(parsed)
    return Builder(constants_among(tokens, lexer.variables), lexer.choices).node(parsed)


def _refuse_deep(parsed: Tree[Any]) -> None:
    """A long sum or product nests as deep as it is long."""
    pending = [(parsed, 0.0)]
    while pending:
        tree, depth = pending.pop()
        terms = len(tree.children) / (1 if tree.data == "run" else 2)
        depth += max(1, terms * MAX_DEPTH / MAX_TERMS)
        if depth > MAX_DEPTH:
            raise MathsError("too-deep")
        pending += [(child, depth) for child in tree.children if isinstance(child, Tree)]
