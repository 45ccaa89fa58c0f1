"""Recognise a student's formula on the formula sheet, and bind values to its letters."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from core.course import Law
from core.maths.compare import equivalent
from core.maths.evaluate import free_symbols
from core.maths.literals import dimension, size, unit_of
from core.maths.parse import parse
from core.maths.rearrange import rearranged
from core.maths.tree import (
    Constant,
    Node,
    Operation,
    Relation,
    Symbol,
    chain,
    is_literal,
    substituted,
    terms_of,
    walk,
)
from core.reading.reading import Line, Role

MAX_BINDINGS = 72


@dataclass(frozen=True, slots=True)
class Stated:
    """A value that could stand for a letter."""

    value: Node
    name: str = ""  # the letter that the student gave it
    label: str = ""  # the words just before it
    is_bare: bool = True  # not the result of a sum


@dataclass(frozen=True, slots=True)
class Use:
    """A law as one student wrote it."""

    law: Law
    formula: Relation
    letters: Mapping[str, str]  # the student's, to the sheet's

    def measure(self, letter: str) -> Node:
        """One of the unit that the sheet gives this letter."""
        return _parsed(f"1 {self.law.units[self.letters[letter]]}")

    def dimension(self, letter: str) -> Hashable:
        return dimension(self.measure(letter))

    def constants(self, letter: str) -> list[Node]:
        return [_parsed(value) for value in self.law.constants.get(self.letters[letter], ())]

    def candidates(self, letter: str, stated: Sequence[Stated]) -> list[Stated]:
        """By name; failing that by a word such as "voltage"; failing that by dimension."""
        fitting = [
            s
            for s in stated
            if not unit_of(s.value) or dimension(s.value) == self.dimension(letter)
        ]
        named = [s for s in fitting if self.letter_called(s.name) == letter]
        free = [s for s in fitting if not self.letter_called(s.name)]
        words = [w for w in self.law.aliases.get(self.letters[letter], ()) if _is_word(w)]
        labelled = [s for s in free if any(word.casefold() in s.label.casefold() for word in words)]
        measured = [s for s in free if unit_of(s.value)]
        if letter.startswith("Δ") and len(measured) == 2 and not named:  # from 20 °C to 50 °C
            low, high = sorted((s.value for s in measured), key=lambda value: size(value) or 0)
            return [*measured, Stated(Operation("-", high, low))]
        return named[-1:] or labelled[-1:] or measured

    def letter_called(self, name: str) -> str | None:
        if name in self.letters:
            return name
        return next((x for x in self.letters if x.casefold() == name.casefold()), None)

    def bindings(
        self, target: str, stated: Sequence[Stated], spare: Sequence[Node] = ()
    ) -> Iterator[dict[str, Node]]:
        """Each way to give every other letter a value, using no value twice.

        The `spare` numbers go only to letters that have too few values between them.
        """
        inputs = [letter for letter in self.letters if letter != target]
        own = [
            self.candidates(letter, stated) or [Stated(value) for value in self.constants(letter)]
            for letter in inputs
        ]
        extra = [Stated(number) for number in spare]
        options = [
            [*values, *extra] if len(values) < own.count(values) else values for values in own
        ]
        ways = (way for way in islice(product(*options), 999) if len(set(map(id, way))) == len(way))
        for way in islice(ways, MAX_BINDINGS):
            yield {x: s.value for x, s in zip(inputs, way, strict=True)}

    def expression(self, target: str, binding: Mapping[str, Node]) -> Node | None:
        solved = rearranged(self.formula, target)
        return substituted(solved, binding) if solved else None


def uses_in(statement: Node, sheet: Sequence[Law]) -> list[Use]:
    """The laws that it states, in any rearrangement, or whose right-hand side it is: `πr²`."""
    if formula := _formula_in(statement):
        return _uses_of(formula, sheet)
    side = terms_of(statement)[0]
    if len(free_symbols(side)) + (Constant("π") in walk(side)) < 2:  # 4x is just algebra
        return []
    return [
        use
        for law in sheet
        if isinstance(subject := terms_of(_parsed(law.formula))[0], Symbol)
        and subject.name not in free_symbols(side)
        for use in _uses_of(chain(subject, side), [law])
    ]


def is_misremembered(statement: Node, sheet: Sequence[Law]) -> bool:
    """It has the letters of a law, and however they are read its two sides differ in dimension."""
    formula = _formula_in(statement)
    uses = list(_with_its_letters(formula, sheet)) if formula else []
    return bool(uses) and all(
        len({dimension(substituted(side, measures)) for side in use.formula.terms}) > 1
        for use in uses
        for measures in [{letter: use.measure(letter) for letter in use.letters}]
    )


def worked_by_the_sheet(
    formula: Node, quantities: Sequence[Node], targets: Sequence[Node], sheet: Sequence[Law]
) -> Iterator[Node]:
    """Each sum that it could stand for, with a problem's quantities put in by their units."""
    stated = [Stated(value) for value in quantities]
    for use in uses_in(formula, sheet):
        for letter in use.letters:
            if any(use.dimension(letter) == dimension(target) for target in targets):
                sums = (use.expression(letter, each) for each in use.bindings(letter, stated))
                yield from filter(None, sums)


def stated_values(lines: Sequence[Line]) -> list[Stated]:
    stated = []
    for line in lines:
        terms = terms_of(_parsed(line.maths))
        if is_literal(terms[-1]) and line.role not in (Role.REJECTED, Role.GUESS):
            name = terms[0].name if isinstance(terms[0], Symbol) else ""
            stated.append(Stated(terms[-1], name, line.before, len(terms) == 1))
    return stated


def _formula_in(statement: Node) -> Relation | None:
    """Its first two terms, when they are an equation in letters."""
    terms = terms_of(statement)[:2]
    is_formula = len(terms) == 2 and all(map(free_symbols, terms))
    return chain(*terms) if is_formula and len(free_symbols(chain(*terms))) > 1 else None


def _uses_of(formula: Relation, sheet: Sequence[Law]) -> list[Use]:
    return [
        use
        for use in _with_its_letters(formula, sheet)
        if equivalent(
            substituted(formula, {own: Symbol(x) for own, x in use.letters.items()}),
            _parsed(use.law.formula),
            positive=True,
        )
    ]


def _with_its_letters(formula: Relation, sheet: Sequence[Law]) -> Iterator[Use]:
    own = sorted(free_symbols(formula))
    for law in sheet:
        if len(law.units) != len(own):
            continue
        names = {x: {n.casefold() for n in (x, *law.aliases.get(x, ()))} for x in law.units}
        options = [
            sorted((x for x in names if letter.casefold() in names[x]), key=letter.__ne__)
            for letter in own
        ]
        for letters in product(*options):
            if len(set(letters)) == len(own):
                yield Use(law, formula, dict(zip(own, letters, strict=True)))


def _is_word(alias: str) -> bool:
    return len(alias) > 2 or (not alias[0].isupper() and not alias[0].islower())


@lru_cache(maxsize=2048)
def _parsed(text: str) -> Node:
    return parse(text)
