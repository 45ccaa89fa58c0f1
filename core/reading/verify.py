"""Takes from a model's reading only what the message bears out. It trusts nothing.

The rules' lines always stand, so a model cannot pick the best of many. It may give one a role, and
it may put into symbols a step that the student told in words.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols, without_units
from core.maths.literals import numbers
from core.maths.parse import parse
from core.maths.shapes import is_numeral, outline
from core.maths.show import show
from core.maths.tree import Node, last_term, terms_of
from core.reading.intents import has_intent
from core.reading.model import ModelLine, ModelReading
from core.reading.prose import find_maths
from core.reading.reading import Intent, Line, Reading, Role
from core.reading.rules import MAX_LINES

# What a word can stand for: half, twice, squared, a percentage, a whole.
NAMED_NUMBERS = frozenset({0.5, 1, 2, 3, 100})
_WORD = re.compile(r"[a-z]{3}|\bis\b|[一-鿿]")


def verify(
    said: ModelReading, rules: Reading, text: str, known: Collection[float], by: str
) -> Reading:
    """`known` are the problem's givens and this student's earlier values."""
    lines, dropped = list(rules.lines), 0
    for line in said.lines[:MAX_LINES]:
        before = lines
        with suppress(MathsError):
            if _is_quoted(line.quote, text):
                lines = _with(line, parse(line.maths), lines, {*known, *_numbers_in(text)})
        dropped += lines is before
    lines = [replace(line, is_disputed=_is_disputed(line, said, text)) for line in lines]
    intents = [Intent(name) for name in said.intents]
    if rules.lines:  # a small model hears despair, or a plea for help, in plain working
        is_asked = has_intent(Intent.QUESTION, text) or "?" in text or "？" in text
        intents = [i for i in intents if i is Intent.METHOD or (i is Intent.IDEA and is_asked)]
    question = said.new_question if _is_quoted(said.new_question, text) else ""
    heard = tuple(dict.fromkeys([*rules.intents, *intents]))
    return Reading(tuple(lines), heard, by, False, question, dropped, rules.spotted)


def _is_disputed(line: Line, said: ModelReading, text: str) -> bool:
    """Where there are no words to misread, the grammar's reading stands."""
    shapes = []
    for other in said.lines[:MAX_LINES]:
        longer, shorter = sorted((line.quote, other.quote), key=len, reverse=True)
        is_same_place = _is_quoted(other.quote, text) and _is_quoted(shorter, longer)
        if is_same_place and other.role is Role.STEP and _WORD.search(longer):
            with suppress(MathsError):
                shapes.append(_shape(parse(other.maths)))
    return bool(shapes) and _shape(parse(line.maths)) not in shapes and not line.is_told


def _with(said: ModelLine, node: Node, lines: list[Line], known: set[float]) -> list[Line]:
    written = [line for line in lines if _shape(parse(line.maths)) == _shape(node)]
    if written:
        return [_in_role(line, said) if line is written[-1] else line for line in lines]
    results = [x for x in lines if _shape(parse(x.maths)) == _shape(last_term(node))]
    if not (results and _is_told(said.quote, node, known)):
        return lines
    result, operands = results[-1], set(numbers(terms_of(node)[0]))
    maths = f"{show(terms_of(node)[0])} = {result.maths}"
    told = replace(
        _in_role(replace(result, role=_as_step(result)), said), maths=maths, is_told=True
    )
    return [told if line is result else _as_operand(line, operands, said.quote) for line in lines]


def _is_told(quote: str, node: Node, known: set[float]) -> bool:
    """The student supplied its result, said how they got it, and had all of its numbers."""
    work, result = (set(numbers(term)) for term in (terms_of(node)[0], last_term(node)))
    quoted = _numbers_in(quote)
    if free_symbols(node) or len(terms_of(node)) < 2 or not result <= quoted:
        return False
    return has_intent(Intent.METHOD, quote) and work <= known | NAMED_NUMBERS


def _in_role(line: Line, said: ModelLine) -> Line:
    """What the student's own words settle, a model cannot unsettle."""
    if line.role is not Role.STEP or said.role in (Role.STEP, Role.QUESTION):
        return replace(line, about=said.about)
    return replace(line, role=said.role, about=said.about, is_models=True)


def _as_step(line: Line) -> Role:
    return Role.STEP if line.role is Role.GIVEN else line.role


def _as_operand(line: Line, operands: set[float], quote: str) -> Line:
    node = parse(line.maths)
    is_operand = is_numeral(node) and set(numbers(node)) <= operands & _numbers_in(quote)
    return (
        replace(line, role=Role.GIVEN, is_models=True)
        if is_operand and line.role is Role.STEP
        else line
    )


def _shape(node: Node) -> object:
    return outline(without_units(node))


def _is_quoted(quote: str, text: str) -> bool:
    return bool(quote.strip()) and "".join(quote.casefold().split()) in "".join(
        text.casefold().split()
    )


def _numbers_in(text: str) -> set[float]:
    return {n for found in find_maths(text, number_words=True) for n in numbers(found.node)}
